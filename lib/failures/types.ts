import type { EditFailureClass, ProcessFailureClass } from '../workspace/failure-class.js'

/** Why a call failed. `code_transport` is a Code Mode program that could not be parsed or sent: nothing ran. */
export type FailureClass = ProcessFailureClass | EditFailureClass | 'code_transport' | 'tool_error'

/** A finished tool call, live or from a log. */
export interface FinishedCall {
  name: string
  /** As an object, or as the JSON text that a log holds. */
  arguments: unknown
  /** The result as the model saw it. */
  text: string
  isError: boolean
  /** The tool's value. A log has none, and the text is read in its place. */
  value?: unknown
}

/** What a call was aimed at: a command as written, a file's absolute path, or a tool with its arguments. */
export interface FailureTarget {
  kind: 'command' | 'file' | 'call'
  target: string
}

/** What became of a call. */
export interface CallOutcome extends FailureTarget {
  /** `null` for a success. */
  failureClass: FailureClass | null
  /** What a success did to its file. `kept` is an edit that found the file as it was meant to be. */
  effect?: 'read' | 'kept' | 'changed'
}

/** Failures of one class on one target, since the last success that bears on them. */
export interface FailureFamily extends FailureTarget {
  failureClass: FailureClass
  count: number
}
