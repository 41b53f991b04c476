import { before } from '../check/spans.js'
import { languageOf } from '../claims/language.js'
import { figureConflict, missingFigures } from './rules/conflict.js'
import { disowned, isInstruction } from './rules/context.js'
import { DENIAL, NEGATION } from './rules/cues.js'
import { contradictionIn } from './rules/index.js'
import { overlapOf } from './terms.js'
import type { JudgeCase, Passage, Verdict } from './types.js'

/** The words before a passage that may name what it calls "it". */
const LEAD_CHARS = 300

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

function isRelevant({ claim, document }: JudgeCase, passages: Passage[]): boolean {
  const words = passages.map(({ text }) => text).join('\n')
  const { shared, total } = overlapOf(claim, words)
  if (total === 0 || shared >= Math.max(1, total / 4) || languageOf(claim) !== languageOf(words)) return true
  const leads = passages.map(({ charStart }) => before(document.text, charStart, LEAD_CHARS))
  return shared > 0 && overlapOf(claim, [document.title ?? '', ...leads, words].join('\n')).shared >= total / 4
}

/** The weaker verdict that code allows on these passages, and why; `undefined` if it finds no fault. */
export function veto(
  each: JudgeCase,
  verdict: Verdict,
  passages: Passage[],
): { verdict: Verdict; fault: string } | undefined {
  const { claim, document } = each
  if (!isRelevant(each, passages))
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
  const leads = passages.map(({ charStart }) => before(document.text, charStart, LEAD_CHARS))
  const [missing] = missingFigures(claim, [document.title ?? '', ...leads, words].join('\n'))
  return missing ? { verdict: 'PARTIAL', fault: `its quote does not give “${missing}”.` } : undefined
}
