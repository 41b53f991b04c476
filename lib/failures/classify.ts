import { posix, win32 } from 'node:path'
import { classifyExit } from '../workspace/failure-class.js'
import type { CallOutcome, FailureClass, FinishedCall } from './types.js'

type Fields = Record<string, unknown>

/** Opens the reason of a call that the preset turned down. That is policy, and no failure. */
export const REFUSAL = 'Refused: '

const HEAD_CHARS = 600
const NOT_TRIED =
  /^(?:Error: )?(?:Refused: |the user rejected|approval for tool|[a-z_ ]{0,40}\b(?:aborted|cancelled)\b|code run failed \(abort\))/i

const EDIT_STATUSES: Record<string, FailureClass> = {
  conflict: 'edit_conflict',
  ambiguous: 'edit_ambiguous',
  stale: 'edit_stale',
  missing: 'read_failure',
  too_large: 'read_failure',
  read_failure: 'read_failure',
  write_failure: 'write_failure',
  verify_failure: 'verify_failure',
  commit_uncertain: 'verify_failure',
}
const STATUS = new RegExp(`\\b(applied|unchanged|${Object.keys(EDIT_STATUSES).join('|')})\\b`)

/** The wording of DSH's own file tools. The first match holds. */
const FILE_ERRORS: [RegExp, FailureClass][] = [
  [/old_string was not found|No replacement was performed, /, 'edit_conflict'],
  [/old_string matched \d+ times|Multiple occurrences of/, 'edit_ambiguous'],
  [/changed since it was read|no longer exists|requires reading|without reading it first/, 'edit_stale'],
  [/not found|does not exist|not a regular file|binary file|invalid UTF-8|byte limit/, 'read_failure'],
]
const BAD_ARGUMENTS = /^(?:Error: )?(?:invalid (?:arguments|description)|The arguments must be)/

/** What the parser says of a program. An error of a running program starts with its class, and has a stack. */
const UNPARSED =
  /code run failed \(exception\): (?:Expected ['a-z;,{(]|Unexpected (?:token|eof|character)|Unterminated |Expression expected|Bad character escape|Invalid unicode escape|TypeScript [^\n]{1,60} not supported|'import', and 'export'|SyntaxError: [^\n]*\n\s*at (?:new )?AsyncFunction)/

/** The members of an object, or of the JSON text of one. Anything else has none. */
export function fieldsOf(value: unknown): Fields {
  if (typeof value !== 'string') return typeof value === 'object' && value !== null ? (value as Fields) : {}
  try {
    return value.trimStart().startsWith('{') ? JSON.parse(value) : {}
  } catch {
    // A model's arguments need not be JSON.
    return {}
  }
}

/** A log may come from another system, so the path's own form says which rules apply. */
function absolute(path: string, cwd: string): string {
  if (/^(?:[a-z]:[\\/]|\\\\)/i.test(cwd)) return win32.resolve(cwd, path).toLowerCase()
  return posix.isAbsolute(path) ? posix.normalize(path) : posix.join(cwd, path)
}

function commandFailure({ text, isError, value }: FinishedCall): FailureClass | null {
  if (isError) {
    const head = text.slice(0, HEAD_CHARS)
    if (/^(?:Error: )?(?:Nothing was run|The sandbox could not start)/.test(head)) return 'process_spawn'
    if (/timed out|time limit|killed|\bsignal\b/i.test(head)) return 'process_lifecycle'
    return /spawn|ENOENT/i.test(head) ? 'process_spawn' : 'tool_error'
  }
  const { exitCode, failureClass } = fieldsOf(typeof value === 'string' ? undefined : value)
  if (typeof failureClass === 'string') return failureClass as FailureClass
  if (typeof exitCode === 'number') return exitCode === 0 ? null : classifyExit(exitCode, text)
  const tail = text.slice(-200).trimEnd()
  if (/\[(?:timed out after \d+ms|(?:shell )?killed by signal: \w+)\]$/.test(tail)) return 'process_lifecycle'
  const code = Number((/^exit code: (-?\d+)/.exec(text) ?? /\[exit code: (-?\d+)\]$/.exec(tail))?.[1] ?? 0)
  return code === 0 ? null : classifyExit(code, text)
}

function fileOutcome(call: FinishedCall, reads: boolean): Pick<CallOutcome, 'failureClass' | 'effect'> {
  const head = call.text.slice(0, HEAD_CHARS)
  if (call.isError) {
    if (reads) return { failureClass: 'read_failure' }
    const known = FILE_ERRORS.find(([wording]) => wording.test(head))?.[1]
    return { failureClass: known ?? (/cannot|denied|outside|read-only/i.test(head) ? 'write_failure' : 'tool_error') }
  }
  if (reads) return { failureClass: null, effect: 'read' }
  if (call.name !== 'edit_apply') return { failureClass: null, effect: 'changed' }
  const status = String(fieldsOf(call.value).status ?? STATUS.exec(head)?.[1])
  return { failureClass: EDIT_STATUSES[status] ?? null, effect: status === 'applied' ? 'changed' : 'kept' }
}

function programFailure({ text, isError }: FinishedCall): FailureClass | null {
  if (!isError) return null
  const head = text.slice(0, HEAD_CHARS)
  return BAD_ARGUMENTS.test(head) || UNPARSED.test(head) ? 'code_transport' : null
}

/**
 * What became of a call to one of this package's tools or DSH's own. `cwd` is the session's folder.
 * `null` means that nothing was tried: the call was cancelled or turned down.
 */
export function classifyCall(call: FinishedCall, cwd = '.'): CallOutcome | null {
  const { name, text, isError } = call
  const head = text.slice(0, HEAD_CHARS)
  if (isError && NOT_TRIED.test(head)) return null
  // A program that threw has still arrived, and the calls inside it have outcomes of their own.
  if (name === 'run_code') return { kind: 'call', target: name, failureClass: programFailure(call) }
  const args = fieldsOf(call.arguments)
  const path = args.path ?? args.file_path
  const wellFormed = !(isError && BAD_ARGUMENTS.test(head))
  if (wellFormed && (name === 'bash' || name === 'pwsh') && typeof args.command === 'string') {
    return { kind: 'command', target: args.command.trim(), failureClass: commandFailure(call) }
  }
  if (wellFormed && /^(?:edit_apply|edit|write|read|str_replace_editor)$/.test(name) && typeof path === 'string') {
    const reads = name === 'read' || args.command === 'view'
    return { kind: 'file', target: absolute(path, cwd), ...fileOutcome(call, reads) }
  }
  return { kind: 'call', target: `${name} ${JSON.stringify(args)}`, failureClass: isError ? 'tool_error' : null }
}
