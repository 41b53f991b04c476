import { lineFinder } from '../check/spans.js'
import type { Verdict } from '../judge/types.js'
import { isMiscited } from '../report/standing.js'
import type { Citation, Claim, Verification } from '../verify/types.js'
import { excerpt } from './excerpt.js'
import { spendLine } from './progress.js'
import { painter, type TerminalOptions, type Tone } from './style.js'
import { clip, count, inert, joinSections } from './text.js'

const TONES: Record<Verdict, Tone> = {
  SUPPORTED: 'green',
  PARTIAL: 'yellow',
  CONTRADICTED: 'red',
  NEUTRAL: 'yellow',
  UNVERIFIED: 'yellow',
}

/** What a passage does for its claim, in a word. */
export function stanceWord({ stance, discounted }: Citation): string {
  return discounted
    ? 'ignored'
    : { SUPPORTED: 'for', PARTIAL: 'in part', CONTRADICTED: 'against', NEUTRAL: 'about' }[stance]
}

/** The verdict, with what a reader must not miss. */
export function verdictWords(claim: Claim): string {
  const marks = [
    claim.contested && 'contested',
    isMiscited(claim) && 'not by the source it cites',
    claim.incomplete && 'check incomplete',
    claim.recalled && `as of ${claim.checkedAt.slice(0, 10)}`,
  ]
  return claim.verdict + (marks.some(Boolean) ? ` (${marks.filter(Boolean).join(', ')})` : '')
}

/** For each stance, the passages of up to `max` documents of different origins. */
export function leadingCitations({ citations }: Claim, max: number): Citation[] {
  const shown = new Map<string, Map<string, string>>()
  return citations.filter((citation) => {
    const docs = shown.get(stanceWord(citation)) ?? new Map<string, string>()
    shown.set(stanceWord(citation), docs)
    const origin = citation.origins.join()
    if (!docs.has(origin) && docs.size < max) docs.set(origin, citation.docId)
    return docs.get(origin) === citation.docId
  })
}

/** One claim for a person at a terminal. `where` goes before its verdict. */
function claimLines(claim: Claim, where: string, options: TerminalOptions = {}): string[] {
  const paint = painter(options)
  const tone = isMiscited(claim) ? 'yellow' : TONES[claim.verdict]
  return [
    `${paint('bold', where)}${paint(tone, `${verdictWords(claim)}:`)} ${clip(claim.claim, 1000)}`,
    ...leadingCitations(claim, 3).flatMap((citation) => [
      ...excerpt(stanceWord(citation), citation.quote, [], { paint, tone, width: options.width ?? 100 }),
      `${paint('dim', '      at =')} ${clip(citation.docId, 300)}`,
    ]),
    ...claim.notes.map((note) => `${paint('dim', '    note =')} ${clip(note, 600)}`),
  ]
}

/** The result of `verifyText` for a person at a terminal. `name` and `text` are the input's, for `name:line:column`. */
export function renderVerification(
  result: Verification,
  name: string,
  text: string,
  options: TerminalOptions = {},
): string {
  const paint = painter(options)
  const lineOf = lineFinder(text)
  const where = (offset: number): string => `${inert(name)}:${lineOf(offset).line}:${lineOf(offset).column}: `
  const { judge, search } = result.capabilities
  const read = result.sources.filter(({ failure }) => !failure).length
  const searched = search.length > 0 ? `searched ${clip(search.join(', '), 200)}` : 'no search'
  const { claims } = result
  const common = (claims[1]?.notes.slice(1) ?? []).filter((note) => claims.every(({ notes }) => notes.includes(note)))
  return joinSections([
    ...claims.map((claim) => {
      const notes = claim.notes.filter((note) => !common.includes(note))
      return claimLines({ ...claim, notes }, where(claim.span?.charStart ?? 0), options)
    }),
    common.map((note) => `${paint('dim', 'for every claim:')} ${clip(note, 600)}`),
    result.setAside.map((each) =>
      paint('dim', `${where(each.charStart)}set aside: ${clip(each.text, 80)} (${clip(each.reason, 100)})`),
    ),
    result.warnings.map((warning) => `${paint('yellow', 'warning:')} ${clip(warning, 600)}`),
    [
      paint(result.ok ? 'green' : 'red', result.summary),
      paint(
        'dim',
        `Judge: ${clip(judge, 100)}; ${searched}; ${count(read, 'source')} read; ${spendLine(result.spend)}.`,
      ),
    ],
  ])
}
