import { unlessAborted } from '../fetch/abort.js'
import type { Member } from '../sources/collection.js'
import { openStore } from '../store/index.js'
import type { Store } from '../store/types.js'

/** How long the last index is kept for another run over the same documents. */
const IDLE_MS = 30_000

type Indexed = Pick<Member, 'title' | 'text' | 'failure'>

/** A full-text index in memory, in which each document has its position for an id. */
class Index {
  users = 0
  isBuilt = false
  timer: NodeJS.Timeout | undefined
  readonly store: Store = openStore(':memory:')
  readonly built: Promise<unknown>
  readonly #documents: Indexed[]
  readonly #closing = new AbortController()

  constructor(members: readonly Indexed[]) {
    const documents = members.map(({ title, text, failure }, at) => ({ id: `${at}`, title, text, failure }))
    this.#documents = documents
    this.built = this.store.add(documents, { signal: this.#closing.signal }).then(() => (this.isBuilt = true))
  }

  holds(members: readonly Indexed[]): boolean {
    const isSame = ({ title, text, failure }: Indexed, at: number): boolean => {
      const own = this.#documents[at]
      return own?.text === text && own.title === title && !own.failure === !failure
    }
    return members.length === this.#documents.length && members.every(isSame)
  }

  async close(): Promise<void> {
    clearTimeout(this.timer)
    if (last === this) last = undefined
    this.#closing.abort()
    // Whoever waited for the index has been told how that ended.
    await this.built.catch(() => {})
    await this.store.close()
  }
}

let last: Index | undefined

async function release(index: Index): Promise<void> {
  if (--index.users > 0) return
  if (index !== last || !index.isBuilt) return index.close()
  // Nobody is left to hear that a store in memory could not be closed.
  index.timer = setTimeout(() => index.close().catch(() => {}), IDLE_MS).unref()
}

/** An index of some documents, to be released after use. Runs over the very same texts share one. Rejects with `ABORTED`. */
export async function borrowIndex(
  members: readonly Indexed[],
  signal: AbortSignal,
): Promise<{ store: Store; release(): Promise<void> }> {
  const before = last
  const index = before?.holds(members) ? before : new Index(members)
  last = index
  index.users++
  clearTimeout(index.timer)
  try {
    await Promise.all([unlessAborted(index.built, signal), before?.users === 0 && before.close()])
  } catch (error) {
    await release(index)
    throw error
  }
  return { store: index.store, release: () => release(index) }
}
