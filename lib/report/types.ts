import type { Verdict } from '../judge/types.js'
import type { Citation } from '../verify/types.js'

/** A passage that the report cites. */
export interface ReportCitation extends Citation {
  /** `e1`, `e2` and so on. */
  id: string
  claimId: string
  /** The number of its source in the reference list. */
  reference: number
}

/** A sentence of the report. It is plain text, with no markup and no citation marks. */
export interface ReportSentence {
  text: string
  /** The ids of its citations. */
  citations: string[]
  /**
   * - `checked`: drafted by the model, and the judge found that its citations entail it.
   * - `repaired`: the draft failed that check, and this stands in its place.
   * - `unconfirmed`: drafted by the model and not confirmed; every format marks it.
   * - `quoted`: a source's own words.
   * - `stated`: written by code from the findings.
   */
  status: 'checked' | 'repaired' | 'unconfirmed' | 'quoted' | 'stated'
  /** Set by code on a drafted sentence whose evidence is `disputed`, or supports its claim only in part. */
  caveat?: 'disputed' | 'partial'
  /** The claim, if the sentence gives its verdict. */
  claimId?: string
}

/** One claim, with the evidence on it. */
export interface ReportSection {
  /** The claim. */
  heading: string
  claimId: string
  verdict: Verdict
  /** The verdict in words, then what the model drafted, then the passages. */
  sentences: ReportSentence[]
  /** How the verdict came about. */
  notes: string[]
}

/** The answer to a question. */
export interface Report {
  /** `drafted` by a chat model, `arranged` by code, or with `no-evidence` and so no answer. */
  kind: 'drafted' | 'arranged' | 'no-evidence'
  conclusion: ReportSentence[]
  evidence: ReportSection[]
  dissent: ReportSentence[]
  /** Limits and gaps. */
  limits: ReportSentence[]
  nextStep: ReportSentence[]
  citations: ReportCitation[]
  /** Built by code, from the citations. `docId` names one of the run's `sources`. */
  references: { number: number; docId: string }[]
  /** Drafted sentences that failed their check and were left out. Their words are not kept. */
  dropped: { reason: string }[]
}

/** `bibtex` and `csl` (CSL-JSON) hold the reference list alone. */
export type ReportFormat = 'markdown' | 'html' | 'json' | 'bibtex' | 'csl'

/** The settings of `renderReport`. */
export interface RenderOptions {
  /** The BCP 47 tag of the headings and labels. Default: that of the question, or of the claims. */
  language?: string
}
