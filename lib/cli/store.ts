import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { loadConfig } from '../config/load.js'
import { DeepResearchError } from '../errors.js'
import { expandHome } from '../home.js'
import { count, inert } from '../render/text.js'
import { openStore } from '../store/index.js'
import { cutoffOf } from '../store/input.js'
import type { PruneOptions, PruneResult, StoreCounts, StoreStats } from '../store/types.js'
import { type ExitCode, printResult, usageError } from './command.js'

/** The help of `store`. */
export const help = `Usage: dsh-deep-research store [size|prune|verify] [OPTIONS]

  size    Show what the store holds (the default)
  prune   Remove entries and shrink the file
  verify  Read the whole file, and hash every text again

  --store PATH       Default: storePath of the configuration
  --older-than WHEN  prune: what was last stored before a date (2026-01-31) or an age (12h, 30d, 6w, 1y)
  --old-versions     prune: earlier versions of pages, whatever their age
  --all              prune: everything
  --dry-run          prune: count, and remove nothing
  --json             Print the result as JSON

A citation of a removed text can no longer be checked against it.

Exit code: 0 done, 1 the file could not be shrunk, 2 could not run or the store is damaged.
`

const OPTIONS = {
  store: { type: 'string' },
  'older-than': { type: 'string' },
  'old-versions': { type: 'boolean' },
  all: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  json: { type: 'boolean' },
} as const

function size(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`
}

function contents({ documents, sources, texts, records, claims }: StoreCounts): string {
  const kept = `${count(documents, 'document')} (${sources} fetched), ${count(texts, 'text')}`
  return `${kept}${claims > 0 ? `, ${count(claims, 'claim')}` : ''} and ${count(records, 'record')}`
}

function renderStats(stats: StoreStats): string {
  if (stats.bytes === 0) return `${inert(stats.path)}\nNothing has been stored yet.\n`
  return `${inert(stats.path)}\n${size(stats.bytes)}, format ${stats.formatVersion}: ${contents(stats)}.\n`
}

function renderPruned({ removed, dryRun, bytesBefore, bytesAfter, warnings }: PruneResult): string {
  if (dryRun) return `Would remove ${contents(removed)}.\n`
  const lines = [`Removed ${contents(removed)}.`, `Size: ${size(bytesBefore)} before, ${size(bytesAfter)} now.`]
  return `${[...lines, ...warnings.map(inert)].join('\n')}\n`
}

function pruneOptions(flags: { 'older-than'?: string; 'old-versions'?: boolean; all?: boolean }): PruneOptions {
  const { 'older-than': when, 'old-versions': oldVersions, all } = flags
  if (when === undefined && !oldVersions && !all) throw usageError('prune needs --older-than, --old-versions or --all')
  if (when !== undefined && all) throw usageError('Give --older-than or --all, not both')
  return { olderThan: when === undefined ? undefined : cutoffOf('--older-than', when), oldVersions, all }
}

/** Runs `store`. It never creates one. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const { store: named, json, ...flags } = values
  const action = positionals.join(' ') || 'size'
  if (!['size', 'prune', 'verify'].includes(action)) throw usageError(`"${action}" is not size, prune or verify`)
  const [stray] = action === 'prune' ? [] : Object.keys(flags)
  if (stray) throw usageError(`--${stray} goes with "store prune"`)
  const pruning = action === 'prune' && { ...pruneOptions(flags), dryRun: flags['dry-run'] }

  const given = named ?? (await loadConfig()).storePath
  const path = given === ':memory:' ? given : resolve(expandHome(given))
  const exists = path !== ':memory:' && existsSync(path)
  if (!exists && (named !== undefined || action === 'verify')) {
    throw new DeepResearchError('FILE_NOT_FOUND', `There is no store at ${path}`)
  }
  const store = openStore(exists ? path : ':memory:')
  try {
    if (pruning) {
      const result = { ...(await store.prune(pruning)), ...(!exists && { bytesBefore: 0, bytesAfter: 0 }) }
      printResult(result, json, () => renderPruned(result))
      return result.warnings.length > 0 ? 1 : 0
    }
    if (action === 'verify') await store.verify()
    const stats = { ...(await store.stats()), ...(!exists && { path, bytes: 0 }) }
    const verdict = action === 'verify' ? 'The file is sound, and every text has its hash.\n' : ''
    printResult(stats, json, () => renderStats(stats) + verdict)
    return 0
  } finally {
    await store.close()
  }
}
