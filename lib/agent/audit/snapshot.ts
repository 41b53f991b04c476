import { createHash } from 'node:crypto'
import { lstat, readdir, stat } from 'node:fs/promises'
import { basename, join, sep } from 'node:path'
import { dshHome } from '../../install/profile.js'

/** How many files and folders a snapshot covers, nearest first. */
export const MAX_ENTRIES = 50_000

const BATCH = 256
const SKIPPED = new Set(['.git', 'node_modules', '.venv', '__pycache__'])
const DOCUMENT = /\.(?:md|markdown|tex|html?|docx)$/i

/** A digest of the names, sizes and times of the files under some paths. */
export interface Snapshot {
  roots: string[]
  digest: string
  complete: boolean
  /** The document under the first path that was modified last, whatever wrote it. Hidden folders do not count. */
  document?: { path: string; time: number }
}

/** Takes a snapshot. Links are followed only where they are a root. */
export async function takeSnapshot(roots: string[], signal: AbortSignal): Promise<Snapshot> {
  const hash = createHash('sha256')
  const home = dshHome()
  const paths = [...roots]
  let complete = true
  let document: Snapshot['document']
  const isDocument = (path: string): boolean =>
    DOCUMENT.test(path) && path.startsWith(roots[0] + sep) && !path.includes(`${sep}.`, roots[0]?.length)
  const visit = async (path: string): Promise<{ mark: string; inside: string[] }> => {
    const status = await (roots.includes(path) ? stat : lstat)(path).catch(() => null)
    if (status?.isFile() && status.mtimeMs > (document?.time ?? 0) && isDocument(path))
      document = { path, time: status.mtimeMs }
    if (!status?.isDirectory()) return { mark: `${status?.size} ${status?.mtimeMs} ${status?.ctimeMs}`, inside: [] }
    const names = complete ? await readdir(path).catch(() => []) : []
    return {
      mark: 'folder',
      inside: names
        .sort()
        .slice(0, MAX_ENTRIES)
        .map((name) => join(path, name)),
    }
  }
  for (let done = 0; done < paths.length; ) {
    signal.throwIfAborted()
    const batch = paths.slice(done, done + BATCH)
    for (const { mark, inside } of await Promise.all(batch.map(visit))) {
      hash.update(`${paths[done++]}\0${mark}\0`)
      for (const path of inside) {
        if (paths.length >= MAX_ENTRIES) complete = false
        else if (!SKIPPED.has(basename(path)) && path !== home) paths.push(path)
      }
    }
  }
  return { roots, digest: hash.digest('hex'), complete, document }
}
