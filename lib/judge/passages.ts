import { pacer } from '../pace.js'
import { eachSentence, MAX_SENTENCE_CHARS } from './sentences.js'
import { termsOf } from './terms.js'
import type { Passage } from './types.js'

export { sentencesOf } from './sentences.js'

/** BM25's saturation and length weight. */
const K1 = 1.2
const B = 0.4
/** A term counts for this much in the sentence after it, which may call the same thing "it". */
const CARRY = 0.3
const MAX_CACHED_CHARS = 8_000_000
const MAX_CACHED_TEXTS = 256
/** A full cache takes over 100 MB, which a host that stays up for days should get back. */
const MAX_IDLE_MS = 20_000

/** A text that is ready to be searched for many claims. */
export class PreparedText {
  /** In the order of the text. */
  readonly sentences: Passage[] = []
  readonly #lengths: number[] = []
  /** For each term, the number of a sentence once for each time that it holds the term. */
  readonly #postings = new Map<string, number[]>()
  readonly #unread: Iterator<Passage | null>
  #terms = 0

  constructor(text: string) {
    this.#unread = eachSentence(text)
  }

  /** Reads a little more of the text; false when all is read. */
  advance(): boolean {
    for (let step = 0, chars = 0; step < 16 && chars < MAX_SENTENCE_CHARS; step++) {
      const { done, value } = this.#unread.next()
      if (done) return false
      if (!value) continue
      chars += value.text.length
      const number = this.sentences.push(value) - 1
      const terms = termsOf(value.text)
      this.#lengths.push(terms.length)
      this.#terms += terms.length
      for (const term of terms) this.#postings.get(term)?.push(number) ?? this.#postings.set(term, [number])
    }
    return true
  }

  /** Whether the text holds a term of `termsOf`. */
  has(term: string): boolean {
    return this.#postings.has(term)
  }

  /** Up to `limit` sentences that share a term with the query, the best first. */
  best(query: string, limit: number): Passage[] {
    const total = this.sentences.length
    const [own, carried] = [new Float64Array(total), new Float64Array(total + 1)]
    for (const term of new Set(termsOf(query))) {
      const posting = this.#postings.get(term) ?? []
      const holders = posting.reduce((sum, number, at) => sum + Number(number !== posting[at - 1]), 0)
      const rarity = Math.log(1 + (total - holders + 0.5) / (holders + 0.5))
      for (let at = 0, next = 0; at < posting.length; at = next) {
        const number = posting[at] as number
        while (posting[next] === number) next++
        const length = ((this.#lengths[number] as number) * total) / this.#terms
        own[number] =
          (own[number] as number) + (rarity * (next - at) * (K1 + 1)) / (next - at + K1 * (1 - B + B * length))
        if (posting[next] !== number + 1) carried[number + 1] = (carried[number + 1] as number) + CARRY * rarity
      }
    }
    const top: { number: number; score: number }[] = []
    for (let number = 0; number < total; number++) {
      const score = (own[number] as number) + (carried[number] as number)
      if (own[number] === 0 || score <= (top[limit - 1]?.score ?? 0)) continue
      top.splice(top.findLastIndex((other) => other.score >= score) + 1, 0, { number, score })
      if (top.length > limit) top.pop()
    }
    return top.map(({ number }) => ({ ...(this.sentences[number] as Passage) }))
  }
}

/** The texts that were used last, the oldest first. */
const cache = new Map<string, PreparedText>()
let cachedChars = 0
let expiry: NodeJS.Timeout | undefined

function forget(): void {
  cache.clear()
  cachedChars = 0
  expiry = undefined
}

function cached(text: string): PreparedText {
  expiry = expiry?.refresh() ?? setTimeout(forget, MAX_IDLE_MS).unref()
  const prepared = cache.get(text) ?? new PreparedText(text)
  if (!cache.delete(text)) cachedChars += text.length
  for (const old of cache.keys()) {
    if (cachedChars <= MAX_CACHED_CHARS && cache.size < MAX_CACHED_TEXTS) break
    cache.delete(old)
    cachedChars -= old.length
  }
  cache.set(text, prepared)
  return prepared
}

/** Prepares a text without stalling the event loop. The last few are remembered for a while. Rejects with `ABORTED`. */
export async function prepareText(text: string, signal?: AbortSignal): Promise<PreparedText> {
  const [prepared, pause] = [cached(text), pacer(signal)]
  while (prepared.advance()) await pause()
  return prepared
}
