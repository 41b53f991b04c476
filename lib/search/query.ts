import { FUNCTION_WORDS, keywordsOf, WIDE_CHARACTER } from '../scholar/words.js'

const MAX_QUERY_CHARS = 380
const MAX_QUERY_WORDS = 48
const MAX_KEYWORDS = 8
/** Marks inside a word or number stay, as in `COVID-19`, `3.5` and `O'Neill`. No engine reads them as operators. */
const TERM = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:[-.'’]|(?<=\d),(?=\d))[\p{L}\p{M}\p{N}]+)*(?:%|\+\+|#)?/gu
const FIGURE = /^[\d.,%]+$/
const YEAR = /^[12]\d{3}$/
const OPERATOR = /^(?:AND|OR|NOT|ANDNOT|NEAR)$/
/** Words that say nothing of a subject. Negations are among them: evidence on either side is wanted. */
const EMPTY_WORDS = new Set(
  `a an the of and or but for with from on to by at in into as is are was were be been being am do does did done has have
  had having will would shall should can could may might must not no nor never it its this that these those there their
  they them he him his she her we our you your i what which who whom whose when where why how whether than then also
  only very more most less least about after before during between over under any all some each such both other many
  much really actually true false if so because since while per via didn't doesn't don't isn't wasn't aren't can't
  的 了 是 在 和 与 與 及 或 也 都 就 被 把 对 對 从 從 为 為 于 於 有 没有 沒有 不 不是 未 吗 嗎 呢 吧 这 這 那 其 之 等 中 上 下 个 個
  一个 一個 是否 什么 什麼 为什么 為什麼 如何 怎么 怎麼 哪些 多少 已 已经 已經 将 將 会 會 能 可以 而 并 並 年 月 日 后 後
  因 由 以 到 向 给 給 の は が を に で と も です ます`.split(/\s+/),
)

/** The words of a query with nothing that an engine takes for an operator, within the limits of every service. */
export function plainWords(query: string): string {
  const terms = (query.slice(0, 4000).normalize('NFKC').match(TERM) ?? []).slice(0, MAX_QUERY_WORDS)
  const line = terms.map((term) => (OPERATOR.test(term) ? term.toLowerCase() : term)).join(' ')
  return line.length <= MAX_QUERY_CHARS ? line : line.slice(0, MAX_QUERY_CHARS).replace(/ [^ ]{0,40}$|\p{Cs}$/u, '')
}

/** The first part of a language tag, in lower case; `en` if it has none. */
export function primaryLanguage(tag: string): string {
  return /^[a-z]{2,3}(?=$|[-_])/.exec(tag.toLowerCase())?.[0] ?? 'en'
}

/** Whether a Chinese query is in traditional characters: by its tag, or else by some common ones. */
export function isTraditional(query: string, language: string): boolean {
  if (/[-_](?:hans|cn|sg)\b/i.test(language)) return false
  return (
    /[-_](?:hant|tw|hk|mo)\b/i.test(language) ||
    /[國學會來時個們這說為與對發經過電開關體長東車門問實現點業產區歷灣臺萬數機]/.test(query)
  )
}

function split(term: string): string[] {
  if (!WIDE_CHARACTER.test(term)) return [term.replace(/['’]s$/, '')]
  const parts = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(term)].filter((part) => part.isWordLike)
  const words: string[] = []
  let joins = false
  for (const { segment } of parts) {
    // The dictionary breaks a name that it does not know into single characters.
    const isLoose = /^\p{sc=Han}$/u.test(segment) && !EMPTY_WORDS.has(segment)
    words.push(isLoose && joins ? words.pop() + segment : segment)
    joins = isLoose
  }
  return words
}

/** A figure ranks last: it is what a wrong claim most often has wrong, and then no page holds it. */
function weightOf(word: string, position: number): number {
  if (FIGURE.test(word)) return 0
  const length = Math.min(WIDE_CHARACTER.test(word) ? 3 * word.length : word.length, 10)
  const isName = /\p{Lu}/u.test(word.slice(1)) || (/^\p{Lu}/u.test(word) && position > 0)
  const isVerb = /^\p{Ll}+(?:ed|ly)$/u.test(word)
  // The subject comes early.
  return 1 + length + (isName ? 12 : 0) + (position === 0 ? 8 : 0) - (isVerb ? length / 2 : 0)
}

/** The `max` words that best tell a query's subject, each once, in the query's order. */
export function keywords(query: string, language: string, max: number = MAX_KEYWORDS): string[] {
  const own = FUNCTION_WORDS.find(([tag]) => tag === primaryLanguage(language))?.[1]
  const all = plainWords(query).split(' ').flatMap(split).filter(Boolean)
  const isEmpty = (word: string): boolean =>
    !/^\p{Lu}{2,}$/u.test(word) && [EMPTY_WORDS, own].some((list) => list?.has(word.toLowerCase().replace('’', "'")))
  const telling = all.filter((word) => !isEmpty(word))
  const words = [...new Map((telling.length > 0 ? telling : all).map((word) => [word.toLowerCase(), word])).values()]
  const ranked = words.map((word, position) => ({ word, weight: weightOf(word, position) }))
  const best = new Set(ranked.toSorted((a, b) => b.weight - a.weight).slice(0, max))
  return ranked.filter((entry) => best.has(entry)).map(({ word }) => word)
}

/**
 * For an engine that wants every word in a match: a query for all the keywords, then one for any of them. Only years
 * among the figures are required.
 */
export function strictThenLoose(words: readonly string[]): string[] {
  const required = words.filter((word) => !FIGURE.test(word) || YEAR.test(word))
  return [...new Set([required.join(' '), words.join(' OR ')])].filter(Boolean)
}

/** The share of some keywords that a text holds, in any inflection that leaves their first six letters alone. */
export function shareFound(words: readonly string[], text: string): number {
  const stems = (written: string): string[] => keywordsOf(written).map((word) => word.slice(0, 6))
  const held = new Set(stems(text))
  return words.filter((word) => stems(word).every((stem) => held.has(stem))).length / words.length
}
