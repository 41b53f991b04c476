import { parseArgs } from 'node:util'
import { doctor } from '../install/doctor.js'
import { renderDiagnosis } from '../render/install.js'
import { type ExitCode, printResult } from './command.js'
import { PROFILE_FLAGS, withProfileOptions } from './profiles.js'

/** The help of `doctor`. */
export const help = `Usage: dsh-deep-research doctor [PROFILE...] [OPTIONS]

Checks Node, the addon, dsh, pnpm, the configuration, the store, bash and DeepSeek Harness profiles (default: all that
have the package). To see that the preset mounts, it starts a DSH of its own in a temporary home. It calls no model.

  --no-preset     Do not check the preset or bash
  --profile NAME  Another way to name a profile; may be repeated
  --json          Print the result as JSON

Exit code: 0 no check failed, 1 a check failed or could not be run, 2 nothing was checked.
`

/** Runs `doctor`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: PROFILE_FLAGS })
  const named = [...positionals, ...(values.profile ?? [])]
  const result = await withProfileOptions(values, (options) => doctor(named, options))
  printResult(result, values.json, (terminal) => renderDiagnosis(result, terminal))
  return result.ok ? 0 : 1
}
