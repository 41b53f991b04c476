import { setTimeout as sleep } from 'node:timers/promises'
import { askService, type Context, type Reply } from '../fetch/service.js'
import { identifiersInUrl } from '../sources/identifiers.js'
import { type Answer, answerOf, type WorkRecord } from './record.js'
import { dateOf, doiOf, plain, unescapeXml } from './wire.js'

const MAX_BATCH = 50
/** How long a request waits for look-ups that start at about the same time. */
const GATHER_MS = 20
/** The feed has no field for a withdrawal: it is said in the comment or the abstract. */
const WITHDRAWN = new RegExp(
  [
    String.raw`^\W*withdrawn\b`,
    String.raw`(?:^|\bth(?:is|e) )(?:paper|article|manuscript|submission|preprint|work|draft) (?:has been|is being|is|was) (?:withdrawn|retracted)\b`,
    String.raw`\b(?:withdrawn?|withdrawing|retract(?:ed)?) (?:this|the|our) (?:paper|article|manuscript|submission|preprint)\b`,
  ]
    .map((form) => `(?<!(?:version|draft) of )${form}(?! from (?!(?:the )?arxiv))`)
    .join('|'),
  'i',
)

/** The contents of the elements called `name`. Those of this feed never nest in their own kind. */
export function elements(xml: string, name: string): string[] {
  const closed = xml.split(`</${name}>`).slice(0, -1)
  return closed.flatMap((part) => {
    const open = new RegExp(`<${name}(?:\\s[^<>]*)?>`).exec(part)
    return open ? part.slice(open.index + open[0].length) : []
  })
}

/** An id as arXiv lists it: `math.GT/0309136` is `math/0309136`. */
export function listedId(arxivId: string): string {
  return arxivId.toLowerCase().replace(/\.[a-z]{2}\//, '/')
}

/** The record in an entry of a feed; `undefined` if it is an error. */
export function readEntry(entry: string): WorkRecord | undefined {
  const field = (name: string): string | null => plain(elements(entry, name)[0])
  const { arxivId } = identifiersInUrl(field('id'))
  if (!arxivId) return undefined
  const doi = doiOf(
    unescapeXml(elements(entry, 'arxiv:doi')[0] ?? '')
      .trim()
      .split(/\s/)[0],
  )
  const venue = field('arxiv:journal_ref')
  const isWithdrawn = [field('arxiv:comment'), field('summary')].some((text) => WITHDRAWN.test(text ?? ''))
  return {
    doi: `10.48550/arxiv.${listedId(arxivId)}`,
    arxivId: listedId(arxivId),
    title: field('title'),
    authors: elements(entry, 'name').flatMap((name) => plain(name) ?? []),
    venue: 'arXiv',
    publishedAt: dateOf(field('published')),
    type: 'posted-content',
    isPreprint: true,
    publishedAs: doi || venue ? { doi, venue } : undefined,
    landingUrl: `https://arxiv.org/abs/${arxivId}`,
    openAccessUrl: isWithdrawn ? null : `https://arxiv.org/pdf/${arxivId}`,
    notices: isWithdrawn ? [{ kind: 'withdrawal', doi: null, date: dateOf(field('updated')), source: 'arxiv' }] : [],
  }
}

/** The records in a feed. `isWhole` is false for an error, a short page or no feed, where a missing id shows nothing. */
export function readArxiv(feed: string): { records: WorkRecord[]; isWhole: boolean } {
  const entries = elements(feed, 'entry')
  const records = entries.flatMap((entry) => readEntry(entry) ?? [])
  const total = Number.parseInt(elements(feed, 'opensearch:totalResults')[0] ?? '', 10)
  return { records, isWhole: total === records.length && total === entries.length && feed.includes('</feed>') }
}

interface Batch {
  context: Context
  ids: Set<string>
  reply: Promise<Reply>
  feed?: ReturnType<typeof readArxiv>
}

/** The requests that have not been sent, and so can take more ids. */
const open = new Set<Batch>()

/** A malformed id fails its whole request. An old id may name no archive, so old ids go apart. */
function batchFor(arxivId: string, context: Context): Batch {
  const settings = JSON.stringify(context.config)
  const fits = ({ ids, context: { signal, config } }: Batch): boolean =>
    ids.size < MAX_BATCH &&
    [...ids].every((id) => id.includes('/') === arxivId.includes('/')) &&
    signal === context.signal &&
    JSON.stringify(config) === settings
  const waiting = [...open].find(fits)
  if (waiting) return waiting
  const path = (): string => {
    open.delete(batch)
    return `/api/query?${new URLSearchParams({ id_list: [...batch.ids].join(','), max_results: `${MAX_BATCH}` })}`
  }
  const reply = sleep(GATHER_MS).then(() => askService('arxiv', context, path))
  const batch: Batch = { context, ids: new Set(), reply: reply.finally(() => open.delete(batch)) }
  open.add(batch)
  return batch
}

/** arXiv's record of a listed id. It allows one request in three seconds, so waiting look-ups share one. */
export async function askArxiv(arxivId: string, context: Context): Promise<Answer> {
  const batch = batchFor(arxivId, context)
  batch.ids.add(arxivId)
  return answerOf('arxiv', await batch.reply, (body) => {
    batch.feed ??= readArxiv(body)
    return batch.feed.records.find((record) => record.arxivId === arxivId) ?? (batch.feed.isWhole ? null : undefined)
  })
}
