import { existsSync, statSync } from 'node:fs'
import { isAbsolute, resolve, win32 } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { expandHome } from '../home.js'
import { findProgram } from '../install/program.js'
import { invalid } from '../validate.js'
import { requirePath, requireText, requireWorkspace } from './paths.js'

/** A command for bash, and where and how it runs. */
export interface CommandOptions {
  workspace: string
  command: string
  /** Absolute, or relative to the workspace. Default: the workspace. */
  workdir?: string
  /** Default: `bash` on the PATH, or Git Bash on Windows. */
  bashPath?: string
  /** Variables to add to this process's own, from which secrets are dropped. */
  env?: Record<string, string>
  /** Wraps a command line so that it runs in a sandbox. */
  confine?(argv: string[]): string[]
  signal?: AbortSignal
}

/** What to start. */
export interface Launch {
  program: string
  args: string[]
  cwd: string
  env: Record<string, string>
}

/** Git refuses to run with `GIT_CONFIG_COUNT` but without its keys, and their values are often credentials. */
const PRIVATE = /KEY|PASSW(?:OR)?D|PASSPHRASE|SECRET|TOKEN|^DSH_|^GIT_CONFIG_(?:COUNT|VALUE_)/i
const NO_TERMINAL = { NO_COLOR: '1', TERM: 'dumb', PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' }
/** Linux takes no longer argument, and Windows no longer variable. */
const MAX_COMMAND_BYTES = process.platform === 'win32' ? 32_000 : 130_000

/** This process's variables, without those whose names suggest a secret. */
export function publicEnvironment(): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !PRIVATE.test(name))) as Record<
    string,
    string
  >
}

/** The bash of Git for Windows. A `bash.exe` on the PATH is never taken: it is usually WSL's, which is another system. */
export function findGitBash(env: NodeJS.ProcessEnv, exists: (path: string) => boolean): string | undefined {
  const folders = (env.PATH ?? '').split(';').map((folder) => folder.replace(/^"(.*)"$/, '$1'))
  const withGit = folders.filter((folder) => win32.isAbsolute(folder) && exists(win32.join(folder, 'git.exe')))
  const usual = [
    [env.ProgramFiles, 'Git'],
    [env['ProgramFiles(x86)'], 'Git'],
    [env.LOCALAPPDATA, 'Programs\\Git'],
    [env.USERPROFILE, 'scoop\\apps\\git\\current'],
  ].flatMap(([base, below = '']) => (base ? [win32.join(base, below)] : []))
  return [...withGit.flatMap((folder) => [win32.join(folder, '..'), win32.join(folder, '..\\..')]), ...usual]
    .map((root) => win32.join(root, 'bin\\bash.exe'))
    .find(exists)
}

/** The bash that commands run in. Throws `SPAWN_FAILED` if there is none. */
export function findBash(configured: string | undefined): string {
  const fault = (message: string): never => {
    throw new DeepResearchError('SPAWN_FAILED', `The command could not be started: ${message}`)
  }
  if (configured !== undefined) {
    const path = expandHome(requirePath('bashPath', configured))
    const found = isAbsolute(path) ? path : findProgram(path)
    return found && existsSync(found) ? found : fault(`there is no ${JSON.stringify(path)}, which bashPath names`)
  }
  if (process.platform !== 'win32') return findProgram('bash') ?? fault('bash is not on the PATH; set bashPath')
  return (
    findGitBash(process.env, existsSync) ?? fault('Git Bash was not found; install Git for Windows or set bashPath')
  )
}

function folderOf(workspace: string, workdir: string): string {
  const windows = process.platform === 'win32'
  // Git Bash prints C:\a as /c/a, and that is what comes back.
  const path = resolve(workspace, windows ? workdir.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : workdir)
  try {
    if (statSync(path).isDirectory()) return path
  } catch {
    // Whatever the cause, a command cannot run there.
  }
  throw new DeepResearchError('INVALID_ARGUMENT', `workdir must be a folder, but ${JSON.stringify(path)} is not one`)
}

/** Checks a command's options, and gives the command line and environment that run it. */
export function launchOf(options: CommandOptions): Launch {
  const command = requireText('command', options.command)
  if (command.trim() === '' || command.includes('\0')) throw invalid('command', 'a command line', command)
  if (Buffer.byteLength(command) > MAX_COMMAND_BYTES) {
    const message = `command is over ${MAX_COMMAND_BYTES} bytes; write it to a file and run that`
    throw new DeepResearchError('INPUT_TOO_LARGE', message)
  }
  const cwd = folderOf(requireWorkspace(options.workspace), requirePath('workdir', options.workdir || '.'))
  const env: Record<string, string> = { ...publicEnvironment(), ...NO_TERMINAL, ...options.env }
  const argv = [findBash(options.bashPath), '-c', command]
  if (process.platform === 'win32') {
    // Git Bash splits its command line by rules of its own, which lose backslashes.
    env.DDR_COMMAND = command
    argv[2] = 'eval "unset DDR_COMMAND; $DDR_COMMAND"'
  }
  const [program = '', ...args] = options.confine?.(argv) ?? argv
  return { program, args, cwd, env }
}
