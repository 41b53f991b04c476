import { callNative } from '../native.js'

const HEAD_CHARS = 8000
const TAIL_CHARS = 24_000

/** One stream of a command's output, as text of bounded length. */
export class Capture {
  readonly #decoder = callNative((addon) => new addon.StreamDecoder())
  #head: string | undefined
  #tail = ''
  #dropped = 0

  /** Adds what the command wrote next. */
  push(bytes: Uint8Array): void {
    this.#add(this.#decoder.push(bytes))
  }

  /** All of the text, or its start and its end with a line that says how much lies between them. */
  finish(): string {
    this.#add(this.#decoder.finish())
    return this.#head === undefined
      ? this.#tail
      : `${this.#head}\n[${this.#dropped} characters left out]\n${this.#tail}`
  }

  #add(text: string): void {
    this.#tail += text
    if (this.#head === undefined) {
      if (this.#tail.length <= HEAD_CHARS + TAIL_CHARS) return
      this.#head = this.#tail.slice(0, HEAD_CHARS).replace(/[\ud800-\udbff]$/, '')
      this.#tail = this.#tail.slice(this.#head.length)
    }
    const kept = this.#tail.slice(-TAIL_CHARS).replace(/^[\udc00-\udfff]/, '')
    this.#dropped += this.#tail.length - kept.length
    this.#tail = kept
  }
}
