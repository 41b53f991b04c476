import { requireAddon } from '../../dsh/serve.js'
import { quoted } from '../../render/brief.js'
import { clip, count, some } from '../../render/text.js'
import { FAILING } from '../../session/audit/index.js'
import type { AuditedCitation } from '../../session/audit/types.js'
import { auditLiveSession, type LiveAudit, type LiveAuditOptions } from '../../session/live.js'
import { answerAt, eventsOf, type PresetHost } from '../adapter.js'
import type { AgentCall } from '../tools/define.js'
import type { Declared, Finding } from './types.js'

/** Each answer that is audited again costs a pass over the session. */
const MAX_AUDITED_AGAIN = 8
/** A citation is shown, and so can be named, by this much of its start. */
const SHOWN_CHARS = 120

const nameOf = (text: string): string => clip(text, SHOWN_CHARS)
const listed = (citations: readonly AuditedCitation[]): string =>
  some([...new Set(citations.map(({ status, text }) => `${status} ${quoted(text, SHOWN_CHARS)}`))], 4)

/**
 * Audits the answers from the turn in which the Goal was set; earlier ones belong to other work. A logged answer cannot
 * be changed, so a citation that failed is mended by reading a source that bears it out, or by withdrawing it.
 */
export async function checkAnswers(host: PresetHost, call: AgentCall, { withdrawn = [] }: Declared): Promise<Finding> {
  const { agent, signal } = call
  const events = eventsOf(agent)
  const set = events.findLast(({ type, data }) => type === 'goal/change' && data.operation === 'create')?.seq ?? 0
  const since = events.findLast(({ type, seq }) => type === 'turn/start' && seq <= set)?.seq
  await requireAddon()
  const audit = (which: LiveAuditOptions): Promise<LiveAudit> =>
    auditLiveSession(agent.session.header, events, { ...which, sessions: host.get('sessions')?.list(), signal })

  const { ok, summary, citations } = await audit({ since })
  if (ok) return { status: citations.length > 0 ? 'passed' : 'not_checked', detail: summary }

  const failed = citations.filter(({ status }) => FAILING.includes(status))
  const names = new Set(withdrawn.map(nameOf))
  const takenBack = failed.filter(({ text }) => names.has(nameOf(text)))
  let wrong = failed.filter((citation) => !takenBack.includes(citation))
  for (const seq of [...new Set(wrong.map(({ seq }) => seq))].slice(-MAX_AUDITED_AGAIN)) {
    const now = (await audit({ text: answerAt(events, seq) })).citations
    const isRead = ({ text, line }: AuditedCitation): boolean => {
      const same = now.filter((each) => each.text === text && each.line === line)
      return same.length > 0 && same.every(({ status }) => status === 'READ')
    }
    wrong = wrong.filter((citation) => citation.seq !== seq || !isRead(citation))
  }
  if (wrong.length > 0 || failed.length === 0) {
    const mend = 'Read the source of each, or tell the user that it was wrong and list it in withdrawn'
    return { status: 'unmet', detail: `${summary} ${mend}: ${listed(wrong)}` }
  }
  const standing = citations.length - takenBack.length
  const detail = `${count(standing, 'citation')} left standing, ${failed.length - takenBack.length} of them read only after being cited.`
  return {
    status: standing > 0 ? 'passed' : 'not_checked',
    detail,
    ...(takenBack.length > 0 && { caveat: `Withdrawn, and not to be relied on: ${listed(takenBack)}` }),
  }
}
