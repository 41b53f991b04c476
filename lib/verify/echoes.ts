import type { Passage } from '../judge/types.js'

type Span = Pick<Passage, 'charStart' | 'charEnd'>
type Word = Span & { folded: string }

const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu
/** A run of this many of a claim's words repeats it. */
const ECHO = 3
/** Passages say one thing in one wording if they have a run of this share of the claim, or of one of them, in common. */
const SAME_STATEMENT = 0.7
/** Past these the passages are compared whole, which can only lower the count. */
const MAX_CHARS = 30_000
const MAX_DOCUMENTS = 100

function wordsOf({ text, charStart }: Pick<Passage, 'text' | 'charStart'>): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => {
    const start = charStart + index
    return { folded: word.normalize('NFKC').toLowerCase(), charStart: start, charEnd: start + word.length }
  })
}

const lineOf = (words: readonly Word[]): string => ` ${words.map(({ folded }) => folded).join(' ')} `

function runsOf(words: readonly Word[], length: number): string[] {
  return Array.from({ length: Math.max(0, words.length - length + 1) }, (_, at) => lineOf(words.slice(at, at + length)))
}

/**
 * What to compare of the passages with which some documents contradict a claim. Each must name what it denies, so the
 * claim's own words are no sign of copying and are left out, unless two documents word their answer alike too.
 */
export function withoutEchoes(claim: string, documents: readonly (readonly Passage[])[]): (readonly Span[])[] {
  const size = documents.flat().reduce((sum, { text }) => sum + text.length, claim.length)
  if (size > MAX_CHARS || documents.length > MAX_DOCUMENTS) return [...documents]
  const claimed = wordsOf({ text: claim, charStart: 0 })
  const claimLine = lineOf(claimed)
  const all = documents.map((passages) => passages.flatMap(wordsOf))
  const lines = all.map(lineOf)
  const alike = new Set<number>()
  for (const [at, words] of all.entries()) {
    const length = Math.max(ECHO, Math.ceil(SAME_STATEMENT * Math.min(claimed.length, words.length)))
    const answers = runsOf(words, length).filter((run) => !claimLine.includes(run))
    for (const [other, line] of lines.entries()) {
      if (other === at || (alike.has(at) && alike.has(other))) continue
      if (line === lines[at] || answers.some((run) => line.includes(run))) alike.add(at).add(other)
    }
  }
  return all.map((words, at) => {
    if (alike.has(at)) return documents[at] ?? []
    const echoes = runsOf(words, ECHO).map((run) => claimLine.includes(run))
    return words.filter((_, index) => !echoes.slice(Math.max(0, index - ECHO + 1), index + 1).includes(true))
  })
}
