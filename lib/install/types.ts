/** What became of one profile in an installation, or would in a dry run. */
export interface ProfileResult {
  profile: string
  directory: string
  /**
   * `replaced`: another version or build was there. `repaired`: this build was there, but not all of it in order.
   * `rolled_back`: it was changed, and put back when a later step failed. `skipped`: an earlier step failed.
   */
  status: 'installed' | 'replaced' | 'repaired' | 'unchanged' | 'failed' | 'rolled_back' | 'skipped'
  /** Whether the profile was made by this run. */
  created: boolean
  previousVersion: string | null
  /** The version that the profile holds now, after a failure too. */
  version: string | null
  /** The file that the profile depends on; `null` after a failure. */
  tarball: string | null
  error: string | null
  warnings: string[]
}

/** How DSH takes a preset: as a folder before 0.1.7, and as a row of a bundle from then on. */
export type PresetForm = 'directory' | 'bundle'

/** What became of the preset, or would in a dry run. */
export interface PresetResult {
  id: string
  /** `kept`: one is there, and was left as it is. `skipped`: it was not part of this run. `reason` says why. */
  status: 'installed' | 'replaced' | 'unchanged' | 'removed' | 'absent' | 'kept' | 'skipped' | 'failed' | 'rolled_back'
  form: PresetForm | null
  directory: string | null
  /** Where the preset that was there has gone. */
  archive: string | null
  /** `PROVIDER/MODEL`, if the preset that is now in place was written with one. */
  summaryModel: string | null
  reason: string | null
}

/** The attempt to undo a run that failed. */
export interface Rollback {
  /** True only when every folder was read back and found as it had been. */
  ok: boolean
  /** The folders that are not as they were, each with the copy that was made of it, if it had existed. */
  faults: { path: string; backup: string | null; error: string }[]
}

/** What `install` and `uninstall` both report. */
export interface Run {
  dryRun: boolean
  preset: PresetResult
  /** What stopped the run. */
  error: string | null
  /** `null` unless the run failed after it had begun to change something. */
  rollback: Rollback | null
}

/** The result of `install`. */
export interface Installation extends Run {
  /** True when every profile was seen to hold this build, and the preset is in place or was not wanted. */
  ok: boolean
  version: string
  profiles: ProfileResult[]
}

/** What became of one profile in a removal, or would in a dry run. */
export interface RemovalResult {
  profile: string
  directory: string
  status: 'removed' | 'absent' | 'failed' | 'rolled_back' | 'skipped'
  previousVersion: string | null
  error: string | null
}

/** The result of `uninstall`. */
export interface Removal extends Run {
  ok: boolean
  profiles: RemovalResult[]
  warnings: string[]
}

/** What all three commands take. */
export interface CommonOptions {
  /** `false` leaves the preset out. */
  preset?: boolean
  signal?: AbortSignal
  /** Called before a step that takes a while. */
  onStep?: (step: string) => void
}

/** One finding of `doctor`. */
export interface Check {
  check: 'node' | 'addon' | 'dsh' | 'pnpm' | 'configuration' | 'store' | 'bash' | 'profile' | 'preset' | 'mount'
  profile: string | null
  /** `not_run`: it applies, but could not be made. `skipped`: it does not apply. */
  status: 'passed' | 'warning' | 'failed' | 'not_run' | 'skipped'
  detail: string
  /** What to do about it. */
  fix: string | null
}

/** A check without its name. */
export type Finding = Pick<Check, 'status' | 'detail'> & { fix?: string }

/** The result of `doctor`. */
export interface Diagnosis {
  /** True when no check failed and every one that applies was made. */
  ok: boolean
  version: string
  home: string
  checks: Check[]
}
