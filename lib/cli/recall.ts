import { existsSync } from 'node:fs'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import { contentHash } from '../anchor/index.js'
import { loadConfig } from '../config/load.js'
import { DeepResearchError } from '../errors.js'
import { expandHome } from '../home.js'
import { recollect, withExistingStore } from '../recall/existing.js'
import { exportNotes, NOTE_SIGNATURE } from '../recall/notes.js'
import type { Note } from '../recall/types.js'
import { renderRecall } from '../render/recall.js'
import { count, inert, some } from '../render/text.js'
import { unwritable } from '../sources/file-errors.js'
import { type ExitCode, printResult, usageError } from './command.js'
import { stdinSource } from './input.js'

/** The help of `recall`. */
export const help = `Usage: dsh-deep-research recall [QUERY] [OPTIONS]
       dsh-deep-research recall --export FOLDER

Looks up the claims that "verify" and "research" have checked, with their quotes and sources.
QUERY is words, a name, the URL of a source, or "-" for standard input. Without one, the latest are shown.

      --include-stale  Also show expired findings
      --limit N        The most findings to show (default 8)
      --export FOLDER  Write all findings as Markdown notes with wiki links
      --store FILE     The store to use, in place of the configured one
      --config FILE    The configuration file
      --json           Print the result as JSON

Exit code: 0 done, also when nothing matches; 2 could not run.
`

const OPTIONS = {
  'include-stale': { type: 'boolean' },
  limit: { type: 'string' },
  export: { type: 'string' },
  store: { type: 'string' },
  config: { type: 'string' },
  json: { type: 'boolean' },
} as const

/** A note with the hash of the rest of it, by which a later export sees whether it was edited. */
function sealed(text: string): string {
  return text.replace(NOTE_SIGNATURE, `${NOTE_SIGNATURE}exported: "${contentHash(text).slice(0, 16)}"\n`)
}

/** Writes the notes, but never over one that the user has changed. */
async function writeNotes(folder: string, notes: Note[]): Promise<{ written: number; kept: string[] }> {
  const kept: string[] = []
  for (const { path, text } of notes) {
    const file = join(folder, path)
    try {
      const old = existsSync(file) ? (await readFile(file, 'utf8')).replaceAll('\r\n', '\n') : undefined
      if (old !== undefined && old !== sealed(old.replace(/^exported: .*\n/m, ''))) kept.push(path)
      else await mkdir(dirname(file), { recursive: true }).then(() => writeFile(file, sealed(text)))
    } catch (cause) {
      throw unwritable(file, cause)
    }
  }
  return { written: notes.length - kept.length, kept }
}

/** Runs `recall`. It never creates a store. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const { export: folder, limit = '8', json } = values
  if (!/^[1-9]\d{0,2}$/.test(limit)) throw usageError(`--limit must be from 1 to 999, but is "${limit}"`)
  if (folder === '' || (folder !== undefined && positionals.length > 0)) {
    throw usageError('--export takes a folder and no query')
  }
  if (values.store !== undefined && !existsSync(expandHome(values.store))) {
    throw new DeepResearchError('FILE_NOT_FOUND', `There is no store at ${values.store}`)
  }
  const path = values.store ?? (await loadConfig({ path: values.config })).storePath
  if (folder !== undefined) {
    const result = await writeNotes(expandHome(folder), await withExistingStore(path, exportNotes))
    const kept = result.kept.length > 0 ? `Left as you edited them: ${some(result.kept)}.\n` : ''
    printResult(result, json, () => `Wrote ${count(result.written, 'note')} to ${inert(folder)}.\n${kept}`)
    return 0
  }
  const query = positionals.join(' ') === '-' ? (await stdinSource()).text : positionals.join(' ')
  const options = { includeStale: values['include-stale'], limit: Number(limit) }
  const found = await withExistingStore(path, (store) => recollect(store, query, options))
  printResult(found.hits, json, (terminal) => renderRecall(found, terminal))
  return 0
}
