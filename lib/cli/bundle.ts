import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { checkBundle } from '../bundle/check.js'
import { createBundle } from '../bundle/create.js'
import { isBundleLike, jsonIn } from '../bundle/read.js'
import type { Bundle } from '../bundle/types.js'
import type { DeepResearchError } from '../errors.js'
import { realOrSame } from '../paths.js'
import { renderBundleCheck } from '../render/bundle.js'
import { count, inert, inertJson } from '../render/text.js'
import { requireResult } from '../report/shape.js'
import { readBytes } from '../sources/access.js'
import { naming, unwritable } from '../sources/file-errors.js'
import { type ExitCode, printResult, STDIN, usageError } from './command.js'
import { readInput } from './input.js'
import { emit, outputsOf } from './output.js'

/** The help of `bundle`. */
export const help: string = `Usage: dsh-deep-research bundle RESULT.json [--out FILE]
       dsh-deep-research bundle [--check] BUNDLE [--sha256 DIGEST] [--report FILE]

Seals the JSON of "research" or "verify" in one file, with its report, the texts that it cites and their hashes.
Given such a file, checks it offline and with no model. "-" reads standard input.

  -o, --out FILE         Where to write the bundle. Default: standard output
      --check            Check only: anything but a bundle is an error
      --sha256 DIGEST    The digest that the bundle must have
      --report FILE      If all holds, write out the report: .md, .html, .json, .bib or .csl.json
      --json             Print the check as JSON

Exit code: 0 all holds, 1 something failed its check, 2 could not run.
`

interface Flags {
  out?: string
  sha256?: string
  report?: string[]
  json?: boolean
}

/** Whether writing there would destroy anything but an earlier bundle. */
async function isPrecious(file: string): Promise<boolean> {
  const old = await readBytes(await realOrSame(resolve(file))).catch(
    (error: DeepResearchError) => error.code === 'INPUT_TOO_LARGE',
  )
  return typeof old === 'boolean' ? old : old.length > 0 && !(await jsonIn(old).then(isBundleLike, () => false))
}

async function seal(name: string, value: unknown, { out = '-', report, json }: Flags): Promise<ExitCode> {
  if (report) throw usageError(`--report takes the report out of a bundle, and ${name} is not one`)
  if (out !== '-' && (await isPrecious(out))) throw usageError(`--out would overwrite ${out}; name a new file`)
  const create = async (): Promise<Bundle> => createBundle(requireResult('the JSON', value))
  const bundle = await naming(name, create())
  const check = await checkBundle(bundle, { sha256: bundle.sha256 })
  if (!check.ok) {
    process.stderr.write('No bundle was written, because the result fails its check.\n')
    printResult(check, json, (terminal) => renderBundleCheck(name, check, terminal))
    return 1
  }
  const text = `${inertJson(bundle)}\n`
  const { passages, sources } = check.totals
  const digest = `sha256 ${bundle.sha256}\n`
  if (out === '-') {
    // A shell may pass redirected output through its own code page, which only ASCII survives.
    process.stdout.write(
      text.replace(/[\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    )
    process.stderr.write(digest)
    return 0
  }
  await writeFile(out, text).catch((cause: unknown) => Promise.reject(unwritable(out, cause)))
  const wrote = `Wrote ${inert(out)}: ${count(passages, 'passage')} in ${count(sources, 'source')}.\n`
  printResult(
    check,
    json,
    () => `${wrote}${digest}Send this digest by another way than the file, to be checked with --sha256.\n`,
  )
  return 0
}

async function inspect(name: string, bundle: Bundle, { out, sha256, report, json }: Flags): Promise<ExitCode> {
  if (out !== undefined) throw usageError('--out writes a new bundle; to take the report out of one, use --report')
  if (report?.includes('-')) throw usageError('--report needs the name of a file')
  const outputs = await outputsOf({ out: report }, [name])
  const check = await naming(name, checkBundle(Object(bundle), { sha256 }))
  const print = (): void => printResult(check, json, (terminal) => renderBundleCheck(name, check, terminal))
  if (check.ok) await emit(bundle.result, outputs, print)
  else print()
  return check.ok ? 0 : 1
}

/** Runs `bundle`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      out: { type: 'string', short: 'o' },
      check: { type: 'boolean' },
      sha256: { type: 'string' },
      report: { type: 'string', multiple: true },
      json: { type: 'boolean' },
    },
  })
  const [file] = positionals
  if (file === undefined || positionals.length > 1)
    throw usageError('Name one file: a result to seal, or a bundle to check')
  const name = file === '-' ? STDIN : file
  const value = await naming(name, jsonIn(await readInput(file)))
  const isCheck = values.check || values.sha256 !== undefined || isBundleLike(value)
  return isCheck ? inspect(name, value as Bundle, values) : seal(name, value, values)
}
