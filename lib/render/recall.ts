import type { Recollection } from '../recall/existing.js'
import type { RecalledCitation, RecalledClaim } from '../recall/types.js'
import { bounded, NOTICE, quoted } from './brief.js'
import { painter, type TerminalOptions } from './style.js'
import { clip, count } from './text.js'

const SIDES: Record<RecalledCitation['stance'], string> = {
  SUPPORTED: 'for',
  PARTIAL: 'partly for',
  CONTRADICTED: 'against',
  NEUTRAL: 'no side',
}

function standing({ supportIcs, refuteIcs, contested, checkedAt, expiresAt, fresh }: RecalledClaim): string {
  const origins = `${contested ? 'contested, ' : ''}${count(supportIcs, 'origin')} for, ${refuteIcs} against`
  return `${origins}; checked ${checkedAt.slice(0, 10)}, ${fresh ? 'fresh until' : 'EXPIRED on'} ${expiresAt.slice(0, 10)}`
}

/** The first few passages of each side, one for each origin, so that reprints never push the dissent out. */
function passageLines({ citations, sources }: RecalledClaim, perSide: number, maxChars: number): string[] {
  const shown: RecalledCitation[] = []
  for (const citation of citations) {
    const side = shown.filter(({ stance }) => stance === citation.stance)
    const known = side.some(({ originIds }) => originIds.some((id) => citation.originIds.includes(id)))
    if (side.length < perSide && !known) shown.push(citation)
  }
  const lines = shown.map(({ stance, discounted, quote, url, docId }) => {
    const side = discounted === null ? SIDES[stance] : `not counted (${clip(discounted, 80)})`
    const given = sources.some(({ id, supplied }) => id === docId && supplied) ? 'text passed in, never read from ' : ''
    return `  ${side}: ${quoted(quote, maxChars)} (${given}${clip(url ?? docId, 200)})`
  })
  const left = citations.length - shown.length
  return left > 0 ? [...lines, `  and ${count(left, 'more passage')}`] : lines
}

function summary({ hits, expired }: Recollection, flag: string): string {
  const hidden = expired > 0 ? ` ${count(expired, 'expired finding')} left out; ${flag} shows such findings.` : ''
  return `${hits.length > 0 ? `${count(hits.length, 'earlier finding')}.` : 'No earlier finding matches.'}${hidden}`
}

/** A recall for a terminal. */
export function renderRecall(found: Recollection, terminal: TerminalOptions): string {
  const paint = painter(terminal)
  const blocks = found.hits.map((hit) => {
    const tone = hit.verdict === 'CONTRADICTED' ? 'red' : hit.verdict === 'SUPPORTED' && hit.fresh ? 'green' : 'yellow'
    const head = `${paint(tone, hit.verdict)} ${clip(hit.claim, 500)}`
    return [head, paint('dim', `  ${standing(hit)}`), ...passageLines(hit, 3, 400)].join('\n')
  })
  return `${[...blocks, summary(found, '--include-stale')].join('\n\n')}\n`
}

/** A recall for a model. */
export function briefRecall(found: Recollection): string {
  const items = found.hits.map((hit) =>
    [`- ${hit.verdict} ${quoted(hit.claim, 300)} (${standing(hit)})`, ...passageLines(hit, 2, 300)].join('\n'),
  )
  return bounded([summary(found, 'include_stale'), ...(items.length > 0 ? [NOTICE] : [])], items, 6000)
}
