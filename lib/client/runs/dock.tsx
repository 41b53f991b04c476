import { useState } from 'react'
import type { RunState } from '../../dsh/rpc/protocol.js'
import { call, useAction, useWords } from '../host.js'
import { Button, Dialog, Icon, IconButton, Notice } from '../parts.js'
import { Progress } from './progress.js'
import { RunResult } from './result.js'
import { isLive, refreshRuns, useRuns } from './watch.js'

function RunRow({ sessionId, run }: { sessionId: string; run: RunState }) {
  const words = useWords()
  const [open, setOpen] = useState(false)
  const { error, act } = useAction()
  const { id, subject, status, mode = 'standard' } = run
  const dismiss = () => act(() => call('dismiss', { sessionId, id }).finally(() => refreshRuns(sessionId)))
  const tone = status === 'failed' ? 'bad' : status === 'done' ? 'quiet' : 'doubt'
  return (
    <li>
      <div className="row tight">
        <Icon name="lens" />
        <bdi className="question" title={subject}>
          {subject}
        </bdi>
        <span className="hint">{words.research.modes[mode]}</span>
        {!isLive(run) && <span className={`outcome ${tone}`}>{words.runs.statuses[status]}</span>}
        {(status === 'done' || status === 'partial') && (
          <Button onClick={() => setOpen(true)}>{words.runs.read}</Button>
        )}
        {!isLive(run) && <IconButton label={words.runs.dismiss} onClick={dismiss} />}
      </div>
      {isLive(run) && <Progress sessionId={sessionId} run={run} />}
      {(error ?? (status === 'failed' && run.error)) && <Notice tone="bad">{error ?? run.error}</Notice>}
      {open && (
        <Dialog title={subject} onClose={() => setOpen(false)}>
          <div className="part">
            <RunResult sessionId={sessionId} id={id} />
          </div>
        </Dialog>
      )}
    </li>
  )
}

/** The session's research runs, above the composer, the newest first. */
export function ResearchDock({ sessionId }: { sessionId: string }) {
  const words = useWords()
  const { value = [], error } = useRuns(sessionId)
  const runs = value.filter(({ kind }) => kind === 'research').reverse()
  if (runs.length === 0) return null
  return (
    <section className="dock" aria-label={words.name}>
      {error && <Notice tone="bad">{error}</Notice>}
      <ul>
        {runs.map((run) => (
          <RunRow key={run.id} sessionId={sessionId} run={run} />
        ))}
      </ul>
    </section>
  )
}
