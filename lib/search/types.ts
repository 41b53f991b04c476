import type { Document } from '../lineage/types.js'
import type { Source } from '../sources/types.js'

/** Something that may be worth reading. Its snippet is never evidence. */
export interface Lead {
  /** A URL, a DOI, `arXiv:ID`, or the id of a local file. */
  address: string
  title: string | null
  snippet: string | null
  /** The document itself, if the provider has read it, as that of a folder has. It needs no fetch. */
  source?: Document & Partial<Omit<Source, keyof Document>> & { id: string }
}

/** One search. */
export interface SearchRequest {
  /** Plain words; nothing in it is an operator. */
  query: string
  /** The BCP 47 tag of the query's language, such as `en` or `zh`. */
  language: string
  limit: number
  signal?: AbortSignal
}

/** The leads, and whatever failed. No leads and no faults means that nothing matched. */
export interface SearchAnswer {
  leads: Lead[]
  faults: { provider: string; reason: string }[]
}

/** A way to find sources. `search` gives failures as `faults`, and throws only `ABORTED`. */
export interface SearchProvider {
  readonly name: string
  search(request: SearchRequest): Promise<SearchAnswer>
}

/** A search of the caller's own. A result that has `text` is a document that needs no fetch. */
export type SearchFunction = (
  query: string,
  options: Omit<SearchRequest, 'query'>,
) => Promise<readonly { url?: string; id?: string; title?: string | null; snippet?: string | null; text?: string }[]>

/** The services that can be searched. The first three need no key or address. */
export type SearchService = 'wikipedia' | 'openalex' | 'arxiv' | 'searxng' | 'tavily' | 'brave'

/** One place to search. */
export type SearchChoice = SearchService | { folder: string } | SearchProvider | SearchFunction

/** Where to search; `false` for nowhere. */
export type SearchOption = SearchChoice | readonly SearchChoice[] | false
