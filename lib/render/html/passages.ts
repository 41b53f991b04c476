import type { SharedSpan } from '../../lineage/types.js'
import { type Content, html, type Markup } from './markup.js'
import { ENGLISH_PICTURE, type PictureWords } from './words.js'

const CONTEXT_CHARS = 90
const LEAST_CHARS = 200
/** A word, or one character of a script without spaces. Numbers keep their separators. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}]|(?<=\d)[.,](?=\d))+/gu

interface Side {
  text: string
  start: number
  end: number
}

/** `at`, or the next offset if it would split a character. */
function whole(text: string, at: number): number {
  return Math.max(0, /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at)
}

function wordsOf(text: string): { key: string; start: number; end: number }[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    return { key: word.normalize('NFKC').toLowerCase(), start: index, end: index + word.length }
  })
}

/** Marks the words that the other side has too, beside the same neighbour. What a rewrite changed stays plain. */
function highlighted(own: string, other: string): Content {
  const [words, others] = [wordsOf(own), wordsOf(other)]
  const pair = (list: typeof words, at: number): string => `${list[at]?.key} ${list[at + 1]?.key}`
  const pairs = new Set(others.map((_, at) => pair(others, at)))
  const shared = words.map((_, at) => pairs.has(pair(words, at)) || (at > 0 && pairs.has(pair(words, at - 1))))
  const parts: Content[] = []
  let [reached, opened] = [0, 0]
  for (const [at, { start, end }] of words.entries()) {
    if (!shared[at]) continue
    if (!shared[at - 1]) opened = start
    if (shared[at + 1]) continue
    parts.push(own.slice(reached, opened), html`<mark>${own.slice(opened, end)}</mark>`)
    reached = end
  }
  return [parts, own.slice(reached)]
}

function passage({ text, start, end }: Side, other: Side, maxChars: number, words: PictureWords): Markup {
  const stop = Math.min(end, whole(text, start + maxChars))
  const [from, to] = [whole(text, start - CONTEXT_CHARS), whole(text, end + CONTEXT_CHARS)]
  const before = from > 0 ? `…${text.slice(from, start).replace(/^\w+/, '')}` : text.slice(0, start)
  const after = to < text.length ? `${text.slice(end, to).replace(/\w+$/, '')}…` : text.slice(end)
  const against = other.text.slice(other.start, Math.min(other.end, other.start + 2 * maxChars))
  const rest = stop < end ? html`… <i>${words.moreCharacters(end - stop)}</i>` : after
  return html`<td dir="auto"><span>${before}</span>${highlighted(text.slice(start, stop), against)}<span>${rest}</span></td>`
}

/** Rows of a table with each shared passage on both sides, up to about `maxChars` of each text. */
export function passageRows(
  spans: readonly SharedSpan[],
  from: string,
  to: string,
  maxChars: number,
  words: PictureWords = ENGLISH_PICTURE,
): Markup {
  const rows: Markup[] = []
  let left = maxChars
  for (const { fromStart, fromEnd, toStart, toEnd } of spans) {
    if (left < LEAST_CHARS) break
    const first = { text: from, start: fromStart, end: fromEnd }
    const second = { text: to, start: toStart, end: toEnd }
    rows.push(html`<tr>${passage(first, second, left, words)}${passage(second, first, left, words)}</tr>`)
    left -= fromEnd - fromStart + 2 * CONTEXT_CHARS
  }
  const hidden = spans.length - rows.length
  return html`${rows}${hidden > 0 && html`<tr><td colspan="2"><i>${words.morePassages(hidden)}</i></td></tr>`}`
}
