import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** The checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url))

/** The options of a test that needs POSIX signals, modes or process ids. */
export const posix = { skip: process.platform === 'win32' }

/** Removes a test's folder. Windows keeps one that holds an open file, which is no fault of the test. */
function remove(path) {
  try {
    rmSync(path, { recursive: true, force: true })
  } catch (error) {
    if (process.platform !== 'win32') throw error
  }
}

let scratch

/** A new folder that holds `files` (relative path to content), removed when the test process ends. */
export function folder(files = {}, prefix = 'dir') {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ddr-test-')))
    process.once('exit', () => remove(scratch))
  }
  const path = mkdtempSync(join(scratch, `${prefix}-`))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true })
    writeFileSync(join(path, name), content)
  }
  return path
}

/** Starts a program. `output` grows while it runs, and `done` gives it with the exit status. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], timeout: 180_000, ...options })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      output[name] += chunk
    })
  }
  const done = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => resolve({ status: code ?? signal, ...output }))
  })
  return { child, output, done }
}

/** Runs a program to its end, leaving the event loop free for servers in this process. */
export function run(program, args, options) {
  return start(program, args, options).done
}

/** Like `run`, but any exit status other than 0 throws. */
export async function mustRun(program, args, options) {
  const result = await run(program, args, options)
  if (result.status !== 0) {
    throw new Error(`${program} ${args.join(' ')} ended with ${result.status}\n${result.stdout}\n${result.stderr}`)
  }
  return result
}

/** Variables that give the CLI or the plugin these settings, a store of its own and, by default, no way to any host. */
export function configured(settings = {}) {
  const config = { proxy: false, hosts: { '*': [] }, storePath: 'evidence.db', ...settings }
  return { DSH_DEEP_RESEARCH_CONFIG: join(folder({ 'config.json': JSON.stringify(config) }), 'config.json') }
}
