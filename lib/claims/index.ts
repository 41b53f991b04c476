import { requireReportSize } from '../check/report.js'
import { requireString } from '../validate.js'
import { readStatements } from './statements.js'
import type { Split, SplitOptions } from './types.js'

export type * from './types.js'

/** Splits a Markdown or plain text into claims, each with its place. Rejects with `ABORTED`. */
export async function splitClaims(text: string, { signal }: SplitOptions = {}): Promise<Split> {
  requireReportSize(requireString('text', text))
  const { statements, warnings } = await readStatements(text, signal)
  const split: Split = { claims: [], setAside: [], warnings }
  for (const { kind, block: _, ...statement } of statements) {
    if (kind === 'heading') continue
    if (/[?？]$/.test(statement.text)) split.setAside.push({ ...statement, reason: 'It is a question.' })
    else split.claims.push(statement)
  }
  return split
}
