import { quoted } from '../render/brief.js'
import type { FailureClass, FailureFamily } from './types.js'

/** The strategy to change to when a class of failure repeats. */
export const RECOVERY: Record<FailureClass, string> = {
  process_nonzero:
    'Inspect what the command depends on (inputs, versions, folder), or split it to find the failing part.',
  process_not_found: 'Find out whether the program is installed and on the PATH; install it or call it by its path.',
  process_permission:
    'Find the cause: mode, owner, a lock, or the sandbox. If it is the sandbox, tell the user; do not work around it.',
  process_lifecycle: 'It does not finish within one call. Start it with bash_job and wait for it there.',
  process_spawn: 'The shell did not start. Check the working folder and where bash is installed.',
  edit_conflict: 'Read the region again and copy the text from the file, or replace the whole region or file.',
  edit_ambiguous: 'Add neighbouring lines until the old text occurs once, or replace every occurrence on purpose.',
  edit_stale: 'Read the file again and build the edit from what it holds now. Something else may be writing to it.',
  read_failure: 'List the folder: check that the file exists, is readable text, and is within the size limit.',
  write_failure: 'Check the folder, free disk space, locks and the sandbox mode before you write again.',
  verify_failure: 'The state of the file is not known. Read it before any further edit.',
  code_transport:
    'The program never ran, so nothing changed. Call the tool directly, or pass awkward text in a base64 argument.',
  tool_error: 'Read the error, then change the arguments or use another tool.',
}

/** What a model is told of a family that has failed more than once. */
export function failureNotice({ failureClass, target, count }: FailureFamily): string {
  const what = `${failureClass} has now happened ${count} times for ${quoted(target, 160)}.`
  return `${what} Do not repeat the call. ${RECOVERY[failureClass]}`
}
