import { isMiscited } from '../report/standing.js'
import type { ReportSentence } from '../report/types.js'
import type { Research } from '../research/types.js'
import type { Claim, RunRecord, Verification } from '../verify/types.js'
import { bounded, NOTICE, quoted } from './brief.js'
import { spendLine } from './progress.js'
import { clip, count } from './text.js'
import { leadingCitations, stanceWord, verdictWords } from './verify.js'

const MAX_CHARS = 7000
const MAX_WARNINGS = 6

/** A run's result as a tool gives it: without the texts of its sources, and with the files that hold the detail. */
export type Delivered<T extends RunRecord> = T & { files: string[] }

function claimItem(claim: Claim, quotes: number): string {
  return [
    `- ${verdictWords(claim)} ${quoted(claim.claim, 300)}`,
    ...leadingCitations(claim, quotes)
      .slice(0, 2 * quotes + 1)
      .map((citation) => `  ${stanceWord(citation)}: ${quoted(citation.quote, 320)} (${clip(citation.docId, 200)})`),
    ...claim.notes.slice(0, 4).map((note) => `  ${clip(note, 260)}`),
  ].join('\n')
}

function headOf({ capabilities, spend, warnings, files }: Delivered<RunRecord>): string[] {
  const { judge, search } = capabilities
  const more = warnings.length - MAX_WARNINGS
  return [
    `Judge: ${clip(judge, 80)}. Search: ${clip(search.join(', '), 120) || 'none'}. Cost: ${spendLine(spend)}.`,
    ...(files.length > 0 ? [`The whole report: ${files.join(', ')}`] : []),
    ...warnings.slice(0, MAX_WARNINGS).map((warning) => `Warning: ${clip(warning, 240)}`),
    ...(more > 0 ? [`(${count(more, 'more warning')})`] : []),
    NOTICE,
  ]
}

/** The result of `verifyText` for a model: plain, of bounded length, and what needs mending first. */
export function briefVerification(result: Delivered<Verification>): string {
  const rank = (claim: Claim): number =>
    isMiscited(claim) ? 1 : ['CONTRADICTED', 'PARTIAL', 'NEUTRAL', 'UNVERIFIED', 'SUPPORTED'].indexOf(claim.verdict)
  const items = [
    ...result.claims.toSorted((a, b) => rank(a) - rank(b)).map((claim) => claimItem(claim, 1)),
    ...result.setAside.map(({ text, reason }) => `- not checked ${quoted(text, 80)}: ${clip(reason, 80)}`),
  ]
  return bounded([result.summary, ...headOf(result)], items, MAX_CHARS)
}

/** The result of `research` for a model: the conclusion with its sources, then the claims and what is still open. */
export function briefResearch(result: Delivered<Research>): string {
  const { report } = result
  const sourceOf = new Map(report.citations.map(({ id, docId }) => [id, clip(docId, 200)]))
  const line = (label: string, { text, citations, status, caveat }: ReportSentence): string => {
    const sources = [...new Set(citations.flatMap((id) => sourceOf.get(id) ?? []))].slice(0, 4)
    const marks = [status === 'unconfirmed' && 'not confirmed', caveat].filter(Boolean).map((mark) => ` [${mark}]`)
    return `${label}: ${quoted(text, 500)}${marks.join('')}${sources.length > 0 ? ` (${sources.join(', ')})` : ''}`
  }
  const items = [
    ...report.conclusion.map((sentence) => line('Conclusion', sentence)),
    ...report.nextStep.map((sentence) => line('Next step', sentence)),
    ...result.subQuestions.flatMap(({ text, status, gap }) =>
      gap ? `Gap (${status}): ${quoted(text, 200)} ${gap}` : [],
    ),
    ...result.claims.toSorted((a, b) => b.refuteIcs - a.refuteIcs).map((claim) => claimItem(claim, 2)),
  ]
  const head = [
    result.summary,
    ...(result.recalled
      ? [`This is the stored result of ${result.startedAt.slice(0, 10)}. Pass fresh: true to search again.`]
      : []),
    ...(report.kind === 'no-evidence'
      ? ['No evidence answers the question. Say so; do not present an answer as researched.']
      : []),
    ...headOf(result),
  ]
  return bounded(head, items, MAX_CHARS)
}
