import { type ChildProcess, spawn, spawnSync } from 'node:child_process'
import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { invalid } from '../validate.js'

/** Words that `cmd.exe` passes on unchanged when they stand in double quotes. */
const PLAIN_ARGUMENT = /^[\p{L}\p{M}\p{N} ._:/@=+-]+$/u

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** The absolute path of a program on the PATH. Unlike a Windows shell, it does not look in the current folder. */
export function findProgram(
  name: string,
  env: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): string | undefined {
  // On Windows, npm puts a POSIX script without an extension beside each `.cmd` shim.
  const extensions = platform === 'win32' ? ['.exe', '.cmd', '.bat'] : ['']
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder !== '')
    .flatMap((folder) => extensions.map((extension) => resolve(folder.replace(/^"(.*)"$/, '$1'), name + extension)))
    .find(isProgram)
}

/** What to give `spawn`. */
export interface Invocation {
  file: string
  args: string[]
  env: Record<string, string>
  windowsVerbatimArguments: boolean
}

/**
 * How to start a program. A Windows batch file needs `cmd.exe`: its path then travels in a variable, which is
 * expanded once and so may hold any character, and an argument that the shell could act on is refused.
 */
export function invocation(program: string, args: string[], platform: NodeJS.Platform = process.platform): Invocation {
  if (platform !== 'win32' || !/\.(cmd|bat)$/i.test(program)) {
    return { file: program, args, env: {}, windowsVerbatimArguments: false }
  }
  const unsafe = args.find((arg) => !PLAIN_ARGUMENT.test(arg))
  if (unsafe !== undefined) throw invalid('An argument of a batch file', 'free of shell syntax', unsafe)
  const line = ['%DDR_PROGRAM%', ...args].map((word) => `"${word}"`).join(' ')
  return {
    file: process.env.ComSpec ?? 'cmd.exe',
    args: ['/d', '/v:off', '/s', '/c', `"${line}"`],
    env: { DDR_PROGRAM: program },
    windowsVerbatimArguments: true,
  }
}

/** How a program ended. `fault` is `null` on success, and otherwise ends with the program's last words. */
export interface Outcome {
  stdout: string
  fault: string | null
}

/** How to run a program. A variable that is `undefined` is unset. */
export interface RunOptions {
  cwd?: string
  env?: NodeJS.ProcessEnv
  /** Ends the program, and those that it started. */
  signal?: AbortSignal
  /** Called with all of the standard output so far, whenever it grows. */
  onOutput?: (stdout: string) => void
}

/** Ends a child that leads a process group, or on Windows a tree: `dsh` may be a shim, and it starts pnpm. */
function endTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined) return
  if (process.platform === 'win32') {
    const taskkill = resolve(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    if (exitCode === null && signalCode === null)
      spawnSync(taskkill, ['/pid', `${pid}`, '/t', '/f'], { windowsHide: true })
    return
  }
  try {
    process.kill(-pid, 'SIGKILL')
  } catch {
    // The group has ended already.
  }
}

/** Runs a program to its end, with no input. */
export function runProgram(program: string, args: string[], options: RunOptions = {}): Promise<Outcome> {
  const { signal } = options
  const stopped = (): string => (signal?.reason?.name === 'TimeoutError' ? 'gave no answer in time' : 'was interrupted')
  if (signal?.aborted) return Promise.resolve({ stdout: '', fault: stopped() })
  const call = invocation(program, args)
  const child = spawn(call.file, call.args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env, ...call.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: signal !== undefined && process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments: call.windowsVerbatimArguments,
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      output[name] += chunk
      if (name === 'stdout') options.onOutput?.(output.stdout)
    })
  }
  const stop = (): void => {
    endTree(child)
    // A process that left the group could hold the pipes open for good.
    setTimeout(() => [child.stdout, child.stderr].map((pipe) => pipe.destroy()), 2000).unref()
  }
  signal?.addEventListener('abort', stop, { once: true })
  return new Promise<Outcome>((done) => {
    child.on('error', (error) => done({ stdout: '', fault: `could not be started: ${error.message}` }))
    child.on('close', (code, ending) => {
      const fault = signal?.aborted ? stopped() : `ended with ${code ?? ending}:\n${lastWords(output)}`
      done({ stdout: output.stdout, fault: code === 0 ? null : fault })
    })
  }).finally(() => signal?.removeEventListener('abort', stop))
}

/** The end of a program's output. Of a Node program that crashed, the message of the error, which its stack would bury. */
function lastWords({ stdout, stderr }: { stdout: string; stderr: string }): string {
  const words = stripVTControlCharacters(`${stdout}\n${stderr}`).trim().slice(-100_000)
  const start = /\nNode\.js v\S+$/.test(words) ? words.search(/^\w*Error\b/m) : -1
  return start < 0 ? words.slice(-1500) : (words.slice(start, start + 1500).split(/\r?\n {4}at /)[0] ?? '')
}
