import { clip, inert } from '../render/text.js'
import type { EvidenceSource } from '../verify/types.js'
import { webAddress } from './links.js'
import type { Outline } from './outline.js'
import { ADDRESS, MARK, plain, unquoted, withoutAddresses } from './plain.js'
import { imprintOf } from './references.js'
import { marksOn, warningsOn } from './standing.js'
import type { ReportSection, ReportSentence } from './types.js'

const LITERAL = new RegExp(`((?:${MARK.source})+|${ADDRESS.source})`, 'giu')
const MAX_RANGE = 50

function code(text: string): string {
  return `\`${inert(text).replaceAll('`', "'")}\``
}

/** One line of text that Markdown only prints. An address or a citation mark becomes code, and so no link or citation. */
function escaped(text: string): string {
  const parts = inert(text).trim().split(LITERAL)
  const line = parts.map((part, index) =>
    index % 2 === 1
      ? code(part)
      : part.replace(/\[…\](?![(:[])|[\\`*_[\]<>|~#$]|&(?=#?\w+;)/g, (sign) => (sign[1] ? sign : `\\${sign}`)),
  )
  return line
    .join('')
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
}

/** The reference numbers of a sentence, such as `[1][3-6]`. */
function markers({ citations }: ReportSentence, outline: Outline): string {
  const numbers = [...new Set(citations.flatMap((id) => outline.citations.get(id)?.reference ?? []))]
  const runs: number[][] = []
  for (const number of numbers.sort((a, b) => a - b)) {
    const last = runs.at(-1)
    if (last?.at(-1) === number - 1 && last.length < MAX_RANGE) last.push(number)
    else runs.push([number])
  }
  const written = runs.map((run) => (run.length > 3 ? `[${run[0]}-${run.at(-1)}]` : `[${run.join('][')}]`))
  return written.length > 0 ? ` ${written.join('')}` : ''
}

function sentence(each: ReportSentence, outline: Outline): string {
  const marks = marksOn(each, outline.words).map((mark) => ` *(${mark})*`)
  return escaped(each.text) + markers(each, outline) + marks.join('')
}

function passage(each: ReportSentence, outline: Outline): string[] {
  const { words, citations, sources } = outline
  const citation = citations.get(each.citations[0] ?? '')
  if (!citation) return []
  const warnings = warningsOn(citation, sources.get(citation.docId), words)
  const lines = withoutAddresses(each.text).split('\n').map(escaped).filter(Boolean)
  const label = words.stances[citation.stance] + (warnings.length > 0 ? words.aside(warnings.join(words.comma)) : '')
  return [escaped(label + words.colon), `> ${lines.join('\n> ')}${markers(each, outline)}`]
}

/** Drafted sentences run together as a paragraph, and those that code wrote are a list. */
function prose(sentences: ReportSentence[], outline: Outline): string[] {
  const line = (each: ReportSentence): string => sentence(each, outline)
  const drafted = sentences.filter(({ status }) => status !== 'stated').map(line)
  const listed = sentences.filter(({ status }) => status === 'stated').map(line)
  return [drafted.join(' '), listed.map((item) => (sentences.length > 1 ? `- ${item}` : item)).join('\n')]
}

function section({ heading, sentences: [verdict, ...rest], notes }: ReportSection, outline: Outline): string[] {
  const { labels, colon } = outline.words
  return [
    `### ${/[?？]$/.test(heading) ? labels.question : labels.claim}${colon}${escaped(heading)}`,
    verdict ? `**${escaped(verdict.text)}**${markers(verdict, outline)}` : '',
    ...prose(
      rest.filter(({ status }) => status !== 'quoted'),
      outline,
    ),
    ...rest.flatMap((each) => (each.status === 'quoted' ? passage(each, outline) : [])),
    notes.map((note) => `- ${escaped(note)}`).join('\n'),
  ]
}

function reference(number: number, source: EvidenceSource, { words }: Outline): string {
  const url = webAddress(source.url)
  const title = plain(source.title ?? '', 300)
  const parts = [title, imprintOf(source).join(', ')].flatMap((part) => (part ? escaped(words.sentence(part)) : []))
  const standing = source.standing ? [`**(${words.marks[source.standing]})**`] : []
  return `- [${number}] ${[...parts, ...standing, url ? `<${url}>` : code(source.id)].join(' ')}`
}

/** The report as Markdown, with numbered references. */
export function renderMarkdown(outline: Outline): string {
  const { words, report, alert } = outline
  const part = (heading: string, blocks: string[], otherwise = ''): string[] => {
    const content = blocks.some(Boolean) ? blocks : [otherwise]
    return content.some(Boolean) ? [`## ${heading}`, ...content] : []
  }
  const blocks = [
    `# ${escaped(unquoted(clip(outline.title, 2000)))}`,
    alert ? `**${alert}**` : '',
    `*${outline.form}*`,
    ...part(words.headings.conclusion, prose(report.conclusion, outline)),
    ...part(
      words.headings.evidence,
      report.evidence.flatMap((each) => section(each, outline)),
    ),
    ...part(words.headings.dissent, prose(report.dissent, outline), outline.hasVerdicts ? words.noDissent : ''),
    ...part(words.headings.limits, prose(report.limits, outline), words.noLimits),
    ...part(words.headings.nextStep, prose(report.nextStep, outline)),
    ...part(
      words.headings.cost,
      [outline.cost, [...outline.particulars, ...outline.tools]].map((line) => escaped(line.join(' · '))),
    ),
    ...part(words.headings.references, [
      outline.references.map(({ number, source }) => reference(number, source, outline)).join('\n'),
    ]),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
