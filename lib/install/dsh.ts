import { DeepResearchError } from '../errors.js'
import { PACKAGE_NAME } from '../package.js'
import { clip } from '../render/text.js'
import { findProgram, type RunOptions, runProgram } from './program.js'
import type { PresetForm } from './types.js'

/** What to do about a program that is missing. */
export const HOW_TO_GET = {
  dsh: 'Install DeepSeek Harness with "npm install -g @deepseek-ai/dsh"',
  pnpm: 'DSH installs plugins with it. Install it with "npm install -g pnpm"',
  npm: 'It comes with Node.js',
}

/** The path of a program that is needed before anything is changed. */
export function requireProgram(name: keyof typeof HOW_TO_GET): string {
  const path = findProgram(name)
  if (path) return path
  throw new DeepResearchError(
    'PROGRAM_NOT_FOUND',
    `Nothing was changed: ${name} is not on the PATH. ${HOW_TO_GET[name]}.`,
  )
}

/** A signal that fires with `signal`, or after some seconds. */
export function within(seconds: number, signal: AbortSignal | undefined): AbortSignal {
  const controller = new AbortController()
  const late = new DOMException('No answer in time', 'TimeoutError')
  setTimeout(() => controller.abort(late), seconds * 1000).unref()
  if (signal?.aborted) controller.abort()
  signal?.addEventListener('abort', () => controller.abort(), { once: true })
  return controller.signal
}

/** Asks a program for its version. Exactly one of the two members is `null`. */
export async function versionOf(
  program: string,
  signal?: AbortSignal,
): Promise<{ version: string; fault: null } | { version: null; fault: string }> {
  const { stdout, fault } = await runProgram(program, ['--version'], { signal: within(60, signal) })
  const version = /^(?:[a-z]+ )?v?(\d+\.\d+\.\d+\S*)\s*$/im.exec(stdout)?.[1]
  if (version && !fault) return { version, fault: null }
  return { version: null, fault: fault ?? `printed no version, but ${JSON.stringify(clip(stdout.trim(), 80))}` }
}

/** Whether a version is `least` or later. A pre-release counts as its release. */
export function atLeast(version: string, least: string): boolean {
  return version.replace(/[-+].*/, '').localeCompare(least, 'en', { numeric: true }) >= 0
}

/** The form in which this version of DSH takes a preset. */
export function presetFormOf(dshVersion: string): PresetForm {
  return atLeast(dshVersion, '0.1.7') ? 'bundle' : 'directory'
}

/** Runs `dsh plugin` on a profile, and throws if it fails. */
export async function plugin(dsh: string, profile: string, args: string[], signal?: AbortSignal): Promise<void> {
  const { fault } = await runProgram(dsh, ['plugin', '--profile', profile, ...args], { signal })
  if (fault) throw new Error(`"dsh plugin ${args[0]}" ${fault}`)
}

/** Asks DSH for the profile's rows, which starts nothing. Gives why the plugin would not load, or `null`. */
export async function rowFault(dsh: string, profile: string, options: RunOptions = {}): Promise<string | null> {
  const { stdout, fault } = await runProgram(dsh, ['--profile', profile, '--dump-config'], options)
  if (fault) return `DSH cannot read this profile's configuration, so it may not start: it ${fault}`
  const named = new RegExp(`name: ${PACKAGE_NAME}(?:/dsh)?$`, 'm')
  const row = stdout.split(/^- /m).find((entry) => named.test(entry))
  if (!row) return "The profile's configuration has no row for the plugin, so the tools are off."
  return /^ {2}disabled: (?!false)/m.test(row) ? 'A patch of yours disables the plugin, so the tools may be off.' : null
}
