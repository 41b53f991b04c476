/** What `checkLeakage` compares, and how. */
export interface LeakageOptions {
  /** Files or folders. */
  train: string | readonly string[]
  test: string | readonly string[]
  /** The columns or keys that hold a row's text. Default: those with a usual name, else all but ids and labels. */
  fields?: readonly string[]
  /** Columns or keys, such as `patient_id`, whose values the two sets may not share. Default: `group_id`, if both have it. */
  groupFields?: readonly string[]
  /** The least similarity of a near duplicate, from 0.5 to 1. Default 0.7. */
  threshold?: number
  /** Take each `.txt` file for one row, and not each of its lines. Default `false`. */
  wholeFiles?: boolean
  /** The most examples of each kind. Default 5. */
  maxExamples?: number
  /** The folder that relative paths start from. Default: the current directory. */
  baseDir?: string
  /** Only files in these folders are read. */
  allowedRoots?: readonly string[]
  signal?: AbortSignal
}

/** A row of an example. */
export interface LeakedRow {
  file: string
  line: number
  /** Its first 200 characters; for a shared group, the field and its value. */
  text: string
}

/** A test row, and a training row that it has too much in common with. */
export interface LeakExample {
  kind: 'exact' | 'near' | 'contained' | 'group'
  /** From 0 to 1. */
  similarity: number
  test: LeakedRow
  train: LeakedRow
}

/** What was read of one set. */
export interface SplitSummary {
  files: number
  rows: number
  /** The columns or keys whose text was compared. */
  fields: string[]
}

/** The result of `checkLeakage(options)`. */
export interface Leakage {
  /** True when both sets have rows, all of them were read, and nothing is shared. */
  ok: boolean
  train: SplitSummary
  test: SplitSummary
  /** Test rows that a training row equals, apart from spacing. Each test row counts under one of the three kinds. */
  exact: number
  /** Test rows that a training row resembles. */
  near: number
  /** Test rows that stand inside a longer training row. */
  contained: number
  /** For each group field that was compared: the ids in both sets, and the test rows that have one of them. */
  groups: { field: string; shared: number; testRows: number }[]
  examples: LeakExample[]
  /** What could not be compared. Any entry makes `ok` false. */
  unread: { file: string; reason: string }[]
  warnings: string[]
  summary: string
}
