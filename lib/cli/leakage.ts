import { parseArgs } from 'node:util'
import { checkLeakage } from '../leakage/index.js'
import { renderLeakage } from '../render/leakage.js'
import { type ExitCode, printResult, usageError } from './command.js'

/** The help of `leakage`. */
export const help = `Usage: dsh-deep-research leakage TRAIN TEST [OPTIONS]
       dsh-deep-research leakage --train PATH... --test PATH... [OPTIONS]

Looks for the rows and group ids of a test set in a training set.
A path is JSON Lines, JSON, CSV, TSV or text, gzipped or not, or a folder.

      --field NAME     A column or key that holds the text; may be repeated
      --group NAME     A column or key whose values may not be in both sets; may be repeated
      --threshold N    The least similarity of a near duplicate, from 0.5 to 1 (default 0.7)
      --whole-files    Take each .txt file for one row, and not each of its lines
      --examples N     The most examples of each kind (default 5)
      --json           Print the result as JSON

Exit code: 0 nothing is shared, 1 something is shared or could not be read, 2 could not run.
`

const OPTIONS = {
  train: { type: 'string', multiple: true },
  test: { type: 'string', multiple: true },
  field: { type: 'string', multiple: true },
  group: { type: 'string', multiple: true },
  threshold: { type: 'string' },
  'whole-files': { type: 'boolean' },
  examples: { type: 'string' },
  json: { type: 'boolean' },
} as const

/** Runs `leakage`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, tokens } = parseArgs({ args, allowPositionals: true, tokens: true, options: OPTIONS })
  const paths = { train: [] as string[], test: [] as string[], bare: [] as string[] }
  let list = paths.bare
  for (const token of tokens) {
    if (token.kind === 'option') list = token.name === 'train' || token.name === 'test' ? paths[token.name] : paths.bare
    if (token.kind === 'positional' || (token.kind === 'option' && list !== paths.bare)) list.push(token.value ?? '')
  }
  const flagged = paths.train.length + paths.test.length > 0
  const [train, test] = flagged ? [paths.train, paths.test] : [paths.bare.slice(0, 1), paths.bare.slice(1)]
  if (train.length === 0 || test.length === 0 || paths.bare.length !== (flagged ? 0 : 2)) {
    throw usageError('Name both sets: leakage TRAIN TEST, or leakage --train PATH... --test PATH...')
  }
  if ([...train, ...test].includes('-')) throw usageError('Name files: the ending of each decides how it is read')
  const result = await checkLeakage({
    train,
    test,
    fields: values.field,
    groupFields: values.group,
    threshold: values.threshold === undefined ? undefined : Number(values.threshold),
    wholeFiles: values['whole-files'],
    maxExamples: values.examples === undefined ? undefined : Number(values.examples),
  })
  printResult(result, values.json, (terminal) => renderLeakage(result, terminal))
  return result.ok ? 0 : result.test.rows === 0 || result.train.rows === 0 ? 2 : 1
}
