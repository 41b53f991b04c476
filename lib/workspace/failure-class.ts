/** Why a command failed. `process_lifecycle` is an end without an exit code; `process_spawn` is no start at all. */
export type ProcessFailureClass =
  'process_nonzero' | 'process_not_found' | 'process_permission' | 'process_lifecycle' | 'process_spawn'

/** Why an edit failed. */
export type EditFailureClass =
  'edit_conflict' | 'edit_ambiguous' | 'edit_stale' | 'read_failure' | 'write_failure' | 'verify_failure'

/** A cause is stated near the end; the same words earlier on are more often part of a test's or a search's output. */
const TAIL_CHARS = 2000
const NOT_FOUND =
  /command not found|is not recognized as (?:an internal or external command|the name of a cmdlet)|未找到命令|找不到命令|不是内部或外部命令/i
const PERMISSION =
  /permission denied|operation not permitted|access is denied|read-only file system|\bE(?:ACCES|PERM|ROFS)\b|权限不够|拒绝访问|不允许的操作|只读文件系统/i

/** The class of a command that failed. `exitCode` is `null` when it ended without one. */
export function classifyExit(exitCode: number | null | undefined, output: string): ProcessFailureClass {
  if (exitCode === null || exitCode === undefined) return 'process_lifecycle'
  if (exitCode === 127) return 'process_not_found'
  if (exitCode === 126) return 'process_permission'
  const tail = output.slice(-TAIL_CHARS)
  if (NOT_FOUND.test(tail)) return 'process_not_found'
  return PERMISSION.test(tail) ? 'process_permission' : 'process_nonzero'
}
