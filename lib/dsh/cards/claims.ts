import type { Recollection } from '../../recall/existing.js'
import type { RecalledClaim } from '../../recall/types.js'
import type { Delivered } from '../../render/brief-run.js'
import { clip } from '../../render/text.js'
import { isMiscited, labelOf, sideOf, talliesOf } from '../../report/standing.js'
import type { Research } from '../../research/types.js'
import type { Citation, Claim, Verification } from '../../verify/types.js'
import { fitted, frameOf, type Room, shortCitation } from './frame.js'
import type { Card, CardClaim, CardSentence, ClaimsCard } from './types.js'

type Finding = Claim & Partial<Pick<RecalledClaim, 'fresh' | 'sources'>>

const isSupported = (claim: Finding): boolean => labelOf(claim) === 'SUPPORTED' && claim.fresh !== false

/** The sides take turns, and an origin comes before its reprints, so that a cut drops no side. */
function mostTelling(citations: readonly Citation[], max: number): Citation[] {
  const isRoot = ({ docId, origins }: Citation): number => Number(origins.includes(docId))
  const seen = new Map<unknown, number>()
  const turns = citations
    .toSorted((a, b) => isRoot(b) - isRoot(a))
    .map((citation) => {
      const side = sideOf(citation)
      seen.set(side, (seen.get(side) ?? (side ? 0 : citations.length)) + 1)
      return { citation, turn: seen.get(side) as number }
    })
  return turns
    .sort((a, b) => a.turn - b.turn)
    .slice(0, max)
    .map(({ citation }) => shortCitation(citation))
}

function cardClaim(claim: Finding, room: Room): CardClaim {
  const { verdict, contested, supportIcs, refuteIcs } = claim
  const citations = mostTelling(claim.citations, room.parts)
  return {
    ...{ claim: clip(claim.claim, 600), verdict, contested, supportIcs, refuteIcs, citations },
    notes: claim.notes.slice(0, room.parts).map((note) => clip(note, 300)),
    tallies: talliesOf(claim),
    moreCitations: claim.citations.length - citations.length,
    miscited: isMiscited(claim),
    incomplete: claim.incomplete === true,
    recalledFrom: claim.recalled ? claim.checkedAt.slice(0, 10) : null,
    expired: claim.fresh === false,
    supplied: claim.sources?.some(({ supplied }) => supplied) ?? false,
  }
}

/** The claims in their order. Where there is no room for all, the supported ones are left out first. */
function claimsOf(all: readonly Finding[], room: Room): ClaimsCard {
  const kept = new Set(all.toSorted((a, b) => Number(isSupported(a)) - Number(isSupported(b))).slice(0, room.items))
  const claims = all.filter((claim) => kept.has(claim)).map((claim) => cardClaim(claim, room))
  return { kind: 'claims', total: all.length, supported: all.filter(isSupported).length, claims }
}

function namedBy(citing: readonly { citations: Citation[] }[]): string[] {
  return citing.flatMap(({ citations }) => citations.flatMap(({ docId, origins }) => [docId, ...origins]))
}

function researchOf({ report, partial, stopReason, claims }: Research, room: Room): ClaimsCard['research'] {
  const byId = new Map(report.citations.map((citation) => [citation.id, citation]))
  const conclusion = report.conclusion
    .filter(({ claimId }) => !claimId)
    .slice(0, room.items)
    .map(({ text, status, caveat, citations }): CardSentence => {
      const cited = citations.slice(0, room.parts).flatMap((id) => byId.get(id) ?? [])
      return { text: clip(text, 1000), status, caveat, citations: cited.map(shortCitation) }
    })
  const limits = report.limits.slice(0, room.items).map(({ text }) => clip(text, 400))
  const unchecked = claims.filter(({ verdict }) => verdict === 'UNVERIFIED').length
  return { partial, stopReason, unchecked, conclusion, limits }
}

/** The card of a fact check or a research run. */
export function runCard(result: Delivered<Verification> | Delivered<Research>): Card {
  const { sources, spend, capabilities, files, warnings: notes } = result
  return fitted((room) => {
    const body = claimsOf(result.claims, room)
    const [research, lineage] = 'report' in result ? [researchOf(result, room), result.lineage] : []
    const named = namedBy([...body.claims, ...(research?.conclusion ?? [])])
    return {
      ...frameOf({ sources, named, lineage, notes }, room),
      ...body,
      research,
      run: { spend, capabilities, files },
    }
  })
}

/** The card of findings from the store. */
export function recallCard({ hits, expired }: Recollection): Card {
  const sources = [...new Map(hits.flatMap((hit) => hit.sources).map((source) => [source.id, source])).values()]
  return fitted((room) => {
    const body = claimsOf(hits, room)
    return { ...frameOf({ sources, named: namedBy(body.claims) }, room), ...body, expired }
  })
}
