import type { ChatModel } from '../chat/types.js'

/** A statement that can be checked. */
export interface SplitClaim {
  /** Without Markdown and citation marks. It may differ from the input, so that it stands alone. */
  text: string
  /** The sentence of the input that it comes from, with its citation marks. Claims may share one. */
  charStart: number
  charEnd: number
  /** How a pronoun was read, or that it could not be resolved. */
  note?: string
}

/** A sentence that is not checked. */
export interface SetAside {
  text: string
  charStart: number
  charEnd: number
  reason: string
}

/** A text as claims. */
export interface Split {
  claims: SplitClaim[]
  setAside: SetAside[]
  warnings: string[]
}

/** The settings of `splitClaims`. */
export interface SplitOptions {
  /** Without it, rules split the text. */
  chat?: ChatModel
  signal?: AbortSignal
}
