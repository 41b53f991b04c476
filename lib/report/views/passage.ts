import { type Content, html, type Markup } from '../../render/html/markup.js'
import { clip } from '../../render/text.js'
import type { Citation, EvidenceSource } from '../../verify/types.js'
import { passageLink, webAddress } from '../links.js'
import { withoutAddresses } from '../plain.js'
import { imprintOf } from '../references.js'
import { nameOf, warningsOn } from '../standing.js'
import type { Wording } from '../wording.js'

const CONTEXT_CHARS = 420
/** Read beyond the context, so that an address which its edge cuts is still known for one. */
const MARGIN_CHARS = 600

/** What the views need of a source. */
export type ShownSource = Pick<
  EvidenceSource,
  'id' | 'title' | 'url' | 'publishedAt' | 'author' | 'venue' | 'siteName' | 'standing'
>

/** A passage with the words around it. It is small enough to send to a client in place of the whole text. */
export interface PassageContext {
  before: string
  quote: string
  after: string
}

/** The passage in its place; `null` if the text does not hold it there. */
export function contextOf(
  { quote, charStart, charEnd }: Pick<Citation, 'quote' | 'charStart' | 'charEnd'>,
  text: string | null | undefined,
): PassageContext | null {
  if (!quote || text?.slice(charStart, charEnd) !== quote) return null
  const from = Math.max(0, charStart - CONTEXT_CHARS - MARGIN_CHARS)
  const near = withoutAddresses(text.slice(from, charEnd + CONTEXT_CHARS + MARGIN_CHARS))
  const [start, end] = [charStart - from, charEnd - from]
  const before = near.slice(Math.max(0, start - CONTEXT_CHARS), start)
  const after = near.slice(end, end + CONTEXT_CHARS)
  return {
    before: charStart > CONTEXT_CHARS ? `…${before.replace(/^(?:\w+|[\udc00-\udfff])/, '')}` : before,
    quote: near.slice(start, end),
    after: charEnd + CONTEXT_CHARS < text.length ? `${after.replace(/(?:\b\w+|[\ud800-\udbff])$/, '')}…` : after,
  }
}

/** The text with its paragraphs. A line end inside a sentence is only a space. */
function lines(text: string): Content {
  return text
    .split(/\n{2,}|(?<=^|[.!?:。！？："”])\n/)
    .map((line, index) => [index > 0 && html`<span class="break"></span>`, line])
}

/** A link that leaves the page and tells the site nothing of it. `url` must come from `webAddress` or `passageLink`. */
function outboundLink(url: string, content: Content, kind: string): Markup {
  return html`<a class="${kind}" href="${url}" target="_blank" rel="noopener noreferrer">${content}</a>`
}

/** Labels such as "retracted". */
export function flagsView(flags: readonly string[]): Content {
  return flags.map((flag) => html` <span class="flag">${flag}</span>`)
}

/** Who published a source, when and where. */
export function imprintView(source: ShownSource): Markup {
  const url = webAddress(source.url)
  const place = url ? outboundLink(url, clip(url.replace(/^https?:\/\//, ''), 120), 'address') : clip(source.id, 200)
  return html`<span class="imprint">${imprintOf(source).map((part) => html`<bdi>${part}</bdi> · `)}<bdi>${place}</bdi></span>`
}

/** A passage highlighted in its context, with what code found and a link to it on the live page. */
export function passageView(
  citation: Citation,
  context: PassageContext | null,
  source: ShownSource | undefined,
  words: Wording,
): Markup {
  const { charStart, charEnd, sha256, page } = citation
  const link = passageLink(citation)
  const place = [page ? words.page(page) : '', words.characters(charStart, charEnd)].filter(Boolean).join(' · ')
  const shown = context
    ? html`${lines(context.before)}<mark>${lines(context.quote)}</mark>${lines(context.after)}`
    : withoutAddresses(citation.quote)
  return html`<div class="passage">
    ${source && html`<p>${imprintView(source)}${flagsView(warningsOn(citation, source, words))}</p>`}
    <blockquote class="context" dir="auto">${shown}</blockquote>
    <footer><p><b class="${context ? 'plain' : 'bad'}">${context ? words.labels.found : words.labels.notFound}</b>
    <small>${place} · SHA-256 <code title="${sha256}">${sha256.slice(0, 12)}</code></small></p>
    ${link && outboundLink(link, html`${words.labels.livePage} <span aria-hidden="true">↗</span>`, 'live')}</footer>
    </div>`
}

/** What a source is called, as markup. */
export function sourceName(source: ShownSource | undefined, docId: string): Markup {
  return html`<bdi>${clip(source ? nameOf(source) : docId, 200)}</bdi>`
}
