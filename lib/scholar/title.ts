import { requireArray, requireObject, requireString } from '../validate.js'
import { isTitle, type Part, partsOf } from './entry.js'
import { unmarked } from './notices.js'
import type { TitleMatch, Work } from './types.js'
import { keywordsOf, spelling, WIDE_CHARACTER, wordsOf, writingOf } from './words.js'

const MAX_ENTRY_CHARS = 4000
const MAX_TITLES = 12
/** A title of this many letters is not part of another by chance. An East Asian character counts as three. */
const DISTINCTIVE_LETTERS = 36
/** From this likeness on, two titles may be one that was reworded or carelessly copied. */
const NEAR = 0.65
/** Authors retitle a preprint between versions, so there far less likeness leaves a doubt. */
const NEAR_FOR_PREPRINT = 0.2
const TRANSLATED = /[([]in (?!press|prep)\p{Lu}\p{Ll}+(?: with [^)\]]{1,40})?[)\]]/u

const letters = (text: string): number => [...text].reduce((sum, char) => sum + (WIDE_CHARACTER.test(char) ? 3 : 1), 0)

/** Whether the entry has this title: between its punctuation, after other words if it is distinctive, or cut by "…". */
function hasTitle(parts: Part[], title: string): boolean {
  const wanted = partsOf(title)
    .map(({ text }) => spelling(text))
    .join('')
  const runsOn = letters(wanted) >= DISTINCTIVE_LETTERS
  const starts = new Set<number>()
  let spelt = ''
  for (const { text, after } of wanted === '' ? [] : parts) {
    starts.add(spelt.length)
    spelt += spelling(text)
    if (spelt.endsWith(wanted) && (runsOn || starts.has(spelt.length - wanted.length))) return true
    const cut = after.startsWith('...') ? [...starts].map((start) => spelt.slice(start)) : []
    if (cut.some((run) => wanted.startsWith(run) && letters(run) >= DISTINCTIVE_LETTERS / 2)) return true
  }
  return false
}

/** East Asian characters count in pairs. */
function terms(text: string): Set<string> {
  return new Set(
    keywordsOf(text).map((word, at, words) => (WIDE_CHARACTER.test(word) ? word + (words[at + 1] ?? '') : word)),
  )
}

/** The greatest Dice coefficient between a title and a run of up to four parts. */
function likeness(parts: Part[], title: string): number {
  const wanted = terms(title)
  const each = parts.map(({ text }) => [...terms(text)])
  const runs = each.flatMap((_, start) => [1, 2, 3, 4].map((count) => new Set(each.slice(start, start + count).flat())))
  const dice = (run: Set<string>): number =>
    (2 * [...run].filter((term) => wanted.has(term)).length) / (run.size + wanted.size)
  return Math.max(0, ...runs.map((run) => dice(run) || 0))
}

/** Whether the entry gives the title up to its colon, and no other subtitle. */
function hasMainTitle(parts: Part[], title: string): boolean {
  const main = title.split(/[:：]|[?.] | [-–—] |——/)[0] ?? title
  const ends = parts.map((part) => (part.after.startsWith(':') ? { ...part, text: `${part.text} etc` } : part))
  return main !== title && keywordsOf(main).length >= 2 && hasTitle(ends, main)
}

/**
 * Whether the words of a reference entry name this paper. `MATCH` needs the title itself, up to typography, spelling
 * and a dropped subtitle. `MISMATCH` needs something that reads as another title in the record's language.
 * Give it a bibliography entry: a sentence of prose can read as a title.
 */
export function matchTitle(entry: string, work: Pick<Work, 'title'> & Partial<Work>): TitleMatch {
  const unknown = (reason: string): TitleMatch => ({ status: 'UNKNOWN', reason })
  const { title, otherTitles = [], authors = [], venue, publisher, review } = requireObject('work', work)
  if (requireString('entry', entry).length > MAX_ENTRY_CHARS) return unknown('the entry is too long to be a reference')
  if (title === null) return unknown('the record has no title')
  const given = [requireString('work.title', title), ...requireArray('work.otherTitles', otherTitles, requireString)]
  const titles = given
    .slice(0, MAX_TITLES)
    .map((text) => unmarked(text.slice(0, MAX_ENTRY_CHARS)).replace(/\s\[version \d.*/i, ''))
  const parts = partsOf(entry)
  const names = requireArray('work.authors', authors, requireString)
  const known = keywordsOf([...names.slice(0, 100), venue, publisher].join(' ').slice(0, MAX_ENTRY_CHARS))
  const claimed = parts.filter((part) => isTitle(part, known))
  const found = titles.find((text) => hasTitle(parts, text) || hasMainTitle(parts, text))
  if (found !== undefined) {
    const spelt = spelling(found)
    const isFragment =
      letters(spelt) < DISTINCTIVE_LETTERS && claimed.some(({ text }) => !spelt.includes(spelling(text)))
    if (!isFragment) return { status: 'MATCH', reason: 'the entry has the title of the record' }
    return unknown("the record's short title may be only a part of that in the entry")
  }
  if (claimed.length === 0) return unknown('the entry gives no title')
  const languages = titles.map(writingOf)
  const isComparable = ({ text, before }: Part): boolean =>
    languages.includes(writingOf(text)) && !/\. ?\[$/.test(before)
  if (TRANSLATED.test(entry) || !claimed.some(isComparable)) {
    return unknown('the entry gives a title in another language than the record')
  }
  const family = wordsOf(names[0] ?? '').at(-1)
  const mayBeRetitled = review === 'preprint' && family !== undefined && wordsOf(entry).includes(family)
  if (titles.some((text) => likeness(parts, text) >= (mayBeRetitled ? NEAR_FOR_PREPRINT : NEAR))) {
    return unknown('the title in the entry is like that of the record, but not the same')
  }
  return { status: 'MISMATCH', reason: 'the entry gives another title than the record has' }
}
