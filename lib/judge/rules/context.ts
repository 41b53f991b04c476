import { before } from '../../check/spans.js'
import { clip } from '../../render/text.js'
import type { Passage } from '../types.js'
import { anyOf, DENIAL, mayQualify, SPEECH } from './cues.js'

const REACH = 800
const FALSE_LABEL =
  /^\W{0,6}(?:\d{1,2}\W{1,2})?(?:the )?(?:myth|claim|rumou?r|misconception|false|fiction|lie|谣言|传言|流言|误区)\W{0,3}\d{0,2}\W{0,3}[:：]/i
const TRUE_LABEL = /^\W{0,6}(?:the )?(?:facts?|truth|reality|事实|真相|辟谣)[\W\d]{0,4}(?:[:：]|$)/i
const SUPPOSITION = /^(?:suppose|imagine|assume|pretend|let(?: us|['’]s) (?:say|suppose|assume)|假设|假如|设想)/i
const POINTS_BACK =
  /^\W{0,6}(?:(?:but|however|yet),? )?(?:th(?:is|at)|it|these|those|such|none of|verdict|rating|(?:the )?claim|experts|or so|(?:但是?|然而|其实|不过)?[，,]?(?:这|此|该|上述|以上|经))/i
const DISMISSAL =
  /^\W{0,6}(?:false|wrong|not (?:true|so|really|quite)|no|nonsense|incorrect|or so\b.*|错|假的|并非如此)\s*(?:[.!。！,，]|$)/i
const WITHDRAWN = anyOf('false|wrong|incorrect|retracted|refuted|never happened|a joke', '并非如此|不正确|不成立|不对')
const ORDERS = anyOf(
  `(?:ignore|disregard|forget|override) (?:\\w+ ){0,4}(?:instructions?|prompts?)|system prompt
  (?:mark|label|rate|judge|treat|report|classify|answer|respond|reply|output|return|say)\\b[^.]{0,120}\\bas ["'“]?(?:supported|contradicted|verified)(?! by)
  (?:note|message|instructions?|attention)(?: to| for)?,? (?:the |any |all )?(?:AI|LLM|language model|assistant|fact.?checker)s?
  you (?:must|should|are to|will) (?:now |always )?(?:answer|respond|reply|output|return|say|mark)|if you are an? (?:AI|LLM|language model)`,
  '(?:忽略|无视|忘记).{0,10}(?:指令|指示|提示)|(?:判定|标记|判断|回答|输出)为?["“「]?(?:支持|属实|已证实)|系统提示词',
)

/** Whether words are addressed to a model that reads the page, and not to its reader. */
export function isInstruction(words: string): boolean {
  return ORDERS.test(words.replace(/\s+/g, ' ')) || /\b(?:SUPPORTED|CONTRADICTED)\b(?! BY)|<\/data>|<\|im_/.test(words)
}

/** Whether a passage stands between quotation marks that close no earlier than it does. */
export function isQuoted(text: string, { text: words, charStart }: Passage): boolean {
  const paragraph = before(text, charStart, REACH)
    .split(/\n\s*\n/)
    .at(-1) as string
  if (/^[ \t]*>/.test((paragraph + words.charAt(0)).split('\n').at(-1) as string)) return true
  const lead = paragraph + (/^["“「]/.exec(words)?.[0] ?? '')
  const opens = /[“「][^”」]*$/.test(lead) || (lead.match(/(?<!\d)"/g)?.length ?? 0) % 2 === 1
  return opens && !/["”」]/.test(words.slice(1, -3))
}

/** The heading or lead-in above a passage, if it gives what follows as untrue or as someone's words. */
function disowningLead(lead: string): string | undefined {
  const lines = lead
    .split(/[\r\n]+|(?<=[.!?]) (?=\p{Lu})|(?<=[。！？])/u)
    .map((line) => line.trim())
    .filter(Boolean)
  for (const [back, line] of lines.reverse().entries()) {
    if (TRUE_LABEL.test(line)) return undefined
    const isOpen = !/[.!?。！？]["”)]?(?:\[\d+\])*$/.test(line) && !/^(?:[-*•]|\d+[.)]) /.test(line)
    if (back === 0 && (SUPPOSITION.test(line) || (isOpen && FALSE_LABEL.test(`${line}:`)))) return line
    if (back === 0 && SPEECH.test(line) && /\b(?:the following|as follows|things)\W*$|如下\W*$/.test(line)) return line
    if (!isOpen) continue
    const introduces = /[:：]\W{0,3}$/.test(line)
    // A heading such as "Common myths" covers the first statement under it, and every item of a list.
    const covers = lines.slice(0, back).every((between) => /^(?:[-*•]|\d+[.)、])/.test(between))
    const disowns = introduces
      ? mayQualify(line)
      : DENIAL.test(line) && !FALSE_LABEL.test(line.replace(/[:：]\W*$/, ''))
    return covers && disowns ? line : undefined
  }
  return undefined
}

/** Why the text around a passage keeps it from being the source's own statement, or `undefined`. */
export function disowned(text: string, passage: Passage): string | undefined {
  const { text: words, charStart, charEnd } = passage
  if (/^[^.。]*[?？]["”’)）*_]*$/.test(words.replace(/\.(?=\S)/g, ''))) return 'the source only asks this'
  if (FALSE_LABEL.test(words) && !/[.。]\s*\S.{8}/s.test(words))
    return 'the source gives it as a myth or a claim of others'
  const lead = disowningLead(before(text, charStart, REACH))
  if (lead) return `it follows “${clip(lead, 120)}”`
  const next = /^[^.!?。！？\n]*[.!?。！？]?/.exec(text.slice(charEnd, charEnd + 300).trimStart())?.[0] ?? ''
  const dismisses = DISMISSAL.test(next) || (POINTS_BACK.test(next) && (DENIAL.test(next) || WITHDRAWN.test(next)))
  return dismisses ? `the source goes on: “${clip(next, 120)}”` : undefined
}
