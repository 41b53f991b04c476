import { parseArgs } from 'node:util'
import { spendLine } from '../render/progress.js'
import { renderReport } from '../report/index.js'
import { research } from '../research/index.js'
import { modeName } from '../research/modes.js'
import { type ExitCode, usageError } from './command.js'
import { EVIDENCE_FLAGS, EVIDENCE_HELP, evidenceOptions } from './evidence.js'
import { requireOneStdin, splitSources, stdinSource } from './input.js'
import { emit, outputsOf } from './output.js'

/** The help of `research`. */
export const help: string = `Usage: dsh-deep-research research QUESTION|- [OPTIONS]

Searches for and against each part of a question, and prints a report whose every citation code has found in its source.
Ctrl-C gives the report so far. The same command then resumes, with no search or fetch made twice.

  -m, --mode NAME        quick, standard (the default), deep or forensic
${EVIDENCE_HELP}

Exit code: 0 the report has evidence and is whole, 1 it has none or is partial, 2 could not run.
`

/** Runs `research`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: { ...EVIDENCE_FLAGS, mode: { type: 'string', short: 'm' } },
  })
  const { operands, sources } = splitSources(tokens)
  if (operands.length === 0) throw usageError('Give the question first: research "QUESTION" [--sources PATH...]')
  requireOneStdin([...operands, ...sources])
  const mode = modeName('--mode', values.mode ?? 'standard')
  const outputs = await outputsOf(values, [...sources, ...(values.search ?? [])])
  const options = await evidenceOptions(values, sources)
  const question = operands.join(' ') === '-' ? (await stdinSource()).fullText : operands.join(' ')

  const stop = new AbortController()
  // Each handler serves once, so a second Ctrl-C ends the process at once.
  const cancel = (): void => {
    process.stderr.write('Stopping. The report so far follows.\n')
    stop.abort()
  }
  process.once('SIGINT', cancel).once('SIGTERM', cancel)
  const result = await research(question, { ...options, mode, signal: stop.signal }).finally(() =>
    process.off('SIGINT', cancel).off('SIGTERM', cancel),
  )
  const stored = result.recalled
    ? ` This is the stored result of ${result.startedAt.slice(0, 10)}; --fresh searches again.`
    : ''
  const summary = `${result.summary}${stored} [${spendLine(result.spend)}]\n`
  await emit(result, outputs, () => process.stdout.write(outputs.files.length > 0 ? summary : renderReport(result)))
  if (!values.quiet && outputs.files.length === 0) process.stderr.write(summary)
  if (result.stopReason === 'unavailable') return 2
  return result.partial || result.report.kind === 'no-evidence' ? 1 : 0
}
