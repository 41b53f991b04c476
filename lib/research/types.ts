import type { Lineage } from '../lineage/types.js'
import type { Report } from '../report/types.js'
import type { Claim, RunRecord, VerifyOptions } from '../verify/types.js'

/** How far a run goes. */
export type ResearchMode = 'quick' | 'standard' | 'deep' | 'forensic'

/** The settings of `research`. */
export interface ResearchOptions extends VerifyOptions {
  /** Default: `standard`. */
  mode?: ResearchMode
}

/** A part of the question. */
export interface SubQuestion {
  id: string
  text: string
  status: 'open' | 'resolved' | 'weak' | 'contested' | 'exhausted'
  /** The claims that were tried as answers. */
  claimIds: string[]
  /** What is still lacking, in words; `null` once it is resolved. */
  gap: string | null
}

/** What a run found, before it is written up. */
export interface Findings extends RunRecord {
  /** Names the run's checkpoint in the store. */
  id: string
  question: string
  /** The BCP 47 tag of the question's language. */
  language: string
  mode: ResearchMode
  /** ISO 8601. */
  startedAt: string
  rounds: number
  stopReason: 'resolved' | 'no-progress' | 'budget' | 'cancelled' | 'unavailable'
  /** True when the run ended with work left undone. */
  partial: boolean
  subQuestions: SubQuestion[]
  claims: Claim[]
  /** Of the cited sources. */
  lineage: Lineage
}

/** The result of `research(question, options?)`. It is plain JSON, and holds the texts that it cites. */
export interface Research extends Findings {
  report: Report
  summary: string
  /** True when the whole result was taken from the store. `spend` is then that of this call. */
  recalled?: boolean
}
