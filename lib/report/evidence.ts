import { contentHash } from '../anchor/index.js'
import type { Claim, EvidenceSource } from '../verify/types.js'
import { sideOf } from './standing.js'
import type { Report, ReportCitation } from './types.js'

/** A claim whose passages have their ids in the report. */
export interface CitedClaim extends Claim {
  citations: ReportCitation[]
}

/** All that a report may cite. */
export interface Evidence extends Pick<Report, 'citations' | 'references'> {
  claims: CitedClaim[]
  /** How many passages were refused. */
  lost: number
}

/**
 * Numbers the passages and their sources. A passage that its source's text does not hold is refused, and a claim that
 * loses one that counted is no longer verified.
 */
export function gatherEvidence(run: { claims: readonly Claim[]; sources: readonly EvidenceSource[] }): Evidence {
  const texts = new Map(
    run.sources.map(({ id, text }) => [id, text === null ? null : { text, hash: contentHash(text) }]),
  )
  const numbers = new Map<string, number>()
  const citations: ReportCitation[] = []
  let lost = 0
  const claims = run.claims.map((claim): CitedClaim => {
    const own: ReportCitation[] = []
    let isSound = true
    for (const citation of claim.citations) {
      const { docId, sha256, quote, charStart, charEnd } = citation
      const stored = texts.get(docId)
      if (quote && stored?.hash === sha256 && stored.text.slice(charStart, charEnd) === quote) {
        const reference = numbers.get(docId) ?? numbers.size + 1
        numbers.set(docId, reference)
        own.push({ ...citation, id: `e${citations.length + own.length + 1}`, claimId: claim.id, reference })
      } else {
        lost++
        isSound &&= sideOf(citation) === null
      }
    }
    citations.push(...own)
    return { ...claim, citations: own, ...(isSound ? {} : { verdict: 'UNVERIFIED' }) }
  })
  return { claims, citations, lost, references: [...numbers].map(([docId, number]) => ({ number, docId })) }
}

/** Up to `max` of the passages: one for each set of origins, since a reprint adds nothing to read. */
export function oneForEachOrigin(citations: readonly ReportCitation[], max: number): ReportCitation[] {
  const isRoot = ({ docId, origins }: ReportCitation): number => Number(origins.includes(docId))
  const chosen = new Map<string, string>()
  const passages = citations.toSorted((a, b) => isRoot(b) - isRoot(a))
  return passages
    .filter(({ docId, origins }) => {
      const key = JSON.stringify(origins.length > 0 ? origins : [docId])
      if (!chosen.has(key)) chosen.set(key, docId)
      return chosen.get(key) === docId
    })
    .slice(0, max)
}
