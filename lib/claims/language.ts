import { wordSet } from '../judge/terms.js'

const SAMPLE_CHARS = 4000
/** Each script with its most common language, and how many Latin letters one of its characters is worth. */
const SCRIPTS: [language: string, letters: RegExp, weight: number][] = [
  ['en', /\p{sc=Latin}/gu, 1],
  ['zh', /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, 5],
  ['ko', /\p{sc=Hangul}/gu, 4],
  ['ru', /\p{sc=Cyrillic}/gu, 1.5],
  ['ar', /\p{sc=Arabic}/gu, 1.5],
  ['he', /\p{sc=Hebrew}/gu, 1.5],
  ['el', /\p{sc=Greek}/gu, 1],
  ['hi', /\p{sc=Devanagari}/gu, 1.5],
  ['bn', /\p{sc=Bengali}/gu, 1.5],
  ['ta', /\p{sc=Tamil}/gu, 1.5],
  ['th', /\p{sc=Thai}/gu, 1.5],
]
/** Letters that tell a language from the most common one of its script. */
const VARIANTS: Record<string, [string, RegExp][]> = {
  ru: [['uk', /[іїєґ]/i]],
  ar: [
    ['ur', /[ٹڈڑںےھ]/],
    ['fa', /[پچژگی]/],
  ],
}
const COMMON_WORDS = Object.entries({
  en: 'the of and to in is are was were that for with it has have did does what how who why not by from on a as at an do no',
  de: 'der die das und ist sind nicht von mit den dem ein eine zu im für auf wurde hat wie wer warum sich nach in was',
  fr: 'le la les des et est sont une un du de dans que qui pour pas sur au été quel quelle pourquoi il en a',
  es: 'el la los las de y es son una un del en que por para con no se fue qué cómo cuál está',
  pt: 'o os as de e é são uma um do da dos em que por para com não foi no na qual está a',
  it: 'il la lo gli le di e è sono una un del della che per con non nel stato come perché ha in',
  nl: 'de het een en is zijn van niet dat op voor met werd heeft wat hoe waarom in',
}).map(([language, words]) => ({ language, words: wordSet(words) }))

function latinLanguage(sample: string): string {
  // Capitals are left out after the first word: "Los Angeles" and "Le Monde" stand in any language.
  const words = (sample.match(/\p{L}+/gu) ?? []).map((word, at) => (at === 0 ? word.toLowerCase() : word))
  const [best] = COMMON_WORDS.map(({ language, words: common }) => {
    return { language, hits: words.filter((word) => common.has(word)).length }
  }).sort((a, b) => b.hits - a.hits)
  return best && best.hits >= 2 ? best.language : 'en'
}

/**
 * The BCP 47 tag of the language that a text is most likely in, by its script and common words. Latin text that gives
 * no sign of another language is `en`, and so is text without letters.
 */
export function languageOf(text: string): string {
  const sample = text.slice(0, SAMPLE_CHARS).replace(/https?:\/\/[!-~]+/g, ' ')
  const countOf = (letters: RegExp): number => sample.match(letters)?.length ?? 0
  const [{ language } = { language: 'en' }] = SCRIPTS.map(([language, letters, weight]) => {
    return { language, size: countOf(letters) * weight }
  }).sort((a, b) => b.size - a.size)
  if (language === 'en') return latinLanguage(sample)
  if (language === 'zh')
    return countOf(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) * 10 > countOf(/\p{sc=Han}/gu) ? 'ja' : 'zh'
  return VARIANTS[language]?.find(([, letters]) => letters.test(sample))?.[0] ?? language
}
