const WIDE = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`
const WORD = new RegExp(`[${WIDE}]|(?:(?![${WIDE}])[\\p{L}\\p{N}])+`, 'gu')
const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  )

/** The words by which a language shows in a title. */
export const FUNCTION_WORDS: (readonly [language: string, words: Set<string>])[] = Object.entries({
  en: 'the of and for with from on to by at is are its',
  de: 'der die das und von für bei zur zum im eine einer mit auf über',
  fr: 'le les du et une pour dans sur chez aux au',
  es: 'el los las y del una para por con',
  pt: 'da dos das em uma na os ao',
  it: 'il della delle degli di nel nella gli',
  nl: 'het een voor bij',
}).map(([language, words]) => [language, new Set(words.split(' '))] as const)

const SCRIPTS = ['Hiragana', 'Katakana', 'Hangul', 'Han', 'Cyrillic', 'Arabic', 'Hebrew', 'Thai', 'Devanagari'].map(
  (script) => [script === 'Katakana' ? 'Hiragana' : script, new RegExp(`\\p{sc=${script}}`, 'u')] as const,
)
const FILLERS = new Set('a an the of and for with from on to by at in'.split(' '))

/** Matches a character of Chinese, Japanese or Korean. */
export const WIDE_CHARACTER: RegExp = new RegExp(`[${WIDE}]`, 'u')

/** The words of a text in lower case, without accents or TeX commands. Each East Asian character is one. */
export function wordsOf(text: string): string[] {
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|[{}'’]|\\(?:math|text|emph)[a-z]*|\\["`^~]/gu, '')
  const spelt = bare.replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - 0x3b1] ?? letter)
  return spelt.replaceAll('ß', 'ss').normalize('NFC').match(WORD) ?? []
}

/** One spelling for British and American forms. */
function folded(letters: string): string {
  return letters
    .replace(/our/g, 'or')
    .replace(/([iy])z/g, '$1s')
    .replace(/(cent|met|fib|lit|theat)re/g, '$1er')
    .replace(/[ao]e/g, 'e')
    .replace(/ll/g, 'l')
}

/** The words that carry a title's meaning, without a plural's ending. */
export function keywordsOf(text: string): string[] {
  const words = wordsOf(text).filter((word) => !FILLERS.has(word))
  return words.map((word) => folded(word).replace(/(?<=...)s$/, ''))
}

/** The same string for two spellings of a phrase, however they are spaced and hyphenated. */
export function spelling(text: string): string {
  const words = wordsOf(text).filter((word) => word !== 'and' && word !== 'the')
  return folded(words.join(''))
}

/** The script of a text or, within the Latin script, its language. Without a sign of another, that is English. */
export function writingOf(text: string): string {
  const script = SCRIPTS.find(([, letter]) => letter.test(text))?.[0] ?? (/\p{sc=Greek}{4}/u.test(text) && 'Greek')
  if (script) return script
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? []
  const counts = FUNCTION_WORDS.map(
    ([language, own]) => [language, words.filter((word) => own.has(word)).length] as const,
  )
  const [language, count] = counts.reduce((best, next) => (next[1] > best[1] ? next : best))
  if (count > 0) return language
  return /[\u00c0-\u024f]|\b(?:de|la|des|en)\b/.test(text) ? 'other' : 'en'
}
