import type { CommonOptions } from '../install/types.js'
import { inert } from '../render/text.js'

/** The flags of every command that works on DSH profiles. */
export const PROFILE_FLAGS = {
  profile: { type: 'string', multiple: true },
  'no-preset': { type: 'boolean' },
  json: { type: 'boolean' },
} as const

/** Whether a dry run was asked for. npm takes the flag for its own when no `--` stands before it. */
export function isDryRun(flag: boolean | undefined): boolean {
  return flag ?? process.env.npm_config_dry_run === 'true'
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** Runs `work` with the options that these flags give. No signal ends the process before it has cleaned up. */
export async function withProfileOptions<T>(
  flags: { 'no-preset'?: boolean },
  work: (options: CommonOptions) => Promise<T>,
): Promise<T> {
  const controller = new AbortController()
  const onStep = (step: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`${inert(step)}...\n`)
  }
  const interrupt = (): void => {
    onStep('Cleaning up')
    controller.abort()
  }
  for (const name of SIGNALS) process.on(name, interrupt)
  try {
    return await work({ preset: !flags['no-preset'], signal: controller.signal, onStep })
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt)
  }
}
