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
}

/** The answer to a question. */
export interface Report {
  /** `drafted` by a chat model, `arranged` by code, or with `no-evidence` and so no answer. */
  kind: 'drafted' | 'arranged' | 'no-evidence'
  conclusion: ReportSentence[]
  evidence: { heading: string; sentences: ReportSentence[] }[]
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
