import { parseLooseJson } from '../loose-json.js'
import { isInput } from './columns.js'
import { MAX_ROW_CHARS, Unreadable } from './stream.js'

/** One value of a file, and the line that it starts on. */
export interface Entry {
  line: number
  value: unknown
  /** It stands in the array that is the whole file. */
  isItem?: boolean
}

/** A whole number that a double cannot hold, such as a tweet's id. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/
const LONG_NUMBERS = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g

const notJson = (line: number): Error => new Unreadable(`line ${line} is not JSON; the rows after it were not read`)

function parse(json: string, line: number): Entry {
  const exact = LONG_NUMBER.test(json) ? json.replace(LONG_NUMBERS, (it) => (it[0] === '"' ? it : `"${it}"`)) : json
  try {
    return { line, value: parseLooseJson(exact) }
  } catch {
    throw notJson(line)
  }
}

/** The values of JSON Lines, or the items of one JSON array, however they are spread over lines. */
export async function* jsonEntries(pieces: AsyncIterable<string>, mayBeArray: boolean): AsyncGenerator<Entry[]> {
  let [line, startLine, depth, open] = [1, 1, 0, '']
  let [inString, escaped, inComment, seen, isItem] = [false, false, false, false, false]
  for await (const piece of pieces) {
    const entries: Entry[] = []
    let start = 0
    try {
      for (let at = 0; at < piece.length; at++) {
        const char = piece[at] as string
        if (char === '\n') {
          if (inString) throw notJson(line)
          line++
          inComment = false
        } else if (inComment) continue
        else if (inString) {
          inString = escaped || char !== '"'
          escaped = !escaped && char === '\\'
          if (!inString && depth === 0) entries.push(parse(open + piece.slice(start, at + 1), startLine))
        } else if (depth === 0) {
          const wraps = char === '[' && !seen && (mayBeArray || /^\s*\{/.test(piece.slice(at + 1, at + 200)))
          if (wraps) [seen, isItem] = [true, true]
          else if (/[\s,\]]/.test(char)) continue
          else if ('#/`'.includes(char)) inComment = true
          else if (!'{["'.includes(char)) throw notJson(line)
          else
            [start, startLine, open, seen, inString, depth] = [at, line, '', true, char === '"', char === '"' ? 0 : 1]
        } else if (char === '"') inString = true
        else if (char === '{' || char === '[') depth++
        else if ((char === '}' || char === ']') && --depth === 0) {
          entries.push({ ...parse(open + piece.slice(start, at + 1), startLine), isItem })
        }
      }
    } finally {
      yield entries
    }
    if (depth > 0 || inString) open += piece.slice(start)
    if (open.length > MAX_ROW_CHARS)
      throw new Unreadable(`the row at line ${startLine} has over ${MAX_ROW_CHARS} characters`)
  }
  if (depth > 0 || inString) throw new Unreadable(`it ends inside the row at line ${startLine}`)
}

const WRAPPER = /^(?:data|rows|records|examples|instances|items|samples|annotations|questions|train|test)$/i
/** An object with more members than this maps ids to rows. */
const MAX_FIELDS = 20
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

/** The rows inside an object that is a whole table: a list in it, its columns, or its members. */
function rowsIn(table: Record<string, unknown>, isNamed: boolean): unknown[] | undefined {
  const members = Object.entries(table)
  const lists = members.filter((member): member is [string, unknown[]] => Array.isArray(member[1]))
  const wrapped = lists.filter(([name]) => WRAPPER.test(name))
  if (wrapped.length > 0) return wrapped.flatMap(([, rows]) => rows)
  // In a folder, such a file is more often one example.
  if (
    !isNamed ||
    members.some(([name, value]) => /^(?:messages|conversations)$/.test(name) || (isInput(name) && !isObject(value)))
  ) {
    return undefined
  }
  const places = members.map(([, value]) => (isObject(value) ? Object.keys(value) : []))
  const [first = []] = places
  if (/^\d+$/.test(first[0] ?? '') && places.every((each) => each.length === first.length)) {
    const cell = (column: unknown, at: string): unknown => (column as Record<string, unknown>)[at]
    return first.map((at) =>
      members.length === 1 && isObject(cell(members[0]?.[1], at))
        ? cell(members[0]?.[1], at)
        : Object.fromEntries(members.map(([name, column]) => [name, cell(column, at)])),
    )
  }
  if (lists.length > 0) return lists.flatMap(([, rows]) => rows)
  return members.length > MAX_FIELDS || members.every(([, value]) => isObject(value)) ? Object.values(table) : undefined
}

/** The same entries; but if there is just one, and it holds a table, the rows of that. */
export async function* unwrapped(pieces: AsyncIterable<Entry[]>, isNamed: boolean): AsyncGenerator<Entry[]> {
  let held: Entry[] | undefined = []
  try {
    for await (const entries of pieces) {
      const all: Entry[] = held ? held.concat(entries) : entries
      held = held && all.length <= 1 ? all : undefined
      if (!held) yield all
    }
  } catch (error) {
    yield held ?? []
    throw error
  }
  const [only] = held ?? []
  if (!only) return
  const { line, value, isItem } = only
  const rows = isItem || !isObject(value) ? undefined : rowsIn(value, isNamed)
  if (!rows) yield [only]
  for (let at = 0; rows && at < rows.length; at += 2000)
    yield rows.slice(at, at + 2000).map((value) => ({ line, value }))
}
