import { existsSync } from 'node:fs'
import { access, constants, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { DeepResearchError, messageOf } from '../errors.js'
import { count } from '../render/text.js'
import { openStore } from '../store/index.js'
import { findBash } from '../workspace/launch.js'
import { atLeast, HOW_TO_GET, versionOf, within } from './dsh.js'
import { findProgram, runProgram } from './program.js'
import type { Finding } from './types.js'

/** The version of DSH that the tests run. */
const TESTED_DSH = '0.1.0-rc.8'

/** Checks the Node that DSH would run on, which is the first on the PATH. */
export async function checkNode(signal: AbortSignal | undefined): Promise<Finding> {
  const path = findProgram('node') ?? process.execPath
  const { version, fault } = await versionOf(path, signal)
  const fix = 'Install Node 24, or 22.19 or later, and put it first on the PATH.'
  if (version === null) return { status: 'failed', detail: `${path} ${fault}`, fix }
  if (atLeast(version, '22.19.0')) return { status: 'passed', detail: `${version} (${path})` }
  return { status: 'failed', detail: `${version} (${path}) is too old for DSH.`, fix }
}

/** Checks that a program is on the PATH and runs. If it does, its path and version come too. */
export async function checkProgram(
  name: 'dsh' | 'pnpm',
  signal: AbortSignal | undefined,
): Promise<{ finding: Finding; working?: { path: string; version: string } }> {
  const path = findProgram(name)
  const fix = `${HOW_TO_GET[name]}.`
  if (!path) return { finding: { status: 'failed', detail: `${name} is not on the PATH.`, fix } }
  const { version, fault } = await versionOf(path, signal)
  if (version === null) return { finding: { status: 'failed', detail: `${path} ${fault}`, fix } }
  const isUntested = name === 'dsh' && version !== TESTED_DSH
  const detail = `${version} (${path})${isUntested ? `; this package has been run only on ${TESTED_DSH}` : ''}`
  return { finding: { status: isUntested ? 'warning' : 'passed', detail }, working: { path, version } }
}

/** Opens the store if there is one, and otherwise sees that it could be made. */
export async function checkStore(path: string): Promise<Finding> {
  if (path === ':memory:') return { status: 'passed', detail: 'It is kept in memory only.' }
  try {
    let nearest = path
    while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest)
    await access(nearest, constants.W_OK)
    if (nearest !== path) {
      if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is not a folder`)
      return { status: 'passed', detail: `${path} will be made on first use.` }
    }
    const store = openStore(path)
    const { documents } = await store.stats().finally(() => store.close())
    return { status: 'passed', detail: `${path} opens, and holds ${count(documents, 'document')}.` }
  } catch (error) {
    const code = error instanceof DeepResearchError ? error.code : undefined
    const detail = messageOf(error)
    if (code === 'STORE_BUSY') return { status: 'not_run', detail, fix: 'Try again when the other program has done.' }
    if (code === 'STORE_TOO_NEW') return { status: 'failed', detail, fix: 'Install a later version of this package.' }
    return { status: 'failed', detail, fix: `Move or mend ${path}, or set storePath in the configuration.` }
  }
}

/** Runs one command in the bash that the preset's tools would use. */
export async function checkBash(configured: string | undefined, signal: AbortSignal | undefined): Promise<Finding> {
  const program = process.platform === 'win32' ? 'Git for Windows' : 'bash'
  const fix = `Install ${program}, or set bashPath in the preset's row. The tools bash and bash_job need it.`
  try {
    const path = findBash(configured)
    const { stdout, fault } = await runProgram(path, ['-c', 'echo $BASH_VERSION'], { signal: within(60, signal) })
    if (!fault && stdout.trim()) return { status: 'passed', detail: `${stdout.trim()} (${path})` }
    return { status: 'failed', detail: `${path} ${fault ?? 'is not bash'}`, fix }
  } catch (error) {
    return { status: 'failed', detail: messageOf(error).replace(/^The command could not be started: /, ''), fix }
  }
}
