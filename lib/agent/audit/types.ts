/** The checks of an audit, by the names that a conditional completion uses. */
export type CheckName = 'splits' | 'worktree' | 'citations' | 'session' | 'claims' | 'running' | 'settled'

/** A check that could not run is `unmet`. `not_checked` means that there was nothing to run it on. */
export interface Finding {
  status: 'passed' | 'unmet' | 'not_checked'
  detail: string
  /** What the user must be told even if the check is met. */
  caveat?: string
}

/** One check and what it found. */
export interface Check extends Finding {
  check: CheckName
  /** For an unmet check, the work that the model says is left. */
  remaining?: string
}

/** A claim as the model declared it. It is recorded, and not judged. */
export interface DeclaredClaim {
  claim: string
  method: 'direct' | 'proxy'
  scope: string
}

/** Training and test data that should have nothing in common, with any other arguments of `check_leakage`. */
export interface Split {
  train: string | string[]
  test: string | string[]
}

/** What an audit is to cover. It holds for the rest of the Goal. */
export interface Declared {
  splits?: Split[]
  report?: string
  sources?: string[]
  claims?: DeclaredClaim[]
  /** Quotations and links in the model's answers that it takes back. */
  withdrawn?: string[]
}

/** The result of `goal_audit`. */
export interface Audit {
  /** `conditional`: some checks are unmet, and the model has named them all. */
  outcome: 'passed' | 'conditional' | 'unmet'
  checks: Check[]
  claims: DeclaredClaim[]
  notes: string[]
}
