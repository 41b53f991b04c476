import type { CancelToken, GraphInput, StoreHandle } from '../binding.js'
import { DeepResearchError } from '../errors.js'
import { callNative, runNative } from '../native.js'
import type { Finding, Graph, Lookup } from '../recall/graph.js'
import { recall } from '../recall/search.js'
import type { RecalledClaim, RecallOptions } from '../recall/types.js'
import type { Source } from '../sources/types.js'
import { invalid, optionalSignal, requireBoolean, requireInteger, requireObject } from '../validate.js'
import {
  addressKey,
  boundedString,
  documentInput,
  documentInputs,
  optionalText,
  piecesOf,
  pruneTimes,
  requireKey,
  toJson,
} from './input.js'
import { Queue } from './queue.js'
import type * as Types from './types.js'

const MAX_QUERY_CHARS = 100_000
const MAX_LIMIT = 10_000

type Options = Types.StoreCallOptions

/** Validates each call when it is made, and runs it on the addon when its turn comes. */
export class NativeStore implements Types.Store, Graph {
  readonly path: string
  readonly #handle: StoreHandle
  readonly #queue = new Queue()
  #closing: Promise<void> | undefined

  constructor(path: string) {
    this.path = path
    this.#handle = callNative((addon) => new addon.StoreHandle(path))
  }

  #inTurn<T>(options: Options, job: (signal: AbortSignal | undefined) => Promise<T>): Promise<T> {
    const signal = optionalSignal('options.signal', requireObject('options', options).signal)
    if (this.#closing) throw new DeepResearchError('STORE_CLOSED', `The store ${this.path} is closed`)
    return this.#queue.run(signal, () => job(signal))
  }

  #call<T>(options: Options, start: (handle: StoreHandle, token: CancelToken) => Promise<T>): Promise<T> {
    return this.#inTurn(options, (signal) => runNative(signal, (_, token) => start(this.#handle, token)))
  }

  #parse(json: string): unknown {
    try {
      return JSON.parse(json)
    } catch (cause) {
      throw new DeepResearchError('STORE_DAMAGED', `The store ${this.path} is damaged (an entry is not JSON)`, {
        cause,
      })
    }
  }

  async add(documents: readonly Types.StoreDocument[], options: Options = {}): Promise<Types.AddResult> {
    const { inputs, skipped } = documentInputs(documents)
    const hashes = await this.#inTurn(options, async (signal) => {
      const batch = callNative((addon) => new addon.StoreBatch())
      for (const piece of piecesOf(inputs)) await runNative(signal, (_, token) => batch.push(piece, token))
      return runNative(signal, (_, token) => this.#handle.add(batch, Date.now(), token))
    })
    return { stored: hashes.map((sha256, at) => ({ docId: inputs[at]?.id ?? sha256, sha256 })), skipped }
  }

  async search(query: string, options: Types.SearchOptions = {}): Promise<Types.SearchHit[]> {
    boundedString('query', query, MAX_QUERY_CHARS)
    const limit = requireInteger('options.limit', requireObject('options', options).limit ?? 10, 1, MAX_LIMIT)
    const hits = await this.#call(options, (handle, token) => handle.search(query, limit, token))
    return hits.map((hit) => ({ ...hit, charEnd: hit.charStart + hit.passage.length }))
  }

  recall(query: string, options: RecallOptions = {}): Promise<RecalledClaim[]> {
    return recall(this, query, options)
  }

  putFindings(findings: GraphInput[], texts: string[], signal: AbortSignal | undefined): Promise<void> {
    return this.#inTurn({ signal }, () =>
      runNative(signal, (addon, token) => addon.putFindings(this.#handle, findings, texts, Date.now(), token)),
    )
  }

  async findFindings(
    by: Lookup,
    { freshOnly, limit, signal }: Parameters<Graph['findFindings']>[1],
  ): Promise<{ finding: Finding; score: number }[]> {
    const freshAt = freshOnly ? Date.now() : Number.MIN_SAFE_INTEGER
    const hits = await this.#inTurn({ signal }, () =>
      runNative(signal, (addon, token) => addon.findFindings(this.#handle, by, freshAt, limit, token)),
    )
    return hits.map(({ fields, score }) => ({ finding: this.#parse(fields) as Finding, score }))
  }

  async getText(sha256: string, options: Options = {}): Promise<string | null> {
    if (typeof sha256 !== 'string' || !/^[\da-f]{64}$/i.test(sha256)) throw invalid('sha256', '64 hex digits', sha256)
    return this.#call(options, (handle, token) => handle.text(sha256.toLowerCase(), token))
  }

  async putSource(
    address: string,
    source: Source,
    options: Partial<Types.FetchFacts> & Options = {},
  ): Promise<boolean> {
    const id = addressKey(address)
    if (requireObject('source', source).failure) return this.#inTurn(options, async () => false)
    const input = { ...documentInput('source', source), id }
    const { fetchedAt = Date.now(), etag, lastModified } = requireObject('options', options)
    const fetch = {
      fetchedAt: requireInteger('options.fetchedAt', fetchedAt, 0, 8.64e15),
      etag: optionalText('options.etag', etag),
      lastModified: optionalText('options.lastModified', lastModified),
      fields: toJson('source', { ...source, text: undefined, fullText: undefined, sha256: undefined }),
    }
    return this.#call(options, (handle, token) => handle.putSource(input, fetch, Date.now(), token))
  }

  async getSource(address: string, options: Options = {}): Promise<Types.StoredSource | null> {
    const key = addressKey(address)
    const found = await this.#call(options, (handle, token) => handle.source(key, token))
    if (!found) return null
    const { text, fullText = text, sha256 } = found
    const { fields, fetchedAt, etag = null, lastModified = null } = found.fetch
    return { source: { ...(this.#parse(fields) as Source), text, fullText, sha256 }, fetchedAt, etag, lastModified }
  }

  async putRecord(kind: string, key: string, value: unknown, options: Options = {}): Promise<void> {
    const row = [requireKey('kind', kind), requireKey('key', key), toJson('value', value)] as const
    await this.#call(options, (handle, token) => handle.putRecord(...row, Date.now(), token))
  }

  async getRecord(
    kind: string,
    key: string,
    options: Options & { maxAgeMs?: number } = {},
  ): Promise<Types.StoredRecord | null> {
    const name = [requireKey('kind', kind), requireKey('key', key)] as const
    const { maxAgeMs = Number.POSITIVE_INFINITY } = requireObject('options', options)
    if (typeof maxAgeMs !== 'number' || !(maxAgeMs >= 0)) throw invalid('options.maxAgeMs', '0 or more', maxAgeMs)
    const found = await this.#call(options, (handle, token) => handle.record(...name, token))
    // A record from the future was written by a wrong clock, and its age is unknown.
    if (!found || Math.abs(Date.now() - found.storedAt) >= maxAgeMs) return null
    return { value: this.#parse(found.value), storedAt: found.storedAt }
  }

  async stats(options: Options = {}): Promise<Types.StoreStats> {
    const { counts, ...size } = await this.#call(options, (handle, token) => handle.stats(token))
    return { path: this.path, ...size, ...counts }
  }

  async prune(options: Types.PruneOptions): Promise<Types.PruneResult> {
    const { before, textsBefore } = pruneTimes(requireObject('options', options))
    const dryRun = requireBoolean('options.dryRun', options.dryRun ?? false)
    const { unshrunk, ...result } = await this.#call(options, (handle, token) =>
      handle.prune(before, textsBefore, dryRun, token),
    )
    const warnings = unshrunk ? [`The entries are removed, but the file has not shrunk: the store ${unshrunk}`] : []
    return { ...result, dryRun, warnings }
  }

  async verify(options: Options = {}): Promise<void> {
    await this.#call(options, (handle, token) => handle.verify(token))
  }

  close(): Promise<void> {
    this.#closing ??= this.#call({}, (handle, token) => handle.close(token))
    return this.#closing
  }
}
