import { createHash } from 'node:crypto'
import { contentHash } from '../anchor/index.js'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { optionalPeriod } from '../lineage/dates.js'
import { runNative } from '../native.js'
import { invalid, optionalSignal, requireObject, requireString } from '../validate.js'
import { withHeaderDate } from './date.js'
import { readDocx } from './docx.js'
import { binaryFormat, textFormat, unsupportedFormat } from './formats.js'
import { readHtml } from './html.js'
import { identifiersInUrl } from './identifiers.js'
import { readPdf } from './pdf.js'
import { type ReadContext, type Reading, unreadable } from './reading.js'
import { readText } from './text.js'
import type { ExtractOptions, Source, SourceFailure, SourceFormat } from './types.js'
import { wireCredits } from './wire.js'

/** Raised whenever a reader gives another text for the same bytes. */
const READER_VERSION = '2'

/** The largest file that is read. */
export const MAX_BYTES: number = 32 * 1024 * 1024

/** The error for a file past {@link MAX_BYTES}. */
export function tooLarge(): DeepResearchError {
  return new DeepResearchError('INPUT_TOO_LARGE', `the file is larger than the limit of ${MAX_BYTES / 2 ** 20} MiB`)
}

/** A source without text. */
export function failedSource(failure: SourceFailure): Source {
  return { ...emptySource(), failure }
}

function emptySource(): Source {
  const sha256 = contentHash('')
  return {
    format: null,
    text: '',
    fullText: '',
    sha256,
    fullTextSha256: sha256,
    bytesSha256: sha256,
    author: null,
    publishedAt: null,
    date: { confidence: 'none', evidence: [], modifiedAt: null },
    canonicalUrl: null,
    refreshUrl: null,
    doi: null,
    arxivId: null,
    pmid: null,
    venue: null,
    articleType: null,
    siteName: null,
    wireCredits: [],
    pages: [],
    outboundUrls: [],
    linkedPaths: [],
    encoding: null,
    extractor: null,
    incomplete: null,
    failure: null,
    warnings: [],
  }
}

function headerOf({ headers = {} }: ExtractOptions, name: string): string | undefined {
  const found = Object.entries(requireObject('options.headers', headers)).find(([key]) => key.toLowerCase() === name)
  const [value] = [found?.[1]].flat()
  return value === undefined ? undefined : requireString(`options.headers["${name}"]`, value)
}

function contextOf(options: ExtractOptions): ReadContext {
  const { url, contentType = headerOf(options, 'content-type') ?? '' } = requireObject('options', options)
  if (url !== undefined && !URL.canParse(requireString('options.url', url))) {
    throw invalid('options.url', 'an absolute URL', url)
  }
  return {
    url,
    contentType: requireString('options.contentType', contentType).trim().toLowerCase(),
    fetchedAt: optionalPeriod('options.fetchedAt', options.fetchedAt)?.[1] ?? Date.now(),
    signal: optionalSignal('options.signal', options.signal),
  }
}

/** Hands the bytes to the reader of their format. */
async function read(bytes: Buffer, context: ReadContext): Promise<[SourceFormat | null, Reading]> {
  const binary = binaryFormat(bytes)
  if (binary === 'pdf') return ['pdf', await readPdf(bytes, context)]
  if (binary === 'docx') return ['docx', await readDocx(bytes, context)]
  const foreign = unsupportedFormat(bytes)
  if (foreign) return [null, unreadable('UNSUPPORTED', `it is ${foreign}, which cannot be read; save it as text`)]

  const charset = /charset=["']?([\w-]+)/.exec(context.contentType)?.[1]
  const decoded = await runNative(context.signal, (addon, token) => addon.decodeText(bytes, charset, token))
  if (!decoded) return [null, unreadable('BINARY', 'it holds binary data, not text')]
  const format = textFormat(decoded.text, context.contentType)
  if (format === 'text' && context.contentType.includes('pdf')) {
    return [null, unreadable('DAMAGED', 'it is declared a PDF but is none')]
  }
  const reading = await (format === 'html'
    ? readHtml(decoded.text, context)
    : readText(decoded, format === 'text', context))
  const lossy = decoded.lossy ? [`some bytes are not valid ${decoded.encoding} and were replaced`] : []
  return [format, { ...reading, encoding: decoded.encoding, warnings: [...(reading.warnings ?? []), ...lossy] }]
}

/** The fields that have a value. */
function stated(reading: Reading): Reading {
  return Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined && value !== null))
}

/**
 * Reads a document from its bytes: a web page, a PDF, a DOCX file, Markdown or text, in whatever encoding it was
 * saved. Bytes that hold nothing to check against give a source without text, whose `failure` says why.
 */
export async function extractDocument(bytes: Uint8Array, options: ExtractOptions = {}): Promise<Source> {
  if (!(bytes instanceof Uint8Array)) throw invalid('bytes', 'a Buffer or Uint8Array', bytes)
  const context = contextOf(requireObject('options', options))
  const lastModified = headerOf(options, 'last-modified')
  if (bytes.length > MAX_BYTES) throw tooLarge()
  throwIfAborted(context.signal)

  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const bytesSha256 = createHash('sha256').update(buffer).digest('hex')
  const [format, reading] = await read(buffer, context)
  const { text = '', fullText = text, title, refreshUrl, encoding, extractor } = reading
  const url = context.url ?? reading.url
  const known = { ...emptySource(), format, bytesSha256, ...stated(identifiersInUrl(url)) }
  const failure = reading.failure ?? (text.trim() === '' ? unreadable('NO_TEXT', 'it holds no text').failure : null)
  if (failure) return { ...known, ...stated({ title, url, refreshUrl, encoding, extractor }), failure }
  const source = {
    ...known,
    extractor: { name: `dsh-deep-research/${format}`, version: READER_VERSION },
    ...stated({ ...reading, url, fullText }),
    sha256: contentHash(text),
    wireCredits: reading.wireCredits ?? wireCredits(text, reading.author),
    fullTextSha256: contentHash(fullText),
  }
  return withHeaderDate(source, lastModified, context.fetchedAt)
}
