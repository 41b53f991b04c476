import { useState } from 'react'
import { CardView, headlineOf } from '../cards/card.js'
import { call, useAction, useCall, useWords } from '../host.js'
import { Button, Dialog, Icon, Loaded, Notice } from '../parts.js'
import { Progress } from './progress.js'
import { RunResult } from './result.js'
import { isLive, refreshRuns, useRuns } from './watch.js'

interface Props {
  sessionId: string
  messageId: string
}

function useCheck({ sessionId, messageId }: Props) {
  const { value, error } = useRuns(sessionId)
  return { run: value?.findLast(({ kind, subject }) => kind === 'check' && subject === messageId), lost: error }
}

function Audit({ sessionId, messageId }: Props) {
  const words = useWords()
  const state = useCall('audit', { sessionId, messageId })
  const headline = state.value && headlineOf(state.value, words)
  return (
    <section className="part">
      <div className="row">
        <h3>{words.verify.audit}</h3>
        {headline && <span className={`outcome ${headline.tone}`}>{headline.text}</span>}
      </div>
      <p className="hint">{words.verify.auditHint}</p>
      <Loaded state={state}>{(card) => <CardView card={card} />}</Loaded>
    </section>
  )
}

function FactCheck({ sessionId, messageId }: Props) {
  const words = useWords()
  const { run, lost } = useCheck({ sessionId, messageId })
  const { busy, error = lost, act } = useAction()
  const start = () => act(() => call('check', { sessionId, messageId }).then(() => refreshRuns(sessionId)))
  return (
    <section className="part">
      <div className="row spread">
        <div>
          <h3>{words.report.headings.factCheck}</h3>
          <p className="hint">{words.verify.checkHint}</p>
        </div>
        <Button kind={run ? 'outline' : 'primary'} disabled={busy || (run && isLive(run))} onClick={start}>
          {run ? words.verify.again : words.verify.start}
        </Button>
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      {run && isLive(run) && <Progress sessionId={sessionId} run={run} />}
      {run?.status === 'cancelled' && <Notice>{words.verify.cancelled}</Notice>}
      {run?.status === 'failed' && <Notice tone="bad">{run.error}</Notice>}
      {run?.status === 'done' && <RunResult key={run.id} sessionId={sessionId} id={run.id} />}
    </section>
  )
}

/** The Verify action of an assistant message. */
export function VerifyAction({ sessionId, messageId }: Props) {
  const { verify: words } = useWords()
  const [open, setOpen] = useState(false)
  const { run } = useCheck({ sessionId, messageId })
  return (
    <>
      <button type="button" className="button ghost muted" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {run && isLive(run) ? <span className="spinner" aria-hidden="true" /> : <Icon name="shield" />}
        {words.action}
      </button>
      {open && (
        <Dialog title={words.title} onClose={() => setOpen(false)}>
          <Audit {...{ sessionId, messageId }} />
          <FactCheck {...{ sessionId, messageId }} />
        </Dialog>
      )}
    </>
  )
}
