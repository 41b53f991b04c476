import { prepareText } from '../judge/passages.js'
import { figureConflict, missingFigures } from '../judge/rules/conflict.js'
import { disowned, isInstruction } from '../judge/rules/context.js'
import { DENIAL, NEGATION } from '../judge/rules/cues.js'
import { overlapOf, termsOf } from '../judge/terms.js'
import type { Passage } from '../judge/types.js'
import type { Member } from '../sources/collection.js'

/** The share of a claim's words, without its figures, that a sentence must have to be about the same fact. */
const SAME_FACT = 0.6
const SENTENCES = 4

/** A sentence that looks like evidence for one side, in a document on which the judge abstained. It proves nothing. */
export interface Doubt {
  side: 'for' | 'against'
  passage: Passage
}

const wordsOf = (text: string): string[] => termsOf(text).filter((term) => !/^\d/.test(term))
const isNegative = (text: string): boolean => NEGATION.test(text) || DENIAL.test(text)

/** Whether a sentence negates words of a claim. A negation that none of them follows is about something else. */
function negates(claim: string, sentence: string): boolean {
  return [...sentence.matchAll(new RegExp(NEGATION, 'giu'))].some(({ 0: word, index }) => {
    const following = sentence.slice(index + word.length).slice(0, /\w/.test(word) ? 40 : 12)
    return overlapOf(claim, following.split(/[,;，；。](?!\d)/)[0] ?? '').shared > 0
  })
}

function sideOf(claim: string, text: string, passage: Passage): Doubt['side'] | undefined {
  const conflict = figureConflict(claim, passage.text)
  if (conflict) {
    // If the year differs too, or another amount does, it is another fact.
    const rest = claim.replace(conflict.claimed, ' ')
    const lacksMore = missingFigures(rest, passage.text).some((figure) => !/(?:19|20)\d\d/.test(figure))
    return lacksMore || figureConflict(rest, passage.text) ? undefined : 'against'
  }
  const isDenied = DENIAL.test(passage.text) || disowned(text, passage) !== undefined
  if (isNegative(claim) !== (isDenied || negates(claim, passage.text))) return 'against'
  return missingFigures(claim, passage.text).length === 0 ? 'for' : undefined
}

/** What a document seems to say of a claim: the same words with another figure or a denial, or with neither. */
export async function doubtIn(
  claim: string,
  { title, text }: Member,
  signal?: AbortSignal,
): Promise<Doubt | undefined> {
  const prepared = await prepareText(text, signal)
  const words = [...new Set(wordsOf(claim))]
  const subject = [...words.slice(0, 1), ...wordsOf(claim.match(/\S*\p{Lu}\S*/gu)?.join(' ') ?? '')]
  const titled = new Set(termsOf(title ?? ''))
  if (words.length === 0 || !subject.every((term) => titled.has(term) || prepared.has(term))) return undefined
  const doubts = prepared.best(claim, SENTENCES).flatMap((passage): Doubt[] => {
    const held = new Set(termsOf(passage.text))
    const shared = words.filter((term) => held.has(term)).length
    if (shared < Math.max(2, SAME_FACT * words.length) || isInstruction(passage.text)) return []
    const side = /[?？]$/.test(passage.text) ? undefined : sideOf(claim, text, passage)
    return side ? [{ side, passage }] : []
  })
  return doubts[0]
}
