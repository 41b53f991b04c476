import type { SessionOptions, SessionUsage } from './types.js'

/** What a million tokens cost, in a currency of your choice. */
export interface TokenPrices {
  input: number
  output: number
  /** Needed only if the session has such tokens. */
  cacheRead?: number
  cacheWrite?: number
}

/** Settings for `sessionCost`. */
export interface SessionCostOptions extends SessionOptions {
  /** By `provider/model`, by `model`, or under `*` for any. Without them no money is given. */
  prices?: Record<string, TokenPrices>
}

/** Some model calls, added up. */
export interface CostTally extends SessionUsage {
  calls: number
  /** Those that gave no message. */
  failedCalls: number
  /** Those for which the provider reported no usage. */
  unmeteredCalls: number
  /** `null` unless every token has a price. */
  money: number | null
}

/** A tool result, weighted by how often it was sent. */
export interface CostlyResult {
  sessionId: string
  seq: number
  callId: string
  name: string
  /** The size of its content as JSON. */
  bytes: number
  /** The number of requests that held it, whole or pruned. */
  sends: number
  /** Its size in each of those requests, added up. */
  sentBytes: number
}

/** A summary, the pruning of a tool result, or a summary that failed. */
export interface CostCompaction {
  seq: number
  turn: number
  kind: 'summary' | 'prune' | 'failed'
  /** DSH's estimate of what it replaced. */
  replacedTokens: number | null
  /** What the summary took, reasoning included, and what it was allowed. */
  summaryTokens: number | null
  maxTokens: number | null
  error: string | null
}

/** The input of one request, cached or not. */
export interface ContextPoint {
  seq: number
  turn: number
  tokens: number
}

/** The result of `sessionCost(path, options?)`. Nothing that a session inherited is counted. */
export interface SessionCost {
  /** False if there is a warning. */
  ok: boolean
  sessionId: string
  path: string
  title: string | null
  /** With the subagents. */
  total: CostTally
  /** Without them. */
  own: CostTally
  /** Of the session's own calls. */
  byTurn: (CostTally & { turn: number })[]
  /** With the subagents. */
  byModel: (CostTally & { provider: string; model: string })[]
  /** Each subagent's own calls, at any depth. */
  bySubagent: (CostTally & { sessionId: string; parentId: string; title: string | null })[]
  /** The 20 heaviest, those of subagents too. */
  toolResults: CostlyResult[]
  /** Of the session's own requests. Past 1,000, `points` has the largest of each run. */
  context: { window: number | null; peak: number; points: ContextPoint[] }
  compactions: CostCompaction[]
  /** Requests for titles and web searches, whose tokens DSH does not record. */
  unrecordedCalls: number
  torn: boolean
  warnings: string[]
}
