import type { Verdict } from '../judge/types.js'
import type { Citation, Claim, EvidenceSource } from '../verify/types.js'
import { plain } from './plain.js'
import type { ReportSentence } from './types.js'
import type { Wording } from './wording.js'

/** What the views need of a claim. */
export type ClaimFacts = Pick<Claim, 'verdict' | 'contested' | 'supportIcs' | 'refuteIcs' | 'citations'>

/** The side for which a passage counts; `null` if it is neutral or discounted. */
export function sideOf({ stance, discounted }: Citation): 'for' | 'against' | null {
  if (discounted !== null || stance === 'NEUTRAL') return null
  return stance === 'CONTRADICTED' ? 'against' : 'for'
}

/** How a claim is labelled. A contested one is never shown as supported. */
export function labelOf({ verdict, contested }: Pick<Claim, 'verdict' | 'contested'>): Verdict | 'contested' {
  return contested && (verdict === 'SUPPORTED' || verdict === 'PARTIAL') ? 'contested' : verdict
}

/** "N sources, M origins" for each side that has any. */
export function talliesOf(claim: ClaimFacts, words: Wording): { for?: string; against?: string } {
  const tally = (side: 'for' | 'against', origins: number): string | undefined => {
    const sources = new Set(claim.citations.filter((each) => sideOf(each) === side).map(({ docId }) => docId)).size
    return sources > 0 ? words.tally(sources, origins) : undefined
  }
  return { for: tally('for', claim.supportIcs), against: tally('against', claim.refuteIcs) }
}

/** The verdict with its counts, such as "Supported (3 sources, 2 origins)". */
export function verdictLine(claim: ClaimFacts, words: Wording): string {
  const { for: pro, against } = talliesOf(claim, words)
  const counts = pro && against ? words.sides(pro, against) : (pro ?? against)
  return words.verdicts[labelOf(claim)] + (counts ? words.aside(counts) : '')
}

/** What every format must show beside a sentence. */
export function marksOn({ status, caveat }: ReportSentence, words: Wording): string[] {
  return [...(status === 'unconfirmed' ? [words.marks.unconfirmed] : []), ...(caveat ? [words.marks[caveat]] : [])]
}

/** What every format must show beside a passage. */
export function warningsOn(citation: Citation, source: EvidenceSource | undefined, words: Wording): string[] {
  const standing = source?.standing ? [words.marks[source.standing]] : []
  if (citation.discounted === null) return standing
  const why = source?.standing === 'retracted' ? '' : words.colon + plain(citation.discounted, 200)
  return [...standing, words.marks.discounted + why]
}

/** What a source is called. */
export function nameOf({ title, id, url }: Pick<EvidenceSource, 'title' | 'id' | 'url'>): string {
  return plain(title ?? '', 300) || (url ?? id)
}
