import { DeepResearchError } from '../errors.js'
import { idInPath } from './locate.js'
import { readHeader } from './scan.js'
import type { SessionHeader } from './types.js'
import { addTo } from './values.js'

/** A log, of which only the header was read. */
export interface Relative {
  path: string
  header: SessionHeader
}

const AT_ONCE = 8

/** The result of reading a log, or why it could not be read. Cancellation still throws. */
export function orFault<T>(work: Promise<T>): Promise<T | DeepResearchError> {
  return work.catch((error: unknown) => {
    if (error instanceof DeepResearchError && !['ABORTED', 'ADDON_UNAVAILABLE'].includes(error.code)) return error
    throw error
  })
}

/** The logs of one installation. */
export class Family {
  readonly #logs: string[]
  readonly #signal: AbortSignal | undefined
  #subagents: Promise<Map<unknown, Relative[]>> | undefined

  constructor(logs: string[], signal: AbortSignal | undefined) {
    this.#logs = logs
    this.#signal = signal
  }

  async #read(logs: string[]): Promise<Relative[]> {
    const found: Relative[] = []
    for (let at = 0; at < logs.length; at += AT_ONCE) {
      const read = async (path: string): Promise<Relative[]> => {
        const header = await orFault(readHeader(path, this.#signal))
        return header instanceof Error ? [] : [{ path, header }]
      }
      found.push(...(await Promise.all(logs.slice(at, at + AT_ONCE).map(read))).flat())
    }
    return found
  }

  /** The session with this id, if exactly one log has it. */
  async find(id: string): Promise<Relative | undefined> {
    const named = await this.#read(this.#logs.filter((log) => idInPath(log) === id))
    const [only, other] = named.filter(({ header }) => header.id === id)
    return other ? undefined : only
  }

  /** The subagents that a session spawned itself, oldest first. */
  async subagentsOf(id: string): Promise<Relative[]> {
    this.#subagents ??= this.#read(this.#logs).then((all) => {
      const byParent = new Map<unknown, Relative[]>()
      for (const relative of all.sort((a, b) => (a.header.createdAt ?? 0) - (b.header.createdAt ?? 0))) {
        if (relative.header.origin === 'subagent') addTo(byParent, relative.header.parentSession, relative)
      }
      return byParent
    })
    return (await this.#subagents).get(id) ?? []
  }

  /** The subagents of a session and theirs, each once. */
  async descendantsOf(id: string): Promise<Relative[]> {
    const found = new Map<string, Relative | undefined>([[id, undefined]])
    for (const parent of found.keys()) {
      for (const child of await this.subagentsOf(parent))
        if (!found.has(child.header.id)) found.set(child.header.id, child)
    }
    return [...found.values()].filter((relative) => relative !== undefined)
  }
}
