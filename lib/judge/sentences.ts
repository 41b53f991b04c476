import { before, trimmed } from '../check/spans.js'
import { columnsOf } from '../render/text.js'
import type { Passage } from './types.js'

/** Text that runs on for longer without a stop is cut, so that no passage is a whole page. */
export const MAX_SENTENCE_CHARS = 2000
/** Lines wider than this were not wrapped by a typesetter. */
const MAX_WRAPPED_COLUMNS = 140
const MIN_WRAPPED_COLUMNS = 28

const CLOSERS = '["”’\'»」』)）\\]*_]{0,4}'
const MARKERS = '(?:\\[\\^?\\d[\\d, –-]{0,20}\\]){0,12}'
const BREAK = new RegExp(
  `(?<stop>[.!?]${CLOSERS}${MARKERS}(?=\\s|$)|[。！？।؟۔]{1,3}${CLOSERS}${MARKERS}|(?<=\\p{sc=Han})[.!?](?=\\p{sc=Han}))` +
    '|[\\r\\n\\f\\u2028\\u2029]\\s*',
  'gu',
)
/** These never end a sentence. */
const TITLE =
  /(?:^|[^\p{L}\p{N}])(?:Mrs?|Ms|Dr|Prof|St|Mt|Sen|Gov|Rep|Gen|Lt|Col|Sgt|Capt|Rev|Hon|vs?|cf|viz|approx|[Ee]\.g|i\.e)$/u
/** These end one only before a word that often opens a sentence. */
const SHORTENED =
  /(?:^|[^\p{L}\p{N}°/-])(?:\p{Lu}|(?:\p{L}{1,2}\.){1,4}\p{L}|Inc|Ltd|Co|Corp|Bros|Jr|Sr|[Nn]os?|[Ff]igs?|Eqs?|[Vv]ol|Sec|Art|Ch|[Rr]efs?|al|etc|pp?|ca?|spp?|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$/u
const OPENER =
  /^["“]?(?:The|This|These|That|Those|There|It|Its|He|She|They|We|Our|His|Her|Their|In|On|At|As|An?|But|However|Here|Thus|When|While|After|Although|For|To|If|By|Both|Some|Most|Many)[ ,]/
/** A name such as "p53" or "mRNA", which keeps its small letter at the start of a sentence. */
const SMALL_NAME = /^\p{Ll}{1,4}-?[\p{Lu}\d]/u
const LINE_MARK =
  /^(?:[-*+•·▪●>]\s|#{1,6}\s|\||\d{1,3}[.)]\s|\d{1,3}、|[(（]\d{1,2}[)）]|[一二三四五六七八九十]{1,3}、)/
const RUNS_ON =
  /(?:[,，、(（–—-]|\b(?:the|an?|of|in|on|at|to|for|by|with|from|and|or|that|as|is|are|was|were|not?|than|if|whether))$/

function endsAtStop(text: string, start: number, at: number, end: number): boolean {
  const next = text.slice(end, end + 40).trimStart()
  if (!'.!?'.includes(text.charAt(at))) return !/^[，、,]/.test(next)
  if (/^\p{Ll}/u.test(next) && !SMALL_NAME.test(next)) return false
  if (text[at] !== '.' || end > at + 1) return true
  const lead = before(text, at, 16)
  if (TITLE.test(lead) || (at - start < 12 && /^\s*\d{1,3}$/.test(text.slice(start, at)))) return false
  return !SHORTENED.test(lead) || OPENER.test(next)
}

function endsAtLine(text: string, at: number, end: number): boolean {
  const line = (
    before(text, at, 200)
      .split(/[\r\n\f]/)
      .at(-1) as string
  ).trim()
  const next = (text.slice(end, end + 200).split(/[\r\n\f]/, 1)[0] as string).trim()
  if (LINE_MARK.test(next) || /^(?:#{1,6}\s|\|)/.test(line)) return true
  const continues = /^\p{Ll}/u.test(next) && !SMALL_NAME.test(next)
  if (text.slice(at, end).replace(/\r\n?/g, '\n').split('\n', 3).length > 2) return !(continues && RUNS_ON.test(line))
  if (continues || RUNS_ON.test(line)) return false
  const width = columnsOf(line)
  return width < MIN_WRAPPED_COLUMNS || width > MAX_WRAPPED_COLUMNS || width < 0.75 * columnsOf(next)
}

function* piecesOf(text: string, from: number, to: number): Generator<Passage> {
  for (let at = from; at < to; ) {
    let cut = Math.min(to, at + MAX_SENTENCE_CHARS)
    if (cut < to) {
      const words = text.slice(at, cut)
      const pause = [/[;；][^;；]*$/, /[\s，][^\s，]*$/].map((mark) => words.search(mark)).find((place) => place > 200)
      cut = pause ? at + pause + 1 : cut - Number(/[\ud800-\udbff]$/.test(words))
    }
    const { start, end } = trimmed(text, { start: at, end: cut })
    const words = text.slice(start, end)
    if (/[\p{L}\p{N}]/u.test(words)) yield { text: words, charStart: start, charEnd: end }
    at = cut
  }
}

/** {@link sentencesOf} one at a time. `null` stands for work that gave no sentence, so that a caller can pause. */
export function* eachSentence(text: string): Generator<Passage | null> {
  let start = 0
  for (const { 0: found, index, groups } of text.matchAll(BREAK)) {
    const end = index + found.length
    if (index > start && (groups?.stop ? endsAtStop(text, start, index, end) : endsAtLine(text, index, end))) {
      yield* piecesOf(text, start, end)
      start = end
    } else yield null
  }
  yield* piecesOf(text, start, text.length)
}

/** The sentences, headings and list items of a text, in order. A line that a typesetter wrapped ends none. */
export function sentencesOf(text: string): Passage[] {
  return Array.from(eachSentence(text)).filter((sentence) => sentence !== null)
}
