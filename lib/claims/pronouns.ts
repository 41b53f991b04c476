import { FINITE, mayQualify } from '../judge/rules/cues.js'

const POINTER =
  /^(?:(?:[A-Z][a-z]+|In \d{4}), )?((?:he|she|it|they|his|her|its|their|this|these|those|such|the (?:former|latter))\b)|^(他们|她们|它们|[他她它该此]|这[些一个项]?|其(?![实中他次]))/i
/** An "it" that stands for nothing. */
const EMPTY_IT =
  /^It (?:rain|snow|(?:is|was|has been|seems|appears|takes|took|remains|can be|may be) (?:\S+ ){0,3}(?:that|to|whether|how)\b)/
const NAME = /^(?:The )?\p{Lu}[\p{L}.'’-]*(?: (?:(?:of|de|van|von|the) )?\p{Lu}[\p{L}.'’-]*){0,5}$/u
const NOT_A_NAME = /^(?:He|She|It|They|We|I|You|There|This|That|These|Those|Some|Many|Most|Nobody|Everyone|One)\b/
const PERSON =
  /\b(?:father|mother|son|daughter|wife|husband|brother|sister|friend|partner|man|woman|child|successor|rival|him|by|with)\b/
const PLACE = /\b(?:capital|city|town|country|state|region|population|inhabitants|residents)\b/
const PLACE_NAME = /\b(?:in|at|on|from|near) (?:the )?\p{Lu}[\p{L}-]*(?:,? \p{Lu}[\p{L}-]*)*/gu

/** The word with which a sentence points back to another, if it does. */
export function pointerOf(sentence: string): string | undefined {
  const [, english, chinese] = POINTER.exec(sentence) ?? []
  return EMPTY_IT.test(sentence) || english === 'IT' ? undefined : (english ?? chinese)
}

/** The subject of `previous`, if nothing else in it could be what the pronoun means. */
function soleSubject(previous: string, pronoun: string, sentence: string): string | undefined {
  const words = previous.replace(/ \([^()]{0,80}\)/g, '').split(' ')
  const verb = words.findIndex((word) => FINITE.test(word.replace(/[.,]$/, '')))
  const [subject, said] = [words.slice(0, verb).join(' '), words.slice(verb).join(' ')]
  if (verb < 1 || NOT_A_NAME.test(subject) || mayQualify(previous)) return undefined
  const others = said
    .replace(PLACE_NAME, '')
    .replace(/^(?:is|was) (?:an?|the) (?:\p{Lu}\p{L}+[ -])?/u, '')
    .replace(/\d+ \p{Lu}\p{L}+/gu, '')
  if (pronoun !== 'It') {
    const hasRival = /\b(?<!the |\p{Lu}\p{L}+ )\p{Lu}/u.test(others) || PERSON.test(others)
    return NAME.test(subject) && !subject.startsWith('The ') && !hasRival ? subject : undefined
  }
  const isThing =
    /^The (?:\S+ ){0,4}\S*[^s,]$/.test(subject) ||
    (NAME.test(subject) && /^(?:is an?|was (?:founded|built|formed)) /.test(said))
  const hasRival =
    /\b(?:an?|the|its|that|which)\b|\p{Lu}/u.test(others) || (PLACE.test(sentence) && said.search(PLACE_NAME) >= 0)
  return isThing && !hasRival ? subject : undefined
}

/** A sentence with its opening "He", "She", "It" or 该公司 replaced, where the sentence before allows one reading only. */
export function resolvePronoun(
  sentence: string,
  previous: string,
): { text: string; pronoun: string; subject: string } | undefined {
  const [pronoun, noun] = /^(?:He|She|It)(?=\s)|^该(公司|大学|医院|银行|集团|大桥|研究所)/.exec(sentence) ?? []
  if (!pronoun || EMPTY_IT.test(sentence)) return undefined
  const subject = noun
    ? previous.split(noun).length === 2 &&
      new RegExp(`^(?:(?![该在据与和是的])\\p{sc=Han}){2,8}${noun}`, 'u').exec(previous)?.[0]
    : soleSubject(previous.replace(/\s+/g, ' '), pronoun, sentence)
  return subject ? { text: subject + sentence.slice(pronoun.length), pronoun, subject } : undefined
}
