import { stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { dshHome } from '../install/profile.js'

const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md', 'CLAUDE.local.md']

/** The folders from the root of the git repository down to `folder`. Empty if it is in none. */
export async function repositoryPath(folder: string): Promise<string[]> {
  const path: string[] = []
  for (let at = folder; !path.includes(at); at = dirname(at)) {
    path.unshift(at)
    if (await stat(join(at, '.git')).catch(() => null)) return path
  }
  return []
}

/** The files of instructions that apply in a folder, the most general first. */
export async function instructionFiles(folder: string): Promise<string[]> {
  const folders = new Set([...(await repositoryPath(folder)), folder])
  const inProject = [...folders].flatMap((each) => INSTRUCTION_FILES.map((name) => join(each, name)))
  const paths = [...new Set([join(dshHome(), 'AGENTS.md'), ...inProject])]
  const found = await Promise.all(paths.map((path) => stat(path).catch(() => null)))
  return paths.filter((_, at) => found[at]?.isFile())
}
