import { some } from '../render/text.js'
import { isKnownName } from './columns.js'
import type { Entry } from './json.js'
import { type Lines, MAX_ROW_CHARS, Unreadable } from './stream.js'
import { isFigure, type Locale, localeOf, plainValue } from './values.js'

const SEPARATORS = [',', ';', '\t', '|']
/** The separator and the header are looked for in this many first lines. */
const SAMPLE_LINES = 100

interface Cells {
  line: number
  cells: string[]
}

/** Reads cells, a line at a time. A cell in quotation marks may go on over lines. */
class Splitter {
  readonly #separator: string
  readonly #quoting: boolean
  #cells: string[] = []
  /** The text so far of a cell whose closing mark is still to come. */
  open: string | undefined
  line = 1

  constructor(separator: string, quoting: boolean) {
    this.#separator = separator
    this.#quoting = quoting
  }

  /** The record that this line ends, unless it is blank or goes on. */
  push(text: string, line: number): Cells | undefined {
    if (this.open === undefined) [this.#cells, this.line] = [[], line]
    for (let at = 0; at <= text.length; ) {
      const opening = this.open === undefined && this.#quoting ? /^ *=?"/.exec(text.slice(at, at + 8)) : null
      if (opening) [this.open, at] = ['', at + opening[0].length]
      let cell = ''
      if (this.open !== undefined) {
        let close = text.indexOf('"', at)
        while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2)
        cell = this.open + text.slice(at, close < 0 ? undefined : close).replaceAll('""', '"')
        this.open = close < 0 ? `${cell}\n` : undefined
        if (close < 0) return undefined
        at = close + 1
      }
      const next = text.indexOf(this.#separator, at)
      const end = next < 0 ? text.length : next
      this.#cells.push((cell + text.slice(at, end)).trim())
      at = end + 1
    }
    return this.#cells.some(Boolean) ? { line: this.line, cells: this.#cells } : undefined
  }
}

/** What to make of a table that does not show whether it has a header. */
export interface Headers {
  /** Take a first row that looks like names for the header. */
  guess: boolean
  /** The names for a table of as many columns that has none. */
  names?: string[]
}

interface Layout {
  separator: string
  quoting: boolean
  /** The names of the columns. Without a header they are `1`, `2` and so on. */
  names: string[]
  /** The line of the header; 0 without one. */
  headerLine: number
  /** Whether the header has a name that shows it to be one. */
  isSure: boolean
  /** Whether nothing but its looks shows it to be one. */
  isGuess: boolean
  locale: Locale
  score: number
}

function layoutFor(
  lines: string[],
  separator: string,
  quoting: boolean,
  wanted: readonly string[],
  guess: boolean,
): Layout {
  const splitter = new Splitter(separator, quoting)
  const records = lines.flatMap((text, at) => splitter.push(text, at + 1) ?? [])
  const widths = records.map(({ cells }) => cells.length)
  const times = (width: number): number => widths.filter((other) => other === width).length
  const width = widths.reduce((best, each) => (times(each) >= times(best) ? each : best), 1)
  const isName = (cell: string): boolean => cell.length <= 48 && !/^[\d\s.,:/%+-]+$|[.!?。！？]$/.test(cell)
  const named = records.find(
    ({ cells }) => cells.length >= width && cells.every(isName) && cells.some((cell) => isKnownName(cell, wanted)),
  )
  const first = records.find(({ cells }) => cells.length >= width && cells.filter(Boolean).length * 2 > width)
  const isSure = named !== undefined && named.line <= (first?.line ?? 0) + 3
  const below = (at: number): string[] =>
    records.flatMap(({ line, cells }) => (line > (first?.line ?? 0) && cells[at]) || [])
  const top = width > 1 && first ? first.cells : []
  const isAboveFigures = (cell: string, at: number): boolean =>
    cell !== '' && !isFigure(cell) && below(at).length > 0 && below(at).every(isFigure)
  // Data frames number the columns that have no names.
  const isCounting =
    top.length > 3 && top.every((cell, at) => cell === (top[0] === '' ? `${at > 0 ? at - 1 : ''}` : `${at}`))
  const isShown = isCounting || top.some(isAboveFigures)
  const looksSo = top.length > 0 && top.every((cell, at) => isName(cell) && !below(at).includes(cell))
  const header = isSure ? named : isShown || (guess && looksSo) ? first : undefined
  const names = header?.cells ?? Array.from({ length: width }, (_, at) => `${at + 1}`)
  const locale = localeOf(
    records.flatMap(({ cells }) => cells),
    separator,
  )
  const score =
    (isSure ? SAMPLE_LINES : 0) + (names.length > 1 && (header || times(width) === widths.length) ? times(width) : 0)
  return {
    separator,
    quoting,
    names,
    headerLine: header?.line ?? 0,
    isSure,
    isGuess: !!header && !isSure && !isShown,
    locale,
    score,
  }
}

function layoutOf(lines: string[], wanted: readonly string[], guess: boolean): Layout {
  const declared = /^"?sep=(.)"?$/i.exec(lines[0] ?? '')?.[1]
  const sample = lines.slice(0, SAMPLE_LINES).map((line, at) => (declared && at === 0 ? '' : line))
  // Programs write tab-separated text without quoting, so a mark there may be part of the text.
  const looksQuoted =
    sample.some((line) => /(?:^|\t)"/.test(line)) && !sample.some((line) => /(?:^|\t)"[^"\t]*"[^"\t]/.test(line))
  const layouts = (declared ? [declared] : SEPARATORS).map((each) =>
    layoutFor(sample, each, each !== '\t' || looksQuoted, wanted, guess),
  )
  const best = layouts.reduce((one, other) => (other.score > one.score ? other : one))
  return declared ? { ...best, headerLine: best.headerLine || 1 } : best
}

/** Whether a `.txt` file is a table, as a spreadsheet's "Unicode text" is. */
export function isTable({ lines }: Lines, wanted: readonly string[]): boolean {
  const { separator, isSure, names } = layoutOf(lines, wanted, false)
  return separator === '\t' && isSure && names.length > 1
}

/** The rows of delimited text as objects. Titles above the header, blank rows and repeated headers are passed over. */
export async function* delimitedEntries(
  pieces: AsyncIterable<Lines>,
  { wanted, headers, warn }: { wanted: readonly string[]; headers: Headers; warn(message: string): void },
): AsyncGenerator<Entry[]> {
  let reading: { layout: Layout; splitter: Splitter } | undefined
  for await (const { first, lines } of pieces) {
    if (!reading) {
      const layout = layoutOf(lines, wanted, headers.guess)
      if (layout.headerLine === 0 && layout.names.length === headers.names?.length) {
        layout.names = headers.names
        warn(`it has no header, so its columns were taken for ${some(layout.names, 8)}`)
      }
      reading = { layout, splitter: new Splitter(layout.separator, layout.quoting) }
      if (layout.isGuess) warn(`line ${layout.headerLine} was taken for the header`)
    }
    const {
      splitter,
      layout: { names, headerLine, separator, locale },
    } = reading
    const entries: Entry[] = []
    for (const [at, text] of lines.entries()) {
      const record = splitter.push(text, first + at)
      if (!record || record.line <= headerLine) continue
      const { line, cells } = record
      if (headerLine > 0 && names.every((name, column) => name === (cells[column] ?? ''))) continue
      if (names.length > 1 && cells.slice(names.length).some(Boolean)) {
        yield entries
        throw new Unreadable(`line ${line} has more cells than there are columns; the rows from there were not read`)
      }
      const row = names.length === 1 ? [cells.filter(Boolean).join(`${separator} `)] : cells
      entries.push({ line, value: new Map(names.map((name, column) => [name, plainValue(row[column] ?? '', locale)])) })
    }
    yield entries
    if ((splitter.open?.length ?? 0) > MAX_ROW_CHARS) break
  }
  if (reading?.splitter.open !== undefined) {
    throw new Unreadable(`a quotation mark on line ${reading.splitter.line} is never closed`)
  }
}
