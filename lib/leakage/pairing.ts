// Deciding, from the first rows of both sets, which of their fields can be compared with each other.

import { Columns, cellsOf, isInput, keyOf, type Selection, textOf } from './columns.js'
import { type DataFile, entriesOf, type Reading } from './files.js'

/** One of the two sets. */
export type Side = 'test' | 'train'

/** How both sets are read so that a row that they share has the same text in each. */
export interface Pairing {
  selections: Record<Side, Selection>
  headers: Reading['headers']
  /** The rows are a few values over and over, so that rows which have nothing to do with each other look alike. */
  exactOnly: boolean
  /** The fields that were left out because the other set lacks them, or has them in another form. */
  leftOut: string[]
}

const SAMPLE_ROWS = 300
const SAMPLE_CHARS = 200_000
const SAMPLE_FILES = 20
const SAMPLE_COLUMNS = 100
/** Usual names of input that also name a category, or a template that many rows share. */
const MAY_REPEAT = /^(?:instruction|title|code|context|comment|review|messages|conversations|标题)$/

async function sampleOf(files: DataFile[], reading: Reading): Promise<unknown[]> {
  const rows: unknown[] = []
  let chars = 0
  for (const file of files.slice(0, SAMPLE_FILES)) {
    try {
      for await (const entries of entriesOf(file, reading)) {
        for (const { value } of entries) {
          const row = cellsOf(value) ?? value
          chars += textOf(row).length
          if (rows.push(row) === SAMPLE_ROWS || chars > SAMPLE_CHARS) return rows
        }
      }
    } catch {
      // The full reading meets the same fault, and reports it.
    }
  }
  return rows
}

const namesIn = (rows: unknown[]): string[] => [...(cellsOf(rows[0])?.keys() ?? [])]
const isUnnamed = (names: string[]): boolean => names.length > 0 && names.every((name, at) => name === `${at + 1}`)
const columnOf = (rows: unknown[], name: string): string[] => rows.map((row) => textOf(cellsOf(row)?.get(name)))

function isProse(cells: string[]): boolean {
  const words = cells.map((cell) => cell.slice(0, 200).match(/\p{Script=Han}|\p{L}{2,}/gu)?.length ?? 0)
  return words.reduce((sum, each) => sum + each, 0) >= cells.length * 4
}

/** The columns without a name that stand for ids and labels: those beside prose, or else a first one that counts. */
function unnamedBookkeeping(rows: unknown[]): string[] {
  const names = namesIn(rows)
  if (!isUnnamed(names) || names.length === 1) return []
  const others = names.filter((name) => !isProse(columnOf(rows, name)))
  if (others.length < names.length) return others
  const first = columnOf(rows, '1').map(Number)
  return first.length > 2 && first.every((each, at) => at === 0 || each === (first[at - 1] as number) + 1) ? ['1'] : []
}

function trial(rows: unknown[], selection: Selection): { used: string[]; distinct: number } {
  const columns = new Columns(selection)
  const distinct = new Set(rows.map((row) => columns.read(row).text)).size
  return { used: [...columns.used], distinct }
}

function hasFewValues(rows: unknown[], used: string[]): boolean {
  const columns = namesIn(rows)
    .slice(0, SAMPLE_COLUMNS)
    .flatMap((name) => (used.includes(keyOf(name)) ? [columnOf(rows, name)] : []))
  if (columns.length < 3 || columns.some(isProse)) return false
  return new Set(columns.flat()).size < 0.3 * columns.length * rows.length
}

/** The columns whose values cannot be equal in the two sets: one has dates and the other not, or one is empty. */
function unlikeColumns(rows: Record<Side, unknown[]>, keys: string[]): string[] {
  const formsIn = (sample: unknown[]): Map<string, string> => {
    const formOf = (cells: string[]): string =>
      cells.length === 0 ? 'empty' : cells.every((cell) => /^\d{4}-\d\d-\d\d/.test(cell)) ? 'dates' : 'other'
    const names = namesIn(sample).slice(0, SAMPLE_COLUMNS)
    return new Map(names.map((name) => [keyOf(name), formOf(columnOf(sample, name).filter(Boolean))]))
  }
  const [test, train] = [formsIn(rows.test), formsIn(rows.train)]
  return keys.filter((key) => !isInput(key) && test.has(key) && train.has(key) && test.get(key) !== train.get(key))
}

async function samplesOf(files: Record<Side, DataFile[]>, base: Omit<Reading, 'headers'>) {
  const take = async (headers: Reading['headers']) => {
    const [test, train] = [
      await sampleOf(files.test, { ...base, headers }),
      await sampleOf(files.train, { ...base, headers }),
    ]
    return { headers, rows: { test, train }, names: [namesIn(test), namesIn(train)] as const }
  }
  let taken = await take({ guess: true })
  // A first row that is a header only by its looks is one if the other set has some of the same names.
  const keys = taken.names[0].map(keyOf)
  if (keys.length > 0 && !taken.names[1].some((name) => keys.includes(keyOf(name))))
    taken = await take({ guess: false })
  const [unnamed, named] = [taken.names.find(isUnnamed), taken.names.find((names) => !isUnnamed(names))]
  const borrows = unnamed && unnamed.length === named?.length && !base.wanted.some((key) => unnamed.includes(key))
  const shapeOf = (rows: unknown[]): string =>
    namesIn(rows)
      .slice(0, SAMPLE_COLUMNS)
      .map((name) => isProse(columnOf(rows, name)))
      .join()
  const fits = borrows && shapeOf(taken.rows.test) === shapeOf(taken.rows.train)
  return fits ? take({ ...taken.headers, names: named }) : taken
}

/** Looks at the first rows of both sets. Fields that the caller named are taken as they are. */
export async function pairingOf(
  files: Record<Side, DataFile[]>,
  given: Selection,
  reading: Omit<Reading, 'headers'>,
): Promise<Pairing> {
  const { headers, rows } = await samplesOf(files, reading)
  const both = <T>(make: (side: Side) => T): Record<Side, T> => ({ test: make('test'), train: make('train') })
  let selections = both(() => given)
  let leftOut: string[] = []
  if (!given.fields) {
    const repeats = both((side) => {
      const usual = trial(rows[side], given)
      const mayRepeat = usual.used.every((key) => MAY_REPEAT.test(key))
      return mayRepeat && usual.distinct * 4 <= trial(rows[side], { ...given, wide: true }).distinct
    })
    selections = both((side) => ({
      ...given,
      wide: repeats.test || repeats.train,
      skipped: unnamedBookkeeping(rows[side]),
    }))
    const used = both((side) => trial(rows[side], selections[side]).used)
    const shared = used.test.filter((key) => used.train.includes(key))
    // `text` in one set may be `body` in the other; but a field that one set simply lacks would hide every duplicate.
    const extra = [...used.test, ...used.train].filter((key) => !shared.includes(key))
    const isSubset = shared.length === Math.min(used.test.length, used.train.length)
    if (shared.length > 0 && (isSubset || !extra.some(isInput)) && !isUnnamed(namesIn(rows.test))) {
      const unlike = unlikeColumns(rows, shared)
      leftOut = unlike.length < shared.length ? [...extra, ...unlike] : extra
      selections = both((side) => ({ ...selections[side], skipped: [...(selections[side].skipped ?? []), ...leftOut] }))
    }
  }
  const few = both((side) => hasFewValues(rows[side], trial(rows[side], selections[side]).used))
  return { selections, headers, leftOut, exactOnly: few.test || few.train }
}
