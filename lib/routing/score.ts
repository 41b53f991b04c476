import { CUES } from './cues.js'
import { anyOf } from './pattern.js'
import { SCIENCE, SOFTWARE } from './subjects.js'
import type { Lane } from './types.js'
import { VOCABULARY } from './vocabulary.js'

const WORD_WEIGHT = 1.25
const MAX_WORDS = 4

const QUESTION = anyOf(
  '^(what|which|who|when|where|why|how|is|are|was|do|does|did|can|could|should|would|any*)',
  '\\?, 吗, 多少, 哪, 什么, 怎么, 有没有, 是不是, 会不会, 能不能',
)

/** A lane, and how much speaks for it. */
export interface Scored {
  lane: Lane
  score: number
}

/** What a request's subject and mood say before any word is weighed. People state faults and ask for opinions. */
function leaning(lane: Lane, science: boolean, software: boolean, asks: boolean): number {
  if (lane === 'execution') return software ? (asks ? 0.5 : 2) : science || asks ? -1 : 1
  if (lane === 'audit') return software ? (asks ? 1.5 : 0.75) : science ? -1 : 0
  if (lane === 'evidence') return software ? -1 : science ? 0 : 1.5
  if (lane === 'reasoning') return science ? 1.75 : software ? -1 : 0
  return science ? 0.75 : software ? -1 : 0
}

/** The lane that some sentences of a request speak for most. `whole` gives their subject and mood, and `more` adds to a score. */
export function bestLane(sentences: readonly string[], whole: string, more = (_lane: Lane): number => 0): Scored {
  const subject = { science: SCIENCE.test(whole), software: SOFTWARE.test(whole) }
  const asks = QUESTION.test(whole)
  // With no known subject, a cue may still be about its own.
  const elsewhere = subject.science || subject.software ? 0 : 0.5
  const scored = (Object.keys(CUES) as Lane[]).map((lane) => {
    const cued = CUES[lane]
      .filter(({ pattern }) => sentences.some((each) => pattern.test(each)))
      .reduce((sum, { weight, about }) => sum + weight * (!about || subject[about] ? 1 : elsewhere), 0)
    const words = Math.min(MAX_WORDS, new Set(sentences.flatMap((each) => each.match(VOCABULARY[lane]) ?? [])).size)
    return {
      lane,
      score: cued + words * WORD_WEIGHT + leaning(lane, subject.science, subject.software, asks) + more(lane),
    }
  })
  return scored.reduce((top, next) => (next.score > top.score ? next : top))
}
