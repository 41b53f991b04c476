import type { Document } from '../lineage/types.js'
import type { RecalledClaim, RecallOptions } from '../recall/types.js'
import type { Source } from '../sources/types.js'

/** What every operation of a store takes. A write that was cancelled has changed nothing. */
export interface StoreCallOptions {
  signal?: AbortSignal
}

/** A document to keep. Every `Source` is one. */
export interface StoreDocument extends Document {
  /** Kept by its hash, and not searched. */
  fullText?: string | null
  /** A document that has one is skipped. */
  failure?: object | null
}

/** The result of {@link Store.add}. */
export interface AddResult {
  /** In the order given. `sha256` is the `contentHash` of `text`. */
  stored: { docId: string; sha256: string }[]
  /** The positions of the documents that were not kept, because they have a `failure`. */
  skipped: number[]
}

/** The settings of {@link Store.search}. */
export interface SearchOptions extends StoreCallOptions {
  /** From 1 to 10,000. Default 10. */
  limit?: number
}

/** A document that matches a query. */
export interface SearchHit {
  /** The `id` it was added with; else its `url`; else `sha256`. For a fetched source, its address. */
  docId: string
  /** Higher is better. Comparable only among the hits of one search. */
  score: number
  title: string | null
  url: string | null
  /** The hash of the text that the offsets refer to. */
  sha256: string
  /** The sentences that match best, or the opening if only the title matches: `text.slice(charStart, charEnd)`. */
  passage: string
  charStart: number
  charEnd: number
}

/** What is known about the fetch that gave a source. */
export interface FetchFacts {
  /** Milliseconds since the epoch. */
  fetchedAt: number
  /** The `ETag` header, as sent. */
  etag: string | null
  /** The `Last-Modified` header, as sent. */
  lastModified: string | null
}

/** The latest source kept for an address. */
export interface StoredSource extends FetchFacts {
  source: Source
}

/** A JSON value kept under a key. */
export interface StoredRecord {
  value: unknown
  /** Milliseconds since the epoch. */
  storedAt: number
}

/** How many of each thing. */
export interface StoreCounts {
  /** Searchable documents, fetched sources among them. */
  documents: number
  /** Fetched sources. */
  sources: number
  /** Distinct texts, earlier versions among them. */
  texts: number
  records: number
  /** Checked claims. */
  claims: number
}

/** The result of {@link Store.stats}. */
export interface StoreStats extends StoreCounts {
  path: string
  formatVersion: number
  /** The size of the file and its write-ahead log. */
  bytes: number
}

/** What {@link Store.prune} removes. At least one of `olderThan`, `oldVersions` and `all` is needed. */
export interface PruneOptions extends StoreCallOptions {
  /**
   * All that was last stored before this time (a `Date`, an ISO string or milliseconds since the epoch), or longer ago
   * than this age (`'12h'`, `'30d'`, `'6w'`, `'1y'`).
   */
  olderThan?: Date | string | number
  /** Every text that is not the current one of a document or source, whatever its age. */
  oldVersions?: boolean
  all?: boolean
  /** Counts, and removes nothing. */
  dryRun?: boolean
}

/** The result of {@link Store.prune}. */
export interface PruneResult {
  removed: StoreCounts
  dryRun: boolean
  bytesBefore: number
  bytesAfter: number
  /** Why space could not be given back, if it could not. */
  warnings: string[]
}

/**
 * Texts by hash, fetched sources, cached answers, checked claims and a search, in one SQLite file that processes may share.
 * Operations run off the event loop in the order of the calls, and each write is all or nothing.
 */
export interface Store {
  /** Absolute, or `':memory:'`. */
  readonly path: string
  /** Keeps documents and makes them searchable. One with a known id takes its place; the earlier text stays. */
  add(documents: readonly StoreDocument[], options?: StoreCallOptions): Promise<AddResult>
  /** The best documents for some words, each once. Nothing in `query` is an operator. */
  search(query: string, options?: SearchOptions): Promise<SearchHit[]>
  /** Claims that were checked before, with their quotes and sources. An empty query gives the latest. */
  recall(query: string, options?: RecallOptions): Promise<RecalledClaim[]>
  /** The text with this `contentHash`, checked against it; `null` if it is not kept. */
  getText(sha256: string, options?: StoreCallOptions): Promise<string | null>
  /**
   * Keeps a source under the URL or DOI that was asked for, and makes it searchable. `fetchedAt` defaults to now.
   * Gives `false`, and leaves the source kept before in place, if this one has a `failure` or was fetched earlier.
   */
  putSource(address: string, source: Source, options?: Partial<FetchFacts> & StoreCallOptions): Promise<boolean>
  /** The latest source for a URL or DOI; `null` if there is none. */
  getSource(address: string, options?: StoreCallOptions): Promise<StoredSource | null>
  /** Keeps a JSON value, such as a service's answer. Each `kind` has its own keys. */
  putRecord(kind: string, key: string, value: unknown, options?: StoreCallOptions): Promise<void>
  /** The value under a key; `null` if there is none, or if it is older than `maxAgeMs`. */
  getRecord(kind: string, key: string, options?: StoreCallOptions & { maxAgeMs?: number }): Promise<StoredRecord | null>
  stats(options?: StoreCallOptions): Promise<StoreStats>
  /** Removes entries and shrinks the file. A citation of a removed text can no longer be checked against it. */
  prune(options: PruneOptions): Promise<PruneResult>
  /** Reads the whole file and hashes every text again. Throws `STORE_DAMAGED` at the first fault. */
  verify(options?: StoreCallOptions): Promise<void>
  /** Finishes the operations already called, then closes. A store left open does not keep Node alive. */
  close(): Promise<void>
}
