import { before } from '../../check/spans.js'
import { languageOf } from '../../claims/language.js'
import { columnsOf } from '../../render/text.js'
import { sentencesOf } from '../sentences.js'
import { overlapOf } from '../terms.js'
import type { JudgeCase, Passage } from '../types.js'

const SENTENCES = 4
/** With a claim, this much fits the model's 512 tokens, in Chinese too. */
const MAX_COLUMNS = 1100
const LEAD_CHARS = 400
const POINTS_BACK = /^(?:(?:he|she|it|they|his|her|its|their|this|these|that|those|such)\b|[他她它其该这此])/i
/** English science borrows Greek letters, so they are no sign of another language. */
const FOREIGN_LETTER = /[^\P{L}\p{sc=Latin}\p{sc=Common}\p{sc=Greek}]/u
/** As in "Beijing (北京)". */
const GLOSS = /(?<=\p{sc=Latin} ?)\([^()]{0,120}\)/gu

/** A sentence, after the one before it if it may refer to that. */
export type Unit = Passage[]

/** The part of a document that the model reads. It reads nothing that could not be quoted, such as a title. */
export interface Excerpt {
  /** The best first. */
  units: Unit[]
  /** {@link overlapWith} the claim. */
  overlap: number
  /** True when it holds every sentence of the document. */
  isWhole: boolean
  /** True when it is not in the claim's language, so that shared words could not guide the choice. */
  isForeign: boolean
  /** True when both it and the claim are in English. */
  isEnglish: boolean
}

/** The sentences of some units, each once, in the order of the document. */
export function sentencesIn(units: readonly Unit[]): string[] {
  const sorted = units.flat().sort((a, b) => a.charStart - b.charStart)
  return sorted.filter(({ charEnd }, at) => charEnd !== sorted[at - 1]?.charEnd).map(({ text }) => text)
}

/**
 * The share of a claim's terms that a text has. In Chinese and Japanese a term is any two neighbouring characters, and
 * about half of those span two words, so there each counts double.
 */
export function overlapWith(claim: string, text: string): number {
  const { shared, total } = overlapOf(claim, text)
  return total === 0 ? 1 : (shared / total) * (['zh', 'ja'].includes(languageOf(claim)) ? 2 : 1)
}

function unitOf(text: string, passage: Passage): Unit {
  if (!POINTS_BACK.test(passage.text)) return [passage]
  const lead = before(text, passage.charStart, LEAD_CHARS)
  const [offset, last] = [passage.charStart - lead.length, sentencesOf(lead).at(-1)]
  if (!last || (offset > 0 && last.charStart < 2)) return [passage]
  return [{ text: last.text, charStart: offset + last.charStart, charEnd: offset + last.charEnd }, passage]
}

/** Chooses what the model reads of a case's document. */
export function excerptOf({ claim, document: { text, passages } }: JudgeCase): Excerpt {
  const related = passages.filter((passage) => overlapOf(claim, passage.text).shared > 0)
  const candidates = related.length > 0 && passages.length > SENTENCES ? related : passages
  const units: Unit[] = []
  for (const passage of candidates.slice(0, SENTENCES)) {
    const unit = unitOf(text, passage)
    if (units.length === 0 || columnsOf(sentencesIn([...units, unit]).join(' ')) <= MAX_COLUMNS) units.push(unit)
  }
  const words = sentencesIn(units).join(' ')
  const [ours, theirs] = [languageOf(claim), languageOf(words)]
  return {
    units,
    overlap: overlapWith(claim, words),
    isWhole: units.length === passages.length,
    isForeign: ours !== theirs,
    isEnglish: ours === 'en' && theirs === 'en' && !FOREIGN_LETTER.test(claim + words.replace(GLOSS, '')),
  }
}
