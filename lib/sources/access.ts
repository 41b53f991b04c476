import { constants } from 'node:fs'
import { open, realpath } from 'node:fs/promises'
import { dirname, relative, resolve, sep } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { isWithin, realOrSame } from '../paths.js'
import { optionalSignal, requireArray, requireObject, requireString } from '../validate.js'
import { MAX_BYTES, tooLarge } from './extract.js'
import { fileError } from './file-errors.js'
import { Network } from './remote/network.js'
import type { LoadOptions } from './types.js'

/** Validated {@link LoadOptions}. Paths are absolute, and `roots` are real paths. */
export interface Access {
  baseDir: string
  roots: string[] | undefined
  signal: AbortSignal | undefined
  network: Network
}

async function accessOf(options: LoadOptions): Promise<Access> {
  const { baseDir = '.', allowedRoots, signal } = requireObject('options', options)
  const base = resolve(requireString('options.baseDir', baseDir))
  const roots =
    allowedRoots === undefined ? undefined : requireArray('options.allowedRoots', allowedRoots, requireString)
  return {
    baseDir: base,
    roots: roots && (await Promise.all(roots.map((root) => realOrSame(resolve(base, root))))),
    signal: optionalSignal('options.signal', signal),
    network: new Network(options),
  }
}

/** Validates the options and does the work with them. A store that was opened for it is closed after it. */
export async function withAccess<T>(options: LoadOptions, work: (access: Access) => Promise<T>): Promise<T> {
  const access = await accessOf(options)
  try {
    return await work(access)
  } finally {
    await access.network.archive.close()
  }
}

/** The id of a file: the same on every system. */
export function idOf(path: string, { baseDir }: Access): string {
  return (isWithin(baseDir, path) ? relative(baseDir, path) || '.' : path).replaceAll(sep, '/')
}

/** The real path of the nearest folder above `path` that exists. */
async function realAncestor(path: string): Promise<string> {
  const parent = dirname(path)
  return parent === path ? path : realpath(parent).catch(() => realAncestor(parent))
}

/** The real path of an absolute `path`, if it may be read. Whether a file outside the roots exists is not told. */
export async function permittedPath(path: string, { roots }: Access): Promise<string> {
  const confine = (real: string): string => {
    if (!roots || roots.some((root) => isWithin(root, real))) return real
    throw new DeepResearchError('OUTSIDE_WORKSPACE', 'it lies outside the folders that may be read')
  }
  if (path.length > 4096) throw new DeepResearchError('FILE_UNREADABLE', 'the path is too long')
  // Even looking at a Windows network path contacts its host.
  if (path.startsWith('\\\\')) confine(path)
  try {
    return confine(await realpath(path))
  } catch (error) {
    if (roots) confine(await realAncestor(path))
    throw fileError(error)
  }
}

/** The bytes of a regular file, given its real path. A pipe or device is refused without waiting for it. */
export async function readBytes(real: string): Promise<Buffer> {
  try {
    const file = await open(real, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0))
    try {
      const status = await file.stat()
      if (!status.isFile()) {
        throw new DeepResearchError(
          'FILE_UNREADABLE',
          status.isDirectory() ? 'it is a folder' : 'it is not a regular file',
        )
      }
      if (status.size > MAX_BYTES) throw tooLarge()
      return await file.readFile()
    } finally {
      await file.close()
    }
  } catch (error) {
    throw fileError(error)
  }
}
