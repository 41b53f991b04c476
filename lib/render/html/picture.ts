import type { EdgeKind, Lineage } from '../../lineage/types.js'
import { clip } from '../text.js'
import { type Group, type Layout, layOut, type Pictured, type Row, UNDATED_X } from './layout.js'
import { html, type Markup } from './markup.js'
import { dayOf, describe, edgePanel, type Link, nameOf, rowPanel } from './panels.js'
import { ENGLISH_PICTURE, type PictureWords } from './words.js'

const MAX_EDGES = 3000
/** The shared text of all edges together, on one side, and the bounds for one edge. */
const EXCERPT_CHARS = { all: 1_000_000, least: 400, most: 20_000 }

function linksOf({ edges, circular }: Lineage, { rows }: Layout, prefix: string): Link[] {
  const loops = new Map(circular.flatMap((loop, number) => loop.map((id) => [id, number])))
  const countedFirst = edges.toSorted((a, b) => Number(b.counted) - Number(a.counted))
  const links = countedFirst.slice(0, MAX_EDGES).flatMap((edge, index) => {
    const [from, to] = [rows.get(edge.from), rows.get(edge.to)]
    const inLoop = edge.kind === 'citation' && loops.has(edge.from) && loops.get(edge.from) === loops.get(edge.to)
    return from && to ? [{ edge, from, to, inLoop, panelId: `${prefix}-edge-${index}` }] : []
  })
  return links.sort((a, b) => a.to.y - b.to.y || a.from.y - b.from.y)
}

/**
 * A curve that leaves one dot up or down and reaches the other from the side. It is drawn in a box that stretches
 * with the page, and its arrowhead outside that box. `nth` keeps two edges between one pair of documents apart.
 */
function curve(link: Link, nth: number, words: PictureWords): Markup {
  const { edge, from, to, inLoop, panelId } = link
  const close = Math.abs(to.x - from.x) < 4
  const bow = Math.min(7.5, 4 + Math.abs(to.y - from.y) / 200) + 2 * nth
  // The two ways of a loop bow to opposite sides.
  const side = close ? (from.y > to.y ? 1 : -1) : Math.sign(from.x - to.x)
  const outer = side * Math.min(bow, side > 0 ? 99 - to.x : bow)
  const bend = nth % 2 === 0 ? [from.x, to.y] : [(from.x + to.x) / 2, from.y]
  const [x1, y1, x2] = close
    ? [from.x + outer, from.y, to.x + outer]
    : [bend[0], bend[1], from.x + (to.x - from.x) * 0.15 * nth]
  const path = html`M${from.x} ${from.y}C${x1} ${y1} ${x2} ${to.y} ${to.x} ${to.y}`
  const looks = [edge.kind, !edge.counted && 'uncounted', !edge.directionKnown && 'unsure', inLoop && 'loop']
  const head = html`<svg x="${to.x}%" y="${to.y}"><path class="head" d="M${side * 6} 0l${side * 9} -4.5v9z"/></svg>`
  return html`<a class="edge ${looks.filter(Boolean).join(' ')}" href="#${panelId}" data-open data-rows="${from.index} ${to.index}">
    <title>${describe(link, words)}</title>
    <svg viewBox="0 0 100 1" height="1" preserveAspectRatio="none"><path class="reach" d="${path}"/><path class="line" d="${path}"/></svg>
    ${edge.directionKnown && head}</a>`
}

function plot({ rows, ticks, breaks, height }: Layout, links: Link[], words: PictureWords): Markup {
  const seen = new Map<string, number>()
  const curves = links.map((link) => {
    const pair = `${link.from.index} ${link.to.index}`
    const nth = seen.get(pair) ?? 0
    seen.set(pair, nth + 1)
    return curve(link, nth, words)
  })
  const rule = (x: number, kind: string): Markup => html`<line class="${kind}" x1="${x}%" x2="${x}%" y2="100%"/>`
  const dots = [...rows.values()].map(({ x, y, isRoot, inLoop }) => [
    inLoop && html`<circle class="ring" cx="${x}%" cy="${y}" r="10"/>`,
    html`<circle class="${isRoot ? 'dot root' : 'dot'}" cx="${x}%" cy="${y}" r="${isRoot ? 6.5 : 5}"/>`,
  ])
  return html`<svg class="plot" height="${height}" role="group" aria-label="${words.labels.links}">
    <rect class="undated" x="${2 * UNDATED_X - 100}%" width="${2 * (100 - UNDATED_X)}%" height="100%"/>
    ${ticks.map(({ x }) => rule(x, 'tick'))}${breaks.map((x) => rule(x, 'break'))}${curves}${dots}</svg>`
}

function axis({ ticks, breaks }: Layout, { labels }: PictureWords): Markup {
  const label = (x: number, words: string): Markup => html`<text x="${x}%" y="21">${words}</text>`
  const clear = breaks.filter((x) => ticks.every((tick) => Math.abs(tick.x - x) > 6.5))
  return html`<div class="axis"><span>${labels.source}</span><svg height="32" aria-hidden="true">
    ${ticks.map(({ x, day }) => label(x, day))}${clear.map((x) => label(x, '⋯'))}${label(UNDATED_X, labels.undated)}</svg></div>`
}

function label(row: Row, panelId: string, alone: boolean, words: PictureWords): Markup {
  const { document, origins, isRoot, inLoop } = row
  const place =
    document.url && !document.url.startsWith('file:') ? document.url.replace(/^https?:\/\/(?:www\.)?/, '') : document.id
  const more = origins.length > 4 ? ', …' : ''
  return html`<li data-row="${row.index}"><a href="#${panelId}" data-open>
    <span><bdi class="${isRoot ? 'name root' : 'name'}">${nameOf(row)}</bdi>
    ${inLoop && html`<span class="tag loop">${words.labels.loop}</span>`}
    ${alone && html`<span class="tag">${words.originTag(origins[0] as number)}</span>`}
    ${origins.length > 1 && html`<span class="tag">${words.alsoOrigin(origins.slice(1, 4).join(', ') + more)}</span>`}</span>
    <small>${dayOf(row, words)} · <bdi>${clip(place, 120)}</bdi></small></a></li>`
}

function heading({ origin, rows, elsewhere }: Group, words: PictureWords): Markup {
  const name = origin === undefined ? words.labels.alone : `${words.labels.origin} ${origin}`
  return html`<h3>${name} <small>${words.sources(rows.length + elsewhere, elsewhere)}</small></h3>`
}

/** Explains the marks that occur. */
function legend(links: Link[], { breaks }: Layout, { kinds: names, labels, legend }: PictureWords): Markup {
  const key = (shape: Markup, words: string): Markup =>
    html`<li><svg width="26" height="12" aria-hidden="true">${shape}</svg>${words}</li>`
  const line = (looks: string, words: string): Markup =>
    key(html`<g class="${looks}"><path class="line" d="M0 6h26"/></g>`, words)
  const kinds = (Object.keys(names) as EdgeKind[]).filter((kind) =>
    links.some(({ edge, inLoop }) => edge.kind === kind && edge.counted && !inLoop),
  )
  return html`<ul class="legend">
    ${key(html`<circle class="dot root" cx="19" cy="6" r="6"/>`, labels.origin)}
    ${kinds.map((kind) => line(kind, names[kind]))}
    ${links.some(({ inLoop }) => inLoop) && line('loop', legend.loop)}
    ${links.some(({ edge }) => !edge.directionKnown) && line('unsure', legend.unsure)}
    ${links.some(({ edge }) => !edge.counted) && line('uncounted', legend.uncounted)}
    ${breaks.length > 0 && key(html`<line class="break" x1="19" x2="19" y2="12"/>`, legend.gap)}
    </ul>`
}

/**
 * The lineage on a time axis, with a panel for each edge and document. The page around it needs `PICTURE_STYLE` and
 * `PICTURE_SCRIPT`.
 * @param documents Those that the lineage was computed from, with the same texts.
 * @param prefix Opens every element id, so that a page can hold several pictures.
 */
export function lineagePicture(
  lineage: Lineage,
  documents: readonly Pictured[],
  prefix = 'lineage',
  words: PictureWords = ENGLISH_PICTURE,
): Markup {
  const layout = layOut(lineage, documents)
  const links = linksOf(lineage, layout, prefix)
  const linksByRow = new Map<Row, Link[]>([...layout.rows.values()].map((row) => [row, []]))
  for (const link of links) for (const row of [link.from, link.to]) linksByRow.get(row)?.push(link)
  const maxChars = Math.max(
    EXCERPT_CHARS.least,
    Math.min(EXCERPT_CHARS.most, Math.floor(EXCERPT_CHARS.all / links.length)),
  )
  const idOf = (row: Row): string => `${prefix}-source-${row.index}`
  const groups = layout.groups.map((group) => {
    const labels = group.rows.map((row) => label(row, idOf(row), group.origin === undefined, words))
    return html`<section>${heading(group, words)}<ul>${labels}</ul></section>`
  })
  const hidden = lineage.edges.length - links.length
  return html`<div class="lineage">
    ${legend(links, layout, words)}
    <div class="scroll"><div class="chart">${axis(layout, words)}<div class="rows">${groups}${plot(layout, links, words)}</div></div></div>
    ${hidden > 0 && html`<p>${words.notDrawn(hidden)}</p>`}
    ${links.map((link) => edgePanel(link, maxChars, words))}
    ${[...linksByRow].map(([row, own]) => rowPanel(idOf(row), row, own, words))}
    </div>`
}
