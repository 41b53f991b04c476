import { parseArgs } from 'node:util'
import { uninstall } from '../install/uninstall.js'
import { renderRemoval } from '../render/install.js'
import { type ExitCode, printResult } from './command.js'
import { isDryRun, PROFILE_FLAGS, withProfileOptions } from './profiles.js'

/** The help of `uninstall`. */
export const help = `Usage: dsh-deep-research uninstall [PROFILE...] [OPTIONS]

Takes the package out of DeepSeek Harness profiles (default: all that have it), and archives the deep-performance
preset once no profile has the package. Sessions, settings and the evidence store are kept.

  --no-preset     Leave the preset as it is
  --dry-run       Show the plan, and change nothing
  --profile NAME  Another way to name a profile; may be repeated
  --json          Print the result as JSON

Exit code: 0 none of these profiles has the package, 1 the run failed, 2 nothing was tried.
`

/** Runs `uninstall`. */
export async function run(args: string[]): Promise<ExitCode> {
  const flags = { ...PROFILE_FLAGS, 'dry-run': { type: 'boolean' } } as const
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: flags })
  const result = await withProfileOptions(values, (options) =>
    uninstall([...positionals, ...(values.profile ?? [])], { ...options, dryRun: isDryRun(values['dry-run']) }),
  )
  printResult(result, values.json, () => renderRemoval(result))
  return result.ok ? 0 : 1
}
