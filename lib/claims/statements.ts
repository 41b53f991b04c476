import type { ProseBlock } from '../binding.js'
import { type Citation, findCitations } from '../check/citations.js'
import { type Page, readPage } from '../check/page.js'
import { findEntries } from '../check/references.js'
import { runsOf } from '../check/sentences.js'
import { before, type Span, spanAt, trimmed, within } from '../check/spans.js'
import { eachSentence } from '../judge/sentences.js'
import { pacer } from '../pace.js'

/** A sentence, heading or table row of the input, as its reader sees it. */
export interface Statement {
  /** Without Markdown and citation marks, on one line. */
  text: string
  /** In the input, with its citation marks. */
  charStart: number
  charEnd: number
  /** Where in `text` a citation mark stood, and where in the input it ends. */
  marks: { at: number; charEnd: number }[]
  kind: 'sentence' | 'item' | 'heading' | 'row'
  /** The same number for the sentences of one paragraph. */
  block: number
}

/** Indented text is prose unless it looks like this. */
const CODE = /[={}]|\w\(|;$|^[ \t]*[$#]/m
/** No more marks of one sentence are placed. */
const MAX_MARKS = 8
const BRACKET_AROUND = /[(（](?:(?:sources?|see(?: also)?|cf\.|via|来源|参?见)[:：]? ?)?$/i

/** The parts of a block that cite and say nothing. A link or name that is part of the wording stays. */
function marksOf(text: string, citations: Citation[]): Span[] {
  return runsOf(text, citations).flatMap(({ start, end, citations: members, leading }): Span[] => {
    const [lead, words] = [before(text, start), text.slice(start, end)]
    const opening = BRACKET_AROUND.exec(lead)?.[0]
    if (opening && /[)）]/.test(text.slice(end - 1, end + 1)))
      return [{ start: start - opening.length, end: end + Number(/[)）]/.test(text.charAt(end))) }]
    if (leading && !/[\p{L}\p{N}%] ?$/u.test(lead.replace(/(?:according to|per|in|from|据|在|见) ?$/i, '.'))) return []
    const standsApart = /[.!?。！？]["”]? ?$/.test(lead) && /^\.?(?:\s*$|\s+\p{Lu})/u.test(text.slice(end, end + 4))
    if (standsApart || /^https?:\S+$/.test(words)) return [{ start, end }]
    return members.every(({ kind }) => kind === 'marker')
      ? [{ start, end }]
      : members.filter(({ kind }) => kind === 'marker')
  })
}

/** The words of a span without the marks in it. */
function wordsOf(text: string, span: Span, marks: Span[]): string {
  let [words, from] = ['', span.start]
  for (const mark of within(marks, span)) {
    words += text.slice(from, Math.max(from, mark.start)).trimEnd()
    from = mark.end
  }
  return (words + text.slice(from, Math.max(from, span.end)))
    .replace(/(?<=[\p{sc=Han}，。、])\r?\n(?=\p{sc=Han})/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
}

/** The sentences of a block. Marks after a full stop belong to the sentence before them. */
function* sentencesIn({ text }: Page, block: Span, marks: Span[]): Generator<Span | null> {
  let [blanked, from] = ['', block.start]
  for (const { start, end } of marks) {
    if (start < from) continue
    blanked += text.slice(from, start) + ' '.repeat(end - start)
    from = end
  }
  blanked += text.slice(from, block.end)
  let open: Span | undefined
  for (const sentence of eachSentence(blanked)) {
    yield null
    if (!sentence) continue
    const start = block.start + sentence.charStart
    if (open) yield trimmed(text, { start: open.start, end: start })
    open = { start, end: block.end }
  }
  if (open) yield trimmed(text, open)
}

/** The span in the input, widened over the Markdown of a link or emphasis at either end. */
function placeOf(input: string, page: Page, span: Span): Pick<Statement, 'charStart' | 'charEnd'> {
  const { charStart, charEnd } = page.place(span)
  const opening = /[[*_`]*$/.exec(before(input, charStart, 6))?.[0] ?? ''
  const closing = /^[*_`]*(?:\\?\]+(?:\((?:[^()\s]|\([^()\s]*\))*(?: "[^"\n]*")?\)|\[[^\]\n]*\])|>)?/
  const rest = closing.exec(input.slice(charEnd, charEnd + 2000))?.[0] ?? ''
  return { charStart: charStart - opening.length, charEnd: charEnd + rest.length }
}

/** The words of each cell of a row. */
function cellsOf(text: string, row: Span, marks: Span[]): string[] {
  let start = row.start
  return text
    .slice(row.start, row.end)
    .split('\t')
    .map((cell) => {
      const span = { start, end: start + cell.length }
      start = span.end + 1
      return wordsOf(text, span, marks)
    })
}

/** A row with the heading of each column before its cell. */
function rowOf(cells: string[], headings: string[]): string {
  return cells.flatMap((cell, at) => (cell === '' ? [] : headings[at] ? `${headings[at]}: ${cell}` : cell)).join('; ')
}

/** What a Markdown or plain text says, in order: all but its code, front matter and references. */
export async function readStatements(
  input: string,
  signal: AbortSignal | undefined,
): Promise<{ statements: Statement[]; warnings: string[] }> {
  const page = await readPage(input, true, signal)
  const pause = pacer(signal)
  const entries = findEntries(page)
  const citations = await findCitations(
    page,
    entries,
    () => false,
    () => {},
    signal,
  )
  await pause()
  const listed = entries.filter(({ end }) => end > 0).sort((a, b) => a.start - b.start)
  const statements: Statement[] = []
  let headings: string[] = []
  for (const [number, block] of page.blocks.entries()) {
    if (block.kind === 'indented' && CODE.test(page.text.slice(block.start, block.end))) continue
    const marks = marksOf(page.text, within(citations, block))
    const add = (span: Span, text: string, kind: Statement['kind']): void => {
      if (!/[\p{L}\p{N}]/u.test(text) || spanAt(listed, span.start)) return
      const placed = within(marks, span)
        .slice(0, MAX_MARKS)
        .map((mark) => ({
          at: wordsOf(page.text, { start: span.start, end: mark.start }, marks).length,
          charEnd: placeOf(input, page, mark).charEnd,
        }))
      statements.push({ text, ...placeOf(input, page, span), marks: placed, kind, block: number })
    }
    const body: ProseBlock = { ...block, end: within(listed, block)[0]?.start ?? block.end }
    await pause()
    if (block.kind === 'heading') add(body, wordsOf(page.text, body, marks), 'heading')
    else if (block.kind === 'row') {
      const cells = cellsOf(page.text, body, marks)
      // Only the first row of a table has the line of dashes under it.
      const isFirst = /^[^\n]*\n[ >|:]*-[-|: ]*\r?(?:\n|$)/.test(input.slice(page.place(block).charEnd).slice(0, 600))
      if (isFirst) headings = cells
      else add(body, rowOf(cells, headings), 'row')
    } else {
      for (const span of sentencesIn(page, body, marks)) {
        if (span) add(span, wordsOf(page.text, span, marks), block.kind === 'item' ? 'item' : 'sentence')
        await pause()
      }
    }
  }
  return { statements, warnings: page.remarks.map((remark) => `Line ${page.place(remark).line}: ${remark.message}.`) }
}
