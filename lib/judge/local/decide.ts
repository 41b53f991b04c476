import type { NliPair } from '../../binding.js'
import { unverified } from '../judgement.js'
import { termsOf } from '../terms.js'
import type { Judgement } from '../types.js'
import { firstClause } from './clauses.js'
import { type Excerpt, overlapWith, sentencesIn, type Unit } from './excerpt.js'
import type { Classify, Scores } from './session.js'

/** The score that the model must give a relation. */
const NEEDED = { entailment: 0.7, contradiction: 0.8 }
/** A document whose best sentences have less of a claim's terms is not shown to the model. */
const MIN_OVERLAP = 1 / 3
/** A paraphrase of a claim with so few terms may keep only one of them. */
const FEW_TERMS = 4
/** Entailment models call texts on other things contradictions, so a contradiction needs more in common. */
const MIN_OVERLAP_TO_CONTRADICT = 0.45

/** Work that asks the model one question at a time, so that many cases can share each run of it. */
export type Asking<T> = Generator<NliPair, T, Scores | null>

function isFar(claim: string, overlap: number): boolean {
  return termsOf(claim).length <= FEW_TERMS ? overlap === 0 : overlap < MIN_OVERLAP
}

function pairOf(units: readonly Unit[], hypothesis: string): NliPair {
  return { premise: sentencesIn(units).join(' '), hypothesis }
}

/** The sentences that a relation rests on: one unit if that carries it alone, else all that the model read. */
function* grounds(units: Unit[], statement: string, relation: keyof typeof NEEDED): Asking<string[]> {
  for (const unit of units.length > 1 ? units : []) {
    const pair = pairOf([unit], statement)
    const scores = isFar(statement, overlapWith(statement, pair.premise)) ? null : yield pair
    if (scores && scores[relation] >= NEEDED[relation]) return sentencesIn([unit])
  }
  return sentencesIn(units)
}

function* partial(claim: string, units: Unit[]): Asking<Judgement | undefined> {
  const clause = firstClause(claim)
  const scores = clause === undefined ? null : yield pairOf(units, clause)
  if (!clause || !scores || scores.entailment < NEEDED.entailment) return undefined
  const reason = `The model finds that the source implies “${clause}”, but not the whole claim.`
  return {
    verdict: 'PARTIAL',
    quote: yield* grounds(units, clause, 'entailment'),
    score: scores.entailment / 2,
    reason,
  }
}

/** Turns the model's scores for a claim into a judgement. */
export function* decide(claim: string, { units, overlap, isWhole, isForeign }: Excerpt): Asking<Judgement> {
  if (!isWhole && !isForeign && isFar(claim, overlap)) {
    return {
      verdict: 'NEUTRAL',
      score: 0.5,
      reason: 'No part of the source shares enough words with the claim to bear on it.',
    }
  }
  const scores = yield pairOf(units, claim)
  if (!scores)
    return unverified('The claim and its passage are too long for the local model, or in a script that it lacks.')
  const { entailment, neutral, contradiction } = scores
  if (entailment >= NEEDED.entailment) {
    const quote = yield* grounds(units, claim, 'entailment')
    return { verdict: 'SUPPORTED', quote, score: entailment, reason: 'The model finds that the source implies this.' }
  }
  if (contradiction >= NEEDED.contradiction) {
    if (isForeign ? overlap === 0 : overlap < MIN_OVERLAP_TO_CONTRADICT) {
      return unverified('The model sees a contradiction, but in words that may be about something else.')
    }
    const quote = yield* grounds(units, claim, 'contradiction')
    return {
      verdict: 'CONTRADICTED',
      quote,
      score: contradiction,
      reason: 'The model finds that the source says otherwise.',
    }
  }
  const part = yield* partial(claim, units)
  if (part) return part
  if (isForeign && !isWhole) {
    return unverified(
      'The source is in another language, so the sentences that bear on the claim could not be picked out.',
    )
  }
  const quote = overlap > 0 ? sentencesIn(units.slice(0, 1)) : null
  if (neutral < Math.max(entailment, contradiction)) {
    const leaning = entailment > contradiction ? 'support' : 'a contradiction'
    return { ...unverified(`The model leans towards ${leaning}, but is not sure enough.`), quote }
  }
  const reason = 'The model finds that the closest sentences neither imply nor contradict this.'
  return { verdict: 'NEUTRAL', quote, score: neutral, reason }
}

/** Takes each piece of work to its end, asking the model once a round for all of them. */
export async function settle<T>(work: Asking<T>[], classify: Classify): Promise<T[]> {
  const steps = work.map((each) => each.next())
  for (;;) {
    const open = steps.flatMap((step, at) => (step.done ? [] : [{ at, pair: step.value }]))
    if (open.length === 0) return steps.map((step) => step.value as T)
    const scores = await classify(open.map(({ pair }) => pair))
    for (const [index, { at }] of open.entries()) steps[at] = (work[at] as Asking<T>).next(scores[index] ?? null)
  }
}
