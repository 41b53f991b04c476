// What the web client draws. A card is kept in the session's log, so these shapes are a stored format.

import type { PaperStatus, QuoteStatus } from '../../check/types.js'
import type { CredibilitySignal, SourceKind } from '../../credibility/types.js'
import type { Lineage } from '../../lineage/types.js'
import type { Tally } from '../../report/standing.js'
import type { ReportSentence } from '../../report/types.js'
import type { ShownSource } from '../../report/views/passage.js'
import type { Findings } from '../../research/types.js'
import type { AuditStatus } from '../../session/audit/types.js'
import type { Capabilities, Citation, Claim, Spend } from '../../verify/types.js'

/** A claim with some of its passages, whose quotes may be cut short. `tallies` count all of them. */
export interface CardClaim
  extends Pick<Claim, 'claim' | 'verdict' | 'contested' | 'supportIcs' | 'refuteIcs' | 'citations' | 'notes'> {
  tallies: Tally[]
  moreCitations: number
  miscited: boolean
  incomplete: boolean
  /** The day of the check, if the finding was taken from the store. */
  recalledFrom: string | null
  expired: boolean
  /** Whether a recalled finding cites text that was passed in, and never read from a file or page. */
  supplied: boolean
}

/** A sentence of a conclusion. */
export interface CardSentence extends Pick<ReportSentence, 'text' | 'status' | 'caveat'> {
  citations: Citation[]
}

/** Words in order, each with whether the other side of the comparison differs there. */
export type Pieces = [text: string, changed: boolean][]

/** A quotation or an address that was checked. */
export interface CardQuote {
  kind: 'quote' | 'url' | 'doi'
  status: QuoteStatus | AuditStatus
  reason: string
  words: Pieces
  /** The source's words, if the quotation changes them. */
  original: Pieces | null
  where: string | null
  passage: Citation | null
  warnings: string[]
}

/** What there is to say about a paper. */
export interface CardPaper {
  id: string
  status: PaperStatus
  reason: string
}

/** The claims of a fact check, a research run or a recall. */
export interface ClaimsCard {
  kind: 'claims'
  /** Of all the claims, shown or not. `supported` leaves out the contested and the expired. */
  total: number
  supported: number
  claims: CardClaim[]
  research?: Pick<Findings, 'partial' | 'stopReason'> & {
    unchecked: number
    conclusion: CardSentence[]
    limits: string[]
  }
  run?: { spend: Spend; capabilities: Capabilities; files: string[] }
  /** For a recall: the expired findings that it left out. */
  expired?: number
}

/** The quotations of a report, or the citations of an answer. The worst come first. */
export interface QuotesCard {
  kind: 'quotes'
  ok: boolean
  total: number
  verified: number
  wrong: number
  quotes: CardQuote[]
}

/** A comparison of sources. */
export interface OriginsCard {
  kind: 'origins'
  total: number
  origins: number
  uncertain: boolean
}

/** What one source is. */
export interface SourceCard {
  kind: 'source'
  score: number
  sourceKind: SourceKind
  signals: Omit<CredibilitySignal, 'id'>[]
}

/** A piece of a source that the model read. Its text is in the call's result. */
export interface ReadingCard {
  kind: 'reading'
  charStart: number
  charEnd: number
  totalChars: number
}

/** A call that goes on in the background. */
export interface JobCard {
  kind: 'job'
  jobId: string
}

/** What any card may have. */
export interface CardFrame {
  version: 1
  sources: ShownSource[]
  /** `'too-large'` if there is one that the card has no room for. */
  lineage: Lineage | 'too-large' | null
  papers: CardPaper[]
  unread: { id: string; reason: string }[]
  /** Faults that are not those of one item. */
  problems: string[]
  notes: string[]
  /** How many papers, unread sources, problems and notes had no room. */
  omitted: number
  /** How many sources were text that the model wrote out in its call. */
  inline: number
}

/** A result, cut down to what the web client shows. */
export type Card = CardFrame & (ClaimsCard | QuotesCard | OriginsCard | SourceCard | ReadingCard | JobCard)
