import { DeepResearchError } from '../errors.js'
import { analyzeLineageAsync } from '../lineage/index.js'
import type { Lineage } from '../lineage/types.js'
import { clip, count } from '../render/text.js'
import { withoutEchoes } from '../verify/echoes.js'
import type { Citation, EvidenceSource, Verification } from '../verify/types.js'
import type { Complain } from './passages.js'
import type { OriginRecount } from './types.js'

const SIDES = [
  { side: 'for', stance: 'SUPPORTED', field: 'supportIcs' },
  { side: 'against', stance: 'CONTRADICTED', field: 'refuteIcs' },
] as const
/** The most characters that are compared, over all claims. */
const MAX_CHARS = 200_000_000

/** The lineage of some passages; `null` if their sources cannot be analysed. */
async function lineageOf(
  claim: string,
  citations: Citation[],
  sources: Map<string, EvidenceSource>,
  signal: AbortSignal | undefined,
): Promise<Lineage | null> {
  const passages = new Map<string, Citation[]>()
  for (const citation of citations)
    passages.get(citation.docId)?.push(citation) ?? passages.set(citation.docId, [citation])
  const quoted = Array.from(passages.values(), (own) => own.map((each) => ({ ...each, text: each.quote })))
  const compared = citations[0]?.stance === 'CONTRADICTED' ? withoutEchoes(claim, quoted) : quoted
  const documents = [...passages.keys()].map((id, at) => {
    const { text, title, url, doi, arxivId, publishedAt } = sources.get(id) ?? {}
    return { id, text: text ?? '', title, url, doi, arxivId, publishedAt, passages: compared[at] }
  })
  try {
    return await analyzeLineageAsync(documents, { signal })
  } catch (error) {
    if (error instanceof DeepResearchError && ['INVALID_ARGUMENT', 'INPUT_TOO_LARGE'].includes(error.code)) return null
    throw error
  }
}

/**
 * Counts the origins of each side of each claim again, from texts, addresses and dates. The run also saw links and
 * agency credits, so only a count that the texts show to be too high is a problem.
 */
export async function recountOrigins(
  run: Pick<Verification, 'claims' | 'sources'>,
  complain: Complain,
  signal: AbortSignal | undefined,
): Promise<{ origins: OriginRecount[]; notes: string[] }> {
  const sources = new Map(run.sources.map((source) => [source.id, source]))
  const [origins, notes]: [OriginRecount[], string[]] = [[], []]
  let left = MAX_CHARS
  for (const [index, claim] of run.claims.entries()) {
    for (const { side, stance, field } of SIDES) {
      const citations = claim.citations.filter((each) => each.stance === stance && each.discounted === null)
      const [recorded, ids] = [claim[field], new Set(citations.map(({ docId }) => docId))]
      if (recorded === 0 && ids.size === 0) continue
      if (ids.size > 1) for (const id of ids) left -= sources.get(id)?.text?.length ?? 0
      const lineage = ids.size > 1 && left >= 0 ? await lineageOf(claim.claim, citations, sources, signal) : null
      const recomputed = ids.size > 1 ? (lineage?.ics ?? null) : ids.size
      origins.push({ claimId: claim.id, side, recorded, recomputed })
      if (recomputed === recorded) continue
      const gives = `gives ${count(recorded, 'origin')} ${side} it`
      const name = `Claim ${index + 1} (${clip(claim.claim, 70)})`
      if (recomputed === null) notes.push(`${name} ${gives}, and they could not be counted again.`)
      else if (recomputed < recorded && !lineage?.uncertain) {
        complain('ORIGINS_OVERSTATED', `/result/claims/${index}`, `${gives}, but its texts show ${recomputed}`)
      } else {
        const why =
          'The links and agency credits that the run saw are not in the bundle, so this count is not confirmed.'
        notes.push(`${name} ${gives}, and the texts alone show ${recomputed}. ${why}`)
      }
    }
  }
  return { origins, notes }
}
