import type { Edge } from '../../lineage/types.js'
import { clip } from '../text.js'
import type { Row } from './layout.js'
import { type Content, html, type Markup } from './markup.js'
import { passageRows } from './passages.js'
import type { PictureWords } from './words.js'

/** An edge between two rows, with the element id of its panel. */
export interface Link {
  edge: Edge
  from: Row
  to: Row
  panelId: string
  inLoop: boolean
}

/** What a document is called. */
export function nameOf({ document }: Row): string {
  return clip(document.title || document.id, 200)
}

/** A document's date in words. */
export function dayOf({ date }: Row, { labels }: PictureWords): string {
  return date ? `${date.archived ? `${labels.archived} ` : ''}${date.day}` : labels.undated
}

/** What limits an edge as evidence, or marks it out. */
function remarksOn({ edge, inLoop }: Link, { labels }: PictureWords): string[] {
  const remarks = [
    !edge.counted && labels.notCounted,
    !edge.directionKnown && labels.unknownDirection,
    inLoop && labels.inLoop,
  ]
  return remarks.filter((remark) => remark !== false)
}

/** An edge in one line. */
export function describe(link: Link, words: PictureWords): string {
  const { edge, from, to } = link
  const ends = words.ends(nameOf(from), nameOf(to), edge.directionKnown)
  return `${[words.kinds[edge.kind], ...remarksOn(link, words)].join(', ')}: ${ends}`
}

function panel(id: string, words: PictureWords, heading: Content, content: Content): Markup {
  return html`<dialog id="${id}" aria-labelledby="${id}-name">
    <header><h2 id="${id}-name">${heading}</h2><button type="button" data-close>${words.labels.close}</button></header>
    <div class="content" tabindex="0">${content}</div>
    </dialog>`
}

function particulars(row: Row, words: PictureWords): Markup {
  const { id, url, title } = row.document
  const names = new Set([title ? id : '', url ?? ''].filter((name) => name !== '' && name !== (title || id)))
  return html`<small>${dayOf(row, words)}${[...names].map((name) => html` · <bdi>${clip(name, 500)}</bdi>`)}</small>`
}

/** The evidence for an edge, with the shared text side by side. */
export function edgePanel(link: Link, maxChars: number, words: PictureWords): Markup {
  const { edge, from, to, panelId } = link
  const { reason, spans } = edge.evidence
  const head = (row: Row, role: string): Markup =>
    html`<th scope="col">${edge.directionKnown && html`<em>${role}</em>`}<bdi>${nameOf(row)}</bdi>${particulars(row, words)}</th>`
  const hasTexts = from.document.text !== '' && to.document.text !== ''
  const opening = spans[0] && html`<tr><td colspan="2" dir="auto"><mark>${spans[0].text}</mark></td></tr>`
  const none = html`<tr><td colspan="2"><i>${words.labels.noSharedText}</i></td></tr>`
  const rows =
    spans.length > 0 && hasTexts ? passageRows(spans, from.document.text, to.document.text, maxChars, words) : opening
  return panel(
    panelId,
    words,
    [words.kinds[edge.kind], remarksOn(link, words).map((remark) => html` <span class="tag">${remark}</span>`)],
    html`<p>${clip(reason, 1000)}</p>
      <table><thead><tr>${head(from, words.labels.source)}${head(to, words.labels.drawsOn)}</tr></thead><tbody>${rows ?? none}</tbody></table>`,
  )
}

/** A document, and a way to each of its edges. */
export function rowPanel(id: string, row: Row, links: Link[], words: PictureWords): Markup {
  const items = links.map((link) => {
    const other = link.from === row ? link.to : link.from
    const role = !link.edge.directionKnown ? '–' : other === link.from ? words.labels.from : words.labels.to
    return html`<li><a href="#${link.panelId}" data-open>${words.kinds[link.edge.kind]} ${role} <bdi>${nameOf(other)}</bdi></a>
      ${remarksOn(link, words).map((remark) => html` <span class="tag">${remark}</span>`)}</li>`
  })
  return panel(
    id,
    words,
    html`<bdi>${nameOf(row)}</bdi>`,
    html`<p>${particulars(row, words)}</p>
      <blockquote dir="auto">${clip(row.document.text.slice(0, 2000), 320)}</blockquote>
      ${items.length > 0 ? html`<ul>${items}</ul>` : html`<p>${words.labels.noLink}</p>`}`,
  )
}
