import type { ChatEndpoint, ChatModel } from '../chat/types.js'
import type { JudgeOption, Verdict } from '../judge/types.js'
import type { Lineage } from '../lineage/types.js'
import type { SearchOption } from '../search/types.js'
import type { LoadOptions, SourceInput, SourceSummary } from '../sources/types.js'

/** A passage that code found in a source: `text.slice(charStart, charEnd) === quote`, for the text with `sha256`. */
export interface Citation {
  docId: string
  url: string | null
  sha256: string
  /** The source's own words. */
  quote: string
  charStart: number
  charEnd: number
  /** The page on which it starts, in a format that has pages. */
  page?: number
  /** What the passage does for the claim. `NEUTRAL` is a passage on the subject that takes no side. */
  stance: Exclude<Verdict, 'UNVERIFIED'>
  /** The origins that the passage draws on, each named by the `docId` of its root. */
  origins: string[]
  /** Why it counts for nothing, such as a retraction; `null` if it counts. */
  discounted: string | null
}

/** How long a finding stays fresh: years, months or a day. */
export type Volatility = 'settled' | 'slow' | 'news'

/** A source that the input names for a claim. */
export interface CitedSource {
  /** As it is written: `[2]`, an address, or an author and year. */
  marker: string
  /** `null` if it names nothing that could be looked for. */
  docId: string | null
  /** What that source alone does for the claim. `UNVERIFIED` if it was not read or judged, or is retracted. */
  verdict: Verdict
}

/** A claim with its verdict. */
export interface Claim {
  /** Made from the wording, so the same in every run. */
  id: string
  claim: string
  /** The words of the input that it comes from, if it was split out of a text. */
  span: { charStart: number; charEnd: number } | null
  verdict: Verdict
  /** A rank from 0 to 1, for ordering claims. It is not a probability. */
  confidence: number
  /** The number of independent origins on the verdict's side. */
  ics: number
  supportIcs: number
  refuteIcs: number
  /** True when there is evidence on both sides. */
  contested: boolean
  /** The number of documents that took a side. */
  sourceCount: number
  citations: Citation[]
  /** What the input cites for it. Absent if it cites nothing. */
  cited?: CitedSource[]
  /** How the verdict came about, and all that was missing or failed. */
  notes: string[]
  volatility: Volatility
  /** ISO 8601. */
  checkedAt: string
  /** True when it was taken from the store, with no new search. */
  recalled: boolean
  /** Set when a search, a fetch or the judge failed or was cut off, so that evidence may be missing. `notes` say which. */
  incomplete?: true
}

/** A source that a run read or tried to read. */
export interface EvidenceSource extends SourceSummary {
  author: string | null
  venue: string | null
  siteName: string | null
  doi: string | null
  arxivId: string | null
  /** Set when the caller gave the text itself. It was not compared with any page or file that `url` or `id` names. */
  supplied?: true
  /** What is known against it as a paper. */
  standing: 'retracted' | 'concern' | 'preprint' | null
  /** From `assessCredibility`; `null` if it was not read. */
  credibility: { score: number; kind: string; isPrimary: boolean } | null
  /** The text with `sha256`, if a citation refers to it; else `null`. */
  text: string | null
}

/** The most that a run may use. Each is checked before a call is made. */
export interface Budget {
  timeMs?: number
  tokens?: number
  searches?: number
  fetches?: number
}

/** What a run has used. */
export interface Spend {
  timeMs: number
  modelCalls: number
  inputTokens: number
  outputTokens: number
  /** True when a server gave no token count for some call. */
  estimated: boolean
  searches: number
  fetches: number
}

/** What a run had to work with. */
export interface Capabilities {
  judge: string
  /** `null` without a chat model. */
  model: string | null
  search: string[]
}

/** A step of a run. */
export interface RunProgress {
  phase: 'model' | 'plan' | 'search' | 'fetch' | 'lookup' | 'judge' | 'report'
  /** In words. It may hold text from sources. */
  message: string
  /** Of the phase, where that is known; for `model`, bytes of a download. */
  done?: number
  total?: number
  spend: Spend
}

/** The settings of `verifyClaim` and `verifyText`. */
export interface VerifyOptions extends Omit<LoadOptions, 'onProgress' | 'judge' | 'search' | 'chat'> {
  /** Documents, paths and URLs. Given without `search`, they are the only evidence. */
  sources?: readonly SourceInput[]
  /** Default without `sources`: Wikipedia, OpenAlex and arXiv. */
  search?: SearchOption
  /** Default: `chat` if there is one, else `'rules'`. */
  judge?: JudgeOption
  /** Splits claims, plans searches and drafts the report. Default: `judge`, if that is a chat model. */
  chat?: ChatEndpoint | ChatModel
  budget?: Budget
  /** Search again although the store has fresh findings or a checkpoint. Default `false`. */
  fresh?: boolean
  onProgress?: (progress: RunProgress) => void
}

/** The settings of `verifyText`. The last three mean what they do for `checkCitations`. */
export interface VerifyTextOptions extends VerifyOptions {
  reportPath?: string
  reportUrl?: string
  followLinks?: boolean
}

/** What every run tells beside its claims. */
export interface RunRecord {
  sources: EvidenceSource[]
  capabilities: Capabilities
  spend: Spend
  /** All that was missing or failed: a search, the model, a page. */
  warnings: string[]
}

/** The result of `verifyText(text, options?)`. */
export interface Verification extends RunRecord {
  /**
   * True when there is a claim, every given source was read, and every claim is `SUPPORTED`, by a source that it cites
   * if it cites any, and is not `incomplete`.
   */
  ok: boolean
  claims: Claim[]
  /** Opinions, questions and the like, which were not checked. */
  setAside: { text: string; charStart: number; charEnd: number; reason: string }[]
  /** Of the cited sources. */
  lineage: Lineage
  totals: {
    total: number
    supported: number
    partial: number
    contradicted: number
    neutral: number
    unverified: number
    /** Supported claims that no source which they cite was shown to support. */
    miscited: number
  }
  summary: string
}
