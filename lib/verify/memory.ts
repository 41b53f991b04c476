import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { contentHash } from '../anchor/index.js'
import { claimId, freshClaim, saveFindings } from '../recall/index.js'
import { summaryOf } from '../sources/collection.js'
import type { Run } from './run.js'
import type { Claim } from './types.js'

const KIND = 'scope'

/** The names, sizes and times of the documents in a folder. */
async function stateOf(path: string): Promise<unknown[]> {
  const status = await stat(path).catch(() => undefined)
  if (!status?.isDirectory()) return [status?.size, status?.mtimeMs]
  const entries = await readdir(path, { withFileTypes: true }).catch(() => [])
  const state: unknown[] = []
  for (const entry of entries) {
    if (/^(?:\.|node_modules$)|\.db(?:-wal|-shm)?$/.test(entry.name) || entry.isSymbolicLink()) continue
    state.push(entry.name, await stateOf(join(path, entry.name)))
  }
  return state
}

/** A name for the evidence that a run can reach and the judge that reads it. What is stored serves only the same. */
export async function scopeOf(run: Run): Promise<string> {
  const folders = [run.options.search]
    .flat()
    .flatMap((choice) => (choice && typeof choice === 'object' && 'folder' in choice ? [choice.folder] : []))
    .map((folder) => resolve(run.access.baseDir, folder))
  const given = [...run.shelf.given].map(summaryOf).map(({ id, title, url, sha256 }) => [id, title, url, sha256].join())
  const states = await Promise.all(folders.map(stateOf))
  return contentHash(JSON.stringify([run.capabilities, given.sort(), folders, states]))
}

/** The stored finding on a claim, if it is fresh and was reached in the same scope with nothing left undone. */
export async function recallClaim(run: Run, text: string, scope: string): Promise<Claim | undefined> {
  if (!run.search || run.options.fresh) return undefined
  const { signal, judge } = run
  return run.access.network.archive.use(async (store) => {
    const mark = (await store.getRecord(KIND, claimId(text), { signal }))?.value
    const found = mark ? await freshClaim(store, text, { judge: judge.name, signal }) : null
    if (!found || mark !== `${scope} ${found.claim.checkedAt}`) return undefined
    run.recalled.push(...found.sources)
    return { ...found.claim, claim: text, recalled: true }
  })
}

/** Keeps findings for `recall`. Those for which `scopeFor` gives a scope may also stand in for a later search. */
export async function keepClaims(
  run: Run,
  claims: readonly Claim[],
  { scopeFor, question }: { scopeFor: (claim: Claim) => string | undefined; question?: string },
): Promise<void> {
  const fresh = claims.filter(({ recalled, verdict }) => !recalled && verdict !== 'UNVERIFIED')
  if (fresh.length === 0) return
  await run.access.network.archive.use(async (store) => {
    await saveFindings(store, fresh, run.record(fresh).sources, { judge: run.judge.name, question })
    for (const claim of fresh) {
      const scope = scopeFor(claim)
      await store.putRecord(KIND, claim.id, scope ? `${scope} ${claim.checkedAt}` : null)
    }
  })
}
