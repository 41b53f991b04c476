import { count } from '../render/text.js'
import type { Claim } from '../verify/types.js'
import type { Mode } from './modes.js'
import type { SubQuestion } from './types.js'

/** How far a sub-question is answered. */
export type Coverage = Pick<SubQuestion, 'status' | 'gap'>

/** Holds the claims of a sub-question against the bar of a mode. Refuting a candidate does not answer an open question. */
export function coverageOf(claims: readonly Claim[], isOpen: boolean, { minIcs, minConfidence }: Mode): Coverage {
  if (claims.some(({ contested }) => contested)) {
    return { status: 'contested', gap: 'Sources disagree, and no record that settles it was found' }
  }
  const answers = claims.filter(({ verdict }) => verdict === 'SUPPORTED' || (verdict === 'CONTRADICTED' && !isOpen))
  if (answers.some(({ ics, confidence }) => ics >= minIcs && confidence >= minConfidence)) {
    return { status: 'resolved', gap: null }
  }
  const most = Math.max(0, ...answers.map(({ ics }) => ics))
  if (most >= minIcs) return { status: 'weak', gap: 'Its sources are too weak for this mode' }
  if (most > 0) return { status: 'weak', gap: `It rests on ${count(most, 'origin')}, and this mode asks for ${minIcs}` }
  if (claims.some(({ verdict }) => verdict === 'PARTIAL')) {
    return { status: 'weak', gap: 'Its support is partial or provisional' }
  }
  return { status: 'open', gap: 'No source was shown to answer it' }
}
