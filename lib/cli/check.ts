import { parseArgs } from 'node:util'
import { checkCitations } from '../check/index.js'
import { renderCheck } from '../render/check.js'
import { isRemote } from '../sources/urls.js'
import { type ExitCode, printResult, STDIN, usageError } from './command.js'
import { exitCodeOf, readReportInput, requireOneStdin, sourceInputs, splitSources } from './input.js'
import { NETWORK_FLAGS, NETWORK_HELP, networkOptions } from './network.js'

/** The help of `check`. */
export const help: string = `Usage: dsh-deep-research check REPORT [--sources PATH...] [OPTIONS]

Checks each quotation of a report against the source that it cites, and looks up the papers that it cites.
The report is Markdown, text, HTML, PDF or DOCX, in a file or at a URL; "-" stands for standard input.
Cited URLs and DOIs are fetched. With --sources, only those are that a quotation cites and no source matches.

  -s, --sources PATH...  Files, folders, URLs and DOIs
      --follow-links     Also read the local files that the report cites
                         (the default without --sources)
      --min-chars N      The shortest quotation that is checked (default 24)
      --no-fuzzy         Admit differences in typography alone
${NETWORK_HELP}
      --json             Print the result as JSON

Exit code: 0 all holds, 1 something failed its check, 2 could not run.
`

/** Runs `check`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: {
      ...NETWORK_FLAGS,
      sources: { type: 'string', short: 's', multiple: true },
      'follow-links': { type: 'boolean' },
      'min-chars': { type: 'string' },
      'no-fuzzy': { type: 'boolean' },
      json: { type: 'boolean' },
    },
  })
  const { operands: reports, sources: paths } = splitSources(tokens)
  const [report, extra] = reports
  if (report === undefined) throw usageError('Name the report first: check REPORT --sources PATH...')
  if (extra !== undefined)
    throw usageError(`One report is checked at a time. If "${extra}" is a source, put it after --sources`)
  requireOneStdin([report, ...paths])
  const minChars = values['min-chars']
  if (minChars !== undefined && !/^\d{1,4}$/.test(minChars)) {
    throw usageError(`--min-chars must be a whole number below 10000, but is "${minChars}"`)
  }

  const options = await networkOptions(values)
  const { text, converted, ...origin } = await readReportInput(report, options)
  const result = await checkCitations(text, {
    ...options,
    ...origin,
    sources: await sourceInputs(paths),
    fetchCited: paths.length > 0 ? 'quoted' : 'all',
    followLinks: values['follow-links'] ?? (paths.length === 0 && !isRemote(report)),
    minChars: minChars === undefined ? undefined : Number(minChars),
    allowFuzzy: !values['no-fuzzy'],
  })
  // Lines and columns are those of the text that was read out of the file.
  const name = (report === '-' ? STDIN : report) + (converted ? ' (as text)' : '')
  printResult(result, values.json, (terminal) => renderCheck(result, name, terminal))
  // A cited page that cannot be read is a finding about the report, not a fault of the command line.
  return result.ok ? 0 : paths.length === 0 ? 1 : exitCodeOf(result)
}
