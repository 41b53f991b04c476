import { existsSync } from 'node:fs'
import { access, constants, stat, writeFile } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { isWithin, realOrSame } from '../paths.js'
import { inert } from '../render/text.js'
import { REPORT_FORMATS, renderReport } from '../report/index.js'
import type { ReportFormat } from '../report/types.js'
import type { Research } from '../research/types.js'
import { unwritable } from '../sources/file-errors.js'
import type { Verification } from '../verify/types.js'
import { usageError } from './command.js'

const ENDINGS: [RegExp, ReportFormat][] = [
  [/\.(?:md|markdown|txt)$/i, 'markdown'],
  [/\.html?$/i, 'html'],
  [/\.csl(?:\.json)?$/i, 'csl'],
  [/\.json$/i, 'json'],
  [/\.bib$/i, 'bibtex'],
]

/** Where a report goes. */
export interface Outputs {
  files: { file: string; format: ReportFormat }[]
  /** The format for standard output, if one was asked for. */
  printed: ReportFormat | undefined
}

/** Reads `--out`, `--format` and `--json`. A file that cannot be written, or is among the `inputs`, is refused before the run. */
export async function outputsOf(
  flags: { out?: string[]; format?: string; json?: boolean },
  inputs: string[],
): Promise<Outputs> {
  const named = flags.format as ReportFormat | undefined
  if (named !== undefined && !REPORT_FORMATS.includes(named)) {
    throw usageError(`--format must be one of ${REPORT_FORMATS.join(', ')}, but is "${named}"`)
  }
  const paths = (flags.out ?? []).filter((file) => file !== '-')
  if (flags.json && named && named !== 'json' && paths.length === 0)
    throw usageError('--json cannot go with another --format')
  const read = await Promise.all(inputs.filter((input) => existsSync(input)).map((input) => realOrSame(resolve(input))))
  const files: Outputs['files'] = []
  for (const file of paths) {
    const format = named ?? ENDINGS.find(([ending]) => ending.test(file))?.[1]
    if (!format) throw usageError(`The name "${file}" tells no format; add --format`)
    const real = await realOrSame(resolve(file))
    const old = await stat(real).catch(() => undefined)
    if (old?.isDirectory()) throw usageError(`--out needs the name of a file, and ${file} is a folder`)
    if (old && read.some((input) => isWithin(input, real))) {
      throw usageError(`--out would overwrite ${file}, which this run reads; name a file elsewhere`)
    }
    await access(old ? real : dirname(real), constants.W_OK).catch((cause: unknown) =>
      Promise.reject(unwritable(file, cause)),
    )
    files.push({ file, format })
  }
  return { files, printed: flags.json ? 'json' : files.length === 0 ? named : undefined }
}

/** Prints the report in the format asked for, or else `usual`, and writes its files. If one fails, the report is printed. */
export async function emit(
  result: Research | Verification,
  { files, printed }: Outputs,
  usual: () => void,
): Promise<void> {
  if (printed) process.stdout.write(renderReport(result, printed))
  else usual()
  for (const { file, format } of files) {
    const report = renderReport(result, format)
    await writeFile(file, report).catch((cause: unknown) => {
      if (!printed) process.stdout.write(report)
      throw unwritable(file, cause)
    })
    process.stderr.write(`Wrote ${inert(file)}\n`)
  }
}
