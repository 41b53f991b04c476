import type { Difference } from '../../anchor/types.js'
import type { FailureFamily } from '../../failures/types.js'
import type { SessionOptions } from '../types.js'

/**
 * What the session shows of a citation.
 *
 * Seen:
 * - `READ`: a tool returned the words from a page, file or command, or fetched the address.
 * - `SNIPPET_ONLY`: it was only in a search result, or the address was only named in another result.
 * - `USER_SUPPLIED`: only the user gave it.
 *
 * Wrong:
 * - `ALTERED`: a tool returned the passage, but the quotation changes it.
 * - `WRONG_SOURCE`: the words came from another source than the one that is cited.
 * - `NEVER_SEEN`: nothing but the model's own words has it.
 *
 * `UNKNOWN`: the logs do not tell, as when a subagent's is missing or torn.
 */
export type AuditStatus =
  'READ' | 'SNIPPET_ONLY' | 'USER_SUPPLIED' | 'ALTERED' | 'WRONG_SOURCE' | 'NEVER_SEEN' | 'UNKNOWN'

/** The result or message in which a citation was found. */
export interface AuditEvidence {
  /** The audited session's, or a subagent's. */
  sessionId: string
  seq: number
  /** `null` for the user's message. */
  tool: string | null
  callId: string | null
  /** The URL or path that the text came from, if the log tells. */
  location: string | null
}

/** A quotation, URL or DOI in one of the agent's answers. */
export interface AuditedCitation {
  kind: 'quote' | 'url' | 'doi'
  /** The quoted words, or the address. */
  text: string
  status: AuditStatus
  /** The status in words. */
  reason: string
  /** The answer, and the line of it. */
  messageId: string | null
  seq: number
  turn: number | null
  line: number
  evidence: AuditEvidence | null
  /** For a quotation: the words that the evidence has. */
  matchedText: string | null
  /** What the quotation changes, word by word. */
  differences: Difference[]
  /** Such as a denial that a quotation was lifted from, or a source of which only a part was read. */
  warnings: string[]
}

/** A call whose outcome the session never learnt. */
export interface UnreturnedCall {
  sessionId: string
  seq: number
  callId: string
  name: string
  /** Whether it began to run, and so may have had effects. */
  started: boolean
}

/** The result of `auditSession(path, options?)`. */
export interface SessionAudit {
  /**
   * True when no citation is wrong or unknown and the log is not torn. Answers that cite nothing pass too: `totals`
   * tells how much was shown to hold. Failures and unreturned calls do not bear on it.
   */
  ok: boolean
  /** The outcome in a sentence or two. */
  summary: string
  sessionId: string
  /** The number of messages that were audited. */
  answers: number
  citations: AuditedCitation[]
  totals: Record<AuditStatus, number>
  /** Quotations too short to be evidence of anything, as scare quotes are. They are not listed. */
  shortQuotes: number
  /** The subagents whose logs were read. */
  subagents: string[]
  /** What failed in one way at least twice with no success between. `seq` is that of the last time. */
  failures: (FailureFamily & { sessionId: string; seq: number })[]
  unreturned: UnreturnedCall[]
  torn: boolean
  /** What could not be looked at. */
  notices: string[]
}

/** Settings for `auditSession`. */
export interface SessionAuditOptions extends SessionOptions {
  /** Audit only the assistant message with this id. */
  messageId?: string
  /** Audit only the messages from this `seq` on. Earlier results are still evidence. */
  since?: number
  /** Audit this text, such as a report that the agent wrote, as if it were the next answer. */
  text?: string
  /** Let only `READ` pass. Default `false`. */
  strict?: boolean
}
