import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'

/** Everything in a folder, by relative path: a file's digest, a link's target or `'folder'`. Links are not followed. */
export function treeOf(top, below = '', tree = {}) {
  for (const entry of readdirSync(join(top, below), { withFileTypes: true })) {
    const name = join(below, entry.name)
    const path = join(top, name)
    if (entry.isDirectory()) treeOf(top, name, tree)[name] = 'folder'
    else if (entry.isSymbolicLink()) tree[name] = readlinkSync(path)
    else tree[name] = createHash('sha1').update(readFileSync(path)).digest('hex')
  }
  return tree
}
