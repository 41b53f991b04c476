import { existsSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { renderVerification } from '../render/verify.js'
import { isRemote } from '../sources/urls.js'
import { verifyText } from '../verify/index.js'
import { type ExitCode, printResult, STDIN, usageError } from './command.js'
import { EVIDENCE_FLAGS, EVIDENCE_HELP, evidenceOptions } from './evidence.js'
import { exitCodeOf, readReportInput, requireOneStdin, splitSources } from './input.js'
import { emit, outputsOf } from './output.js'

/** The help of `verify`. */
export const help: string = `Usage: dsh-deep-research verify FILE|URL|- [OPTIONS]
       dsh-deep-research verify --text TEXT [OPTIONS]

Splits a text into claims. Checks each against the source that it cites, and against evidence for and against it.
The text is Markdown, text, HTML, PDF or DOCX. Without --sources, Wikipedia, OpenAlex and arXiv are searched.

  -t, --text TEXT        The claim or text itself
      --follow-links     Also read the local files that the text cites
                         (the default without --sources)
${EVIDENCE_HELP}

Exit code: 0 every claim is supported, 1 some claim is not, 2 could not run.
`

/** Runs `verify`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: { ...EVIDENCE_FLAGS, text: { type: 'string', short: 't' }, 'follow-links': { type: 'boolean' } },
  })
  const { operands, sources } = splitSources(tokens)
  const [input = ''] = operands
  if (operands.length + Number(values.text !== undefined) !== 1) {
    throw usageError('Name one text first: verify FILE --sources PATH..., or verify --text "A claim."')
  }
  requireOneStdin([input, ...sources])
  // No file is meant by words with spaces, or by a Chinese sentence, that have no file ending.
  const isWording = /\s|。/.test(input) && !/\.[a-z]\w{1,7}$|[\\/]/i.test(input) && !existsSync(input)
  const written = values.text ?? (isWording ? input : undefined)

  const outputs = await outputsOf(values, [input, ...sources, ...(values.search ?? [])])
  const options = await evidenceOptions(values, sources)
  const { text, converted, ...origin } =
    written === undefined
      ? await readReportInput(input, { ...options, onProgress: undefined })
      : { text: written, converted: false }
  const followLinks = values['follow-links'] ?? (sources.length === 0 && !isRemote(input))
  const result = await verifyText(text, { ...options, ...origin, followLinks })
  const name = (written !== undefined ? '<text>' : input === '-' ? STDIN : input) + (converted ? ' (as text)' : '')
  await emit(result, outputs, () =>
    printResult(result, false, (terminal) => renderVerification(result, name, text, terminal)),
  )
  return result.ok ? 0 : sources.length === 0 ? 1 : exitCodeOf(result)
}
