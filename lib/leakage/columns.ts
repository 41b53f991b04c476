/** The usual names of what a model is given, in the order in which their texts are joined. */
const INPUTS =
  `instruction title context passage premise hypothesis sentence1 sentence2 question1 question2 text1 text2 text_a
  text_b prompt problem question query input text sentence content body document review comment tweet code messages
  conversations 标题 问题 输入 文本 句子 内容 正文 评论`.split(/\s+/)
/** Names of what differs between two copies of one example. */
const BOOKKEEPING =
  /^(?:|unnamed.*|.*_id|id|idx|index|uid|uuid|row|no|split|fold|set|labels?|target|class|y|编号|序号|标签|类别)$/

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

/** A value as one spelling of it, since a spreadsheet writes `007` and `7.0` as `7`, and `1.50` as `1,5`. */
export function plainValue(value: string): string {
  const number = /^'?(-?)0*(\d+?)(?:[.,](\d*?)0*)?$/.exec(value.length > 40 ? '' : value)
  if (number) return `${number[1]}${number[2]}${number[3] ? `.${number[3]}` : ''}`
  return /^(?:true|false)$/i.test(value) ? value.toLowerCase() : value
}

/** The words of a JSON value. */
function textOf(value: unknown, depth = 0): string {
  if (typeof value !== 'object') return plainValue(String(value ?? '').trim())
  if (value === null || depth > 32) return ''
  const parts = Object.entries(value).filter(([key]) => !['role', 'from', 'type'].includes(key))
  return parts.map(([, part]) => textOf(part, depth + 1)).join('\n')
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
  readonly #fields: readonly string[] | undefined
  readonly #groups: readonly string[]
  #last: { signature: string; choice: Choice } | undefined

  /** Both lists hold keys. */
  constructor(fields: readonly string[] | undefined, groups: readonly string[]) {
    this.#fields = fields
    this.#groups = groups
  }

  #choose(names: string[]): Choice {
    const signature = names.join('\n')
    if (this.#last?.signature === signature) return this.#last.choice
    const byKey = new Map(names.map((name) => [keyOf(name), name]))
    const usual = (this.#fields ?? INPUTS).filter((key) => byKey.has(key))
    const others = [...byKey.keys()].filter((key) => !BOOKKEEPING.test(key) && !this.#groups.includes(key))
    const keys = this.#fields || usual.length > 0 ? usual : others.sort()
    for (const key of keys) if (this.used.size < 1000) this.used.add(key)
    for (const key of byKey.keys()) if (this.seen.size < 1000) this.seen.add(key)
    const choice = {
      text: keys.flatMap((key) => byKey.get(key) ?? []),
      groups: this.#groups.map((key) => byKey.get(key)),
    }
    this.#last = { signature, choice }
    return choice
  }

  /** The text of a row, and its id in each group field; an absent one is empty. */
  read(value: unknown): { text: string; groups: string[] } {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return { text: textOf(value), groups: [] }
    const cells: Map<string, unknown> = value instanceof Map ? value : new Map(flattened(value))
    const { text, groups } = this.#choose([...cells.keys()])
    return {
      text: text
        .map((name) => textOf(cells.get(name)))
        .join('\n')
        .trim(),
      groups: groups.map((name) => (name === undefined ? '' : textOf(cells.get(name)))),
    }
  }
}

/** The members of an object, with those of the objects in it named as `meta.patient_id`. */
function flattened(row: object): [string, unknown][] {
  return Object.entries(row).flatMap(([name, value]): [string, unknown][] =>
    typeof value === 'object' && value !== null && !Array.isArray(value) && !INPUTS.includes(name)
      ? Object.entries(value).map(([inner, member]) => [`${name}.${inner}`, member])
      : [[name, value]],
  )
}
