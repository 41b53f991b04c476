/** Controls that a terminal acts on, and those that reorder or break the line around them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu
/** Those of them that `JSON.stringify` leaves as they are. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u

function spelledOut(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Untrusted text as one line that a terminal only prints. */
export function inert(text: string): string {
  return text.replace(/[\t\n\v\f\r ]+/g, ' ').replace(UNSAFE, spelledOut)
}

/** Indented JSON that a terminal only prints. It parses to the same value. */
export function inertJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, null, indent).replace(UNSAFE_IN_JSON, spelledOut)
}

/** {@link inert}, cut to at most `max` UTF-16 units and never inside a character. */
export function clip(text: string, max: number): string {
  const line = inert(text).trim()
  return line.length <= max ? line : `${line.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** The terminal columns that a text fills. */
export function columnsOf(text: string): number {
  let columns = 0
  for (const char of text) columns += char < '\u00a0' ? 1 : ZERO_WIDTH.test(char) ? 0 : WIDE.test(char) ? 2 : 1
  return columns
}

/** A number with its noun: "1 quote", "2 quotes". */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
}

/** The first few of some names, and how many more there are. */
export function some(names: readonly string[], max = 3): string {
  const shown = names.slice(0, max).map((name) => clip(name, 160))
  return shown.join(', ') + (names.length > max ? ` and ${names.length - max} more` : '')
}

/** Groups of lines, with an empty line between them. */
export function joinSections(sections: readonly string[][]): string {
  const filled = sections.filter((lines) => lines.length > 0)
  return `${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`
}
