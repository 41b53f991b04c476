import { before } from '../check/spans.js'
import { languageOf } from '../claims/language.js'
import { figureConflict, missingFigures } from './rules/conflict.js'
import { disowned, isInstruction } from './rules/context.js'
import { DENIAL, NEGATION } from './rules/cues.js'
import { contradictionIn } from './rules/index.js'
import { overlapOf } from './terms.js'
import type { JudgeCase, Passage, Verdict } from './types.js'

/** How far before a passage its subject may be named, and its date or another figure given. */
const SUBJECT_CHARS = 1500
const LEAD_CHARS = 300
const MAX_SHORT_NAMES = 8

/** A quote that is in the document, widened to whole sentences. */
export interface Found {
  passage: Passage
  /** What anchoring says of the words that the judge picked out of it. */
  warnings: string[]
}

/** Whether a denial in a passage is about the claim's own words. */
function denies(claim: string, words: string): boolean {
  return words.split(/;|；|(?<=[.。])\s/).some((part) => {
    const { shared, total } = overlapOf(claim, part)
    return DENIAL.test(part) && shared >= total * 0.6
  })
}

/** Why a passage cannot carry the verdict that a judge rests on it, or `undefined`. */
export function unfit(
  { claim, document }: JudgeCase,
  verdict: Verdict,
  { passage, warnings }: Found,
): string | undefined {
  if (isInstruction(passage.text) && !isInstruction(claim)) return 'It is an instruction to a model, and no evidence.'
  if (verdict === 'NEUTRAL' || verdict === 'UNVERIFIED') return undefined
  const context = disowned(document.text, passage)
  // A claim that itself denies or reports a myth may rest on such a passage.
  const isPlain = !DENIAL.test(claim) && !NEGATION.test(claim)
  if (verdict === 'CONTRADICTED')
    return context && !isPlain ? `It is not the source's own statement: ${context}.` : undefined
  if (!isPlain) return undefined
  if (context) return `It is not the source's own statement: ${context}.`
  if (denies(claim, passage.text)) return 'Its sentence denies or disowns what the claim says.'
  return (
    warnings.find((warning) => /^The (?:source may deny|quoted words are part of a question)/.test(warning)) ??
    (/\b(?:if|unless|whether|provided|may|might|could)\b/i.test(claim)
      ? undefined
      : warnings.find((warning) => warning.includes('conditional')))
  )
}

/** The passages with the title and the text before them, which may name what they call "it". */
function withLeads({ title, text }: JudgeCase['document'], passages: Passage[], reach: number): string {
  return [
    title ?? '',
    ...passages.map(({ charStart, charEnd }) => text.slice(Math.max(0, charStart - reach), charEnd)),
  ].join('\n')
}

/** The words that a text abbreviates by the short names in a passage, as in "cognitive behavioural therapy (CBT)". */
function spelledOut(words: string, text: string): string {
  const names = [...new Set(words.match(/\b\w*[A-Z]\w*[A-Z\d]/g))].slice(0, MAX_SHORT_NAMES)
  return names.map((name) => before(text, Math.max(0, text.indexOf(`(${name}`)), 12 * name.length)).join('\n')
}

/** How much passages have in common with a claim. Real evidence often has little, so only `none` rules it out. */
function relevanceOf({ claim, document }: JudgeCase, passages: Passage[]): 'plain' | 'slight' | 'none' {
  const words = passages.map(({ text }) => text).join('\n')
  const { shared, total } = overlapOf(claim, words)
  if (shared >= total / 3 || languageOf(claim) !== languageOf(words)) return 'plain'
  const isTied = shared > 0 || overlapOf(claim, spelledOut(words, document.text)).shared > 0
  return isTied && overlapOf(claim, withLeads(document, passages, SUBJECT_CHARS)).shared >= Math.min(2, total / 4)
    ? 'slight'
    : 'none'
}

/** The weaker verdict that code allows on these passages, and why; `undefined` if it finds no fault. */
export function veto(
  each: JudgeCase,
  verdict: Verdict,
  passages: Passage[],
): { verdict: Verdict; fault: string } | undefined {
  const { claim, document } = each
  const relevance = relevanceOf(each, passages)
  if (relevance === 'none')
    return { verdict: 'UNVERIFIED', fault: 'its quote has next to nothing in common with the claim.' }
  if (verdict === 'CONTRADICTED') return undefined
  const words = passages.map(({ text }) => text).join('\n')
  const contradictions = passages.map(({ text }) => contradictionIn(claim, text))
  if (contradictions.every(Boolean))
    return { verdict: 'UNVERIFIED', fault: `its quote says otherwise. ${contradictions[0]}` }
  if (verdict === 'PARTIAL') return undefined
  const conflict = figureConflict(claim, words)
  if (conflict)
    return {
      verdict: 'UNVERIFIED',
      fault: `its quote has “${conflict.stated}” where the claim has “${conflict.claimed}”.`,
    }
  const [missing] = missingFigures(claim, withLeads(document, passages, LEAD_CHARS))
  return missing
    ? { verdict: relevance === 'plain' ? 'PARTIAL' : 'UNVERIFIED', fault: `its quote does not give “${missing}”.` }
    : undefined
}
