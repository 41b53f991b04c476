import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { expandHome } from '../home.js'
import { dshHome } from '../install/profile.js'
import { some } from '../render/text.js'
import { fileError, naming } from '../sources/file-errors.js'
import { invalid, optionalSignal, requireObject, requireString } from '../validate.js'
import type { SessionOptions } from './types.js'

const LOG = /^session(?:\.v(\d+))?\.jsonl(\.zstd)?$/
/** The folder that DSH gives to the sessions of one working directory. */
const PROJECT = /^(?:--.*--|_no-cwd)$/s

/** Validates the options that all work on sessions takes. */
export function settingsOf(options: SessionOptions): { home: string; signal: AbortSignal | undefined } {
  const { home, signal } = requireObject('options', options)
  return {
    home: home === undefined ? dshHome() : resolve(expandHome(requireString('options.home', home))),
    signal: optionalSignal('options.signal', signal),
  }
}

/** An upgrade leaves the older files behind, so the highest format is the session. */
function newest(names: string[]): string | undefined {
  const rank = (name: string): number => {
    const [, format = 0, packed] = LOG.exec(name) ?? []
    return Number(format) * 2 + (packed ? 1 : 0)
  }
  return names.filter((name) => LOG.test(name)).sort((a, b) => rank(b) - rank(a))[0]
}

async function logsUnder(folder: string, depth: number): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true })
  const own = newest(entries.map(({ name }) => name))
  if (own || depth === 0) return own ? [join(folder, own)] : []
  const inner = entries.filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
  // A folder may be removed, or closed to us, while the others are read.
  const found = await Promise.all(inner.map(({ name }) => logsUnder(join(folder, name), depth - 1).catch(() => [])))
  return found.flat().sort()
}

/** The log of each session in a DSH home, its `sessions` folder, a project's folder or a session's own. */
export async function findLogs(folder: string): Promise<string[]> {
  const inside = await stat(join(folder, 'sessions')).catch(() => undefined)
  const logs = logsUnder(inside?.isDirectory() ? join(folder, 'sessions') : folder, 2)
  return naming(
    folder,
    logs.catch((error) => Promise.reject(fileError(error))),
  )
}

/** The name of a session's folder is its id, with `~XXXX` for each character that is unsafe in a path. */
export function idInPath(log: string): string {
  return basename(dirname(log)).replace(/~([\dA-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
}

/** The `sessions` folder that holds a log, if it lies as DSH lays it out. */
export function sessionsFolderOf(log: string): string | undefined {
  const project = dirname(dirname(log))
  return LOG.test(basename(log)) && PROJECT.test(basename(project)) ? dirname(project) : undefined
}

/** The logs of the same installation as the session `id`. A log that was copied out has only those beside it. */
export async function neighboursOf(log: string, id: string): Promise<string[]> {
  const beside = idInPath(log) === id ? dirname(dirname(log)) : join(dirname(log), 'subagents')
  const root = sessionsFolderOf(log)
  // No such folder means no neighbours.
  return logsUnder(root ?? beside, root ? 2 : 1).catch(() => [])
}

/** The log that a file, a session's folder, or the start of a session's id names. */
export async function locate(name: string, home: string): Promise<string> {
  if (requireString('path', name) === '') throw invalid('path', "a log, a folder or a session's id", name)
  const path = resolve(expandHome(name))
  const kind = await stat(path).catch((error) => fileError(error))
  const missing = kind instanceof DeepResearchError
  if (missing && (kind.code !== 'FILE_NOT_FOUND' || /[\\/]|\.(?:jsonl|zstd)$/.test(name))) {
    return naming(name, Promise.reject(kind))
  }
  if (!missing && kind.isFile()) return path
  if (!missing && !kind.isDirectory()) {
    throw new DeepResearchError('FILE_UNREADABLE', `${name}: it is not a regular file. Give "-" to read a pipe`)
  }
  // A home that does not exist has no sessions.
  const logs = missing ? await findLogs(home).catch(() => []) : await findLogs(path)
  const exact = logs.filter((log) => idInPath(log) === name)
  const starting = (log: string): boolean => [name, `session-${name}`].some((start) => idInPath(log).startsWith(start))
  const found = !missing ? logs : exact.length > 0 ? exact : logs.filter(starting)
  if (found.length === 1) return found[0] as string
  if (found.length > 1) {
    throw new DeepResearchError(
      'INVALID_ARGUMENT',
      `${name} names ${found.length} sessions: ${some(found.map(idInPath))}`,
    )
  }
  const cause = missing ? `no such file, and no session in ${home} has such an id` : 'the folder holds no session log'
  throw new DeepResearchError('FILE_NOT_FOUND', `${name}: ${cause}`)
}
