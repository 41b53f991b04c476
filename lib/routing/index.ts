import { requireString } from '../validate.js'
import { asksForTeam } from './collaboration.js'
import { learnedScores } from './learned.js'
import { bestLane } from './score.js'
import { CHORE, LOOKUP, REACH, SLIGHT, TEXT_CHORE } from './trivial.js'
import { LANES, type Lane, type Route } from './types.js'
import { sentencesOf, wording } from './wording.js'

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
/** What the learned weights count for beside the rules. */
const LEARNED = 1.25
/** A prompt longer than this is likely to hold pasted material, and a line shorter than this may be its request. */
const REQUEST_CHARS = 300

/** The user has named the method, so the subject has no say. */
const NAMES_RESEARCH = /^(?:deep[- ]research|research|fact[- ]?check|深度(?:研究|调研)|调研|事实核查) ?:/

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

/** The score that a lane needs by the rules alone. */
function thresholdOf(text: string, sentences: readonly string[]): number {
  const slight = text.length <= MAX_CHORE_CHARS && sentences.some((sentence) => SLIGHT.test(sentence))
  if (slight || sentences.length === 0) return OUTRIGHT
  return wordsIn(sentences.join(' ')) < FEW_WORDS ? ENOUGH : LEANING
}

/** The lanes of some wording, and by how much the first of them beats having none. */
function weigh(text: string): { lanes: Lane[]; margin: number } {
  const sentences = sentencesOf(text).filter((sentence) => !isTrivial(sentence))
  const learned = learnedScores(text)
  const top = bestLane(sentences, text, (lane) => LEARNED * (learned[lane] - learned.none))
  const margin = top.score - thresholdOf(text, sentences)
  if (margin < 0) return { lanes: [], margin }
  const steps = sentences.join('. ').split(/\b(?:then|after that|finally|also)\b|然后|接着|最后/)
  const each = steps.length > 1 ? steps.map((step) => bestLane([step.trim()], text)) : []
  const chosen = [top, ...each.filter(({ score }) => score >= SECOND)]
  return { lanes: LANES.filter((lane) => chosen.some((one) => one.lane === lane)), margin }
}

/** Pasted material has words of every lane, so a clear request in the line before or after it decides. */
function lanesOf(text: string): Lane[] {
  if (NAMES_RESEARCH.test(text)) return ['evidence']
  if (text.length <= REQUEST_CHARS) return weigh(text).lanes
  const [first = '', ...rest] = text.split('\n')
  const head = first.length <= REQUEST_CHARS ? first : (first.split(/:(?!\/)/)[0] ?? '')
  if (TEXT_CHORE.test(head)) return weigh(head).lanes
  const ends = [head, rest.at(-1) ?? ''].filter((line) => line.length <= REQUEST_CHARS)
  return (ends.map(weigh).find(({ margin }) => margin >= CLEAR) ?? weigh(text)).lanes
}

/** The lanes that a request calls for, and whether it asks for collaboration. It reads English and Chinese. */
export function routePrompt(prompt: string): Route {
  const text = wording(requireString('prompt', prompt))
  const clauses = sentencesOf(text)
    .filter((sentence) => !LOOKUP.test(sentence))
    .flatMap((sentence) => sentence.split(/[,:] ?/))
  return { lanes: lanesOf(text), collaboration: clauses.some(asksForTeam) }
}
