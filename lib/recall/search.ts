import { resolve } from 'node:path'
import { isWithin, realOrSame } from '../paths.js'
import { boundedString } from '../store/input.js'
import {
  optionalSignal,
  requireArray,
  requireBoolean,
  requireInteger,
  requireObject,
  requireString,
} from '../validate.js'
import { nodesIn } from './entities.js'
import { citedTexts, type Finding, type Graph, isFresh, type Lookup } from './graph.js'
import type { RecalledClaim, RecallOptions } from './types.js'

const MAX_QUERY_CHARS = 100_000
const MAX_LIMIT = 1000
/** Findings that are looked at beyond the limit, since some are hidden or are twins. */
const SPARE = 100
/** A match that scores below this share of the best has only a common word or name with the query. */
const FLOOR = 0.25
/** The best matches, whose entities lead to neighbours. */
const SEEDS = 3
/** The constant of reciprocal rank fusion, and the weight of each ranking in it. */
const RANK_OFFSET = 60
const WEIGHTS: Record<RecalledClaim['via'][number], number> = { words: 1, entity: 0.5, neighbour: 0.1 }

async function visibility(
  allowedRoots: readonly string[] | undefined,
): Promise<(finding: Finding) => Promise<boolean>> {
  if (allowedRoots === undefined) return async () => true
  const given = requireArray('options.allowedRoots', allowedRoots, requireString)
  const roots = await Promise.all(given.map((root) => realOrSame(resolve(root))))
  return async ({ folder }) => {
    const real = folder === null ? null : await realOrSame(folder)
    return real === null || roots.some((root) => isWithin(root, real))
  }
}

/** A finding as callers see it. */
export function recalled(finding: Finding, via: RecalledClaim['via'] = [], score = 0): RecalledClaim {
  const { folder: _, ...claim } = finding
  return { ...claim, recalled: true, fresh: isFresh(finding), via, score }
}

/** The findings for a query, by its words and by the entities that it names. An empty query gives the latest. */
export async function recall(graph: Graph, query: string, options: RecallOptions): Promise<RecalledClaim[]> {
  boundedString('query', query, MAX_QUERY_CHARS)
  const limit = requireInteger('options.limit', requireObject('options', options).limit ?? 8, 1, MAX_LIMIT)
  const freshOnly = !requireBoolean('options.includeStale', options.includeStale ?? false)
  const signal = optionalSignal('options.signal', options.signal)
  const isVisible = await visibility(options.allowedRoots)

  const ranking = async (by: Lookup): Promise<Finding[]> => {
    const hits = []
    for (const hit of await graph.findFindings(by, { freshOnly, limit: limit + SPARE, signal })) {
      if ((!freshOnly || isFresh(hit.finding)) && (await isVisible(hit.finding))) hits.push(hit)
    }
    const least = (hits[0]?.score ?? 0) * FLOOR
    return hits.filter(({ score }) => score >= least).map(({ finding }) => finding)
  }
  // Findings on one claim that agree are one hit. Those that disagree are all shown.
  const fused = new Map<string, { finding: Finding; via: RecalledClaim['via']; score: number }>()
  const fuse = (via: keyof typeof WEIGHTS, findings: Finding[]): void => {
    for (const [rank, finding] of findings.entries()) {
      const key = `${finding.id} ${finding.verdict}`
      const hit = fused.get(key) ?? { finding, via: [], score: 0 }
      fused.set(key, hit)
      if (finding.checkedAt > hit.finding.checkedAt) hit.finding = finding
      if (hit.via.includes(via)) continue
      hit.via.push(via)
      hit.score += WEIGHTS[via] / (RANK_OFFSET + rank)
    }
  }
  const best = (count: number) => [...fused.values()].sort((a, b) => b.score - a.score).slice(0, count)

  if (query.trim() === '') fuse('words', await ranking(0))
  else {
    const { words, nodes } = nodesIn(query)
    fuse('words', await ranking(words))
    fuse('entity', await ranking(nodes))
    const neighbours = await ranking(best(SEEDS).flatMap(({ finding }) => finding.entities.map(({ id }) => id)))
    fuse(
      'neighbour',
      neighbours.filter(({ id, verdict }) => !fused.has(`${id} ${verdict}`)),
    )
  }
  const hits = best(limit)
  await citedTexts(
    graph,
    hits.map(({ finding }) => finding),
    signal,
  )
  return hits.map(({ finding, via, score }) => recalled(finding, via, score))
}
