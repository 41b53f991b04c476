import type { ChatEndpoint, ChatModel } from '../chat/types.js'

/**
 * How evidence stands to a claim.
 * - `SUPPORTED`: it entails the whole claim.
 * - `PARTIAL`: it entails some of it, or the claim is contested.
 * - `CONTRADICTED`: it says otherwise.
 * - `NEUTRAL`: it was read, and says nothing on the claim.
 * - `UNVERIFIED`: the claim could not be checked.
 */
export type Verdict = 'SUPPORTED' | 'PARTIAL' | 'CONTRADICTED' | 'NEUTRAL' | 'UNVERIFIED'

/** A part of a document: `text.slice(charStart, charEnd)`. */
export interface Passage {
  text: string
  charStart: number
  charEnd: number
}

/** A document as a judge sees it. */
export interface JudgedDocument {
  id: string
  title: string | null
  text: string
  /** The parts of the whole text that bear most on the claim, the best first. */
  passages: Passage[]
}

/** One claim before one document. */
export interface JudgeCase {
  claim: string
  document: JudgedDocument
}

/** What a judge proposes. It counts only if code finds its quotes in the document. */
export interface Judgement {
  verdict: Verdict
  /** The words of the document that the verdict rests on. */
  quote?: string | readonly string[] | null
  /** How sure the judge is, from 0 to 1. It is no probability. */
  score?: number
  reason?: string
  /** With `UNVERIFIED`: the judge did not abstain but failed, so that asking again may help. */
  failed?: boolean
}

/** Every judge, behind one interface. */
export interface Judge {
  readonly kind: 'rules' | 'local' | 'chat' | 'function'
  readonly name: string
  /** One judgement for each case, in order. A case that could not be judged is `UNVERIFIED`, with the reason. */
  judge(cases: readonly JudgeCase[], options: { signal?: AbortSignal }): Promise<Judgement[]>
}

/** A judge of the caller's own. */
export type JudgeFunction = (
  claim: string,
  document: JudgedDocument,
  options: { signal?: AbortSignal },
) => Judgement | Promise<Judgement>

/** `'rules'` needs no model. Choosing `'local'` allows the download of an entailment model. */
export type JudgeOption = 'rules' | 'local' | ChatEndpoint | ChatModel | JudgeFunction

/** A judgement after code has looked for its quotes. Any verdict but `NEUTRAL` and `UNVERIFIED` has a passage. */
export interface Ruling {
  verdict: Verdict
  score: number
  reason: string
  /** The document's own words. */
  passages: Passage[]
  /** Quotes that the judge gave and the document does not hold, or that cannot carry its verdict. */
  rejected: { quote: string; reason: string }[]
  /** Set if the judge did not abstain but failed. */
  failed?: true
}
