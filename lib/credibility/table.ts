import { parseLooseJson } from '../loose-json.js'

/** One row of a table, by the names of its columns. */
export interface Row {
  /** Where it stands, for messages: "line 3" or "entry 3". */
  where: string
  cells: Record<string, unknown>
}

/** Says whether some cells are the names of the columns. */
export type IsHeader = (cells: string[]) => boolean

const SEPARATORS = [',', ';', '\t', '|', ' ']
/** The header is looked for in this many first rows. */
const MAX_PREAMBLE = 100

/** The records of delimited text, with the line that each starts on. Blank lines and `#` comments are left out. */
function* records(text: string, separator: string): Generator<{ line: number; cells: string[] }> {
  const padding = separator === ' ' ? '[ \\t]*' : ' *'
  const field = new RegExp(`${padding}(?:=?"([^"]*(?:""[^"]*)*)" *?|([^${separator}\\n]*))([${separator}\\n]|$)`, 'y')
  let [line, start, cells]: [number, number, string[]] = [1, 1, []]
  for (let match = field.exec(text); match; match = field.exec(text)) {
    const [all, quoted, bare = '', end] = match
    if (quoted === undefined && /^"[^"]*$/.test(bare) && !text.includes('"', match.index + all.length)) {
      throw new Error(`line ${line}: a quotation mark is never closed`)
    }
    cells.push((quoted?.replaceAll('""', '"') ?? bare).trim())
    line += all.split('\n').length - 1
    if (end === separator) continue
    if (cells.some(Boolean) && !/^#./.test(cells[0] as string)) yield { line: start, cells }
    if (end === '') return
    ;[start, cells] = [line, []]
  }
}

function findHeader(
  text: string,
  isHeader: IsHeader,
): { separator: string; line: number; cells: string[] } | undefined {
  const opening = text.slice(0, 1 << 16)
  for (const separator of SEPARATORS) {
    let seen = 0
    try {
      for (const record of records(opening, separator)) {
        if (isHeader(record.cells)) return { separator, ...record }
        if (++seen === MAX_PREAMBLE) break
      }
    } catch {
      // Quotation marks that do not pair up under one separator may do so under the next.
    }
  }
  return undefined
}

/**
 * The rows of delimited text. Title rows above the header, and a repeated header, are passed over. A table that opens
 * with a row for which `isBareRow` holds has no header, and its columns are `bareNames`.
 */
export function* delimitedRows(
  text: string,
  isHeader: IsHeader,
  isBareRow: IsHeader,
  bareNames: string[],
): Generator<Row> {
  const named = findHeader(text, isHeader)
  const first = named ?? findHeader(text.trimStart().split('\n', 1)[0] as string, isBareRow)
  if (!first) return
  const names = named?.cells ?? bareNames
  for (const { line, cells } of records(text, first.separator)) {
    if (named && (line <= named.line || isHeader(cells))) continue
    if (cells.slice(names.length).some(Boolean)) {
      throw new Error(
        `line ${line} has more cells than there are columns; put quotes around a cell that holds "${first.separator}"`,
      )
    }
    yield {
      where: `line ${line}`,
      cells: Object.fromEntries(cells.slice(0, names.length).map((cell, at) => [names[at], cell])),
    }
  }
}

function parsed(json: string): unknown {
  try {
    return parseLooseJson(json)
  } catch {
    // The caller knows where the text stands.
    return undefined
  }
}

/** The text with its comment lines and code fences blanked, if it is JSON. */
export function asJson(text: string): string | undefined {
  const bare = text.replace(/^[ \t]*(?:#|\/\/|```).*/gm, '')
  return /^\s*(?:\{|\[\s*[{\]])/.test(bare) ? bare : undefined
}

function jsonRow(where: string, value: unknown): Row {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new Error(`${where} is not a JSON object`)
  return { where, cells: value as Row['cells'] }
}

/** The rows of JSON Lines or of a JSON array. An object that `isHeader` does not know maps one bare column to the other. */
export function* jsonRows(text: string, isHeader: IsHeader, bareNames: string[]): Generator<Row> {
  const whole = parsed(text)
  if (Array.isArray(whole)) {
    for (const [at, value] of whole.entries()) yield jsonRow(`entry ${at + 1}`, value)
  } else if (whole === undefined) {
    for (const [at, line] of text.split('\n').entries()) {
      const json = line.trim().replace(/,$/, '')
      if (json !== '') yield jsonRow(`line ${at + 1}`, parsed(json))
    }
  } else if (isHeader(Object.keys(whole as object))) {
    yield jsonRow('line 1', whole)
  } else {
    for (const [at, pair] of Object.entries(whole as object).entries()) {
      yield { where: `entry ${at + 1}`, cells: Object.fromEntries(bareNames.map((name, side) => [name, pair[side]])) }
    }
  }
}
