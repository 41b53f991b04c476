import type { GraphInput } from '../binding.js'
import { DeepResearchError } from '../errors.js'
import type { Store } from '../store/types.js'
import { invalid } from '../validate.js'
import type { RecalledClaim } from './types.js'

/** A claim as the store keeps it. */
export interface Finding extends Omit<RecalledClaim, 'fresh' | 'via' | 'score'> {
  /** The folder of the run, if the claim cites local files. */
  folder: string | null
}

/** Words, linked ids, or the number of claims to skip in a listing of all. */
export type Lookup = string | string[] | number

/** The part of a store that only this package calls. */
export interface Graph extends Pick<Store, 'path' | 'getText'> {
  putFindings(findings: GraphInput[], texts: string[], signal: AbortSignal | undefined): Promise<void>
  /** With `freshOnly`, none that has expired. */
  findFindings(
    by: Lookup,
    options: { freshOnly: boolean; limit: number; signal: AbortSignal | undefined },
  ): Promise<{ finding: Finding; score: number }[]>
}

/** The graph of a store that `openStore` gave. */
export function graphOf(store: Store): Graph {
  if (typeof (store as Partial<Graph> | null)?.findFindings === 'function') return store as Store & Graph
  throw invalid('store', 'the result of openStore', store)
}

/** Whether a finding still counts. One from the future was written by a wrong clock, and its age is unknown. */
export function isFresh({ checkedAt, expiresAt }: Finding): boolean {
  const now = Date.now()
  return Date.parse(checkedAt) <= now + 60_000 && now < Date.parse(expiresAt)
}

/** The texts that some findings cite, by hash. Throws `STORE_DAMAGED` unless every quote stands in its place. */
export async function citedTexts(
  graph: Graph,
  findings: readonly Finding[],
  signal: AbortSignal | undefined,
): Promise<Map<string, string>> {
  const texts = new Map<string, string>()
  for (const { id, citations } of findings) {
    for (const { sha256, quote, charStart, charEnd } of citations) {
      const text = texts.get(sha256) ?? (await graph.getText(sha256, { signal }))
      if (text?.slice(charStart, charEnd) !== quote.replace(/\p{Cs}/gu, '\ufffd')) {
        const message = `The store ${graph.path} is damaged (a quote of ${id} is not in the text that it cites)`
        throw new DeepResearchError('STORE_DAMAGED', message)
      }
      texts.set(sha256, text)
    }
  }
  return texts
}
