import { anchorQuotesAsync } from '../../anchor/index.js'
import type { Anchor } from '../../anchor/types.js'
import type { CheckedQuote, CitationCheck } from '../../check/types.js'
import { sourcePlace } from '../../render/check.js'
import { clip } from '../../render/text.js'
import type { AuditedCitation, AuditStatus, SessionAudit } from '../../session/audit/types.js'
import { fitted, frameOf, shortCitation } from './frame.js'
import type { Card, CardQuote, Pieces } from './types.js'

const EDGE_CHARS = 160
const MAX_CHANGES = 12
const MAX_AUDITED = 40
const OUTCOMES = ['wrong', 'unchecked', 'verified']
const WRONG: AuditStatus[] = ['ALTERED', 'WRONG_SOURCE', 'NEVER_SEEN']
const AUDIT_ORDER: AuditStatus[] = [...WRONG, 'UNKNOWN', 'SNIPPET_ONLY', 'USER_SUPPLIED', 'READ']

/** A long stretch loses its middle to a sign that cannot be taken for the writer's own ellipsis. */
function shortened(text: string): string {
  if (text.length <= 3 * EDGE_CHARS) return text
  return `${text.slice(0, EDGE_CHARS)} <…> ${text.slice(-EDGE_CHARS)}`.replace(/\p{Cs}/gu, '')
}

function piecesOf(text: string, marks: [number, number][] = []): Pieces {
  const pieces: Pieces = []
  let reached = 0
  for (const [start, end] of marks.slice(0, MAX_CHANGES)) {
    const from = Math.max(reached, start)
    pieces.push([shortened(text.slice(reached, from)), false], [shortened(text.slice(from, end)), true])
    reached = Math.max(from, end)
  }
  return [...pieces, [shortened(text.slice(reached)), false]]
}

/** The quotation and, if it changes a passage, that passage, with the changes marked in both. */
function compared(quote: string, anchor: Anchor | null | undefined): Pick<CardQuote, 'words' | 'original'> {
  if (anchor?.kind !== 'ALTERED') return { words: piecesOf(quote), original: null }
  const edits = anchor.edits.filter(({ rule }) => rule === 'changed')
  const inQuote = edits.map((edit): [number, number] => [edit.quoteStart, edit.quoteEnd])
  const at = anchor.charStart
  const inSource = edits.map((edit): [number, number] => [edit.charStart - at, edit.charEnd - at])
  return { words: piecesOf(quote, inQuote), original: piecesOf(anchor.matchedText, inSource) }
}

const warningsOf = (warnings: readonly string[]): string[] => warnings.slice(0, 3).map((each) => clip(each, 400))

function checkedQuote(checked: CheckedQuote, { sources }: CitationCheck): CardQuote {
  const { quote, status, reason, anchor, sourceId: docId, sha256, sourcePage } = checked
  const passage =
    anchor && anchor.charStart >= 0 && docId && sha256
      ? shortCitation({
          ...{ docId, sha256, quote: anchor.matchedText, charStart: anchor.charStart, charEnd: anchor.charEnd },
          ...{ page: sourcePage ?? undefined, stance: 'NEUTRAL', origins: [], discounted: null },
          url: sources.find(({ id }) => id === docId)?.url ?? null,
        })
      : null
  return {
    ...{ kind: 'quote', status, reason: clip(reason, 400), passage, ...compared(quote, anchor) },
    where: passage && sourcePlace(checked),
    warnings: warningsOf(anchor?.warnings ?? []),
  }
}

/** The card of a citation check. */
export function checkCard(check: CitationCheck): Card {
  const { ok, totals, sources, lineage, papers } = check
  const worstFirst = check.quotes.toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
  const problems = check.dangling.map(({ marker, line }) => `Line ${line}: ${marker} has no entry in the references`)
  const notes = [
    ...check.warnings.map(({ line, message }) => `Line ${line}: ${message}`),
    ...check.skipped.map(({ id, reason }) => `Skipped ${id}: ${reason}`),
  ]
  return fitted((room) => {
    const quotes = worstFirst.slice(0, room.items).map((quote) => checkedQuote(quote, check))
    const named = quotes.flatMap(({ passage }) => passage?.docId ?? [])
    const frame = frameOf({ sources, named, lineage, papers, problems, notes }, room)
    return {
      ...frame,
      kind: 'quotes',
      ok,
      total: totals.quotes,
      verified: totals.verified,
      wrong: totals.wrong,
      quotes,
    }
  })
}

async function auditedQuote(citation: AuditedCitation, signal: AbortSignal | undefined): Promise<CardQuote> {
  const { kind, text, status, reason, matchedText, evidence, warnings } = citation
  const [anchor] = status === 'ALTERED' && matchedText ? await anchorQuotesAsync([text], matchedText, { signal }) : []
  const { words, original } = compared(text, anchor)
  return {
    ...{ kind, status, reason: clip(reason, 400), words, passage: null, warnings: warningsOf(warnings) },
    original: original ?? (status === 'ALTERED' && matchedText ? piecesOf(matchedText) : null),
    where: clip([evidence?.tool, evidence?.location].filter(Boolean).join(' · '), 300) || null,
  }
}

/** The card of an audit of one answer. */
export async function auditCard(audit: SessionAudit, signal?: AbortSignal): Promise<Card> {
  const { ok, citations, totals, notices: notes } = audit
  const worstFirst = citations.toSorted((a, b) => AUDIT_ORDER.indexOf(a.status) - AUDIT_ORDER.indexOf(b.status))
  const quotes = await Promise.all(worstFirst.slice(0, MAX_AUDITED).map((each) => auditedQuote(each, signal)))
  const wrong = WRONG.reduce((sum, status) => sum + totals[status], 0)
  return fitted((room) => ({
    ...frameOf({ notes }, room),
    ...{ kind: 'quotes', ok, total: citations.length, verified: totals.READ, wrong },
    quotes: quotes.slice(0, room.items),
  }))
}
