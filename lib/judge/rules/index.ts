import { overlapOf } from '../terms.js'
import type { Judge, JudgeCase, Judgement } from '../types.js'

const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.。]$/, '')

function decide({ claim, document: { passages } }: JudgeCase): Judgement {
  const same = passages.find(({ text }) => fold(text) === fold(claim.trim()))
  if (same) return { verdict: 'SUPPORTED', quote: same.text, score: 0.95, reason: 'The source states this.' }
  const { shared, total } = overlapOf(claim, passages[0]?.text ?? '')
  if (shared < total / 3) return { verdict: 'NEUTRAL', score: 0.5, reason: 'Nothing in the source bears on the claim.' }
  return {
    verdict: 'UNVERIFIED',
    score: 0,
    reason: 'The source is on the subject, but rules cannot tell what it says.',
  }
}

/** The judge that needs no model. */
export const rulesJudge: Judge = { kind: 'rules', name: 'rules', judge: async (cases) => cases.map(decide) }
