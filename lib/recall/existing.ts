import { existsSync } from 'node:fs'
import { expandHome } from '../home.js'
import { openStore } from '../store/index.js'
import type { Store } from '../store/types.js'
import type { RecalledClaim, RecallOptions } from './types.js'

/** What a recall gave, and how many expired findings it left out. */
export interface Recollection {
  hits: RecalledClaim[]
  expired: number
}

/** Does some work on the store at `path`. Where there is none, an empty one stands in and no file is made. */
export async function withExistingStore<T>(path: string | undefined, work: (store: Store) => Promise<T>): Promise<T> {
  const store = openStore(path !== undefined && existsSync(expandHome(path)) ? path : ':memory:')
  try {
    return await work(store)
  } finally {
    await store.close()
  }
}

/** A recall that also counts the expired findings that it leaves out. */
export async function recollect(store: Store, query: string, options: RecallOptions): Promise<Recollection> {
  const hits = await store.recall(query, options)
  const all = options.includeStale ? [] : await store.recall(query, { ...options, includeStale: true })
  return { hits, expired: all.filter(({ fresh }) => !fresh).length }
}
