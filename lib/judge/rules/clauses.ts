import { FINITE } from './cues.js'
import type { Reading, Token } from './tokens.js'

/** Finds the parts of a sentence. Places are numbers of tokens. */
export class Clauses {
  readonly text: string
  readonly tokens: Token[]

  constructor({ text, tokens }: Reading) {
    this.text = text
    this.tokens = tokens
  }

  /** The text from one token up to another. */
  words(from: number, to: number = this.tokens.length): string {
    return this.text.slice(this.tokens[from]?.start ?? this.text.length, this.tokens[to]?.start)
  }

  /** The first token after `from` with such punctuation before it, or the end. */
  next(from: number, marks: RegExp): number {
    let at = from + 1
    while (at < this.tokens.length && !marks.test((this.tokens[at] as Token).gap)) at++
    return at
  }

  /** The token after what a pattern matches at `from`, if it matches. */
  past(from: number, pattern: RegExp): number | undefined {
    const length = pattern.exec(this.words(from))?.[0].length
    if (!length) return undefined
    const at = this.tokens.findIndex(({ end }) => end > (this.tokens[from] as Token).start + length)
    return at < 0 ? this.tokens.length : at
  }

  isVerb(at: number): boolean {
    const token = this.tokens[at]
    return token !== undefined && !token.article && (FINITE.test(token.form) || token.auxiliary !== undefined)
  }

  hasVerb(from: number, to: number): boolean {
    return this.tokens.slice(from, to).some((_, at) => this.isVerb(from + at))
  }

  /** The token after a date with its preposition. */
  pastDate(at: number): number | undefined {
    const [token, next] = [this.tokens[at], this.tokens[at + 1]]
    return token && /^(?:in|于)$/.test(token.form) && !token.negation && next?.figure?.date ? at + 2 : undefined
  }
}
