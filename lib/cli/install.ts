import { parseArgs } from 'node:util'
import { install } from '../install/install.js'
import { renderInstallation } from '../render/install.js'
import { type ExitCode, printResult } from './command.js'
import { isDryRun, PROFILE_FLAGS, withProfileOptions } from './profiles.js'

/** The help of `install`. */
export const help = `Usage: dsh-deep-research install [PROFILE...] [OPTIONS]

Adds this copy of the package to DeepSeek Harness profiles (default: web), with the deep-performance preset, and
checks that it arrived. If any part fails, all are put back. It needs dsh and pnpm on the PATH, and follows DSH_HOME.

  --upgrade                       Archive and replace a deep-performance preset that differs from this one
  --summary-model PROVIDER/MODEL  A cheaper model for the preset's summaries, or "none"
  --no-preset                     Leave the preset as it is
  --dry-run                       Show the plan, and change nothing
  --profile NAME                  Another way to name a profile; may be repeated
  --json                          Print the result as JSON

Exit code: 0 all is in place, 1 the run failed or another preset was left in place, 2 nothing was tried.
`

const OPTIONS = {
  ...PROFILE_FLAGS,
  upgrade: { type: 'boolean' },
  'summary-model': { type: 'string' },
  'dry-run': { type: 'boolean' },
} as const

/** Runs `install`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const named = [...positionals, ...(values.profile ?? [])]
  const own = { upgrade: values.upgrade, summaryModel: values['summary-model'], dryRun: isDryRun(values['dry-run']) }
  const result = await withProfileOptions(values, (options) =>
    install(named.length > 0 ? named : ['web'], { ...options, ...own }),
  )
  printResult(result, values.json, () => renderInstallation(result))
  return result.ok ? 0 : 1
}
