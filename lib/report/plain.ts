import type { ProseBlock } from '../binding.js'
import { findPairs, type Pair } from '../check/marks.js'
import { clip } from '../render/text.js'

/** What a reader, or a program that shows the report, could follow: a URL, a DOI, an arXiv id or a mail address. */
export const ADDRESS: RegExp =
  /(?:(?<![a-z])(?:[a-z]{2,12}:\/\/|www\.|(?:mailto|javascript|doi):(?=\S)|arxiv: ?(?=\d))|(?<![\w.@/\\-])(?:[a-z\d-]{1,63}\.){1,6}(?!js\/)[a-z]{2,24}\/|(?<![\d.])10\.\d{4,9}\/|(?<![\w.+-])[\w.+-]{1,64}@(?=[\w-]{1,63}\.\w))(?:[^\s<>"“”\p{sc=Han}\u3000-\u303f\uff00-\uffef]*[^\s<>"“”\p{sc=Han}\u3000-\u303f\uff00-\uffef.,;:!?)'’])?/giu
/** A citation mark, such as `[7]`, `[1, 2]`, `[^a]`, `[Source 3]` or `【e4】`. */
export const MARK: RegExp =
  /[[【［〔](?:\^[^\]\s]{1,30}|(?:[a-z]{1,9}[ :]?|来源|文献)?\d{1,3}(?:[,;，、–†:-][^\]】］〕\n]{0,60})?)[\]】］〕]/giu
/** Stands for words that are left out. */
export const GAP = '[…]'

/** The outermost quotations in one line of text, as `checkCitations` finds them. */
export function quotationsIn(text: string): Pair[] {
  const block = { kind: 'paragraph', start: 0, end: text.length, quote: 0, level: 0 } as ProseBlock
  return findPairs({ masked: text, blocks: [block] }).pairs
}

/** A source's words with a gap for each address, padded so that offsets still hold. */
export function withoutAddresses(text: string): string {
  return text.replace(ADDRESS, (address) => GAP.padEnd(address.length))
}

/** The words without their quotation marks, so that nothing in them passes for a quotation. */
export function unquoted(text: string): string {
  let words = text
  for (let pairs = quotationsIn(words); pairs.length > 0; pairs = quotationsIn(words)) {
    for (const { start, end } of pairs.toReversed()) {
      words = words.slice(0, start) + words.slice(start + 1, end - 1) + words.slice(end)
    }
  }
  return words.replace(/(?<!\d)"|[“”„‟「」『』«»＂]/g, '')
}

/** Words that a model or a page may have written, as one line with no address, citation mark or quotation. */
export function plain(text: string, max = 600): string {
  return unquoted(clip(text, max).replace(MARK, ''))
    .replace(MARK, GAP)
    .replace(ADDRESS, GAP)
    .replace(/ {2,}/g, ' ')
    .trim()
}

/** A message of the run. It keeps the addresses of the run's own sources, and loses whatever long passage it quotes. */
export function plainMessage(text: string, known: ReadonlySet<string>): string {
  let words = clip(text, 600)
  for (const { start, end, inner } of quotationsIn(words).toReversed()) {
    const isKept = end - start < 14 || known.has(words.slice(inner.start, inner.end))
    if (!isKept) words = words.slice(0, start) + GAP + words.slice(end)
  }
  return unquoted(words)
    .replace(/\[(\d{1,3})\]/g, '#$1')
    .replace(MARK, GAP)
    .replace(ADDRESS, (address) => (known.has(address) || known.has(`${address})`) ? address : GAP))
}
