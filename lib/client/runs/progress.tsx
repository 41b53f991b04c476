import type { RunState } from '../../dsh/rpc/protocol.js'
import { call, useAction, useWords } from '../host.js'
import { Button, Notice } from '../parts.js'
import { refreshRuns } from './watch.js'

/** A run that has not ended: its step, what it has spent, and a way to stop it. */
export function Progress({ sessionId, run }: { sessionId: string; run: RunState }) {
  const { runs: words, report } = useWords()
  const { error, act } = useAction()
  const { id, status, progress, elapsedMs } = run
  const share = progress?.total ? ` ${Math.floor((100 * (progress.done ?? 0)) / progress.total)}%` : ''
  const step = status === 'running' && progress ? words.phases[progress.phase] + share : words.statuses[status]
  const cancel = () => act(() => call('cancel', { sessionId, id }).then(() => refreshRuns(sessionId)))
  return (
    <div className="progress">
      <span className="spinner" aria-hidden="true" />
      <div>
        <p className="step">
          <b role="status">{step}</b> <bdi>{progress && report.message(progress.message)}</bdi>
        </p>
        <p className="hint">{words.spent(elapsedMs, progress?.spend)}</p>
        {error && <Notice tone="bad">{error}</Notice>}
      </div>
      <Button disabled={status === 'stopping'} onClick={cancel}>
        {words.cancel}
      </Button>
    </div>
  )
}
