import type { GraphInput } from '../binding.js'
import type { Store } from '../store/types.js'
import type { Claim, EvidenceSource } from '../verify/types.js'
import { entitiesOf } from './entities.js'
import { expiryOf } from './expiry.js'
import { citedTexts, type Finding, graphOf, isFresh } from './graph.js'
import { claimId, originId, passageId, sourceId } from './ids.js'

/** What a verdict depends on beside its claim. A finding saves work only for a run with the same. */
export interface Basis {
  judge: string
  /** Where the evidence came from, such as the names of the search providers. */
  evidence?: string
  signal?: AbortSignal
}

/** What else is known of a run whose claims are kept. */
export interface SaveOptions extends Basis {
  question?: string
  /** The folder that the run worked in, which decides who may recall quotes of local files. */
  baseDir?: string
  /** The run had sources of the caller's, so that even a finding which cites none tells of them. */
  isPrivate?: boolean
}

const MAX_BASES = 100

function basisOf({ judge, evidence }: Basis): string {
  return evidence ? `${judge}; ${evidence}` : judge
}

function findingOf(claim: Claim, sources: ReadonlyMap<string, EvidenceSource>, options: SaveOptions): Finding {
  const nodeOf = (docId: string): string => sourceId(sources.get(docId) ?? { url: docId, sha256: null })
  const citations = claim.citations.map((citation) => ({
    ...citation,
    passageId: passageId(citation),
    sourceId: nodeOf(citation.docId),
    originIds: citation.origins.map((root) => originId(nodeOf(root))),
  }))
  const named = new Set(citations.flatMap(({ docId, origins }) => [docId, ...origins]))
  const cited = [...named].flatMap((id) => sources.get(id) ?? []).map(({ text: _, ...source }) => source)
  const isPrivate = options.isPrivate || cited.some(({ fetchedAt }) => fetchedAt === null)
  return {
    ...claim,
    id: claimId(claim.claim),
    span: null,
    citations,
    sources: cited,
    entities: entitiesOf(claim.claim, citations.map(({ quote }) => quote).join('\n')),
    question: options.question ?? null,
    basis: basisOf(options),
    expiresAt: new Date(expiryOf(claim, cited)).toISOString(),
    folder: isPrivate ? (options.baseDir ?? process.cwd()) : null,
  }
}

function inputOf(finding: Finding, hashes: readonly string[]): GraphInput {
  const { id, claim, citations, sources, entities, question, basis, expiresAt, folder } = finding
  return {
    key: JSON.stringify([id, basis, folder]),
    claim,
    context: [question, ...citations.map(({ quote }) => quote), ...sources.map(({ title }) => title)].join('\n\n'),
    nodes: [
      id,
      ...entities.map((entity) => entity.id),
      ...citations.flatMap((citation) => [citation.passageId, citation.sourceId, ...citation.originIds]),
    ],
    texts: citations.map(({ sha256 }) => hashes.indexOf(sha256)),
    expiresAt: Date.parse(expiresAt),
    fields: JSON.stringify(finding),
  }
}

/** Keeps claims with the texts that they cite. One that could not be checked, or was itself recalled, is left out. */
export async function saveFindings(
  store: Store,
  claims: readonly Claim[],
  sources: readonly EvidenceSource[],
  options: SaveOptions,
): Promise<void> {
  const texts = new Map(sources.flatMap(({ sha256, text }) => (sha256 && text !== null ? [[sha256, text]] : [])))
  const holds = ({ citations }: Claim): boolean =>
    citations.every(({ sha256, quote, charStart, charEnd }) => texts.get(sha256)?.slice(charStart, charEnd) === quote)
  const kept = claims.filter((claim) => claim.verdict !== 'UNVERIFIED' && !claim.recalled && holds(claim))
  if (kept.length === 0) return
  const byId = new Map(sources.map((source) => [source.id, source]))
  const hashes = [...new Set(kept.flatMap(({ citations }) => citations.map(({ sha256 }) => sha256)))]
  await graphOf(store).putFindings(
    kept.map((claim) => inputOf(findingOf(claim, byId, options), hashes)),
    hashes.map((sha256) => texts.get(sha256) ?? ''),
    options.signal,
  )
}

/** The fresh finding on a claim with the same basis, with its sources and their texts; `null` if there is none. */
export async function freshClaim(
  store: Store,
  text: string,
  options: Basis & Pick<SaveOptions, 'baseDir'>,
): Promise<{ claim: Claim; sources: EvidenceSource[] } | null> {
  const { signal, baseDir = process.cwd() } = options
  const graph = graphOf(store)
  const hits = await graph.findFindings([claimId(text)], { freshOnly: true, limit: MAX_BASES, signal })
  const found = hits
    .map(({ finding }) => finding)
    .find(
      (finding) => finding.basis === basisOf(options) && (finding.folder ?? baseDir) === baseDir && isFresh(finding),
    )
  if (!found) return null
  const texts = await citedTexts(graph, [found], signal)
  const { sources, entities: _e, question: _q, basis: _b, expiresAt: _x, folder: _f, ...claim } = found
  const citations = claim.citations.map(({ passageId: _p, sourceId: _s, originIds: _o, ...citation }) => citation)
  return {
    claim: { ...claim, claim: text, citations, recalled: true },
    sources: sources.map((source) => ({ ...source, text: texts.get(source.sha256 ?? '') ?? null })),
  }
}
