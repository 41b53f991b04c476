import { admitCitations, anchorQuotesAsync } from '../anchor/index.js'
import { firstIndex } from '../check/spans.js'
import { columnsOf } from '../render/text.js'
import type { Proposal } from './judgement.js'
import type { JudgeCase, Passage, Ruling } from './types.js'

/** A shorter quote counts only if it is a whole sentence. */
const MIN_QUOTE_COLUMNS = 24

/** A quote that is in the document, widened to whole sentences. */
export interface Found {
  passage: Passage
  /** What anchoring says of the words that the judge picked out of it. */
  warnings: string[]
}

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

/** Looks for the quotes of a proposal in the document, and lets its verdict stand only on those that hold. */
export async function rule(
  { document }: JudgeCase,
  { verdict, quotes, score, reason }: Proposal,
  sentences: readonly Passage[],
  signal: AbortSignal | undefined,
): Promise<Ruling> {
  const found: Found[] = []
  const rejected: Ruling['rejected'] = []
  for (const quote of quotes) {
    const result = await find(quote, document, sentences, signal)
    if (typeof result === 'string') rejected.push({ quote, reason: result })
    else found.push(result)
  }
  const passages = [
    ...new Map(found.map(({ passage }) => [`${passage.charStart}-${passage.charEnd}`, passage])).values(),
  ]
  if (verdict === 'NEUTRAL' || verdict === 'UNVERIFIED' || found.length > 0)
    return { verdict, score, reason, passages, rejected }
  const fault = rejected[0] ? `its quote was rejected. ${rejected[0].reason}` : 'gave no quote.'
  return { verdict: 'UNVERIFIED', score: 0, reason: `The judge said ${verdict}, but ${fault}`, passages, rejected }
}
