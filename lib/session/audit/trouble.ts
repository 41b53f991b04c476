import { FailureTracker } from '../../failures/index.js'
import { withNested } from '../calls.js'
import type { Conversation } from '../conversation.js'
import { stringOr } from '../values.js'
import type { SessionAudit } from './types.js'

/** The codes of the results that DSH makes up when it resumes a session that crashed. */
const MADE_UP = ['TOOL_OUTCOME_UNKNOWN', 'TOOL_NOT_STARTED']

/** The repeated failures and unreturned calls of one session. In a `live` one, the last step's calls may be running. */
export function troubleIn(
  { header, toolCalls, events }: Conversation,
  live: boolean,
): Pick<SessionAudit, 'failures' | 'unreturned'> {
  const sessionId = header.id
  const tracker = new FailureTracker(stringOr(header.cwd) ?? undefined)
  const last = events.findLast(({ type }) => type === 'step/start' || type === 'step/end')
  const runningFrom = live && last?.type === 'step/start' ? last.seq : Infinity
  const worst = new Map<string, SessionAudit['failures'][number]>()
  const unreturned: SessionAudit['unreturned'] = []
  for (const call of withNested(toolCalls).filter(({ inherited, ambiguous }) => !inherited && !ambiguous)) {
    const { id: callId, name, seq, started, result } = call
    if (!result || MADE_UP.includes(result.errorCode ?? '')) {
      if (seq < runningFrom) unreturned.push({ sessionId, seq, callId, name, started })
      continue
    }
    const family = tracker.record({ name, arguments: call.arguments, text: result.text, isError: result.isError })
    const key = `${family?.failureClass} ${family?.target}`
    if (family && family.count >= (worst.get(key)?.count ?? 2)) worst.set(key, { ...family, sessionId, seq })
  }
  return { failures: [...worst.values()], unreturned }
}
