import { createReadStream } from 'node:fs'
import { loadReport, type ReportFile, reportFromBytes } from '../check/report-file.js'
import { DeepResearchError } from '../errors.js'
import { extractDocument, MAX_BYTES, tooLarge } from '../sources/extract.js'
import { fileError, naming } from '../sources/file-errors.js'
import { contentTypeOf } from '../sources/formats.js'
import type { LoadOptions, Source, SourceInput, SourceSummary } from '../sources/types.js'
import { isRemote } from '../sources/urls.js'
import { type ExitCode, STDIN, usageError } from './command.js'

/** The bytes of a file, a pipe or, for `-`, standard input. */
export async function readInput(name: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of name === '-' ? process.stdin : createReadStream(name)) {
      size += chunk.length
      if (size > MAX_BYTES) throw tooLarge()
      chunks.push(chunk)
    }
  } catch (thrown) {
    const { code, message } = fileError(thrown)
    throw new DeepResearchError(code, `${name === '-' ? STDIN : name}: ${message}`, { cause: thrown })
  }
  return Buffer.concat(chunks)
}

/** The report in a file, a pipe, standard input or at a URL. */
export async function readReportInput(name: string, options: LoadOptions): Promise<ReportFile> {
  if (isRemote(name)) return loadReport(name, options)
  const report = await naming(
    name === '-' ? STDIN : name,
    reportFromBytes(await readInput(name), { contentType: contentTypeOf(name) }),
  )
  return name === '-' ? report : { ...report, reportPath: name }
}

/** The operands of a command line, and the words that follow `--sources`, from the tokens of `parseArgs`. */
export function splitSources(tokens: readonly { kind: string; name?: string; value?: string }[]): {
  operands: string[]
  sources: string[]
} {
  const operands: string[] = []
  const sources: string[] = []
  let list = operands
  for (const token of tokens) {
    if (token.kind === 'option') list = token.name === 'sources' ? sources : operands
    else if (token.kind === 'option-terminator' && operands.length === 0) list = operands
    if (token.kind === 'positional' || (token.kind === 'option' && list === sources)) list.push(token.value ?? '')
  }
  return { operands, sources }
}

/** Refuses a command line that reads standard input twice. */
export function requireOneStdin(names: string[]): void {
  if (names.filter((name) => name === '-').length > 1) throw usageError('"-" can be given only once')
}

/** The document on standard input. */
export async function stdinSource(): Promise<Source & { id: string }> {
  return { ...(await extractDocument(await readInput('-'))), id: STDIN }
}

/** The sources for some arguments, with standard input read for `-`. */
export function sourceInputs(names: string[]): Promise<SourceInput[]> {
  return Promise.all(names.map((name) => (name === '-' ? stdinSource() : name)))
}

/** The exit code for a result. If no source at all could be read, the work could not run. */
export function exitCodeOf({ ok, sources }: { ok: boolean; sources: SourceSummary[] }): ExitCode {
  return ok ? 0 : sources.length > 0 && sources.every(({ failure }) => failure) ? 2 : 1
}
