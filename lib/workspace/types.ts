/** One change to one file: `oldString` with `newString`, or `content`. */
export interface EditOptions {
  /** The folder that the file must be in, once links are resolved. */
  workspace: string
  /** Absolute, or relative to the workspace. */
  path: string
  /** The text to replace. It must occur once, unless `replaceAll` is set. */
  oldString?: string
  /** What takes its place, literally. Its line endings become those of the place where it goes. */
  newString?: string
  /** The whole text. It creates the file and its folders if need be, and keeps an existing file's encoding. */
  content?: string
  /** Default: false. */
  replaceAll?: boolean
  /** The SHA-256 of the file's bytes, in hex. If the file has another, the edit is `stale`. */
  expectedSha256?: string
  /** Never fill it from a model's input. Default: false. */
  allowOutsideWorkspace?: boolean
  /** The largest file, before and after. Default: 16 MiB; at most 256 MiB. */
  maxFileBytes?: number
  /** Stops the edit until just before the file is replaced. `ABORTED` means that it is untouched. */
  signal?: AbortSignal
}

/** The file is untouched unless the status is `applied`, `verify_failure` or `commit_uncertain`. */
export type EditStatus =
  | 'applied'
  | 'conflict'
  | 'ambiguous'
  | 'stale'
  | 'unchanged'
  | 'missing'
  | 'read_failure'
  | 'too_large'
  | 'write_failure'
  | 'verify_failure'
  | 'commit_uncertain'

/** What became of an edit. */
export interface EditResult {
  status: EditStatus
  /** Whether the new file was written, synced and read back. */
  applied: boolean
  /** Absolute, with links resolved. */
  path: string
  /** The cause, unless the status is `applied` or `unchanged`. */
  reason?: string
  /** The SHA-256 of the file as it was last read: after the edit, if that was applied. */
  sha256?: string
  /** The WHATWG name of the file's encoding. A legacy one is a guess. */
  encoding?: string
  /** The line of the first match, from 1. */
  line?: number
  /** Whether line endings, or blanks at the ends of lines, had to be set aside for the match. */
  tolerant?: boolean
  /** How often `oldString` occurs. */
  matchCount?: number
  /** With `ambiguous`: the lines of the first ten matches. */
  matchLines?: number[]
  /** With `conflict`: the closest text in the file, if any is close. At most 1,600 characters. */
  currentSpan?: string
  /** The line on which `currentSpan` begins. */
  currentSpanLine?: number
  /** Present if the file is new. */
  created?: boolean
  /** What the new file could not take over from the old one, such as its other hard links. */
  notes: string[]
}
