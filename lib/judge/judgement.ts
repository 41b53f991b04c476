import { messageOf } from '../errors.js'
import { unlessAborted } from '../fetch/abort.js'
import { inParallel } from '../parallel.js'
import { clip } from '../render/text.js'
import type { Judge, JudgeFunction, Judgement, Verdict } from './types.js'

const VERDICTS: readonly unknown[] = ['SUPPORTED', 'PARTIAL', 'CONTRADICTED', 'NEUTRAL', 'UNVERIFIED']
const MAX_QUOTES = 8
const MAX_REASON_CHARS = 600
/** How many calls of a caller's function are under way at once. */
const CALLS_AT_ONCE = 4

/** A judgement with every field in its one form. */
export interface Proposal {
  verdict: Verdict
  quotes: string[]
  score: number
  reason: string
}

/** The judgement of a case that could not be judged. */
export function unverified(reason: string): Judgement {
  return { verdict: 'UNVERIFIED', score: 0, reason }
}

/** The judgement of a case on which the judge failed. */
export function failure(reason: string): Judgement {
  return { ...unverified(reason), failed: true }
}

/** Validates what a judge returned. Anything malformed is `UNVERIFIED`, and says what was wrong. */
export function readJudgement(value: unknown): Proposal {
  const malformed = (fault: string): Proposal => {
    return { verdict: 'UNVERIFIED', quotes: [], score: 0, reason: `The judge's answer is malformed: ${fault}.` }
  }
  if (typeof value !== 'object' || value === null) return malformed('it is not an object')
  const { verdict, quote, score, reason } = value as Record<string, unknown>
  if (!VERDICTS.includes(verdict)) return malformed(`its verdict is not one of ${VERDICTS.join(', ')}`)
  const quotes: unknown[] = Array.isArray(quote) ? quote.slice(0, MAX_QUOTES) : [quote ?? '']
  if (!quotes.every((each) => typeof each === 'string')) return malformed('its quote is not text')
  const sureness = score ?? (verdict === 'UNVERIFIED' ? 0 : 0.5)
  if (typeof sureness !== 'number' || !(sureness >= 0 && sureness <= 1))
    return malformed('its score is not from 0 to 1')
  return {
    verdict: verdict as Verdict,
    quotes: [...new Set(quotes.map((each) => each.trim()))].filter(Boolean),
    score: sureness,
    reason: (typeof reason === 'string' && clip(reason, MAX_REASON_CHARS)) || 'The judge gave no reason.',
  }
}

/** A caller's function as a judge. A call that throws spoils its own case only, and none outlasts the signal. */
export function functionJudge(decide: JudgeFunction): Judge {
  return {
    kind: 'function',
    name: 'function',
    async judge(cases, { signal }) {
      const judgements: Judgement[] = []
      const work = inParallel(cases, CALLS_AT_ONCE, async ({ claim, document }, at) => {
        if (signal?.aborted) return
        try {
          judgements[at] = await decide(
            claim,
            { ...document, passages: structuredClone(document.passages) },
            { signal },
          )
        } catch (error) {
          judgements[at] = failure(`The judge failed: ${messageOf(error)}`)
        }
      })
      await unlessAborted(work, signal)
      return judgements
    },
  }
}
