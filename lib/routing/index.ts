import { requireString } from '../validate.js'
import { asksForTeam } from './collaboration.js'
import { bestLane } from './score.js'
import { CHORE, LOOKUP, REACH, SLIGHT } from './trivial.js'
import type { Lane, Route } from './types.js'

/** Every lane, in the order in which they are listed. */
export const LANES: readonly Lane[] = ['execution', 'reasoning', 'evidence', 'transfer', 'reproduction', 'audit']

/** A request stands before or after what is pasted with it, so only the ends of a long prompt are read. */
const END_CHARS = 1500
const MAX_CHORE_CHARS = 140
const FEW_WORDS = 8
/** The score that opens a lane for a long request. */
const LEANING = 1.75
/** For a short request. */
const ENOUGH = 2.75
/** For what follows a chore in its sentence. */
const CLEAR = 4.5
/** For a further step of a request. */
const SECOND = 6
/** For a request that looks slight. */
const OUTRIGHT = 7.5

const COURTESY =
  /^(?:(?:please|pls|just|now|also|ok|okay|hey|hi|(?:can|could|would) you|请你?|帮我|帮忙|麻烦你?|顺便)[ ,]*)+/

/** Lower case, with code, quotations and file names masked: their words are not the request. */
function wording(prompt: string): string {
  const ends = prompt.length > 2 * END_CHARS ? `${prompt.slice(0, END_CHARS)}\n${prompt.slice(-END_CHARS)}` : prompt
  return ends
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/```[^`]*(?:```|$)/g, (code) =>
      /error|exception|traceback|panic/.test(code) ? ' traceback ' : ' _code_ ',
    )
    .replace(/"[^"\n]{1,200}"|“[^”\n]{1,200}”|「[^」\n]{1,200}」/g, (quote) =>
      /\werror|exception/.test(quote) ? quote : '_quote_',
    )
    .replace(/[\w./\\:-]+/g, (word) =>
      word.replace(/^.*\w\.([a-z]{1,5})(?=[.:\d]*$)/, (name, type) => {
        if (/^(?:jsonl|csv|tsv|parquet)$/.test(type)) return name.replace(/[._/\\]/g, ' ')
        return /arxiv|doi/.test(name) ? 'arxiv' : /^(?:pdf|md|txt|tex|docx)$/.test(type) ? '_document_' : '_file_'
      }),
    )
    .replace(/[^\S\n]+/g, ' ')
    .trim()
}

function sentencesOf(text: string): string[] {
  const parts = text.split(/[.?!;](?= |$)|[。\n]|[?!;](?=\p{sc=Han})/u)
  return parts.map((part) => part.trim().replace(COURTESY, '')).filter(Boolean)
}

function wordsIn(text: string): number {
  return text.match(/[\w'-]+|\p{sc=Han}{1,2}/gu)?.length ?? 0
}

function isTrivial(sentence: string): boolean {
  if (sentence.length > MAX_CHORE_CHARS) return false
  if (LOOKUP.test(sentence)) return true
  // What follows a colon is the chore's material. "Remove the module and see why ..." is more than a chore.
  const [request = ''] = sentence.split(':')
  if (!CHORE.test(request) || REACH.test(request)) return false
  const rest = /(?:,| and | then )(.*)/.exec(request)?.[1]
  return !rest || bestLane([rest], request).score < CLEAR
}

function lanesOf(text: string): Lane[] {
  const sentences = sentencesOf(text).filter((sentence) => !isTrivial(sentence))
  const slight = text.length <= MAX_CHORE_CHARS && sentences.some((sentence) => SLIGHT.test(sentence))
  if (sentences.length === 0) return []
  const top = bestLane(sentences, text)
  if (top.score < (slight ? OUTRIGHT : wordsIn(sentences.join(' ')) < FEW_WORDS ? ENOUGH : LEANING)) return []
  const steps = sentences.join('. ').split(/\b(?:then|after that|finally|also)\b|然后|接着|最后/)
  const more = steps.map((step) => bestLane([step.trim()], text)).filter(({ score }) => score >= SECOND)
  return LANES.filter((lane) => [top, ...more].some((each) => each.lane === lane))
}

/** The lanes that a request calls for, and whether it asks for collaboration. It reads English and Chinese. */
export function routePrompt(prompt: string): Route {
  const text = wording(requireString('prompt', prompt))
  const clauses = sentencesOf(text)
    .filter((sentence) => !LOOKUP.test(sentence))
    .flatMap((sentence) => sentence.split(/[,:] ?/))
  return { lanes: lanesOf(text), collaboration: clauses.some(asksForTeam) }
}
