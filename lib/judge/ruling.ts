import { admitCitations, anchorQuotesAsync } from '../anchor/index.js'
import { firstIndex } from '../check/spans.js'
import { columnsOf } from '../render/text.js'
import type { Proposal } from './judgement.js'
import type { JudgeCase, Passage, Ruling } from './types.js'
import { type Found, unfit, veto } from './veto.js'

/** A shorter quote counts only if it is a whole sentence. */
const MIN_QUOTE_COLUMNS = 24

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, '')
}

/** The whole sentences that a span touches. */
function widen(text: string, sentences: readonly Passage[], start: number, end: number): Passage {
  const first = sentences[firstIndex(sentences.length, (at) => (sentences[at] as Passage).charEnd > start)]
  const last = sentences[firstIndex(sentences.length, (at) => (sentences[at] as Passage).charStart >= end) - 1]
  const [charStart, charEnd] = [Math.min(start, first?.charStart ?? start), Math.max(end, last?.charEnd ?? end)]
  return { text: text.slice(charStart, charEnd), charStart, charEnd }
}

/** The quote's passage, or why it has none. Of several places, one that the judge was shown is taken. */
async function find(
  quote: string,
  { id, text, passages }: JudgeCase['document'],
  sentences: readonly Passage[],
  signal: AbortSignal | undefined,
): Promise<Found | string> {
  let passage = passages.find((shown) => shown.text === quote) ?? passages.find((shown) => shown.text.includes(quote))
  if (!passage) {
    const [anchor] = await anchorQuotesAsync([quote], text, { minChars: 1, signal })
    if (!anchor?.ok) return anchor?.reason ?? ''
    passage = widen(text, sentences, anchor.charStart, anchor.charEnd)
  }
  const { admitted, rejected } = admitCitations([{ quote, docId: id }], [{ id, text: passage.text }], { minChars: 1 })
  const anchor = admitted[0]?.anchor
  if (!anchor) return rejected[0]?.anchor.reason ?? ''
  if (columnsOf(anchor.matchedText) < MIN_QUOTE_COLUMNS && lettersOf(anchor.matchedText) !== lettersOf(passage.text)) {
    return 'The quote is too short to be evidence, and is not a whole sentence.'
  }
  return { passage, warnings: anchor.warnings }
}

/**
 * Looks for the quotes of a proposal in the document, and lets its verdict stand only on those that hold. With
 * `distrust`, code also checks that they can carry it.
 */
export async function rule(
  each: JudgeCase,
  { verdict, quotes, score, reason }: Proposal,
  { sentences, distrust, signal }: { sentences: readonly Passage[]; distrust: boolean; signal?: AbortSignal },
): Promise<Ruling> {
  const takesSide = verdict !== 'NEUTRAL' && verdict !== 'UNVERIFIED'
  const passages: Passage[] = []
  const rejected: Ruling['rejected'] = []
  for (const quote of quotes) {
    const found = await find(quote, each.document, sentences, signal)
    if (typeof found === 'string') {
      rejected.push({ quote, reason: found })
      continue
    }
    const { passage } = found
    const fault = distrust ? unfit(each, verdict, found) : undefined
    if (fault) rejected.push({ quote, reason: fault })
    else if (!passages.some(({ charStart, charEnd }) => charStart <= passage.charStart && charEnd >= passage.charEnd))
      passages.push(passage)
  }
  if (!takesSide) return { verdict, score, reason, passages, rejected }
  const lacking = rejected[0] ? `its quote was rejected. ${rejected[0].reason}` : 'gave no quote.'
  const weaker =
    passages.length === 0
      ? ({ verdict: 'UNVERIFIED', fault: lacking } as const)
      : distrust && veto(each, verdict, passages)
  if (!weaker) return { verdict, score, reason, passages, rejected }
  const stands = weaker.verdict !== 'UNVERIFIED'
  return {
    verdict: weaker.verdict,
    score: stands ? Math.min(score, 0.6) : 0,
    reason: `The judge said ${verdict}, but ${weaker.fault}`,
    passages: stands ? passages : [],
    rejected,
  }
}
