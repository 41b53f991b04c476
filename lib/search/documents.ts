import { messageOf, throwIfAborted } from '../errors.js'
import { unlessAborted } from '../fetch/abort.js'
import { expandHome } from '../home.js'
import { clip, count } from '../render/text.js'
import type { Access } from '../sources/access.js'
import { Collection, type Member } from '../sources/collection.js'
import { absolutePath } from '../sources/load.js'
import type { Store } from '../store/types.js'
import { borrowIndex } from './indexes.js'
import { leadOf } from './leads.js'
import type { SearchAnswer, SearchProvider, SearchRequest } from './types.js'

const MAX_NAMED_FILES = 20
const MAX_QUERY_CHARS = 10_000
const MAX_HITS = 10_000

/** A provider that holds an index until it is closed. */
export interface ClosableSearch extends SearchProvider {
  close(): Promise<void>
}

interface Content {
  members: readonly Member[]
  /** What could not be read. */
  faults: string[]
}

/** Reads and indexes its documents at the first search. One search's cancellation does not stop that for the others. */
class DocumentSearch implements ClosableSearch {
  readonly name: string
  readonly #read: (signal: AbortSignal) => Promise<Content>
  readonly #closing = new AbortController()
  #release: (() => Promise<void>) | undefined
  #index: Promise<Content & { store: Store }> | undefined

  constructor(name: string, read: (signal: AbortSignal) => Promise<Content>) {
    this.name = name
    this.#read = read
  }

  async #build(): Promise<Content & { store: Store }> {
    const { signal } = this.#closing
    const { members, faults } = await this.#read(signal)
    throwIfAborted(signal)
    const { store, release } = await borrowIndex(members, signal)
    this.#release = release
    return { members, faults, store }
  }

  async search({ query, limit, signal }: SearchRequest): Promise<SearchAnswer> {
    throwIfAborted(signal)
    const named = (reasons: string[]): SearchAnswer['faults'] =>
      reasons.map((reason) => ({ provider: this.name, reason }))
    try {
      this.#index ??= this.#build()
      const { members, faults, store } = await unlessAborted(this.#index, signal)
      const hits = await store.search(query.slice(0, MAX_QUERY_CHARS), { limit: Math.min(limit, MAX_HITS), signal })
      const leads = hits.map(({ docId, title, passage }) => {
        const source = members[Number(docId)] as Member
        return { ...leadOf(source.id, title, passage), source }
      })
      return { leads, faults: named(faults) }
    } catch (error) {
      throwIfAborted(signal)
      return { leads: [], faults: named([messageOf(error)]) }
    }
  }

  async close(): Promise<void> {
    this.#closing.abort()
    // The search that started the reading has reported how it ended.
    await this.#index?.catch(() => {})
    const release = this.#release
    this.#release = undefined
    await release?.()
  }
}

/** A search over documents that are already loaded. Each lead's `source` is the member itself; one with a `failure` is left out. */
export function searchDocuments(members: readonly Member[], name = 'sources'): ClosableSearch {
  return new DocumentSearch(name, async () => ({ members, faults: [] }))
}

/** A search over the documents of a folder, which are read once. A file that cannot be read is a fault of every search. */
export function searchFolder(folder: string, access: Access): ClosableSearch {
  return new DocumentSearch(`folder ${folder}`, async (signal) => {
    const collection = new Collection()
    await collection.addPath(absolutePath(expandHome(folder), access), { ...access, signal })
    const { members, skipped } = collection
    if (members.length === 0) {
      const [first] = skipped
      return { members, faults: [`it gave no document${first ? ` (${clip(first.id, 200)}: ${first.reason})` : ''}`] }
    }
    const unread = members.flatMap(({ id, failure }) =>
      failure ? `${clip(id, 200)} was not read: ${failure.reason}` : [],
    )
    const more = unread.length - MAX_NAMED_FILES
    const rest = more > 0 ? [`${count(more, 'more file')} could not be read`] : []
    return { members, faults: [...unread.slice(0, MAX_NAMED_FILES), ...rest] }
  })
}
