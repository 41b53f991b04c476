import { randomUUID } from 'node:crypto'
import { expiryOf, volatilityOf } from '../recall/expiry.js'
import { MISSED, MISSED_LIFE_MS } from '../verify/memory.js'
import type { Run } from '../verify/run.js'
import type { Research } from './types.js'

const KIND = 'research'
const DAY_MS = 24 * 60 * 60 * 1000

/** What the store has under the id of a run. */
export interface Checkpoint {
  /** The name of its journal. */
  journal: string
  /** ISO 8601. */
  startedAt: string
  /** Milliseconds since the epoch. */
  expiresAt: number
  /** Present once it has ended with nothing left undone. */
  result?: Research
}

/** The checkpoint of an earlier run that is still fresh, or else a new one. Its journal is opened. */
export async function openCheckpoint(run: Run, id: string, question: string): Promise<Checkpoint> {
  const life = volatilityOf(question) === 'news' ? DAY_MS : 7 * DAY_MS
  const begun = { journal: randomUUID(), startedAt: new Date().toISOString(), expiresAt: Date.now() + life }
  const kept = await run.access.network.archive.use(async (store) => {
    const earlier = (await store.getRecord(KIND, id))?.value as Checkpoint | undefined
    if (earlier && !run.options.fresh && Date.now() < earlier.expiresAt) return earlier
    await store.putRecord(KIND, id, begun)
    return begun
  })
  if (kept) run.journal.open(kept.journal)
  return kept ?? begun
}

/** Puts a finished result in the place of its steps. It is fresh for as long as all of its findings are. */
export async function closeCheckpoint(run: Run, checkpoint: Checkpoint, result: Research): Promise<void> {
  const { id, question, claims, sources } = result
  const expiries = claims.map((claim) => {
    if (claim.notes.includes(MISSED)) return Date.parse(claim.checkedAt) + MISSED_LIFE_MS
    const cited = sources.filter((source) => claim.citations.some(({ docId }) => docId === source.id))
    return expiryOf(claim.verdict === 'UNVERIFIED' ? { ...claim, verdict: 'NEUTRAL' } : claim, cited)
  })
  const expiresAt = Math.min(...expiries, volatilityOf(question) === 'news' ? checkpoint.expiresAt : Infinity)
  await run.access.network.archive.use((store) => store.putRecord(KIND, id, { ...checkpoint, expiresAt, result }))
  await run.journal.clear()
}
