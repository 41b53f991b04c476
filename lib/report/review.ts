import { judgeAll } from '../judge/index.js'
import type { Judge, Ruling } from '../judge/types.js'
import type { EvidenceSource } from '../verify/types.js'
import type { Draft } from './draft.js'
import type { Evidence } from './evidence.js'
import { plain } from './plain.js'
import { type Screened, screen } from './screen.js'
import { labelOf, sideOf } from './standing.js'
import type { Report, ReportSentence } from './types.js'

/** A draft after its check. */
export interface Reviewed extends Pick<Report, 'conclusion' | 'dropped'> {
  evidence: ReportSentence[]
  /** Why the judge could not rule on some sentence. */
  unjudged: string | null
}

/** In place of a sentence that failed: the claim for which it cited a passage, if that claim stands undisputed. */
function repaired({ citations }: Screened, { claims }: Evidence): ReportSentence | undefined {
  const claim = claims.find(({ id }) => id === citations[0]?.claimId)
  if (!claim || labelOf(claim) !== 'SUPPORTED' || claim.citations.some((each) => sideOf(each) === 'against')) return
  const own = citations.filter(({ claimId, stance }) => claimId === claim.id && stance === 'SUPPORTED')
  return own.length > 0
    ? { text: plain(claim.claim), citations: own.map(({ id }) => id), status: 'repaired' }
    : undefined
}

/** What becomes of a sentence, or why it fails. The `rules` judge cannot read a paraphrase, so its silence is no verdict. */
function outcomeOf(screened: Screened, ruling: Ruling | undefined, judge: Judge): ReportSentence | string {
  if (screened.fault !== undefined) return screened.fault
  const { text, caveat, citations } = screened
  const verdict = ruling?.verdict ?? 'UNVERIFIED'
  if (verdict === 'CONTRADICTED') return 'Its passages say otherwise.'
  if (verdict === 'NEUTRAL' && judge.kind !== 'rules') return 'Its passages do not say this.'
  const status = verdict === 'SUPPORTED' ? 'checked' : 'unconfirmed'
  return { text, citations: citations.map(({ id }) => id), status, ...(caveat && { caveat }) }
}

/** Checks each sentence against its own citations, and nothing else. Rejects with `ABORTED`. */
export async function review(
  draft: Draft,
  evidence: Evidence,
  sources: readonly EvidenceSource[],
  judge: Judge,
  signal: AbortSignal | undefined,
): Promise<Reviewed> {
  const all = [...draft.conclusion, ...draft.evidence].map((sentence) => screen(sentence, evidence))
  const sound = all.filter((each) => each.fault === undefined)
  const titles = new Map(sources.map(({ id, title }) => [id, plain(title ?? '', 100)]))
  const pairs = sound.map(({ text, citations }) => ({
    claim: text,
    document: {
      id: citations.map(({ id }) => id).join('+'),
      title: [...new Set(citations.flatMap(({ docId }) => titles.get(docId) || []))].join('; '),
      text: [...new Set(citations.map(({ quote }) => quote))].join('\n\n'),
    },
  }))
  const rulings = await judgeAll(judge, pairs, { signal })
  const unjudged = judge.kind === 'rules' ? undefined : rulings.find(({ verdict }) => verdict === 'UNVERIFIED')
  const reviewed: Reviewed = { conclusion: [], evidence: [], dropped: [], unjudged: unjudged?.reason ?? null }
  for (const [index, screened] of all.entries()) {
    const isConclusion = index < draft.conclusion.length
    const kept = isConclusion ? reviewed.conclusion : reviewed.evidence
    const outcome = outcomeOf(screened, rulings[(sound as Screened[]).indexOf(screened)], judge)
    if (typeof outcome === 'string') reviewed.dropped.push({ reason: outcome })
    // Under its own heading, a claim needs no repeating.
    const sentence = typeof outcome !== 'string' ? outcome : isConclusion ? repaired(screened, evidence) : undefined
    if (sentence && !kept.some(({ text }) => text === sentence.text)) kept.push(sentence)
  }
  return reviewed
}
