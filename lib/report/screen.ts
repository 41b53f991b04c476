import { anchorQuote } from '../anchor/index.js'
import { missingFigures } from '../judge/rules/conflict.js'
import { inert } from '../render/text.js'
import type { DraftSentence } from './draft.js'
import type { CitedClaim, Evidence } from './evidence.js'
import { ADDRESS, MARK, quotationsIn } from './plain.js'
import { labelOf, sideOf } from './standing.js'
import type { ReportCitation, ReportSentence } from './types.js'

const MAX_CHARS = 700
const MAX_CITES = 12
const OWN_IDS = /\s?[[(（【]e\d{1,4}(?:[,，、] ?e\d{1,4}){0,11}[\])）】]/g
/** A host name, or a name that reads like one. */
const HOST = /(?<![a-z\d.-])(?:[a-z\d-]{1,63}(?:\.|\[\.\])){1,8}[a-z]{2,24}(?![a-z\d])/gi
/** A work named by author and year, which no reference stands for. */
const AUTHOR_YEAR = /\bet al\b|[(（]\p{Lu}[\p{L} &.'’-]{1,60}, ?(?:19|20)\d\d[a-z]?[)）;]/gu
const MARKUP = /<\/?[a-z!][^<>]{0,200}>|\]\(|\]\[|\p{Cf}(?<![\u200c-\u200f])/iu

/** A drafted sentence that code found nothing wrong with, or why it cannot stand. The reason holds none of its words. */
export type Screened = { citations: ReportCitation[] } & (
  | { text: string; caveat: ReportSentence['caveat']; fault?: undefined }
  | { fault: string }
)

/** The sentence with each quotation in the source's own words; `undefined` if a cited passage does not hold one. */
function withTrueQuotations(text: string, citations: ReportCitation[]): string | undefined {
  const pairs = quotationsIn(text)
  let [result, outside] = [text, text]
  for (const { start, end, inner } of pairs.toReversed()) {
    const words = text.slice(inner.start, inner.end)
    const anchors = citations.map(({ quote }) => anchorQuote(words, quote, { minChars: 1, allowFuzzy: false }))
    const anchor = anchors.find(({ ok, warnings }) => ok && warnings.length === 0)
    if (!anchor) return undefined
    result = result.slice(0, inner.start) + inert(anchor.matchedText) + result.slice(inner.end)
    outside = outside.slice(0, start) + outside.slice(end)
  }
  return /(?<!\d)"|[“”„‟「」『』«»＂]/.test(outside) ? undefined : result
}

/** The claims on which the cited words bear, whichever claim they were cited for. */
function bearings(cited: ReportCitation[], { claims }: Evidence): { claim: CitedClaim; sides: Set<string | null> }[] {
  const overlaps = (a: ReportCitation) => (b: ReportCitation) =>
    a.docId === b.docId ? a.charStart < b.charEnd && b.charStart < a.charEnd : a.quote === b.quote
  return claims.flatMap((claim) => {
    const own = claim.citations.filter((each) => sideOf(each) && cited.some(overlaps(each)))
    return own.length > 0 ? [{ claim, sides: new Set(own.map(sideOf)) }] : []
  })
}

/** All that code can tell of a drafted sentence without a judge. */
export function screen(sentence: DraftSentence, evidence: Evidence): Screened {
  const written = sentence.text.slice(0, 2 * MAX_CHARS)
  const inline = written.match(OWN_IDS)?.join().match(/e\d+/g) ?? []
  const ids = new Set([...sentence.cites, ...inline])
  const usable = new Set(evidence.claims.flatMap(({ id, verdict }) => (verdict === 'UNVERIFIED' ? [] : id)))
  const citations = evidence.citations.filter((each) => ids.has(each.id) && sideOf(each) && usable.has(each.claimId))
  const fails = (fault: string): Screened => ({ citations, fault })
  const words = inert(written.replace(OWN_IDS, '').replace(/\*\*|`/g, '')).trim()
  const passages = citations.map(({ quote }) => quote).join('\n')
  const folded = words.normalize('NFKC')

  if (citations.length < ids.size) return fails('It cites evidence that was not admitted.')
  if (ids.size === 0) return fails('It cites nothing.')
  if (!/\p{L}/u.test(words)) return fails('It is empty.')
  if (words.length > MAX_CHARS || ids.size > MAX_CITES) return fails('It is too long to check.')
  const isForeign = (name: string): boolean => !passages.toLowerCase().includes(name.toLowerCase())
  if (folded.match(ADDRESS) || folded.match(HOST)?.some(isForeign)) return fails('It holds an address.')
  if (folded.match(MARK) || folded.match(AUTHOR_YEAR)?.some(isForeign) || MARKUP.test(folded))
    return fails('It holds a citation mark or markup of its own.')
  const text = withTrueQuotations(words, citations)
  if (text === undefined) return fails('It quotes words that its passages do not hold.')
  if (missingFigures(text, passages).length > 0) return fails('It gives a figure that its passages do not hold.')

  const touched = bearings(citations, evidence)
  const disputed = touched.filter(({ claim }) => claim.citations.some((each) => sideOf(each) === 'against'))
  const isOneSided = disputed.some(
    ({ claim, sides }) => sides.size < 2 && !(claim.verdict === 'CONTRADICTED' && sides.has('against')),
  )
  if (isOneSided) return fails('It gives one side of a disputed claim.')
  const isPartial = citations.every(({ claimId }) =>
    touched.some(({ claim }) => claim.id === claimId && labelOf(claim) === 'PARTIAL'),
  )
  const isDisputed = disputed.some(({ claim }) => claim.citations.some((each) => sideOf(each) === 'for'))
  return { citations, text, caveat: isDisputed ? 'disputed' : isPartial ? 'partial' : undefined }
}
