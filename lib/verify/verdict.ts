import type { Verdict } from '../judge/types.js'
import { count } from '../render/text.js'

/** The evidence on one side of a claim, without what counts for nothing. */
export interface Side {
  origins: number
  documents: number
  /** The best credibility score among them, from 0 to 100. */
  credibility: number
  /** The judge's best score, from 0 to 1. */
  score: number
  /** It rests on preprints, or on papers under an expression of concern, alone. */
  provisional: boolean
}

/** All that a verdict depends on. */
export interface Tally {
  support: Side
  partial: Side
  refute: Side
  /** Documents were judged, none took a side, and nothing was left undone. */
  silent: boolean
  /** With evidence on one side only: the documents on which the judge abstained that seem to be on the other. */
  doubts: number
}

/** A verdict, and the rule that gave it in words. */
export interface Decision {
  verdict: Verdict
  confidence: number
  ics: number
  contested: boolean
  reason: string
}

/** The most confidence that a contested or provisional claim has. */
const CAP = 0.4
/** How many points of credibility the sources against may lack, and still overrule those for. */
const CREDIBILITY_MARGIN = 15

/** From 0.5 to 1. Each further origin adds half of what the one before did. */
function strength({ origins, credibility, score }: Side): number {
  return 0.5 + 0.32 * (1 - 2 ** (1 - origins)) + 0.1 * (credibility / 100) + 0.05 * score
}

function witnesses({ origins, documents }: Side): string {
  return count(origins, 'independent origin') + (documents > origins ? ` (${documents} documents)` : '')
}

/** Applies the rules that docs/verifying.md states. */
export function decide({ support, partial, refute, silent, doubts }: Tally): Decision {
  const contested = support.origins > 0 && refute.origins > 0
  const on = (side: Side, verdict: Verdict, reason: string): Decision => {
    const share = contested || doubts > 0 || side.provisional || verdict === 'PARTIAL' ? CAP : 1
    return { verdict, confidence: Math.round(100 * share * strength(side)) / 100, ics: side.origins, contested, reason }
  }
  if (contested) {
    const reason = `Contested: ${witnesses(support)} for, ${witnesses(refute)} against`
    const overruled =
      refute.origins >= 2 * support.origins &&
      refute.credibility >= support.credibility - CREDIBILITY_MARGIN &&
      (!refute.provisional || support.provisional)
    return overruled ? on(refute, 'CONTRADICTED', reason) : on(support, 'PARTIAL', reason)
  }
  if (doubts > 0) {
    const caveat = `but the judge could not rule on ${count(doubts, 'source')} that may say otherwise`
    return support.origins > 0
      ? on(support, 'PARTIAL', `Supported by ${witnesses(support)}, ${caveat}`)
      : on(refute, 'CONTRADICTED', `Contradicted by ${witnesses(refute)}, ${caveat}`)
  }
  const unsettled = 'it rests on preprints, or papers under an expression of concern, alone'
  if (refute.origins > 0) {
    const caveat = refute.provisional ? `. That is provisional: ${unsettled}` : ''
    return on(refute, 'CONTRADICTED', `Contradicted by ${witnesses(refute)}${caveat}`)
  }
  if (support.origins > 0) {
    return support.provisional
      ? on(support, 'PARTIAL', `Provisional support from ${witnesses(support)}: ${unsettled}`)
      : on(support, 'SUPPORTED', `Supported by ${witnesses(support)}`)
  }
  if (partial.origins > 0) return on(partial, 'PARTIAL', `Only a part of it is supported, by ${witnesses(partial)}`)
  return silent
    ? { verdict: 'NEUTRAL', confidence: 0.1, ics: 0, contested, reason: 'No source that was read takes a side' }
    : { verdict: 'UNVERIFIED', confidence: 0, ics: 0, contested, reason: 'No evidence for or against it was admitted' }
}
