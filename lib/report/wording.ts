import type { Verdict } from '../judge/types.js'
import type { PictureWords } from '../render/html/words.js'
import type { Findings, SubQuestion } from '../research/types.js'
import type { Citation, Spend } from '../verify/types.js'
import { ENGLISH } from './wording-en.js'
import { CHINESE } from './wording-zh.js'

/** The fixed words of a report in one language. */
export interface Wording {
  picture: PictureWords
  /** What stands between two sentences, after a label, and between items. */
  space: string
  colon: string
  comma: string
  aside(words: string): string
  headings: Record<
    'research' | 'factCheck' | 'conclusion' | 'evidence' | 'dissent' | 'limits' | 'nextStep' | 'cost' | 'references',
    string
  >
  labels: Record<
    | 'lineage'
    | 'origins'
    | 'close'
    | 'livePage'
    | 'notes'
    | 'found'
    | 'notFound'
    | 'sameOrigin'
    | 'passages'
    | 'claim'
    | 'question',
    string
  >
  verdicts: Record<Verdict | 'contested', string>
  stances: Record<Citation['stance'], string>
  marks: Record<
    'unconfirmed' | 'miscited' | 'disputed' | 'partial' | 'discounted' | 'retracted' | 'concern' | 'preprint',
    string
  >
  tally(sources: number, origins: number): string
  sides(pro: string, contra: string): string
  /** The words with a full stop, unless they have closing punctuation. */
  sentence(words: string): string
  forms: Record<'drafted' | 'arranged' | 'no-evidence' | 'factCheck', string>
  /** A note or warning of the run, which is written in English. */
  message(english: string): string
  noEvidence: string
  noVerdict: string
  noClaims: string
  noDissent: string
  noLimits: string
  notDrafted(reason: string): string
  dropped(sentences: number): string
  unjudged(reason: string): string
  partial(reason: Findings['stopReason'], unchecked: number): string
  gaps: Record<Exclude<SubQuestion['status'], 'resolved'>, string>
  oneOrigin: string
  uncertainOrigins: string
  unread(name: string, reason: string): string
  readInPart(name: string): string
  supplied(names: string): string
  lostPassages(passages: number): string
  more(items: number): string
  setAside(statements: number): string
  totals(supported: number, total: number): string
  next: Record<'resume' | 'judge' | 'repair' | 'widen' | 'compare' | 'obtain' | 'answer' | 'second' | 'read', string>
  spend(spend: Spend): string[]
  judge: string
  model: string
  search: string
  page(number: number): string
  characters(start: number, end: number): string
}

/** Chinese for any `zh` tag, and English for every other. */
export function wordingFor(language: string): Wording {
  return /^zh\b/i.test(language) ? CHINESE : ENGLISH
}
