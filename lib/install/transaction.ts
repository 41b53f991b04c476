import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, rm, rmdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { DeepResearchError, messageOf } from '../errors.js'
import { isRunning } from '../pid.js'
import { dshHome, OWN_FOLDER } from './profile.js'
import { restoreSnapshot, type Snapshot, takeSnapshot } from './snapshot.js'
import type { Rollback } from './types.js'

/** One change to the DSH home. */
export interface Step {
  /** Every folder that it may change. */
  paths: string[]
  /** Throws unless the change was made, and seen. */
  run(): Promise<void>
  /** Called if the change does not stand: it failed or could not be undone, was undone, or was never tried. */
  lost(status: 'failed' | 'rolled_back' | 'skipped', error: string | null): void
}

/** The folders above `path` that do not exist, from the inside out. */
function missingAbove(path: string): string[] {
  const parent = dirname(path)
  return parent === path || existsSync(parent) ? [] : [parent, ...missingAbove(parent)]
}

const ignore = (): void => {}

/** Makes this run's folder of copies. Two runs at once could undo each other's work, so the later one is refused. */
async function claim(parent: string): Promise<string> {
  const refuse = (why: string): DeepResearchError =>
    new DeepResearchError('INSTALL_FAILED', `Nothing was changed: ${why}`)
  const own = await mkdir(parent, { recursive: true })
    .then(() => mkdtemp(join(parent, `undo-${process.pid}-`)))
    .catch((error: unknown) => Promise.reject(refuse(`the DSH home cannot be written to (${messageOf(error)}).`)))
  for (const name of await readdir(parent)) {
    const pid = Number(/^undo-(\d+)-/.exec(name)?.[1])
    if (!pid || pid === process.pid || !isRunning(pid)) continue
    await rmdir(own)
    throw refuse(`another installer is at work (process ${pid}). If none is, delete ${join(parent, name)}.`)
  }
  return own
}

/**
 * Runs the steps in order. If one fails or `signal` fires, every folder that was touched is put back from a copy,
 * which needs neither DSH nor pnpm. The copies are kept only if that fails.
 */
export async function transact(
  steps: Step[],
  signal?: AbortSignal,
): Promise<{ error: string | null; rollback: Rollback | null }> {
  if (steps.length === 0) return { error: null, rollback: null }
  const parent = join(dshHome(), OWN_FOLDER)
  const made = [...steps.flatMap(({ paths }) => paths), join(parent, 'undo')].flatMap(missingAbove)
  const folder = await claim(parent)
  const snapshots: Snapshot[] = []
  let error: string | null = null
  let reached = 0
  for (const step of steps) {
    reached += 1
    try {
      for (const path of step.paths) {
        snapshots.push(await takeSnapshot(path, join(folder, `${snapshots.length}-${basename(path)}`)))
      }
      signal?.throwIfAborted()
      await step.run()
      signal?.throwIfAborted()
    } catch (thrown) {
      error = signal?.aborted ? 'The run was interrupted.' : messageOf(thrown)
      break
    }
  }

  const faults: Rollback['faults'] = []
  if (error !== null) {
    for (const snapshot of snapshots.toReversed()) {
      const { path, backup, entries } = snapshot
      await restoreSnapshot(snapshot).catch((thrown: unknown) => {
        faults.push({ path, backup: entries.size > 0 ? backup : null, error: messageOf(thrown) })
      })
    }
    for (const [at, step] of steps.entries()) {
      const fault = faults.find(({ path }) => step.paths.includes(path))
      if (at >= reached) step.lost('skipped', null)
      else if (at === reached - 1) step.lost('failed', error)
      else step.lost(fault ? 'failed' : 'rolled_back', fault ? `It could not be put back: ${fault.error}` : null)
    }
  }
  // A copy that cannot be removed only takes up room, and a folder that has been filled is meant to stay.
  if (faults.length === 0) await rm(folder, { recursive: true, force: true }).catch(ignore)
  for (const path of made.sort((a, b) => b.length - a.length)) await rmdir(path).catch(ignore)
  return { error, rollback: error === null ? null : { ok: faults.length === 0, faults } }
}
