import type { Citation } from '../verify/types.js'

/** The most of a passage that a link spells out at each end, in words and in characters of a script without spaces. */
const EDGE = { words: 5, characters: 10 }
const WORDS = new Intl.Segmenter('zh', { granularity: 'word' })

/** The address, if a browser may open it: http or https, and without a user name or password. */
export function webAddress(url: string | null): string | null {
  if (!url || !URL.canParse(url)) return null
  const address = Object.assign(new URL(url), { username: '', password: '' })
  return /^https?:$/.test(address.protocol) ? address.href : null
}

function encoded(words: string): string {
  const whole = words.replace(/\p{Cs}/gu, '\ufffd')
  return encodeURIComponent(whole).replace(/[-!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`)
}

/** The first or last words of a line. A browser matches a fragment only at the edges of words. */
function edgeOf(line: string, atEnd: boolean): string {
  const part = atEnd ? line.slice(-200) : line.slice(0, 200)
  const words = [...WORDS.segment(part)].filter(({ isWordLike }) => isWordLike)
  const size = /\p{sc=Han}/u.test(part) ? EDGE.characters : EDGE.words
  const chosen = atEnd ? words.slice(-size) : words.slice(0, size)
  const [first, last] = [chosen[0], chosen.at(-1)]
  return first && last ? part.slice(first.index, last.index + last.segment.length) : ''
}

/**
 * A link that opens the live page at the passage: `#page=` for a PDF whose page is known, else a text fragment.
 * The fragment names the two ends, so that footnote marks and markup in between do not spoil it.
 */
export function passageLink({ url, quote, page }: Pick<Citation, 'url' | 'quote' | 'page'>): string | null {
  const address = webAddress(url)?.replace(/#.*/, '')
  if (!address) return null
  if (Number.isInteger(page)) return `${address}#page=${page}`
  // One end may not cross a block, a table cell, or a place where the stored text may differ from the page.
  const pieces = quote
    .split(/[\n\t|]|\[[^\]\n]{0,20}\]/)
    .map((piece) => piece.replace(/^\s*\d{1,3}\. /, '').trim())
    .filter((piece) => /[\p{L}\p{N}]/u.test(piece))
  const [first, last] = [pieces[0], pieces.at(-1)]
  if (!first || !last) return address
  const [start, end] = [edgeOf(first, false), edgeOf(last, true)]
  const overlap = pieces.length === 1 && first.indexOf(start) + start.length > first.lastIndexOf(end)
  return `${address}#:~:text=${overlap ? encoded(first) : `${encoded(start)},${encoded(end)}`}`
}
