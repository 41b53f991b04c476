/** The stable causes of a {@link DeepResearchError}. Later releases add codes and never change one. */
export type ErrorCode =
  | 'ABORTED'
  | 'ADDON_UNAVAILABLE'
  | 'BUNDLE_DAMAGED'
  | 'BUNDLE_TOO_NEW'
  | 'DUPLICATE_ID'
  | 'FILE_NOT_FOUND'
  | 'FILE_UNREADABLE'
  | 'INPUT_TOO_LARGE'
  | 'INSTALL_FAILED'
  | 'INTERNAL'
  | 'INVALID_ARGUMENT'
  | 'INVALID_CONFIG'
  | 'INVALID_RATINGS'
  | 'MODEL_UNAVAILABLE'
  | 'NO_WORKSPACE'
  | 'OUTSIDE_WORKSPACE'
  | 'PROGRAM_NOT_FOUND'
  | 'SESSION_DAMAGED'
  | 'SESSION_FOREIGN'
  | 'SESSION_TOO_NEW'
  | 'READ_ONLY'
  | 'SPAWN_FAILED'
  | 'STORE_BUSY'
  | 'STORE_CLOSED'
  | 'STORE_DAMAGED'
  | 'STORE_FOREIGN'
  | 'STORE_TOO_NEW'
  | 'STORE_UNAVAILABLE'
  | 'TIMED_OUT'

/** Misuse or an I/O fault. An outcome, such as a quote that is not found, is a value and is never thrown. */
export class DeepResearchError extends Error {
  override readonly name = 'DeepResearchError'
  /** What went wrong, for programs to branch on. */
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options)
    this.code = code
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown)
}

/** Throws `ABORTED` if the signal has fired. */
export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new DeepResearchError('ABORTED', 'The work was cancelled', { cause: signal.reason })
}
