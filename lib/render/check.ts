import type { CheckedQuote, CitationCheck, Place } from '../check/types.js'
import { isRemote } from '../sources/urls.js'
import { originLines, originsSentence, sourceLines } from './compare.js'
import { excerpt, type Mark } from './excerpt.js'
import { paperFinding } from './paper.js'
import { type Paint, painter, type TerminalOptions, type Tone } from './style.js'
import { clip, inert, joinSections } from './text.js'

const SEVERITIES = { error: 'red', warning: 'yellow', unchecked: 'yellow', ok: 'green' } satisfies Record<string, Tone>

/** Where a quote's anchor lies: `source:line` in a text file, `source, page N` in a PDF, and else the source. */
export function sourcePlace({ sourceId, sourceLine, sourcePage }: CheckedQuote): string {
  const source = clip(sourceId ?? '', 300)
  if (sourcePage !== null) return `${source}, page ${sourcePage}`
  return sourceLine === null || isRemote(source) || /\.(?:x?html?|docx)$/i.test(source)
    ? source
    : `${source}:${sourceLine}`
}

/** The quote and, where they differ or the quote is in doubt, the source's words, with the changes marked. */
function evidence(checked: CheckedQuote, paint: Paint, width: number): string[] {
  const { anchor, quote, outcome } = checked
  const edits = anchor?.edits.filter(({ rule }) => anchor.ok || rule === 'changed') ?? []
  const inQuote = edits.map(({ quoteStart, quoteEnd }): Mark => [quoteStart, quoteEnd])
  const lines = excerpt('quote', quote, inQuote, { paint, tone: outcome === 'wrong' ? 'red' : 'yellow', width })
  if (!anchor || anchor.charStart < 0) return lines
  if (!anchor.ok || edits.length > 0) {
    const inSource = edits.map((edit): Mark => [edit.charStart - anchor.charStart, edit.charEnd - anchor.charStart])
    lines.push(...excerpt('source', anchor.matchedText, inSource, { paint, tone: 'green', width }))
  }
  const warnings = anchor.warnings.map((warning) => `${paint('yellow', ' warning')} = ${clip(warning, 600)}`)
  return [...lines, `${paint('dim', '      at =')} ${sourcePlace(checked)}`, ...warnings]
}

/** The result of `checkCitations` for a person at a terminal. `name` is the report's, for `name:line:column`. */
export function renderCheck(result: CitationCheck, name: string, options: TerminalOptions = {}): string {
  const paint = painter(options)
  const findings: { at: number; lines: string[] }[] = []
  const add = (place: Place, severity: keyof typeof SEVERITIES, message: string, details: string[] = []): void => {
    const where = paint('bold', `${inert(name)}:${place.line}:${place.column}:`)
    const head = `${where} ${paint(SEVERITIES[severity], `${severity}:`)} ${inert(message)}`
    findings.push({ at: place.charStart, lines: [head, ...details] })
  }
  for (const checked of result.quotes) {
    const { status, outcome, reason, anchor, quote } = checked
    if (status === 'TOO_SHORT') {
      add(checked, 'unchecked', `"${clip(quote, 60)}" is too short to check`)
    } else if (outcome === 'verified' && anchor?.warnings.length === 0) {
      const edited = anchor.kind === 'FUZZY' ? ` (edits: ${[...new Set(anchor.edits.map(({ rule }) => rule))]})` : ''
      add(checked, 'ok', `"${clip(quote, 48)}" is in ${sourcePlace(checked)}${edited}`)
    } else {
      const severity = outcome === 'wrong' ? 'error' : outcome === 'verified' ? 'warning' : 'unchecked'
      add(checked, severity, `${reason} [${status}]`, evidence(checked, paint, options.width ?? 100))
    }
  }
  for (const dangling of result.dangling) add(dangling, 'error', `${dangling.marker} has no entry in the references`)
  const unplaced: string[] = []
  for (const paper of result.papers) {
    for (const { severity, message } of paperFinding(paper)) {
      if (paper.place) add(paper.place, severity, message)
      else unplaced.push(`${paint(SEVERITIES[severity], `${severity}:`)} ${message}`)
    }
  }
  for (const warning of result.warnings) add(warning, 'warning', warning.message)

  const sections: string[][] = [[]]
  for (const { lines } of findings.sort((a, b) => a.at - b.at)) {
    if (lines.length > 1) sections.push(lines, [])
    else sections.at(-1)?.push(...lines)
  }
  const { lineage } = result
  const origins =
    lineage.total > 0 ? [originsSentence(lineage), ...originLines(lineage, 3).map((line) => `  ${line}`)] : []
  const tone = !result.ok ? 'red' : result.totals.verified > 0 ? 'green' : 'yellow'
  return joinSections([
    ...sections,
    [...unplaced, ...sourceLines(result, paint)],
    origins,
    [paint(tone, result.summary)],
  ])
}
