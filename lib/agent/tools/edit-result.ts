import { clip, count } from '../../render/text.js'
import type { EditFailureClass } from '../../workspace/failure-class.js'
import type { EditResult, EditStatus } from '../../workspace/types.js'

/** What `edit_apply` returns. {@link EditResult} describes the fields. */
export interface EditValue {
  status: EditStatus
  applied: boolean
  path: string
  text: string
  failureClass?: EditFailureClass
  sha256?: string
  line?: number
  tolerant?: boolean
  match_count?: number
  current_span?: string
  current_span_line?: number
}

const UNTOUCHED = 'Nothing was written.'
const FAILURES: Record<Exclude<EditStatus, 'applied' | 'unchanged'>, [EditFailureClass, string]> = {
  conflict: ['edit_conflict', UNTOUCHED],
  ambiguous: ['edit_ambiguous', `${UNTOUCHED} Include more of the text around it, or set replace_all.`],
  stale: ['edit_stale', `${UNTOUCHED} Read it again.`],
  missing: ['read_failure', UNTOUCHED],
  read_failure: ['read_failure', UNTOUCHED],
  too_large: ['read_failure', UNTOUCHED],
  write_failure: ['write_failure', UNTOUCHED],
  verify_failure: ['verify_failure', 'Read it again before any other edit.'],
  commit_uncertain: ['verify_failure', 'It may be the old file or the new one: read it again before any other edit.'],
}

function success({ created, line, matchCount = 1, tolerant, encoding = 'UTF-8' }: EditResult): string {
  const where = matchCount > 1 ? `${count(matchCount, 'place')} replaced, from line ${line}` : `line ${line}`
  return [
    created ? 'created' : line === undefined ? 'whole file replaced' : where,
    ...(tolerant ? ['line endings or trailing blanks differed'] : []),
    ...(encoding === 'UTF-8' ? [] : [`kept as ${encoding}`]),
  ].join('; ')
}

/** The tool's value for a result. `written` is the path as the model gave it. */
export function editValue(result: EditResult, written: string): EditValue {
  const { status, applied, path, sha256, line, tolerant, matchCount, matchLines, currentSpan, currentSpanLine } = result
  const [failureClass, advice] = status === 'applied' || status === 'unchanged' ? [] : FAILURES[status]
  const cause = applied ? success(result) : (result.reason ?? 'the edit changes nothing')
  const lines = [
    `${status}: ${clip(written, 300)}: ${cause}${matchLines ? ` (lines ${matchLines.join(', ')})` : ''}.`,
    advice,
    ...result.notes,
    sha256 && `sha256: ${sha256}`,
    currentSpan && `The closest text, from line ${currentSpanLine}:\n${currentSpan}`,
  ]
  return {
    status,
    applied,
    path,
    text: lines.filter(Boolean).join('\n'),
    failureClass,
    sha256,
    line,
    tolerant,
    match_count: matchCount,
    current_span: currentSpan,
    current_span_line: currentSpanLine,
  }
}
