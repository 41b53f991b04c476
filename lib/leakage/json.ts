import { MAX_ROW_CHARS, Unreadable } from './stream.js'

/** One value of a file, and the line that it starts on. */
export interface Entry {
  line: number
  value: unknown
}

/** A string, which stays; then what JSON forbids and people write: Python's `NaN`, and a last comma. */
const LAPSES = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\b(?:NaN|Infinity)\b|,(?=\s*[}\]])/g
/** A whole number that a double cannot hold, such as a tweet's id. */
const LONG_NUMBER = /[:,[]\s*-?\d{16}/
const LONG_NUMBERS = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g

function parse(json: string, line: number): Entry {
  const exact = LONG_NUMBER.test(json) ? json.replace(LONG_NUMBERS, (it) => (it[0] === '"' ? it : `"${it}"`)) : json
  try {
    return { line, value: JSON.parse(exact) }
  } catch {
    try {
      return {
        line,
        value: JSON.parse(exact.replace(LAPSES, (it) => (it[0] === '"' ? it : it[0] === ',' ? '' : 'null'))),
      }
    } catch {
      throw new Unreadable(`line ${line} is not JSON; the rows after it were not read`)
    }
  }
}

/** The values of JSON Lines, or the items of one JSON array, however they are spread over lines. */
export async function* jsonEntries(pieces: AsyncIterable<string>, mayBeArray: boolean): AsyncGenerator<Entry[]> {
  let [line, startLine, depth, open] = [1, 1, 0, '']
  let [inString, escaped, inComment, seen] = [false, false, false, false]
  for await (const piece of pieces) {
    const entries: Entry[] = []
    let start = 0
    try {
      for (let at = 0; at < piece.length; at++) {
        const char = piece[at] as string
        if (char === '\n') {
          if (inString) throw new Unreadable(`line ${line} is not JSON; the rows after it were not read`)
          line++
          inComment = false
        } else if (inComment) continue
        else if (inString) {
          inString = escaped || char !== '"'
          escaped = !escaped && char === '\\'
          if (!inString && depth === 0) entries.push(parse(open + piece.slice(start, at + 1), startLine))
        } else if (depth === 0) {
          const wraps = char === '[' && !seen && (mayBeArray || /^\s*\{/.test(piece.slice(at + 1, at + 200)))
          if (wraps || /[\s,\]]/.test(char)) seen ||= wraps
          else if ('#/`'.includes(char)) inComment = true
          else if (!'{["'.includes(char))
            throw new Unreadable(`line ${line} is not JSON; the rows after it were not read`)
          else
            [start, startLine, open, seen, inString, depth] = [at, line, '', true, char === '"', char === '"' ? 0 : 1]
        } else if (char === '"') inString = true
        else if (char === '{' || char === '[') depth++
        else if ((char === '}' || char === ']') && --depth === 0) {
          entries.push(parse(open + piece.slice(start, at + 1), startLine))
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
