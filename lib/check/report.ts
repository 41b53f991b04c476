import { setImmediate } from 'node:timers/promises'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { type Attributed, attribute } from './attribution.js'
import { findCitations, type IsSourceName } from './citations.js'
import { readPage } from './page.js'
import { findQuotations } from './quotations.js'
import { type Entry, findEntries, type Target } from './references.js'
import type { DanglingMarker, Place, ReportWarning } from './types.js'

const MAX_CHARS = 4_000_000
const MAX_QUOTES = 20_000
const MAX_CITED = 200_000

/** What a report quotes and cites. */
export interface Report {
  quotes: (Attributed & { place: Place })[]
  entries: Entry[]
  /** All that its citations name. */
  targets: Target[]
  /** The addresses that it cites outside its references. */
  links: { address: string; place: Place }[]
  dangling: DanglingMarker[]
  warnings: ReportWarning[]
}

function refuseAbove(limit: number, amount: number, what: string): void {
  if (amount <= limit) return
  throw new DeepResearchError('INPUT_TOO_LARGE', `The report has more than ${limit} ${what}. Check it in parts`)
}

/** Refuses a report past the limit, before any work is spent on it. */
export function requireReportSize(text: string): void {
  refuseAbove(MAX_CHARS, text.length, 'characters')
}

/** Finds the quotations, citations and references of a Markdown or `plain` report. */
export async function readReport(
  text: string,
  plain: boolean,
  isSourceName: IsSourceName,
  signal: AbortSignal | undefined,
  baseUrl?: string,
): Promise<Report> {
  const page = await readPage(text, plain, signal, baseUrl)
  const pause = (): Promise<void> => setImmediate().then(() => throwIfAborted(signal))
  const entries = findEntries(page)
  refuseAbove(MAX_QUOTES, entries.length, 'references')
  const refuseMany = (total: number): void => refuseAbove(MAX_CITED, total, 'citations')
  const citations = await findCitations(page, entries, isSourceName, refuseMany, signal)
  await pause()
  const { quotations, remarks } = findQuotations(page, entries, citations)
  refuseAbove(MAX_QUOTES, quotations.length, 'quotations')
  refuseAbove(MAX_QUOTES, remarks.length, 'quotation marks without a partner')
  await pause()
  const { quotes, used } = attribute(page, quotations, citations)
  const markers = used.filter(({ kind }) => kind === 'marker')
  const cited = [...used, ...quotes].flatMap((citing) => citing.cited)
  return {
    quotes: quotes.map((quote) => ({ ...quote, place: page.place(quote) })),
    entries,
    targets: [...new Set(cited.flatMap(({ target }) => target ?? []))],
    links: used
      .filter(({ kind }) => kind === 'link')
      .flatMap((link) =>
        link.cited
          .flatMap(({ target }) => target?.addresses ?? [])
          .map((address) => ({ address, place: page.place(link) })),
      ),
    dangling: markers.flatMap((span) =>
      span.cited.filter(({ target }) => !target).map(({ marker }) => ({ marker, ...page.place(span) })),
    ),
    warnings: [...page.remarks, ...remarks]
      .sort((a, b) => a.start - b.start)
      .map(({ message, ...span }) => ({ message, ...page.place(span) })),
  }
}
