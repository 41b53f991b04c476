import { plainValue } from './values.js'

/** The usual names of what a model is given, in the order in which their texts are joined. */
const INPUTS =
  `instruction title context passage premise hypothesis sentence1 sentence2 question1 question2 text1 text2 text_a
  text_b prompt problem question query input text sentence content body document review comment tweet code messages
  conversations abstract article paragraphs frage satz inhalt 标题 问题 输入 文本 句子 内容 正文 评论`.split(/\s+/)
/** Names of what differs between two copies of one example. */
const BOOKKEEPING =
  /^(?:|unnamed.*|.*_id|id|idx|index|uid|uuid|row|no|nr\.?|split|fold|set|labels?|target|class|y|编号|序号|标签|类别)$/

const ANSWER = /^(?:answers?|output|response|completion|solution|chosen|rejected|reward|score|model|答案|回答|输出)$/

/** A name without its case and spacing. */
export function keyOf(name: string): string {
  return name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_')
}

/** Whether a cell is a name that shows its row to be the header. */
export function isKnownName(cell: string, wanted: readonly string[]): boolean {
  const key = keyOf(cell)
  return /\p{L}/u.test(key) && (wanted.includes(key) || INPUTS.includes(key) || (BOOKKEEPING.test(key) && key !== 'no'))
}

/** Whether a key is a usual name for what a model is given. */
export function isInput(key: string): boolean {
  return INPUTS.includes(key)
}

/** The words of a JSON value or a row. */
export function textOf(value: unknown, depth = 0): string {
  if (typeof value !== 'object') return plainValue(String(value ?? '').trim())
  if (value === null || depth > 32) return ''
  const members = value instanceof Map ? [...value] : Object.entries(value)
  const parts = members.filter(([key]) => !['role', 'from', 'type'].includes(key))
  return parts.map(([, part]) => textOf(part, depth + 1)).join('\n')
}

/** Of a chat, the turns of the user, and with `wide` the system's too. Any other value stays whole. */
function askedIn(value: unknown, wide: boolean): unknown {
  if (!Array.isArray(value)) return value
  const roles = wide ? /^(?:user|human|system|developer)$/i : /^(?:user|human)$/i
  const asked = value.filter((turn) => roles.test(textOf(turn?.role ?? turn?.from)))
  return asked.length > 0 ? asked.map((turn) => turn.content ?? turn.value ?? turn) : value
}

/** Which fields of a row are read. All lists hold keys. */
export interface Selection {
  /** Those that the caller named. */
  fields?: readonly string[]
  groups: readonly string[]
  /** The fields with a usual name do not tell rows apart, so the others are read too, but for answers. */
  wide?: boolean
  /** Left out of a row that has others. */
  skipped?: readonly string[]
}

/** The names of a row that are compared, and those of its group fields, as it spells them. */
interface Choice {
  text: string[]
  groups: (string | undefined)[]
}

/** Picks the text and the group ids out of rows. */
export class Columns {
  /** The fields whose text was taken, and all that any row had, as keys. */
  readonly used: Set<string> = new Set()
  readonly seen: Set<string> = new Set()
  readonly #selection: Selection
  #last: { signature: string; choice: Choice } | undefined

  constructor(selection: Selection) {
    this.#selection = selection
  }

  #choose(names: string[]): Choice {
    const signature = names.join('\n')
    if (this.#last?.signature === signature) return this.#last.choice
    const byKey = new Map(names.map((name) => [keyOf(name), name]))
    const { fields, groups, wide, skipped = [] } = this.#selection
    const usual = (fields ?? INPUTS).filter((key) => byKey.has(key))
    const isData = ([key, name]: [string, string]): boolean =>
      !BOOKKEEPING.test(key) && !/[a-z]I[dD]$/.test(name) && !groups.includes(key) && !isInput(key)
    const others = [...byKey]
      .filter(isData)
      .map(([key]) => key)
      .sort()
    const more = wide ? others.filter((key) => !ANSWER.test(key)) : []
    const all = fields ? usual : usual.length > 0 ? [...usual, ...more] : others
    const keys = all.every((key) => skipped.includes(key)) ? all : all.filter((key) => !skipped.includes(key))
    for (const key of keys) if (this.used.size < 1000) this.used.add(key)
    for (const key of byKey.keys()) if (this.seen.size < 1000) this.seen.add(key)
    const choice = {
      text: keys.flatMap((key) => byKey.get(key) ?? []),
      groups: groups.map((key) => byKey.get(key)),
    }
    this.#last = { signature, choice }
    return choice
  }

  /** The text of a row, and its id in each group field; an absent one is empty. */
  read(value: unknown): { text: string; groups: string[] } {
    const { fields, wide = false } = this.#selection
    const asked = (part: unknown): string => textOf(fields ? part : askedIn(part, wide))
    const cells = cellsOf(value)
    if (!cells) return { text: asked(value), groups: [] }
    const { text, groups } = this.#choose([...cells.keys()])
    return {
      text: text
        .map((name) => asked(cells.get(name)))
        .join('\n')
        .trim(),
      groups: groups.map((name) => (name === undefined ? '' : textOf(cells.get(name)))),
    }
  }
}

/** The fields of a row by their names, if it has names. */
export function cellsOf(value: unknown): Map<string, unknown> | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined
  return value instanceof Map ? value : new Map(flattened(value))
}

/** The members of an object, with those of the objects in it named as `meta.patient_id`. */
function flattened(row: object): [string, unknown][] {
  return Object.entries(row).flatMap(([name, value]): [string, unknown][] =>
    typeof value === 'object' && value !== null && !Array.isArray(value) && !INPUTS.includes(name)
      ? Object.entries(value).map(([inner, member]) => [`${name}.${inner}`, member])
      : [[name, value]],
  )
}
