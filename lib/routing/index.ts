import { requireString } from '../validate.js'
import { asksForTeam } from './collaboration.js'
import { CUES } from './cues.js'
import { anyOf } from './pattern.js'
import { CHORE, LOOKUP, SCIENCE, SOFTWARE } from './subjects.js'
import type { Lane, Route } from './types.js'

/** Every lane, in the order in which they are listed. */
export const LANES: readonly Lane[] = ['execution', 'reasoning', 'evidence', 'transfer', 'reproduction', 'audit']

/** A request stands before or after what is pasted with it, so only the ends of a long prompt are read. */
const END_CHARS = 1500
const MAX_CHORE_CHARS = 140
const ENOUGH = 3
/** What one sentence must score to open a second lane. */
const OUTRIGHT = 6

const COURTESY =
  /^(?:(?:please|pls|just|now|also|ok|okay|hey|hi|(?:can|could|would) you|请你?|帮我|帮忙|麻烦你?|顺便)[ ,]*)+/
const QUESTION = anyOf(
  '^(what|which|who|when|where|how|is|are|do|does|did|can|could|should|would)',
  '\\?, 吗, 多少, 哪, 什么, 怎么',
)
const COMPLAINT = anyOf(
  `not, no, \\S+n't, nothing, only, even though, but, when*, after, since, as soon as, too, still, always, sometimes, every, off`,
  `不, 没, 总是, 一直, 偶尔, 就, 之后, 每次`,
)

const MISBEHAVES = anyOf(
  `^(the|my|our|this) ~ (never|even though|keeps? \\S+ing|stopped|no longer|won't|doesn't|fails?|wrong|disappears?)`,
)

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

function isTrivial(sentence: string): boolean {
  if (sentence.length > MAX_CHORE_CHARS) return false
  if (LOOKUP.test(sentence)) return true
  // "Remove the module and see why ..." is more than a chore. What follows a colon is the chore's material.
  const rest = /(?:,| and | then )(.*)/.exec(sentence.split(':')[0] ?? '')?.[1] ?? ''
  return CHORE.test(sentence) && best([rest], sentence).score < ENOUGH
}

function best(sentences: string[], whole: string): { lane: Lane; score: number } {
  const subject = { science: SCIENCE.test(whole), software: SOFTWARE.test(whole) }
  const scored = Object.entries(CUES).map(([lane, cues]) => ({
    lane: lane as Lane,
    score: cues
      .filter(({ pattern, about }) => (!about || subject[about]) && sentences.some((each) => pattern.test(each)))
      .reduce((sum, { weight }) => sum + weight, 0),
  }))
  return scored.reduce((top, next) => (next.score > top.score ? next : top))
}

/** With no clear cue, a report of something amiss is still a request for work. */
function byShape(sentences: string[], text: string, hinted: boolean): Lane[] {
  if (hinted && SCIENCE.test(text)) return ['reasoning']
  if (sentences.some((sentence) => /^why\b|为什么/.test(sentence))) return ['reasoning']
  const complains = sentences.some((sentence) => !QUESTION.test(sentence) && COMPLAINT.test(sentence))
  return (complains && SOFTWARE.test(text)) || sentences.some((each) => MISBEHAVES.test(each)) ? ['execution'] : []
}

function lanesOf(text: string): Lane[] {
  const sentences = sentencesOf(text).filter((sentence) => !isTrivial(sentence))
  const top = best(sentences, text)
  if (top.score < ENOUGH) return byShape(sentences, text, top.lane === 'reasoning' && top.score > 0)
  const steps = sentences.flatMap((sentence) =>
    sentence.split(/\b(?:then|after that|finally|also)\b|然后|接着|最后/).slice(1),
  )
  const more = steps.map((step) => best([step.trim()], text)).filter(({ score }) => score >= OUTRIGHT)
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
