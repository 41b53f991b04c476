import { quoted } from '../../render/brief.js'
import { clip, count } from '../../render/text.js'
import type { Audit, Check, DeclaredClaim, Split } from './types.js'

const MAX_CLAIMS_SHOWN = 10
const MAX_DETAIL_CHARS = 900

const HEADS: Record<Audit['outcome'], string> = {
  passed: 'No check is unmet. Complete the Goal now: any further change calls for a new audit.',
  conditional: 'Some checks are unmet, and you have named them. The Goal may now be completed conditionally.',
  unmet:
    'Some checks are unmet. Mend them and audit again. If you cannot, call goal_audit with conditions: for each unmet ' +
    'check, its name and the work that remains.',
}

function checkLine({ check, status, detail, remaining }: Check): string {
  const left = remaining ? ` Remaining: ${quoted(remaining, 200)}` : ''
  return `- ${check} ${status.toUpperCase()}: ${clip(detail, MAX_DETAIL_CHARS)}${left}`
}

function claimLines(claims: readonly DeclaredClaim[]): string[] {
  const lines = claims.map(
    ({ claim, method, scope }) => `- ${method}: ${quoted(claim, 160)}, scope ${quoted(scope, 160)}`,
  )
  const more = lines.length - MAX_CLAIMS_SHOWN
  return [...lines.slice(0, MAX_CLAIMS_SHOWN), ...(more > 0 ? [`(${more} more)`] : [])]
}

function noteLines({ notes }: Audit): string[] {
  return notes.map((note) => `- caveat: ${clip(note, MAX_DETAIL_CHARS)}`)
}

/** A split's files. */
export function describeSplit({ train, test }: Split): string {
  return `${quoted(String(train), 100)} and ${quoted(String(test), 100)}`
}

/** An audit for the model. */
export function renderAudit(audit: Audit): string {
  return [HEADS[audit.outcome], ...audit.checks.map(checkLine), ...claimLines(audit.claims), ...noteLines(audit)].join(
    '\n',
  )
}

/** What is said when a Goal is completed under an audit: a line that the user sees, and the text for the model. */
export function closingNote(audit: Audit): [summary: string, text: string] {
  const named = (wanted: Check['status']): string =>
    audit.checks.flatMap(({ check, status }) => (status === wanted ? [check] : [])).join(', ')
  const head =
    audit.outcome === 'passed'
      ? 'Goal completed after an audit'
      : `Goal completed CONDITIONALLY. Unmet: ${named('unmet')}`
  const notes = audit.notes.length > 0 ? ` ${count(audit.notes.length, 'caveat')}.` : ''
  const summary = `${head}.${notes}${named('not_checked') && ` Not checked: ${named('not_checked')}.`}`
  const limits = [
    ...audit.checks.filter(({ status }) => status !== 'passed').map(checkLine),
    ...claimLines(audit.claims.filter(({ method }) => method === 'proxy')),
    ...noteLines(audit),
  ]
  return [
    summary,
    [summary, ...(limits.length > 0 ? ['Tell the user each of these limits:', ...limits] : [])].join('\n'),
  ]
}
