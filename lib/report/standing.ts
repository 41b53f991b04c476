import type { Verdict } from '../judge/types.js'
import type { Citation, Claim, EvidenceSource } from '../verify/types.js'
import { plain } from './plain.js'
import type { ReportSentence } from './types.js'
import type { Wording } from './wording.js'

/** What the views need of a claim. */
export type ClaimFacts = Pick<Claim, 'verdict' | 'contested' | 'supportIcs' | 'refuteIcs' | 'citations'> & {
  cited?: readonly { verdict: Verdict }[]
}

/** The side for which a passage counts; `null` if it is neutral or discounted. */
export function sideOf({ stance, discounted }: Citation): 'for' | 'against' | null {
  if (discounted !== null || stance === 'NEUTRAL') return null
  return stance === 'CONTRADICTED' ? 'against' : 'for'
}

/** How a claim is labelled. A contested one is never shown as supported. */
export function labelOf({ verdict, contested }: Pick<Claim, 'verdict' | 'contested'>): Verdict | 'contested' {
  return contested && (verdict === 'SUPPORTED' || verdict === 'PARTIAL') ? 'contested' : verdict
}

/** Whether a claim holds, but by no source that the checked text cites for it. */
export function isMiscited({ verdict, cited }: ClaimFacts): boolean {
  return verdict === 'SUPPORTED' && !!cited?.length && cited.every((source) => source.verdict !== 'SUPPORTED')
}

/** The sources on one side of a claim, and their origins. */
export interface Tally {
  side: 'for' | 'against'
  sources: number
  origins: number
}

/** The sources and origins of each side that has any. Support for a part counts only where there is none for the whole. */
export function talliesOf(claim: ClaimFacts): Tally[] {
  const counted = (stance: Verdict): Citation[] =>
    claim.citations.filter((each) => sideOf(each) && each.stance === stance)
  const [whole, part] = [counted('SUPPORTED'), counted('PARTIAL')]
  const tally = (side: 'for' | 'against', citations: Citation[], origins: number) =>
    citations.length > 0 ? [{ side, sources: new Set(citations.map(({ docId }) => docId)).size, origins }] : []
  return [
    ...(whole.length > 0
      ? tally('for', whole, claim.supportIcs)
      : tally('for', part, new Set(part.flatMap(({ origins }) => origins)).size)),
    ...tally('against', counted('CONTRADICTED'), claim.refuteIcs),
  ]
}

/** The verdict with its counts, such as "Supported (3 sources, 2 origins)". */
export function verdictLine(claim: ClaimFacts, words: Wording): string {
  const [first, second] = talliesOf(claim).map(({ sources, origins }) => words.tally(sources, origins))
  const counts = first && second ? words.sides(first, second) : first
  const asides = [counts, isMiscited(claim) && words.marks.miscited].map((aside) => (aside ? words.aside(aside) : ''))
  return words.verdicts[labelOf(claim)] + asides.join('')
}

/** What every format must show beside a sentence. */
export function marksOn({ status, caveat }: ReportSentence, words: Wording): string[] {
  return [...(status === 'unconfirmed' ? [words.marks.unconfirmed] : []), ...(caveat ? [words.marks[caveat]] : [])]
}

/** What every format must show beside a passage. */
export function warningsOn(
  citation: Citation,
  source: Pick<EvidenceSource, 'standing'> | undefined,
  words: Wording,
): string[] {
  const standing = source?.standing ? [words.marks[source.standing]] : []
  if (citation.discounted === null) return standing
  const why = source?.standing === 'retracted' ? '' : words.colon + plain(words.message(citation.discounted), 200)
  return [...standing, words.marks.discounted + why]
}

/** What a source is called. */
export function nameOf({ title, id, url }: Pick<EvidenceSource, 'title' | 'id' | 'url'>): string {
  return plain(title ?? '', 300) || (url ?? id)
}
