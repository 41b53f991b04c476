import { dirname, resolve } from 'node:path'
import { anchorQuotesAsync, contentHash } from '../anchor/index.js'
import type { Anchor } from '../anchor/types.js'
import { realOrSame } from '../paths.js'
import { type Access, withAccess } from '../sources/access.js'
import { Collection, type Member } from '../sources/collection.js'
import { contentTypeOf } from '../sources/formats.js'
import { readFrontMatter } from '../sources/front-matter.js'
import { readProse } from '../sources/prose.js'
import { copyTest } from '../sources/self.js'
import { invalid, requireBoolean, requireString } from '../validate.js'
import type { Attributed } from './attribution.js'
import { addCitedAddresses, addLinkedFiles } from './cited.js'
import { checkPapers } from './papers.js'
import { readReport, requireReportSize } from './report.js'
import { Resolver } from './resolver.js'
import { searchAll, textOf } from './search.js'
import { lineFinder } from './spans.js'
import type { CheckedQuote, CheckOptions, CitationCheck } from './types.js'
import { conclude, type Evidence, judge, OUTCOMES, type Verdict } from './verdict.js'
import { searchEarlier } from './versions.js'

/** Where a quotation may come from. An author and year without an entry in the references binds it to no source. */
function evidenceFor(
  { words, cited, nearby }: Attributed,
  resolver: Resolver,
  unread: Member[],
  partial: Member[],
): Evidence {
  const binding = cited.filter(({ marker, target }) => target || marker.startsWith('['))
  const cites = binding.length > 0
  const possible = cites ? binding : [...cited, ...nearby.flatMap((citation) => citation.cited)]
  const members = [...new Set(binding.flatMap(({ target }) => resolver.sourcesOf(target)))]
  const missing = possible.filter(({ target }) => resolver.sourcesOf(target).length === 0)
  return {
    words,
    cites,
    sources: members.filter(({ failure }) => !failure),
    missing: [...new Set(missing.map(({ marker }) => marker))],
    unreadable: cites ? members.filter(({ failure }) => failure) : unread,
    partial: cites ? members.filter(({ incomplete }) => incomplete) : partial,
  }
}

/** Tells where a verdict's match lies. The hash and lines of a source are worked out once. */
function locator(): (
  verdict: Verdict,
) => Pick<CheckedQuote, 'sourceId' | 'sourceLine' | 'sourcePage' | 'sha256'> | undefined {
  const known = new Map<Member, { sha256: string; lineOf: ReturnType<typeof lineFinder> }>()
  return ({ hit }) => {
    if (!hit || hit.anchor.charStart < 0) return undefined
    const { source, anchor } = hit
    const facts = known.get(source) ?? { sha256: contentHash(textOf(source)), lineOf: lineFinder(textOf(source)) }
    known.set(source, facts)
    const sourcePage = source.pages?.findLast(({ charStart }) => charStart <= anchor.charStart)?.number ?? null
    return { sourceId: source.id, sourceLine: facts.lineOf(anchor.charStart).line, sourcePage, sha256: facts.sha256 }
  }
}

async function check(text: string, options: CheckOptions, access: Access): Promise<CitationCheck> {
  const { sources = [], reportPath, reportUrl, followLinks = false, minChars, allowFuzzy } = options
  const { fetchCited = options.sources === undefined ? 'all' : 'none' } = options
  requireBoolean('options.followLinks', followLinks)
  if (!['all', 'quoted', 'none'].includes(fetchCited))
    throw invalid('options.fetchCited', '"all", "quoted" or "none"', fetchCited)
  if (reportUrl !== undefined) requireString('options.reportUrl', reportUrl)
  const anchoring = { minChars, allowFuzzy, signal: access.signal }
  const file =
    reportPath === undefined ? undefined : resolve(access.baseDir, requireString('options.reportPath', reportPath))
  const folders = [...new Set([file ? dirname(file) : access.baseDir, access.baseDir])]

  const isCopy = copyTest((await readProse(text.slice(readFrontMatter(text).end), access.signal)).text)
  const collection = new Collection({ realPath: file && (await realOrSame(file)), url: reportUrl, text, isCopy })
  await collection.addAll('options.sources', sources, access)
  let resolver = new Resolver(collection, folders)
  const plain = file !== undefined && contentTypeOf(file) === 'text/plain'
  const report = await readReport(
    text,
    plain,
    (label) => resolver.hasLabel(label),
    access.signal,
    file ? undefined : reportUrl,
  )
  if (followLinks) await addLinkedFiles(report, collection, folders, access)
  if (fetchCited !== 'none') await addCitedAddresses(report, fetchCited, collection, folders, access)
  resolver = new Resolver(collection, folders)
  const papers = await checkPapers(report, collection.members, fetchCited !== 'none', access.network)

  // Anchoring in no text tells which quotations it refuses for their length.
  const bare = await anchorQuotesAsync(
    report.quotes.map(({ words }) => words),
    '',
    anchoring,
  )
  const unread = collection.members.filter(({ failure }) => failure)
  const partial = collection.members.filter(({ incomplete }) => incomplete)
  const evidence = report.quotes.map((quote) => evidenceFor(quote, resolver, unread, partial))
  const readable = collection.members.filter(({ failure }) => !failure)
  await searchAll(
    evidence.filter((_, n) => bare[n]?.code === 'NOT_FOUND'),
    readable,
    anchoring,
  )
  await searchEarlier(evidence, access.network.archive, anchoring)

  const locate = locator()
  const quotes = report.quotes.map(({ words, cited, place }, n): CheckedQuote => {
    const refusal = bare[n] as Anchor
    const { code, reason } = refusal
    const refused = code === 'TOO_SHORT' || code === 'TOO_LONG'
    const verdict: Verdict = refused ? { status: code, reason } : judge(evidence[n] as Evidence)
    const named = new Map(cited.map(({ marker, target }) => [marker, resolver.sourcesOf(target)[0]?.id ?? null]))
    const citations = Array.from(named, ([marker, sourceId]) => ({ marker, sourceId }))
    const onlyCited = citations.length === 1 ? (citations[0]?.sourceId ?? null) : null
    return {
      quote: words,
      status: verdict.status,
      outcome: OUTCOMES[verdict.status],
      reason: verdict.reason,
      ...place,
      citations,
      ...(locate(verdict) ?? { sourceId: onlyCited, sourceLine: null, sourcePage: null, sha256: null }),
      anchor: refused ? refusal : (verdict.hit?.anchor ?? null),
    }
  })
  const findings = {
    quotes,
    references: report.entries.map((entry) => {
      return {
        label: entry.label,
        text: entry.words,
        sourceId: resolver.sourcesOf(entry)[0]?.id ?? null,
        ...entry.place,
      }
    }),
    papers,
    dangling: report.dangling,
    warnings: report.warnings,
    sources: collection.summaries(),
    skipped: collection.skipped,
    lineage: await collection.lineage(access.signal),
  }
  return { ...conclude(findings), ...findings }
}

/**
 * Finds the quotations of a Markdown or plain-text report and checks each against the source that it cites. It uses
 * no model. Given `sources`, those are the only evidence; without them, the URLs and DOIs that it cites are fetched.
 * A source that cannot be read is an outcome, not an error.
 */
export async function checkCitations(text: string, options: CheckOptions = {}): Promise<CitationCheck> {
  requireReportSize(requireString('text', text))
  return withAccess(options, (access) => check(text, options, access))
}
