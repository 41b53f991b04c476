import { contentHash } from '../anchor/index.js'
import { assessCredibility } from '../credibility/index.js'
import { loadRatings } from '../credibility/ratings.js'
import type { Ratings } from '../credibility/types.js'
import { throwIfAborted } from '../errors.js'
import { optionalPeriod } from '../lineage/dates.js'
import type { Lineage } from '../lineage/types.js'
import { inParallel, paced } from '../parallel.js'
import { clip } from '../render/text.js'
import { type ClosableSearch, searchDocuments } from '../search/index.js'
import type { Lead, SearchProvider } from '../search/types.js'
import { Collection, type Member, summaryOf } from '../sources/collection.js'
import { loadRemote } from '../sources/remote/index.js'
import type { SourceFailureCode, SourceInput } from '../sources/types.js'
import { isRemote, urlKey } from '../sources/urls.js'
import { requireArray } from '../validate.js'
import { unlessOurs } from './own.js'
import type { Run } from './run.js'
import { assess, type Standing } from './standing.js'
import type { Claim, EvidenceSource } from './types.js'

/** How many pages are fetched at once for one claim. */
export const FETCHES_AT_ONCE = 6
const PASSING: string[] = [
  'CONNECTION',
  'DNS',
  'NOT_IN_STORE',
  'PROXY',
  'TIMEOUT',
  'TRUNCATED',
] satisfies SourceFailureCode[]

const isAddress = (source: SourceInput): source is string => typeof source === 'string' && isRemote(source)

/** Whether a page failed for a cause that may soon pass. */
export function mayPass({ failure }: Member): boolean {
  return (
    PASSING.includes(failure?.code ?? '') ||
    /\b(?:429|5\d\d)\b/.test(failure?.code === 'HTTP_STATUS' ? failure.reason : '')
  )
}

/** The documents of a run, given or found. Each is read once and weighed once. */
export class Shelf {
  readonly collection: Collection = new Collection()
  /** The caller's own sources, and the files that the input links. */
  readonly given: Set<Member> = new Set()
  /** The sources of findings that were taken from the store. */
  readonly recalled: Map<string, EvidenceSource> = new Map()
  /** How many of the given sources could not be read. */
  unread = 0
  readonly #run: Run
  readonly #byId = new Map<string, Member>()
  readonly #reads = new Map<string, Promise<Member | undefined>>()
  readonly #assessing = new Map<Member, Promise<void>>()
  readonly #standings = new Map<Member, Standing>()
  #index: ClosableSearch | undefined
  #ratings: Promise<Ratings> | undefined

  constructor(run: Run) {
    this.#run = run
  }

  /** Reads the caller's documents, files and folders. */
  async addFiles(): Promise<void> {
    const { options, access } = this.#run
    const all = requireArray('options.sources', options.sources ?? [], (name, source) => {
      // A wrong date would else be met only after the judge was paid for.
      if (typeof source === 'object') optionalPeriod(`${name}.publishedAt`, source?.publishedAt)
      return source
    })
    await this.collection.addAll(
      'options.sources',
      all.filter((source) => !isAddress(source)),
      access,
    )
    await this.adoptAsGiven()
  }

  /** Fetches the caller's URLs and DOIs. */
  async addAddresses(): Promise<void> {
    const addresses = (this.#run.options.sources ?? []).filter(isAddress)
    const fetched = await inParallel(addresses, FETCHES_AT_ONCE, (address) => this.read({ address }))
    for (const [index, member] of fetched.entries()) {
      if (!member || member.failure) this.unread++
      if (member) this.given.add(member)
      else this.#run.warn(`${clip(addresses[index] ?? '', 200)} was not read: the budget of fetches ran out`)
    }
  }

  /** Takes in the sources of a stored finding, unless this run has another text under one of their names. */
  adoptRecalled(sources: readonly EvidenceSource[]): boolean {
    const cited = sources.filter(({ text }) => text !== null)
    if (cited.some(({ id, text }) => (this.#textOf(id) ?? text) !== text)) return false
    for (const source of cited) this.recalled.set(source.id, source)
    return true
  }

  #textOf(id: string): string | null | undefined {
    return (this.#byId.get(id) ?? this.recalled.get(id))?.text
  }

  /** A search of the given sources that were read. */
  get index(): SearchProvider {
    this.#index ??= searchDocuments([...this.given].filter(({ failure }) => !failure))
    return this.#index
  }

  /** Frees the index. */
  async close(): Promise<void> {
    await this.#index?.close()
  }

  /** Takes in what was added straight to the collection. */
  async adoptAsGiven(): Promise<void> {
    const added = this.collection.members.filter(({ id }) => !this.#byId.has(id))
    await paced(added, (member) => {
      if (member.failure) this.unread++
      this.#byId.set(member.id, unlessOurs(member))
      this.given.add(member)
      this.#warnIfUnread(member)
    })
  }

  #warnIfUnread({ id, failure }: Member): void {
    if (failure) this.#run.warn(`${clip(id, 200)} could not be read: ${clip(failure.reason, 300)}`)
  }

  /** The document that a lead points to, with a `failure` if it cannot be read; `undefined` if the budget forbids it. */
  read({ address, source }: Pick<Lead, 'address' | 'source'>): Promise<Member | undefined> {
    const key = source ? `${address} ${contentHash(source.text)}` : isRemote(address) ? urlKey(address) : address
    const read =
      this.#reads.get(key) ?? this.#load(key, address, source).then((member) => member && this.#shelve(member))
    this.#reads.set(key, read)
    return read
  }

  async #load(key: string, address: string, source: Member | undefined): Promise<Member | undefined> {
    const { journal, meter, access, signal } = this.#run
    if (source) return source
    const kept = await journal.get<Member>(['page', key])
    if (kept) return kept
    throwIfAborted(signal)
    const { offline } = access.network
    if (!offline && !meter.take('fetches')) return undefined
    const asked = new Date().toISOString()
    const member = { ...(await loadRemote(address, access.network)), fullText: undefined }
    if (!offline && member.fetchedAt && member.fetchedAt < asked) meter.refundFetch()
    if (!mayPass(member)) await journal.put(['page', key], member)
    this.#run.tell('fetch', `${member.failure ? 'could not read' : 'read'} ${address}`)
    return member
  }

  #shelve(found: Member): Member {
    const isFree = (this.#textOf(found.id) ?? found.text) === found.text
    const id = isFree ? found.id : `${found.id} (${contentHash(found.text).slice(0, 8)})`
    const member = this.#byId.get(id) ?? unlessOurs({ ...found, id })
    if (!this.#byId.has(id)) this.collection.members.push(member)
    this.#byId.set(id, member)
    this.#warnIfUnread(member)
    return member
  }

  /** Finds out the standing of some documents. A file or document of the caller's is never named to a registry. */
  async weigh(members: readonly Member[]): Promise<void> {
    const { network } = this.#run.access
    const { ratings = [] } = network.config
    const weighOne = async (member: Member): Promise<void> => {
      if (ratings.length > 0) this.#ratings ??= loadRatings(ratings)
      const lookUp = Boolean(member.fetchedAt) || !(member.path || this.given.has(member))
      this.#standings.set(member, await assess(member, lookUp, network, await this.#ratings))
    }
    await inParallel(members, FETCHES_AT_ONCE, (member) => {
      const work = this.#assessing.get(member) ?? weighOne(member)
      this.#assessing.set(member, work)
      return work
    })
  }

  /** The standing of a document that was weighed. */
  standingOf(member: Member): Standing {
    return this.#standings.get(member) ?? { standing: null, credibility: assessCredibility(member), remark: null }
  }

  /** The origins of the sources that some claims cite. */
  lineageOf(claims: readonly Claim[]): Promise<Lineage> {
    const cited = new Set(claims.flatMap(({ citations }) => citations.map(({ docId }) => docId)))
    const members = [...cited].flatMap((id): Member | [] => {
      const { title, url, publishedAt, doi, arxivId, text } = this.recalled.get(id) ?? {}
      return this.#byId.get(id) ?? (text ? { id, title, url, publishedAt, doi, arxivId, text } : [])
    })
    return this.collection.lineage(undefined, members)
  }

  /** A document as a result shows it. */
  describe(member: Member, withText: boolean): EvidenceSource {
    const { author = null, venue = null, siteName = null, doi, arxivId } = member
    const { standing, credibility, remark } = this.standingOf(member)
    const { score, kind, isPrimary } = credibility
    const summary = summaryOf(member)
    return {
      ...summary,
      sha256: member.failure ? null : contentHash(member.text),
      warnings: remark ? [...summary.warnings, remark] : summary.warnings,
      author,
      venue,
      siteName,
      doi: doi ?? null,
      arxivId: arxivId ?? null,
      ...(this.given.has(member) && !member.path && !member.fetchedAt && { supplied: true }),
      standing,
      credibility: member.failure ? null : { score, kind, isPrimary },
      text: withText ? member.text : null,
    }
  }
}
