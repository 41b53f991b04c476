import { resolve } from 'node:path'
import { requireString } from '../validate.js'
import { type Access, idOf, permittedPath, readBytes, withAccess } from './access.js'
import { extractDocument } from './extract.js'
import { naming } from './file-errors.js'
import { contentTypeOf } from './formats.js'
import { loadRemote } from './remote/index.js'
import type { LoadOptions, Source } from './types.js'
import { isRemote, linkedPath } from './urls.js'

/** The absolute path for a path or file URL that a caller gave. */
export function absolutePath(location: string, { baseDir }: Access): string {
  return resolve(baseDir, (/^file:/i.test(location) && linkedPath(location)) || location)
}

/** Reads one file. Its errors leave the name of the file to the caller. */
export async function loadFile(location: string, access: Access): Promise<Source & { id: string }> {
  const path = absolutePath(location, access)
  const bytes = await readBytes(await permittedPath(path, access))
  const source = await extractDocument(bytes, { contentType: contentTypeOf(path), signal: access.signal })
  return { id: idOf(path, access), path, ...source }
}

/** Fetches several addresses, a few at a time and with progress. */
export function loadAddresses(addresses: readonly string[], { network }: Access): Promise<(Source & { id: string })[]> {
  const load = (address: string): Promise<Source & { id: string }> => loadRemote(address, network)
  return network.each('fetch', addresses, load, ({ failure }) => failure?.reason ?? null)
}

/** {@link loadSource} with validated options. */
export async function load(location: string, access: Access): Promise<Source & { id: string }> {
  if (!isRemote(location)) return naming(location, loadFile(location, access))
  return (await loadAddresses([location], access))[0] as Source & { id: string }
}

/**
 * Reads a file, a URL, a DOI or an arXiv id. A page that cannot be fetched, or holds nothing to check against, gives a
 * source whose `failure` says why.
 * @throws for a file: `FILE_NOT_FOUND`, `FILE_UNREADABLE`, `OUTSIDE_WORKSPACE` or `INPUT_TOO_LARGE`
 */
export function loadSource(location: string, options: LoadOptions = {}): Promise<Source> {
  return withAccess(options, (access) => load(requireString('location', location), access))
}
