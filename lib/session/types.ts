/** The first line of a log, as DSH wrote it. */
export interface SessionHeader {
  /** The log's format, from 0 to 4. */
  version: number
  /** Unique only within one installation. */
  id: string
  /** In milliseconds since 1970. */
  createdAt?: number
  cwd?: string
  /** The session that this one was forked from or spawned by. */
  parentSession?: string
  origin?: string
  delegationDepth?: number
  seedLength?: number
  isSeeded?: boolean
  agentPreset?: string
}

/** One event, as DSH wrote it. A packed row gives one event for each of its chunks. */
export interface SessionEvent {
  type: string
  /** Its position in the log, from 0. Converting a log to another format changes it. */
  seq: number
  time?: number
  data: unknown
  surfaceOp?: unknown
  sourceEventSeqs?: unknown
}

/** Token counts. `inputTokens` leaves out cached input, and `reasoningTokens` is part of `outputTokens`. */
export interface SessionUsage {
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  reasoningTokens: number
}

/**
 * Whose words a message holds, by its source and not by its role. `coordinator` is the agent that gives a subagent its
 * task, and `summary` is a compaction's.
 */
export type MessageAuthor =
  'user' | 'model' | 'tool' | 'system' | 'plugin' | 'goal' | 'summary' | 'coordinator' | 'subagent' | 'unknown'

/** A message that entered the model's context. */
export interface SessionMessage {
  id: string | null
  seq: number
  time: number | null
  turn: number | null
  /** As in the log. Before format 4 a tool result has the role `user`. */
  role: string
  author: MessageAuthor
  /** As in the log. */
  source: Record<string, unknown>
  /** The session that sent it, if its log was found. `source.senderSessionId` has the id in any case. */
  sender: string | null
  /** Its text blocks, without reasoning. */
  text: string
  /** Its blocks. Those of a tool result are unwrapped, as in format 4. */
  content: Record<string, unknown>[]
  /** Whether it was copied from the parent session. */
  inherited: boolean
  /**
   * For a summary or a pruned result: the messages that it replaces (`null` if the log does not show which), and the
   * `compaction/summary` or `compaction/prune` event that accounts for it.
   */
  replaces: { seqs: number[] | null; compactionSeq: number | null } | null
  /** The `seq` of the message that took its place. */
  replacedBy: number | null
  /** Messages are sent in the order of this number. */
  position: number
}

/** What a tool returned, before any pruning. */
export interface SessionToolResult {
  text: string
  isError: boolean
  seq: number
  time: number | null
  /** Such as `FS_NOT_FOUND`, or `TOOL_OUTCOME_UNKNOWN` in a result that DSH made up after a crash. */
  errorCode: string | null
}

/** A tool call that the model asked for. */
export interface SessionToolCall {
  id: string
  name: string
  /** The JSON text that the model wrote, which may be malformed. */
  arguments: string
  /** The position of the request. */
  seq: number
  time: number | null
  /** Whether DSH began to run it. */
  started: boolean
  /** Absent if none came, or if `ambiguous`. */
  result?: SessionToolResult
  /** Whether a result could be this call's or another's with the same id. */
  ambiguous: boolean
  /** The calls that a Code Mode program made. */
  nested: SessionToolCall[]
  inherited: boolean
}

/** One request to a model. */
export interface SessionModelCall {
  /** The provider's response id or, where the log has none, a stable one that starts with `derived:`. */
  id: string
  /** The position of the last event that speaks of it. */
  seq: number
  /** An `attempt` gave no message: it failed, was cut off, or is still running. */
  kind: 'answer' | 'attempt' | 'summary'
  turn: number
  step: number
  provider: string
  model: string
  /** `null` if the provider reported none. */
  usage: SessionUsage | null
  inherited: boolean
}

/** Where a session came from. */
export interface SessionParent {
  id: string
  /** A subagent that starts from a copy of the conversation is a `subagent` with inherited events. */
  relation: 'fork' | 'subagent'
  /** `null` if its log was not found. */
  path: string | null
  /** Whether its log was read, and has the inherited events at the same positions. */
  prefixLinked: boolean
}

/** The result of `readSession(path, options?)`. */
export interface Session {
  path: string
  /** The installation within which `header.id` is unique; `null` unless it was given or saved. */
  namespace: string | null
  header: SessionHeader
  title: string | null
  parent: SessionParent | null
  /** The number of leading events that were copied from the parent. */
  inheritedEvents: number
  events: SessionEvent[]
  /** The full history, with what compaction has replaced. */
  messages: SessionMessage[]
  /** The messages that the model would be sent next; `null` if the extent of a replacement is unknown. */
  context: SessionMessage[] | null
  toolCalls: SessionToolCall[]
  modelCalls: SessionModelCall[]
  /** Of the session's own calls: not the inherited ones, and not its subagents'. */
  usage: SessionUsage
  /** Whether the log ends in an unfinished write, which is left out. */
  torn: boolean
  notices: string[]
}

/** Settings for all work on sessions. */
export interface SessionOptions {
  /** Where a session that is named by its id is looked for. Default: `DSH_HOME`, else `~/.dsh`. */
  home?: string
  signal?: AbortSignal
}

/** Settings for `readSession` and `exportSession`. */
export interface ReadSessionOptions extends SessionOptions {
  /** Your name for the installation that wrote the log. Default: the one saved in its DSH home. */
  namespace?: string
}

/** A session in a listing. */
export interface ListedSession {
  id: string
  path: string
  format: number
  title: string | null
  createdAt: number | null
  cwd: string | null
  /** In the list only if its log is; a session without one is not thereby the first of its family. */
  parentId: string | null
  relation: SessionParent['relation'] | null
  usage: SessionUsage
  torn: boolean
  /** Its forks and subagents, oldest first. */
  children: ListedSession[]
}

/** The result of `listSessions(options?)`. */
export interface SessionList {
  folder: string
  /** The sessions whose parent is not in the folder, newest first. */
  sessions: ListedSession[]
  unreadable: { path: string; code: string; reason: string }[]
}
