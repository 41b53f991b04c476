import { htmlDocument } from '../render/html/document.js'
import { layOut } from '../render/html/layout.js'
import { type Content, html, type Markup } from '../render/html/markup.js'
import { PICTURE_SCRIPT } from '../render/html/script.js'
import { PICTURE_STYLE } from '../render/html/style.js'
import { clip } from '../render/text.js'
import type { Outline } from './outline.js'
import { REPORT_SCRIPT, REPORT_STYLE } from './page-assets.js'
import { plain, withoutAddresses } from './plain.js'
import { isMiscited, marksOn, nameOf, warningsOn } from './standing.js'
import type { ReportCitation, ReportSection, ReportSentence } from './types.js'
import { claimView, passageTone, tallyView, verdictBadge } from './views/claim.js'
import { lineageView, picturedOf } from './views/lineage.js'
import { contextOf, flagsView, imprintView, passageView, sourceName } from './views/passage.js'
import { VIEW_STYLE } from './views/style.js'

function chips(ids: readonly string[], { citations, sources }: Outline): Content {
  return ids.map((id) => {
    const citation = citations.get(id)
    if (!citation) return null
    const { reference, docId } = citation
    return html`<a class="cite" href="#passage-${id}" aria-haspopup="dialog" title="${nameIn(sources, docId)}">${reference}</a>`
  })
}

function nameIn(sources: Outline['sources'], docId: string): string {
  const source = sources.get(docId)
  return clip(source ? nameOf(source) : docId, 200)
}

function sentence(each: ReportSentence, outline: Outline): Markup {
  const { text, status, citations } = each
  return html`<span class="${status}">${text}</span>${chips(citations, outline)}${flagsView(marksOn(each, outline.words))} `
}

function line(each: ReportSentence, outline: Outline): Markup {
  const claim = outline.claims.get(each.claimId ?? '')
  if (!claim) return html`<li dir="auto">${sentence(each, outline)}</li>`
  return html`<li class="verdict">${verdictBadge(claim, outline.words)}
    <div dir="auto">${plain(claim.claim)}${chips(each.citations, outline)}${isMiscited(claim) && flagsView([outline.words.marks.miscited])}${tallyView(claim, outline.words)}</div></li>`
}

/** Drafted sentences run together as a paragraph, and those that code wrote are a list. */
function card(sentences: ReportSentence[], outline: Outline, otherwise = ''): Content {
  const opening = sentences.filter(({ status, claimId }, index) => {
    return status !== 'stated' || (index === 0 && !claimId && sentences === outline.report.conclusion)
  })
  const lines = sentences.filter((each) => !opening.includes(each)).map((each) => line(each, outline))
  if (sentences.length === 0) return otherwise && html`<p class="form">${otherwise}</p>`
  return html`<div class="card">${opening.length > 0 && html`<p dir="auto">${opening.map((each) => sentence(each, outline))}</p>`}
    ${lines.length > 0 && html`<ul class="lines">${lines}</ul>`}</div>`
}

function figure({ citations: [id = ''] }: ReportSentence, outline: Outline): Content {
  const { words, citations, sources, claims } = outline
  const citation = citations.get(id)
  if (!citation) return null
  const source = sources.get(citation.docId)
  const isThere = source?.text?.slice(citation.charStart, citation.charEnd) === citation.quote
  const flags = [...warningsOn(citation, source, words), ...(isThere ? [] : [words.labels.notFound])]
  return html`<figure class="${isThere ? passageTone(citation, claims.get(citation.claimId)) : 'quiet'}">
    <blockquote dir="auto">${withoutAddresses(citation.quote)}</blockquote>
    <figcaption><b>${words.stances[citation.stance]}</b> · ${sourceName(source, citation.docId)}${chips([id], outline)}${flagsView(flags)}</figcaption>
    </figure>`
}

function section({ claimId, sentences, notes }: ReportSection, outline: Outline): Content {
  const claim = outline.claims.get(claimId)
  if (!claim) return null
  const drafted = sentences.filter(({ status }) => status !== 'stated' && status !== 'quoted')
  const quoted = sentences.filter(({ status }) => status === 'quoted')
  const all = outline.report.citations.filter((citation) => citation.claimId === claimId).map(({ id }) => id)
  const footer = [
    all.length > quoted.length && html`<p>${outline.words.labels.passages} ${chips(all, outline)}</p>`,
    notes.length > 0 &&
      html`<ul aria-label="${outline.words.labels.notes}">${notes.map((note) => html`<li>${note}</li>`)}</ul>`,
  ]
  return claimView(claim, outline.words, [
    drafted.length > 0 && html`<p dir="auto">${drafted.map((each) => sentence(each, outline))}</p>`,
    quoted.map((each) => figure(each, outline)),
    footer.some(Boolean) && html`<footer>${footer}</footer>`,
  ])
}

function panel(citation: ReportCitation, row: number | undefined, { words, sources, claims }: Outline): Markup {
  const { id, docId, origins, reference } = citation
  const [source, claim] = [sources.get(docId), claims.get(citation.claimId)]
  const roots = origins.filter((origin) => origin !== docId).map((origin) => nameIn(sources, origin))
  const drawsOn = roots.length > 0 && html`<b>${words.labels.origins}</b>${words.colon}${roots.join(' · ')}`
  return html`<dialog class="panel" id="passage-${id}" aria-labelledby="passage-${id}-name">
    <header><h2 id="passage-${id}-name">[${reference}] ${sourceName(source, docId)}</h2><button type="button">${words.labels.close}</button></header>
    <div class="body" tabindex="0">${passageView(citation, contextOf(citation, source?.text), source, words)}
    <p class="bearing ${passageTone(citation, claim)}"><b>${words.stances[citation.stance]}</b>${words.colon}<bdi>${plain(claim?.claim ?? '')}</bdi></p>
    <p class="bearing">${drawsOn || (origins.length > 0 && words.labels.sameOrigin)}</p>
    ${row !== undefined && html`<div data-source="${row}"></div>`}</div>
    </dialog>`
}

/** The report as one page that loads nothing. Its only links lead to the sources. */
export function renderHtml(outline: Outline): string {
  const { words, report, alert } = outline
  const { headings } = words
  const lineage = outline.lineage?.origins.length ? outline.lineage : null
  const documents = lineage ? picturedOf(lineage, [...outline.sources.values()]) : []
  const rows = lineage && layOut(lineage, documents).rows
  const references = outline.references.map(({ number, source }) => {
    const flags = flagsView(source.standing ? [words.marks[source.standing]] : [])
    return html`<li value="${number}">${sourceName(source, source.id)}${flags}${imprintView(source)}</li>`
  })
  const cost = html`<ul class="cost">${outline.cost.map((item) => html`<li>${item}</li>`)}</ul>
    <p class="form">${outline.tools.join(' · ')}</p>`
  const all: [id: string, heading: string, content: Content][] = [
    ['conclusion', headings.conclusion, card(report.conclusion, outline)],
    [
      'evidence',
      headings.evidence,
      report.evidence.length > 0 && report.evidence.map((each) => section(each, outline)),
    ],
    ['dissent', headings.dissent, card(report.dissent, outline, outline.hasVerdicts ? words.noDissent : '')],
    ['limits', headings.limits, card(report.limits, outline, words.noLimits)],
    ['next-step', headings.nextStep, card(report.nextStep, outline)],
    ['lineage', words.labels.lineage, lineage && html`<div>${lineageView(lineage, documents, words)}</div>`],
    ['cost', headings.cost, cost],
    ['references', headings.references, references.length > 0 && html`<ol class="references">${references}</ol>`],
  ]
  const parts = all.filter(([, , content]) => content)
  const title = clip(outline.title, 2000)
  const body = html`<main class="report evidence-view">
    <header><p class="eyebrow">${outline.particulars.join(' · ')}</p><h1 dir="auto">${title}</h1>
    ${alert && html`<p class="alert" role="note">${alert}</p>`}<p class="form">${outline.form}</p>
    <nav>${parts.map(([id, heading]) => html`<a href="#${id}">${heading}</a>`)}</nav></header>
    ${parts.map(([id, heading, content]) => html`<section id="${id}"><h2>${heading}</h2>${content}</section>`)}
    ${report.citations.map((citation) => panel(citation, rows?.get(citation.docId)?.index, outline))}
    </main>`
  return htmlDocument({
    title,
    body,
    language: outline.language,
    style: VIEW_STYLE + PICTURE_STYLE + REPORT_STYLE,
    script: PICTURE_SCRIPT + REPORT_SCRIPT,
  })
}
