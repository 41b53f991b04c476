import type { LeakRow } from '../binding.js'
import { DeepResearchError } from '../errors.js'

const MAX_IDS = 5_000_000

/** The ids of one group field in the test set, and which of them the training set has too. */
export class GroupField {
  readonly field: string
  /** The first few shared ids, each with its first row in either set. */
  readonly examples: { test: LeakRow; train: LeakRow }[] = []
  shared = 0
  testRows = 0
  /** The rows of each set that have an id, and those that have none. */
  readonly filled: { test: number; train: number } = { test: 0, train: 0 }
  readonly blank: { test: number; train: number } = { test: 0, train: 0 }
  /** Whether a spreadsheet has rounded an id, as in `1.23457E+15`. */
  rounded = false
  readonly #ids = new Map<string, { file: number; line: number; rows: number }>()
  readonly #maxExamples: number

  constructor(field: string, maxExamples: number) {
    this.field = field
    this.#maxExamples = maxExamples
  }

  /** Notes the id of a row. All test rows come first. */
  note(side: 'test' | 'train', id: string, file: number, line: number): void {
    ;(id === '' ? this.blank : this.filled)[side]++
    if (id === '') return
    this.rounded ||= /^\d[.,]\d+E\+\d\d$/.test(id)
    const known = this.#ids.get(id)
    if (side === 'test') {
      if (known) known.rows++
      // A copy, since a slice would keep the whole piece of the file alive.
      else this.#ids.set(Buffer.from(id).toString(), { file, line, rows: 1 })
      if (this.#ids.size <= MAX_IDS) return
      throw new DeepResearchError('INPUT_TOO_LARGE', `The test set has over ${MAX_IDS} ids in ${this.field}`)
    }
    if (!known) return
    this.#ids.delete(id)
    this.testRows += known.rows
    const text = `${this.field} = ${id.slice(0, 200)}`
    if (this.shared++ < this.#maxExamples) {
      this.examples.push({ test: { file: known.file, line: known.line, text }, train: { file, line, text } })
    }
  }
}
