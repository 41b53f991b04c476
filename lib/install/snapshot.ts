import type { BigIntStats } from 'node:fs'
import { copyFile, link, lstat, mkdir, readdir, readFile, readlink, rm, symlink } from 'node:fs/promises'
import { dirname, join, sep } from 'node:path'

type Entry = { kind: 'folder' } | { kind: 'link'; target: string } | { kind: 'file'; stamp: string }

/** What a path held at one moment. */
export interface Snapshot {
  path: string
  /** Where the copies of its files are. */
  backup: string
  /** By relative path, a folder before its contents. Empty if there was nothing. */
  entries: Map<string, Entry>
}

function statusOf(path: string): Promise<BigIntStats | null> {
  return lstat(path, { bigint: true }).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR' ? null : Promise.reject(error),
  )
}

async function stampOf(path: string): Promise<string> {
  const status = await statusOf(path)
  return `${status?.size}:${status?.mtimeNs}`
}

/** pnpm replaces a package's files and never writes into them, so a hard link keeps one at no cost. */
async function duplicate(name: string, from: string, to: string): Promise<void> {
  const [top, below = '.'] = name.split(sep)
  if (top === 'node_modules' && !below.startsWith('.')) await link(from, to).catch(() => copyFile(from, to))
  else await copyFile(from, to)
}

/** Copies whatever is at `path` to `backup`. Links are recorded, not followed. */
export async function takeSnapshot(path: string, backup: string): Promise<Snapshot> {
  const entries = new Map<string, Entry>()
  async function visit(name: string): Promise<void> {
    const [from, to] = [join(path, name), join(backup, name)]
    const status = await statusOf(from)
    if (status?.isSymbolicLink()) entries.set(name, { kind: 'link', target: await readlink(from) })
    else if (status?.isDirectory()) {
      entries.set(name, { kind: 'folder' })
      await mkdir(to)
      await Promise.all((await readdir(from)).map((child) => visit(join(name, child))))
    } else if (status?.isFile()) {
      await duplicate(name, from, to)
      entries.set(name, { kind: 'file', stamp: await stampOf(to) })
    }
  }
  await visit('')
  return { path, backup, entries }
}

async function matches({ path, backup }: Snapshot, name: string, entry: Entry): Promise<boolean> {
  const [now, kept] = [join(path, name), join(backup, name)]
  const status = await statusOf(now)
  if (entry.kind === 'folder') return status?.isDirectory() ?? false
  if (entry.kind === 'link') return (status?.isSymbolicLink() ?? false) && (await readlink(now)) === entry.target
  const copy = await statusOf(kept)
  if (!status?.isFile() || !copy || (await stampOf(kept)) !== entry.stamp || status.size !== copy.size) return false
  if (status.ino !== 0n && status.ino === copy.ino && status.dev === copy.dev) return true
  return (await readFile(now)).equals(await readFile(kept))
}

/** The relative paths that are not as they were: new, changed or gone. A folder comes before its contents. */
export async function differences(snapshot: Snapshot): Promise<string[]> {
  const { path, entries } = snapshot
  if (entries.size === 0) return (await statusOf(path)) ? [''] : []
  const found = new Set<string>()
  for (const [name, entry] of entries) {
    if ((name !== '' && found.has(dirname(name).replace(/^\.$/, ''))) || !(await matches(snapshot, name, entry))) {
      found.add(name)
    } else if (entry.kind === 'folder') {
      for (const child of await readdir(join(path, name), { withFileTypes: true })) {
        const isSpecial = child.isSocket() || child.isFIFO()
        if (!isSpecial && !entries.has(join(name, child.name))) found.add(join(name, child.name))
      }
    }
  }
  return [...found]
}

/** Puts back what differs, and touches nothing else. Throws unless it then reads back as it was. */
export async function restoreSnapshot(snapshot: Snapshot): Promise<void> {
  const { path, backup, entries } = snapshot
  let cause = ''
  async function restore(name: string): Promise<void> {
    const [to, entry] = [join(path, name), entries.get(name)]
    const from = join(backup, name)
    if (entry?.kind === 'file' && (await stampOf(from)) !== entry.stamp) throw new Error('its copy has changed too')
    await rm(to, { recursive: true, force: true, maxRetries: 3 })
    if (entry?.kind === 'folder') await mkdir(to, { recursive: true })
    // A junction needs no privilege on Windows, and is an ordinary link elsewhere.
    else if (entry?.kind === 'link') await symlink(entry.target, to, 'junction')
    else if (entry) await duplicate(name, from, to)
  }
  for (const name of await differences(snapshot)) {
    await restore(name).catch((error: Error) => {
      cause ||= `: ${error.message}`
    })
  }
  const [left] = await differences(snapshot)
  if (left !== undefined) throw new Error(`${join(path, left)} is not as it was${cause}`)
}
