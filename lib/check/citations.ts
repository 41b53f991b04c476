import { pacer } from '../pace.js'
import { clip } from '../render/text.js'
import type { Page } from './page.js'
import { type Entry, FILE_NAME, labelKey, type Target } from './references.js'
import { before, firstIndex, outermost, type Span, spanAt } from './spans.js'

/** One source that a citation names. */
export interface Cited {
  /** As it is shown: `[2]`, an address, or an author and year. */
  marker: string
  /** Absent if the report does not say what the marker stands for. */
  target?: Target
}

/** A place where the report cites. */
export interface Citation extends Span {
  /** A `marker` is no part of the sentence; the words of a `link` or a `name` may be. */
  kind: 'marker' | 'link' | 'name'
  cited: Cited[]
}

/** Whether a given source goes by a label or id. */
export type IsSourceName = (name: string) => boolean

const MAX_RANGE = 50
const BRACKETS = /\[\d{1,3}\] ?[-–] ?\[\d{1,3}\]|[[【［〔][^[\]【】［］〔〕\n]{1,120}[\]】］〕]/g
/** Raised and circled numbers, and `(2)` after a closing mark. They have other uses, so they count only with an entry. */
const RAISED =
  /(?<=[\p{P}\p{sc=Han}]|\p{L}{4}|["”’»] )(?:[⁰¹²³⁴-⁹]{1,3}(?:,[⁰¹²³⁴-⁹]{1,3}){0,9}|[①-⑳])|(?<=["”’»」] ?)[(（]\d{1,3}[)）]/gu
const LOCATOR = /(?:[,，] ?(?:pp?\.|page|para|sec|ch|§|第)|†|(?<=\d):).*/
const AUTHOR_YEAR =
  /(?<![\p{L}\p{N}])(\p{Lu}[\p{L}'’-]{1,30}|\p{sc=Han}{2,8}?)(?: et al\.?|等| (?:and|&) \p{Lu}[\p{L}-]{1,30})?(?:[,，] ?| | ?[(（])((?:19|20)\d\d)[a-z]?(?:[,，:] ?(?:pp?\. ?)?\d[\d–-]{0,9})?(?:[)）]|(?=[;；]))/gu
const NOT_AN_AUTHOR =
  /^(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Since|In|FY)$/

/** Whether the report says what each part of a citation stands for. */
export function isKnown({ cited }: Citation): boolean {
  return cited.every(({ target }) => target)
}

/** The numbers in `1, 3-5`; `undefined` if it is something else, such as a year. */
function numbersIn(written: string): string[] | undefined {
  const numbers: string[] = []
  for (const part of written.replace(/[[\]]/g, '').split(/[,;、]/)) {
    const [, from, to = from] = /^(\d{1,3})(?: ?[-–—~] ?(\d{1,3}))?$/.exec(labelKey(part)) ?? []
    const length = Number(to) - Number(from) + 1
    if (!(length >= 1 && length + numbers.length <= MAX_RANGE)) return undefined
    for (let step = 0; step < length; step++) numbers.push(String(Number(from) + step))
  }
  return numbers
}

function groupEntries(entries: Entry[], keysOf: (entry: Entry) => string[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>()
  for (const entry of entries) {
    for (const key of new Set(keysOf(entry))) groups.get(key)?.push(entry) ?? groups.set(key, [entry])
  }
  return groups
}

/** `name year` for each of the first words of an entry and each of its first years. */
function authorYearKeys({ words }: Entry): string[] {
  const years = words.match(/(?<!\d)(?:19|20)\d\d(?!\d)/g)?.slice(0, 2) ?? []
  const names =
    words
      .slice(0, 60)
      .match(/[\p{L}'’-]{2,}/gu)
      ?.slice(0, 3) ?? []
  return names.flatMap((name) => years.map((year) => `${name} ${year}`))
}

/** Every citation on the page, in order. The label and links of an entry are not citations. `onCount` may throw to stop it. */
export async function findCitations(
  page: Page,
  entries: Entry[],
  isSourceName: IsSourceName,
  onCount: (total: number) => void,
  signal: AbortSignal | undefined,
): Promise<Citation[]> {
  const pause = pacer(signal)
  await pause()
  const { text, masked } = page
  const byLabel = groupEntries(entries, ({ label }) => [label])
  const byAuthor = groupEntries(entries, authorYearKeys)
  const found: Citation[] = []
  let total = 0
  const add = (citation: Citation): void => {
    total += citation.cited.length
    onCount(total)
    found.push(citation)
  }

  /** Where each chapter has its own list, a marker means the next entry with its label. */
  const lookUp = (label: string, span: Span): Cited => {
    const same = byLabel.get(label) ?? byLabel.get(label.replace(/^\^(?=\d)/, '')) ?? []
    const at = same.length > 1 ? page.place(span).charStart : 0
    const next = same[firstIndex(same.length, (n) => (same[n] as Entry).place.charStart > at)] ?? same.at(-1)
    return {
      marker: `[${label}]`,
      target: next ?? (isSourceName(label) ? { addresses: [], words: '', label } : undefined),
    }
  }
  const scan = async (
    pattern: RegExp,
    where: string,
    read: (match: RegExpExecArray, span: Span) => void,
  ): Promise<void> => {
    for (const match of where.matchAll(pattern)) {
      read(match, { start: match.index, end: match.index + match[0].length })
      await pause()
    }
    await pause()
  }

  for (const { url, start, end } of page.links) {
    await pause()
    const words = text.slice(start, end)
    const number = /^[[【^]?(\d{1,3})[\]】]?$/.exec(words.normalize('NFKC'))?.[1]
    if (/^(?:#|mailto:|tel:|$)/.test(url)) {
      if (number) add({ start, end, kind: 'marker', cited: [lookUp(number, { start, end })] })
    } else {
      const cited = [{ marker: clip(url, 200), target: { addresses: [url], words } }]
      add({ start, end, kind: number ? 'marker' : 'link', cited })
    }
  }
  await scan(BRACKETS, masked, ([written], span) => {
    if (spanAt(page.links, span.start + 1)?.url.match(/^[^#]/)) return
    const inside = written.slice(1, -1).normalize('NFKC')
    const numbers = numbersIn(inside.replace(/^(?:citation:|(?:see(?: also)?|cf\.|参?见) ?)/i, '').replace(LOCATOR, ''))
    const cited = (numbers ?? inside.split(/[,;] ?/).map((name) => labelKey(name.replace(/^@/, '')))).map((label) =>
      lookUp(label, span),
    )
    // `[0, 1]` is an interval and `[sic]` an edit, unless the report defines them; `[words][name]` needs its definition.
    const named =
      /(?<![\w\]])\[[^\]\d^][^\]]+\]$/.test(before(masked, span.start, 120)) && /^[a-z][\w -]+$/i.test(inside)
    const numbered = /^[a-z_-]+\d+$/i.test(inside) && /["”’»」] ?$/.test(before(masked, span.start, 2))
    const mustResolve = numbers ? !numbers.includes('0') : named || numbered || /^\^\S+$/.test(inside)
    if (mustResolve || cited.every(({ target }) => target)) add({ ...span, kind: 'marker', cited })
  })
  await scan(RAISED, masked, ([written], span) => {
    const cited = (numbersIn(written.normalize('NFKC').replace(/[()]/g, '')) ?? []).map((label) => lookUp(label, span))
    if (cited.some(({ target }) => target)) add({ ...span, kind: 'marker', cited })
  })
  await scan(
    /[(（](?:[参详]?见)?(?:参考)?文献 ?(\d{1,3})[)）]|\((?:see )?(?:ref\.?|reference|source) (\d{1,3})\)/gi,
    masked,
    ([, han, latin], span) => {
      add({ ...span, kind: 'marker', cited: [lookUp(labelKey(han ?? latin ?? ''), span)] })
    },
  )
  await scan(FILE_NAME, text, ([name], span) => {
    add({ ...span, kind: 'link', cited: [{ marker: name, target: { addresses: [name], words: '' } }] })
  })
  await scan(AUTHOR_YEAR, masked, ([written, name = '', year], span) => {
    const listed = byAuthor.get(`${name} ${year}`)?.slice(0, MAX_RANGE)
    if (!listed && (NOT_AN_AUTHOR.test(name) || /[(（]/.test(written))) return
    const marker = `${name} ${year}`
    add({ ...span, kind: 'name', cited: listed?.map((target) => ({ marker, target })) ?? [{ marker }] })
  })
  const listed = entries.filter(({ end }) => end > 0)
  return outermost(found).filter(({ start }) => !spanAt(listed, start))
}
