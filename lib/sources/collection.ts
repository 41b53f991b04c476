import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { contentHash } from '../anchor/index.js'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { analyzeLineageAsync } from '../lineage/index.js'
import type { Document, Lineage } from '../lineage/types.js'
import { invalid, requireArray, requireString } from '../validate.js'
import { type Access, idOf, permittedPath } from './access.js'
import { fileError } from './file-errors.js'
import { DOCUMENT_ENDINGS, endingOf } from './formats.js'
import { absolutePath, loadAddresses, loadFile } from './load.js'
import type { SkippedFile, Source, SourceFailure, SourceInput, SourceSummary } from './types.js'
import { isRemote, urlKey } from './urls.js'

const MAX_FILES = 100_000
const MAX_ADDRESSES = 1000
const MAX_TOTAL_CHARS = 512 * 2 ** 20
const FILE_FAULTS = ['FILE_NOT_FOUND', 'FILE_UNREADABLE', 'INPUT_TOO_LARGE', 'OUTSIDE_WORKSPACE']

/** A given document or a loaded file. With a `failure` its text is never used. */
export type Member = Document & Partial<Omit<Source, keyof Document>> & { id: string }

/** A document as it was given, with a failure if its text cannot serve. */
function fromDocument(name: string, document: Document & Partial<Omit<Source, keyof Document>>, id: string): Member {
  if (typeof document !== 'object' || document === null || Array.isArray(document)) {
    throw invalid(name, 'a path or a document', document)
  }
  requireString(`${name}.text`, document.text)
  for (const key of ['id', 'title', 'url', 'sha256', 'fullText', 'path'] as const) {
    if (document[key] != null) requireString(`${name}.${key}`, document[key])
  }
  let failure = document.failure
  if (document.sha256 != null && document.sha256.toLowerCase() !== contentHash(document.text)) {
    failure ??= { code: 'HASH_MISMATCH', reason: 'its text does not have the SHA-256 given for it' }
  }
  if (document.text.trim() === '') failure ??= { code: 'NO_TEXT', reason: 'it holds no text' }
  // `sha256` vouches for `text` alone, so a `fullText` needs its own hash, or must only add what stands above the text.
  const { fullText: whole, fullTextSha256: wholeHash } = document
  if (whole != null && wholeHash != null && wholeHash !== contentHash(whole)) {
    failure ??= { code: 'HASH_MISMATCH', reason: 'its full text does not have the SHA-256 given for it' }
  }
  const fullText = wholeHash != null || whole?.endsWith(document.text) ? whole : undefined
  return { ...document, id: document.id ?? id, fullText, failure }
}

/** What tells the report under check from its sources. */
interface Report {
  realPath?: string
  url?: string
  text: string
  isCopy(source: Member): boolean
}

/** A member without its text. */
export function summaryOf(member: Member): SourceSummary {
  const { id, title = null, url = null, fetchedAt = null, failure = null, incomplete = null, warnings = [] } = member
  const date = member.publishedAt ?? null
  const publishedAt = date === null || typeof date === 'string' ? date : new Date(date).toJSON()
  const sha256 = failure ? null : (member.sha256 ?? contentHash(member.text))
  return { id, title, url, publishedAt, sha256, fetchedAt, failure, incomplete, warnings }
}

/** The sources of one check or comparison. A file that cannot be read is a member with a failure. */
export class Collection {
  readonly members: Member[] = []
  readonly skipped: SkippedFile[] = []
  /** The id of each file, by its real path and by every path under which it was met. */
  readonly idsByPath: Map<string, string> = new Map()
  readonly #ids = new Set<string>()
  readonly #folders = new Set<string>()
  readonly #report: Report | undefined
  #files = 0
  #chars = 0

  /** The report, by its path, address or text, never becomes a member: it would confirm every quotation in it. */
  constructor(report?: Report) {
    this.#report = report && { ...report, text: report.text.replace(/\r\n?/g, '\n').trim() }
  }

  /** Adds documents, files, folders and addresses. */
  async addAll(name: string, inputs: readonly SourceInput[], access: Access): Promise<void> {
    let position = 0
    const items = requireArray(name, inputs, (itemName, input) => {
      position++
      if (input === '') throw invalid(itemName, 'a path or a document', input)
      return typeof input === 'string' ? input : fromDocument(itemName, input, `source-${position}`)
    })
    for (const item of items) {
      if (typeof item !== 'string') this.#add(item)
      else if (!isRemote(item)) await this.addPath(absolutePath(item, access), access)
    }
    await this.addAddresses(items.filter((item) => typeof item === 'string').filter(isRemote), access)
  }

  /** Fetches URLs, DOIs and arXiv ids, each once. */
  async addAddresses(addresses: readonly string[], access: Access): Promise<void> {
    const fresh = [...new Set(addresses)].filter((address) => !this.#ids.has(address))
    if (fresh.length > MAX_ADDRESSES) {
      throw new DeepResearchError(
        'INPUT_TOO_LARGE',
        `${fresh.length} addresses are to be fetched; the limit is ${MAX_ADDRESSES}`,
      )
    }
    for (const source of await loadAddresses(fresh, access)) this.#add(source)
  }

  /** Adds the file or folder at an absolute path, once. In a folder only documents count. */
  async addPath(path: string, access: Access, inFolder = false): Promise<void> {
    throwIfAborted(access.signal)
    if (++this.#files > MAX_FILES)
      throw new DeepResearchError('INPUT_TOO_LARGE', `More than ${MAX_FILES} files were met`)
    if (this.idsByPath.has(path)) return
    const id = idOf(path, access)
    const isDocument = !inFolder || DOCUMENT_ENDINGS.includes(endingOf(path))
    let member: Member | undefined
    let entries: string[] = []
    try {
      const real = await permittedPath(path, access)
      const known = this.idsByPath.get(real)
      if (known !== undefined) this.idsByPath.set(path, known)
      else if ((await stat(real)).isDirectory()) entries = await this.#entries(real, inFolder)
      else if (real === this.#report?.realPath) this.skipped.push({ id, reason: 'the report itself' })
      else if (!isDocument) this.skipped.push({ id, reason: 'not a document by its name' })
      else {
        member = await loadFile(path, access)
        this.idsByPath.set(real, id)
      }
    } catch (thrown) {
      const { code, message } = fileError(thrown)
      if (!FILE_FAULTS.includes(code)) throw thrown
      if (isDocument || endingOf(path) === '')
        member = { id, path, text: '', failure: { code, reason: message } as SourceFailure }
      else this.skipped.push({ id, reason: message })
    }
    if (member) this.#add(member)
    for (const entry of entries) await this.addPath(join(path, entry), access, true)
  }

  async #entries(real: string, inFolder: boolean): Promise<string[]> {
    if (this.#folders.has(real)) return []
    this.#folders.add(real)
    const names = (await readdir(real)).filter((name) => !/^(?:\.|~\$|node_modules$|__MACOSX$)/.test(name))
    if (names.length === 0 && !inFolder) throw new DeepResearchError('FILE_NOT_FOUND', 'the folder is empty')
    return names.sort()
  }

  #add(member: Member): void {
    const { id, path, text, fullText = text } = member
    const report = this.#report?.text
    const address = this.#report?.url && urlKey(this.#report.url)
    const atAddress = address && [id, member.url, member.canonicalUrl].some((url) => url && urlKey(url) === address)
    if (atAddress || (report && [text, fullText].some((words) => words.trim() === report))) {
      this.skipped.push({ id, reason: 'the report itself' })
      return
    }
    if (!member.failure && this.#report?.isCopy(member)) {
      this.skipped.push({ id, reason: 'a copy of the report' })
      return
    }
    if (this.#ids.has(id)) throw new DeepResearchError('DUPLICATE_ID', `Two sources have the id ${JSON.stringify(id)}`)
    this.#chars += fullText.length
    if (this.#chars > MAX_TOTAL_CHARS) {
      throw new DeepResearchError('INPUT_TOO_LARGE', `The sources hold more than ${MAX_TOTAL_CHARS} characters in all`)
    }
    this.#ids.add(id)
    if (path) this.idsByPath.set(path, id)
    this.members.push(member)
  }

  /** Every member, without its text. */
  summaries(): SourceSummary[] {
    return this.members.map(summaryOf)
  }

  /** The origins of the members that were read. A link from one file to another counts as one between pages does. */
  lineage(signal: AbortSignal | undefined, members: readonly Member[] = this.members): Promise<Lineage> {
    const readable = members.filter(({ failure }) => !failure)
    const urls = new Map(readable.map(({ id, url, path }) => [id, url ?? (path && pathToFileURL(path).href)]))
    const documents = readable.map((member) => {
      const { id, path, outboundUrls, linkedPaths = [] } = member
      // A wrong date would fix who copied whom, and no date only lowers the count.
      const dated = member.date?.confidence === 'low' ? { ...member, publishedAt: null } : member
      if (!path) return dated
      const linked = linkedPaths.flatMap((link) => urls.get(this.idsByPath.get(resolve(path, '..', link)) ?? '') ?? [])
      return { ...dated, url: urls.get(id), outboundUrls: [...(outboundUrls ?? []), ...linked] }
    })
    return analyzeLineageAsync(documents, { signal })
  }
}
