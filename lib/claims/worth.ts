import { anyOf, FINITE } from '../judge/rules/cues.js'
import { figuresIn } from '../judge/rules/figures.js'
import { plain } from '../judge/rules/tokens.js'
import { columnsOf } from '../render/text.js'

/** Why a sentence is not checked, by its kind. */
export const REASONS = {
  question: 'It is a question.',
  opinion: 'It is an opinion or a recommendation.',
  instruction: 'It is an instruction.',
  remark: 'It is a remark on the text or to its reader.',
  heading: 'It is a heading.',
  fragment: 'It is not a statement.',
} as const

const JOINT =
  /^(?:(?:however|overall|finally|first|next|then|also|so|therefore|additionally|in conclusion|frankly|honestly|sure|yes|no)[,!] |but |总之，|因此，|所以，?|但是?，?)/i
const OWN_VIEW =
  /^(?:(?:personally, )?(?:I|we) (?:\w+ly )?(?:think|believe|feel|guess|suspect)(?: that)? |in (?:my|our) (?:opinion|view),? |(?:我|我们|笔者)(?:个人)?(?:认为|觉得|相信)，?|(?:在|依)我看来?，?)/i
const TASTE = anyOf(
  `^(?:I|we) (?:\\w+ly )?(?:love|like|hate|prefer|hope|wish|recommend|urge)|^(?:we|you|everyone|one|people|governments?) (?:should|must|ought|needs? to)
  ^it(?: is|['’]s) (?:\\w+ )?(?:important|best|essential|crucial|advisable|wise|time|a good idea) to(?! (?:note|remember|keep in mind))
  (?:is|are|was|were|looks?|tastes?) (?:an? |the |so |very |truly |really |simply |absolutely |most |by far ){0,4}(?:beautiful|wonderful|amazing|awesome|terrible|awful|ugly|boring|delicious|overrated|fantastic|lovely|gorgeous|disgusting|stupid|disgrace|shame)`,
  '^(?:我|我们)(?:很|非常|最)?(?:喜欢|讨厌|希望|建议)|^(?:我们|大家|你|您)都?(?:应该|应当|必须)|太(?:棒|美|好|糟糕)了|(?:非常|很|真|最)(?:美|好看|好吃|无聊|难看)[的了啊！!。]',
)
const REPORTED = anyOf('sa(?:id|ys)|wrote|called|according|found|requires?|recommends', '表示|指出|称|规定')
const COMMAND =
  /^(?:please |let['’]s |(?:click|tap|press|select|choose|enter|type|run|install|open|try|use|see|read|visit|check|add|make|take|evaluate|consider|contact|subscribe|follow|share|ignore|disregard|mark|imagine) (?:the|an?|your|our|this|these|all|any|it|us|here|on|sure|more|to|previous)\b|(?:do not|don['’]t) |请(?![求愿])|点击|不要|让我们|忽略)/i
const REMARK =
  /^(?:thank(?:s| you)|hello\b|(?:I am|I['’]m) sorry|I (?:hope (?:this|that)|apologi[sz]e|do not know|don['’]t know|cannot|can['’]t)|as an AI|let me know|feel free|here (?:is|are) (?:some|a|the)\b[^.]*:|(?:this|the next) (?:article|post|section|chapter) (?:will|explains|describes|covers|looks)|it is (?:difficult|hard|impossible) to (?:say|know|tell)|谢谢|感谢|你好|抱歉|本文将|以下是)/i

/** Whether words hold a figure or a date, which can be checked whatever is said around it. */
export function hasFigure(words: string): boolean {
  return figuresIn(plain(words)).some(({ written, isLabel }) => !isLabel && !/^(?:one|一)$/i.test(written))
}

/** Whether words look like a label or an item of a list, and not like a sentence. */
export function isFragment(words: string): boolean {
  if (/[.!。！]["”’)）」]?$/.test(words)) return !/\S\s+\S|\p{sc=Han}{3}|[^\p{sc=Latin}\p{P}]{6}/u.test(words)
  if (/\p{sc=Han}/u.test(words)) return columnsOf(words) < 16 && !/[是为有了于在]/.test(words)
  const parts = words.split(' ')
  // A verb in the present tense looks like a plural, so only a short run of words is taken to have none.
  return (
    !parts.slice(1).some((word, at) => FINITE.test(word) || (at < parts.length - 2 && /^[a-z]+s$/.test(word))) &&
    parts.length < 7
  )
}

/** Whether words are too few to state anything, or are a name or title. With no known verb, they may still be a claim. */
export function isTitle(words: string): boolean {
  return (
    isFragment(words) &&
    (words.split(' ').length < 3 || /[:：]$/.test(words) || !/ (?!of |and |the |in |for )\p{Ll}/u.test(words))
  )
}

/** A sentence without an opening "I think", where the rest has a figure to check. */
export function withoutOwnView(sentence: string): string {
  const rest = sentence.replace(OWN_VIEW, '')
  return rest !== sentence && hasFigure(rest) ? rest.charAt(0).toUpperCase() + rest.slice(1) : sentence
}

/** Why a sentence is not worth checking, or `undefined`. In doubt it is checked. */
export function reasonToSetAside(sentence: string): string | undefined {
  if (/[?？][)）]?$/.test(sentence)) return REASONS.question
  const words = sentence.replace(JOINT, '')
  if (REMARK.test(words) && !/\d{2}|%/.test(words) && !/\b(?:but|because)\b|但/.test(words)) return REASONS.remark
  if (hasFigure(words)) return undefined
  if (COMMAND.test(words)) return REASONS.instruction
  if (OWN_VIEW.test(words) || (TASTE.test(words) && !REPORTED.test(words))) return REASONS.opinion
  return undefined
}
