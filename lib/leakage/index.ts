import type { LeakHandle, LeakRow } from '../binding.js'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { callNative, runNative } from '../native.js'
import { count, some } from '../render/text.js'
import { type Access, withAccess } from '../sources/access.js'
import { fileError } from '../sources/file-errors.js'
import { invalid, requireArray, requireBoolean, requireInteger, requireObject, requireString } from '../validate.js'
import { Columns, isInput, keyOf } from './columns.js'
import { type DataFile, dataFiles, entriesOf, type Reading } from './files.js'
import { GroupField } from './groups.js'
import { type Pairing, pairingOf, type Side } from './pairing.js'
import { Unreadable } from './stream.js'
import { summaryOf } from './summary.js'
import type { Leakage, LeakageOptions, LeakedRow, SplitSummary } from './types.js'

const MAX_TEST_WORDS = 50_000_000
const MAX_NOTES = 100

function namesOf(name: string, value: unknown): string[] {
  const names = requireArray(name, typeof value === 'string' ? [value] : (value as unknown[]), requireString)
  if (names.length === 0 || names.includes('')) throw invalid(name, 'one or more names', value)
  return names
}

/** One check: its validated options, and what it has found so far. */
class Check {
  readonly files: DataFile[] = []
  readonly unread: Leakage['unread'] = []
  readonly warnings: string[] = []
  readonly groups: GroupField[]
  readonly maxExamples: number
  readonly handle: LeakHandle
  readonly #fields: string[] | undefined
  /** The group fields that the caller named. */
  readonly #named: string[]
  readonly #wholeFiles: boolean

  constructor(options: LeakageOptions) {
    const { fields, groupFields, threshold = 0.7, wholeFiles = false, maxExamples = 5 } = options
    if (typeof threshold !== 'number' || !(threshold >= 0.5 && threshold <= 1)) {
      throw invalid('options.threshold', 'a number from 0.5 to 1', threshold)
    }
    this.#fields = fields === undefined ? undefined : namesOf('options.fields', fields).map(keyOf)
    const none = Array.isArray(groupFields) && groupFields.length === 0
    this.#named = groupFields === undefined || none ? [] : namesOf('options.groupFields', groupFields).map(keyOf)
    this.#wholeFiles = requireBoolean('options.wholeFiles', wholeFiles)
    this.maxExamples = requireInteger('options.maxExamples', maxExamples, 0, 10_000)
    this.groups = (groupFields ? this.#named : ['group_id']).map((field) => new GroupField(field, this.maxExamples))
    this.handle = callNative((addon) => new addon.LeakHandle(threshold))
  }

  #reading(signal: AbortSignal | undefined, warn: Reading['warn']): Omit<Reading, 'headers'> {
    return { wanted: [...(this.#fields ?? []), ...this.#named], wholeFiles: this.#wholeFiles, signal, warn }
  }

  pair(files: Record<Side, DataFile[]>, { signal }: Access): Promise<Pairing> {
    const given = { fields: this.#fields, groups: this.groups.map(({ field }) => field) }
    return pairingOf(
      files,
      given,
      this.#reading(signal, () => {}),
    )
  }

  async #submit(side: Side, rows: LeakRow[], signal: AbortSignal | undefined): Promise<void> {
    if (side === 'train') return runNative(signal, (_, token) => this.handle.compare(rows, token))
    if ((await runNative(signal, (_, token) => this.handle.hold(rows, token))) <= MAX_TEST_WORDS) return
    const message = `The test set has over ${MAX_TEST_WORDS} words. Check it in parts; the training set has no limit`
    throw new DeepResearchError('INPUT_TOO_LARGE', message)
  }

  /** Reads a file, and gives the number of its rows that have text. */
  async #readFile(
    side: Side,
    source: DataFile,
    columns: Columns,
    { headers }: Pairing,
    signal: AbortSignal | undefined,
  ): Promise<number> {
    const file = this.files.push(source) - 1
    const warn = (message: string): unknown => this.warnings.push(`${source.id}: ${message}`)
    const reading = { ...this.#reading(signal, warn), headers }
    let [taken, empty, garbled] = [0, 0, false]
    try {
      for await (const entries of entriesOf(source, reading)) {
        const rows: LeakRow[] = []
        for (const { line, value } of entries) {
          const { text, groups } = columns.read(value)
          for (const [at, group] of this.groups.entries()) group.note(side, groups[at] ?? '', file, line)
          if (text === '') empty++
          else rows.push({ file, line, text })
          garbled ||= text.includes('\ufffd')
        }
        await this.#submit(side, rows, signal)
        taken += rows.length
      }
      if (empty > 0 && taken === 0 && this.#fields) throw new Unreadable(`no row has text in ${some(this.#fields)}`)
    } catch (error) {
      throwIfAborted(signal)
      if (error instanceof DeepResearchError) throw error
      this.unread.push({ file: source.id, reason: (error instanceof Unreadable ? error : fileError(error)).message })
    }
    if (empty > 0) warn(`${count(empty, 'row')} without text`)
    if (garbled) warn('some characters could not be decoded')
    return taken
  }

  async read(side: Side, files: DataFile[], pairing: Pairing, { signal }: Access): Promise<SplitSummary> {
    const columns = new Columns(pairing.selections[side])
    let rows = 0
    for (const file of files) rows += await this.#readFile(side, file, columns, pairing, signal)
    const missing = [...(this.#fields ?? []), ...this.#named].filter((field) => !columns.seen.has(field))
    if (missing.length > 0 && this.unread.every(({ reason }) => reason.startsWith('no row has'))) {
      const there = columns.seen.size > 0 ? `its fields are ${some([...columns.seen], 20)}` : 'it has no fields'
      throw new DeepResearchError('INVALID_ARGUMENT', `The ${side} set has no field ${some(missing)}; ${there}`)
    }
    for (const { field, blank, rounded } of this.groups.filter(({ field }) => this.#named.includes(field))) {
      const file = `the ${side} set`
      if (blank[side] > 0) this.unread.push({ file, reason: `${field} is missing in ${count(blank[side], 'row')}` })
      if (rounded && side === 'train') this.unread.push({ file: field, reason: 'a spreadsheet has rounded its ids' })
    }
    return { files: files.length, rows, fields: [...columns.used] }
  }
}

async function compare(check: Check, paths: Record<Side, string[]>, access: Access): Promise<Leakage> {
  const [testFiles, trainFiles] = [await dataFiles(paths.test, access), await dataFiles(paths.train, access)]
  const pairing = await check.pair({ test: testFiles, train: trainFiles }, access)
  const test = await check.read('test', testFiles, pairing, access)
  const train = await check.read('train', trainFiles, pairing, access)
  const found = await runNative(undefined, (_, token) => check.handle.finish(check.maxExamples, token))
  const { crowded, examples, ...counts } = pairing.exactOnly
    ? { ...found, near: 0, contained: 0, crowded: 0, examples: found.examples.filter(({ kind }) => kind === 'exact') }
    : found
  const { unread, warnings } = check
  const groups = check.groups.filter(({ filled }) => filled.test > 0 && filled.train > 0)
  if (pairing.exactOnly)
    warnings.unshift('The rows are a few values over and over, so only exact duplicates were looked for')
  if (pairing.leftOut.length > 0)
    warnings.unshift(`Left out, since the sets do not both have it in one form: ${some(pairing.leftOut, 8)}`)
  if (crowded > 0)
    warnings.unshift(`${count(crowded, 'test row')} had only common words, so a near duplicate of one may be missed`)
  if (
    test.fields.length > 0 &&
    train.fields.length > 0 &&
    test.fields.toSorted().join() !== train.fields.toSorted().join()
  ) {
    const fields = `${some(test.fields, 8)} in test, and ${some(train.fields, 8)} in train`
    // Texts are found in each other whatever their names; values only in the same order.
    const isText = ({ fields }: SplitSummary): boolean => fields.length === 1 || fields.some(isInput)
    const overlap = !pairing.exactOnly && test.fields.some((field) => /\D/.test(field) && train.fields.includes(field))
    if (overlap || (isText(test) && isText(train))) {
      warnings.unshift(`The sets have different fields: ${fields}`)
    } else unread.push({ file: 'the columns', reason: `they could not be paired: ${fields}` })
  }
  const placed = (row: LeakRow): LeakedRow => ({ ...row, file: check.files[row.file]?.id ?? '' })
  const pairs = [
    ...examples,
    ...groups.flatMap((group) => group.examples.map((pair) => ({ kind: 'group' as const, similarity: 1, ...pair }))),
  ]
  const clean = counts.exact + counts.near + counts.contained === 0 && groups.every(({ shared }) => shared === 0)
  const result = {
    ok: clean && unread.length === 0 && test.rows > 0 && train.rows > 0,
    train,
    test,
    ...counts,
    groups: groups.map(({ field, shared, testRows }) => ({ field, shared, testRows })),
    examples: pairs.map(({ kind, similarity, test, train }) => ({
      kind,
      similarity: Math.round(similarity * 1000) / 1000,
      test: placed(test),
      train: placed(train),
    })),
    unread,
    warnings:
      warnings.length > MAX_NOTES
        ? [...warnings.slice(0, MAX_NOTES), `and ${warnings.length - MAX_NOTES} more`]
        : warnings,
  }
  return { ...result, summary: summaryOf(result, pairing.exactOnly) }
}

/**
 * Looks for the rows and group ids of a test set in a training set. The test set is held in memory, and the training
 * set is streamed. A file that cannot be read whole is named in `unread`.
 * @throws for a path that was named: `FILE_NOT_FOUND`, `FILE_UNREADABLE` or `OUTSIDE_WORKSPACE`
 */
export async function checkLeakage(options: LeakageOptions): Promise<Leakage> {
  const { train, test, baseDir, allowedRoots, signal } = requireObject('options', options)
  const paths = { train: namesOf('options.train', train), test: namesOf('options.test', test) }
  const check = new Check(options)
  try {
    return await withAccess({ baseDir, allowedRoots, signal }, (access) => compare(check, paths, access))
  } finally {
    // The garbage collector does not know how much memory the handle holds.
    await runNative(undefined, (_, token) => check.handle.finish(0, token))
  }
}
