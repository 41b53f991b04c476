import { contentHash } from '../anchor/index.js'
import { throwIfAborted } from '../errors.js'
import { inParallel, interleave } from '../parallel.js'
import { clip, some } from '../render/text.js'
import type { Lead, SearchAnswer, SearchProvider } from '../search/types.js'
import type { Member } from '../sources/collection.js'
import { MISSED } from './memory.js'
import type { Query } from './queries.js'
import type { Run } from './run.js'
import { byOrigin } from './select.js'
import { FETCHES_AT_ONCE, mayPass } from './shelf.js'

/** More leads are asked for than are read, so that there is something behind a run of reprints. */
const LEADS = 30

/** What some searches gave. */
export interface Haul {
  /** The documents that were read, the likeliest first. */
  members: Member[]
  /** What kept a search or fetch from being made. */
  gaps: string[]
  notes: string[]
}

/** An answer in the journal. A document that came with a lead is a step of its own, as many searches find the same. */
interface KeptAnswer extends SearchAnswer {
  leads: (Lead & { document?: string })[]
}

async function keep({ journal }: Run, step: unknown[], { leads, faults }: SearchAnswer): Promise<void> {
  if (!journal.isOpen) return
  const kept = await inParallel(leads, 1, async ({ source, ...lead }) => {
    const document = source && `${source.id} ${contentHash(source.text)}`
    if (source && !journal.has(['document', document]))
      await journal.put(['document', document], { ...source, fullText: undefined })
    return { ...lead, document }
  })
  await journal.put(step, { leads: kept, faults })
}

async function replay({ journal }: Run, step: unknown[]): Promise<SearchAnswer | undefined> {
  const answer = await journal.get<KeptAnswer>(step)
  for (const lead of answer?.leads ?? []) {
    if (lead.document === undefined) continue
    lead.source = await journal.get<Member>(['document', lead.document])
    if (!lead.source) return undefined
  }
  return answer
}

async function ask(run: Run, search: SearchProvider, { query, language, side }: Query, haul: Haul): Promise<Lead[]> {
  const { gaps } = haul
  const { meter, signal } = run
  const step = ['search', query, language]
  let answer = await replay(run, step)
  if (!answer) {
    throwIfAborted(signal)
    if (run.isSpent || !meter.take('searches')) {
      gaps.push(`The budget ran out before a search for evidence ${side} it`)
      return []
    }
    run.tell('search', `searching ${side}: ${query}`)
    answer = await search.search({ query, language, limit: LEADS, signal })
    if (answer.leads.length > 0 || answer.faults.length === 0) await keep(run, step, answer)
  }
  for (const { provider, reason } of answer.faults) run.warn(`The search of ${provider} failed: ${clip(reason, 300)}`)
  if (answer.leads.length > 0 && answer.faults.length > 0) haul.notes.push(MISSED)
  if (answer.leads.length === 0 && answer.faults.length > 0) gaps.push(`A search for evidence ${side} it failed`)
  return answer.leads
}

/** Whether a lead's snippet or title is that of a document already read, which makes it a likely reprint. */
function looksRead({ snippet, title }: Lead, members: readonly Member[]): boolean {
  const words = snippet?.slice(0, 80) ?? ''
  return members.some(
    (member) => (title && title === member.title) || (words.length >= 40 && member.text.includes(words)),
  )
}

/**
 * Runs the queries of both sides at once, and reads their leads in turn until the documents have `wanted` origins.
 * A page that cannot be read, repeats another or is `known` does not count towards that.
 */
export async function gather(
  run: Run,
  queries: readonly Query[],
  wanted: number,
  known: ReadonlySet<Member> = new Set(),
): Promise<Haul> {
  const { search, shelf } = run
  const haul: Haul = { members: [], gaps: [], notes: [] }
  if (!search) return haul
  const found = interleave(await inParallel(queries, 4, (query) => ask(run, search, query, haul)))
  const leads = [
    ...new Map(found.map((lead) => [`${lead.address} ${lead.source && contentHash(lead.source.text)}`, lead])).values(),
  ]
  const read = new Map<Lead, Member | undefined>()
  const readAll = (batch: Lead[]): Promise<unknown> =>
    inParallel(batch, FETCHES_AT_ONCE, async (lead) => read.set(lead, await shelf.read(lead)))
  const readable = (among: Lead[]): Member[] => [
    ...new Set(among.flatMap((lead) => read.get(lead) ?? []).filter(({ failure }) => !failure)),
  ]

  await readAll(leads.filter(({ source }) => source))
  const pages = leads.filter(({ source }) => !source)
  while (!run.isSpent) {
    const members = readable(pages).filter((member) => !known.has(member))
    const waiting = pages.filter((lead) => !read.has(lead))
    const lacking = waiting.length > 0 ? wanted - (await byOrigin(run, members)).length : 0
    if (lacking <= 0 || read.size - (leads.length - pages.length) >= wanted + LEADS) break
    const likelyCopies = new Set(waiting.filter((lead) => looksRead(lead, members)))
    await readAll([...waiting.filter((lead) => !likelyCopies.has(lead)), ...likelyCopies].slice(0, lacking))
  }

  const failed = [...read.values()].flatMap((member) => (member?.failure ? [member.id] : []))
  if ([...read.values()].includes(undefined)) haul.gaps.push('The budget ran out before all of its leads were read')
  if ([...read.values()].some((member) => member && mayPass(member))) haul.notes.push(MISSED)
  if (failed.length > 0) haul.notes.push(`Found but not readable: ${some(failed.sort())}`)
  if (leads.length === 0 && haul.gaps.length === 0 && queries.length > 0) haul.notes.push('The searches found nothing')
  return { ...haul, members: readable(leads) }
}
