import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { contentHash } from '../anchor/index.js'
import { paced } from '../parallel.js'
import { freshClaim, saveFindings } from '../recall/index.js'
import type { Run } from './run.js'
import type { Claim } from './types.js'

/** The note on a finding that was reached while a part of the evidence was out of reach. */
export const MISSED = 'A page or a place of search failed, so evidence may be missing'
/** How long such a finding stands in for a search. */
export const MISSED_LIFE_MS: number = 60 * 60 * 1000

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

/** A name for the evidence that a run can reach. A stored finding serves only a run with the same. */
export async function scopeOf(run: Run, more = ''): Promise<string> {
  const folders = [run.options.search]
    .flat()
    .flatMap((choice) => (choice && typeof choice === 'object' && 'folder' in choice ? [choice.folder] : []))
    .map((folder) => resolve(run.access.baseDir, folder))
  const given = await paced(run.shelf.given, ({ id, title, url, text, failure }) =>
    [id, title, url, failure?.code ?? contentHash(text)].join(),
  )
  const addresses = (run.options.sources ?? []).filter((source) => typeof source === 'string')
  const details = [...given.sort(), ...addresses, ...folders, ...(await Promise.all(folders.map(stateOf))), more]
  const places = [...run.capabilities.search, ...(given.length + addresses.length > 0 ? ['given sources'] : [])]
  const mark = details.some(Boolean) ? ` (${contentHash(JSON.stringify(details)).slice(0, 16)})` : ''
  return (places.join(', ') || 'cited sources') + mark
}

/** The stored finding on a claim, if it is fresh and was reached in the same scope with nothing left undone. */
export async function recallClaim(run: Run, text: string, scope: string): Promise<Claim | undefined> {
  if (!run.search || run.options.fresh) return undefined
  const { signal, judge, access } = run
  const basis = { judge: judge.name, evidence: scope, baseDir: access.baseDir, signal }
  const found = await access.network.archive.use((store) => freshClaim(store, text, basis))
  if (found?.claim.notes.includes(MISSED) && Date.now() > Date.parse(found.claim.checkedAt) + MISSED_LIFE_MS) return
  return found && run.shelf.adoptRecalled(found.sources) ? found.claim : undefined
}

/** Keeps findings for `recall`. Only those that are `reusable` may stand in for a later search. */
export async function keepClaims(
  run: Run,
  claims: readonly Claim[],
  { scope, reusable, question }: { scope: string; reusable: (claim: Claim) => boolean; question?: string },
): Promise<void> {
  const { baseDir, network } = run.access
  await network.archive.use(async (store) => {
    const { sources } = await run.record(claims)
    const isPrivate = run.shelf.collection.members.some(({ path }) => path) || sources.some(({ supplied }) => supplied)
    const basis = { judge: run.judge.name, baseDir, question, isPrivate }
    await saveFindings(store, claims.filter(reusable), sources, { ...basis, evidence: scope })
    const others = claims.filter((claim) => !reusable(claim))
    await saveFindings(store, others, sources, { ...basis, evidence: `${scope}, for one run` })
  })
}
