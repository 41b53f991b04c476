import { contentHash } from '../anchor/index.js'
import type { Archive } from '../sources/remote/archive.js'

const KIND = 'step'

/**
 * The costly steps of a run: searches, pages, a model's plans and the judge's rulings. Once it is opened under a name
 * each is written to the store as it ends, so that a run which starts again under that name replays them at no cost.
 */
export class Journal {
  /** How many steps came from the store. */
  replayed = 0
  readonly #archive: Archive
  readonly #keys = new Set<string>()
  #name: string | undefined

  constructor(archive: Archive) {
    this.#archive = archive
  }

  /** Starts to keep steps. */
  open(name: string): void {
    this.#name = name
  }

  /** Whether steps are kept. */
  get isOpen(): boolean {
    return this.#name !== undefined
  }

  #key(step: readonly unknown[]): string {
    return `${this.#name}:${contentHash(JSON.stringify(step))}`
  }

  /** The result of a step that was done before. */
  async get<T>(step: readonly unknown[]): Promise<T | undefined> {
    if (!this.isOpen) return undefined
    const record = await this.#archive.use((store) => store.getRecord(KIND, this.#key(step)))
    if (record?.value == null) return undefined
    this.#keys.add(this.#key(step))
    this.replayed++
    return record.value as T
  }

  /** Whether this run has already kept or replayed a step. */
  has(step: readonly unknown[]): boolean {
    return this.#keys.has(this.#key(step))
  }

  /** Keeps the result of a step. It takes no signal: what was paid for is kept after a cancel too. */
  async put(step: readonly unknown[], value: object): Promise<void> {
    if (!this.isOpen) return
    this.#keys.add(this.#key(step))
    await this.#archive.use((store) => store.putRecord(KIND, this.#key(step), value))
  }

  /** The kept result of a step, or else that of `work`, which is kept unless it is `undefined`. */
  async once<T extends object>(step: readonly unknown[], work: () => Promise<T | undefined>): Promise<T | undefined> {
    const known = await this.get<T>(step)
    if (known) return known
    const value = await work()
    if (value) await this.put(step, value)
    return value
  }

  /** Empties the steps of a run that has ended. */
  async clear(): Promise<void> {
    for (const key of this.#keys) await this.#archive.use((store) => store.putRecord(KIND, key, null))
  }
}
