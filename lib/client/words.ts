import { ENGLISH_WORDS } from './words-en.js'
import { CHINESE_WORDS } from './words-zh.js'

/** The client's fixed words in one language. `report` holds those that the HTML report has too. */
export type Words = typeof ENGLISH_WORDS

/** Chinese for any `zh` tag, and English for every other. */
export function wordsFor(language: string): Words {
  return /^zh\b/i.test(language) ? CHINESE_WORDS : ENGLISH_WORDS
}
