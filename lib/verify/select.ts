import { interleave } from '../parallel.js'
import type { Member } from '../sources/collection.js'
import type { Run } from './run.js'

/** How many documents a judge is shown for one claim at a time. */
const SEATS = { rules: 60, function: 60, local: 12, chat: 12 }
/** How far down the ranking of the given sources to look, as long as copies fill it. */
const DEPTHS = [100, 1000]

/** The documents by origin, in their order. One that draws on several origins stands with the first. */
export async function byOrigin(run: Run, members: readonly Member[]): Promise<Member[][]> {
  if (members.length < 2) return members.map((member) => [member])
  const { origins } = await run.shelf.collection.lineage(run.signal, members)
  const originOf = new Map(origins.toReversed().flatMap(({ id, members }) => members.map((each) => [each, id])))
  const groups = new Map<string | undefined, Member[]>()
  for (const member of members) {
    groups.get(originOf.get(member.id))?.push(member) ?? groups.set(originOf.get(member.id), [member])
  }
  return [...groups.values()]
}

/** The given sources that may bear on some words, the likeliest first. A few are all taken. */
export async function rankGiven(run: Run, query: string, language: string): Promise<Member[]> {
  const readable = [...run.shelf.given].filter(({ failure }) => !failure)
  const seats = SEATS[run.judge.kind]
  if (readable.length <= seats) return readable
  const byId = new Map(readable.map((member) => [member.id, member]))
  let ranked: Member[] = []
  for (const limit of DEPTHS) {
    const { leads } = await run.shelf.index.search({ query, language, limit, signal: run.signal })
    ranked = leads.flatMap(({ source, address }) => byId.get(source?.id ?? address) ?? [])
    if (leads.length < limit || (await byOrigin(run, ranked)).length >= seats) break
  }
  return ranked
}

/**
 * The documents that the judge is shown, out of some in ranked order. Every origin has a seat before any has two, so
 * reprints cannot crowd out a report that differs.
 */
export async function seat(run: Run, ranked: readonly Member[]): Promise<Member[]> {
  const members = [...new Set(ranked)]
  const seats = SEATS[run.judge.kind]
  return members.length <= seats ? members : interleave(await byOrigin(run, members)).slice(0, seats)
}
