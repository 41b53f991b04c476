import type { SourceCheck } from '../../inspect.js'
import { clip } from '../../render/text.js'
import type { Comparison } from '../../sources/types.js'
import type { Piece } from '../../tools/read-source.js'
import { isStarted } from '../jobs.js'
import { recallCard, runCard } from './claims.js'
import { fitted, frameOf } from './frame.js'
import { checkCard } from './quotes.js'
import type { Card } from './types.js'

function originsCard({ sources, papers, lineage, skipped }: Comparison): Card {
  const notes = [
    ...lineage.notes,
    ...[...lineage.excluded, ...skipped].map(({ id, reason }) => `Not counted: ${id}: ${reason}`),
  ]
  const named = sources.length === 1 ? sources.map(({ id }) => id) : []
  return fitted((room) => ({
    ...frameOf({ sources, named, papers, lineage, notes }, room),
    ...{ kind: 'origins', total: lineage.total, origins: lineage.ics, uncertain: lineage.uncertain },
  }))
}

function sourceCard({ source, credibility, paper }: SourceCheck): Card {
  const { score, kind: sourceKind, retracted } = credibility
  const sources = [{ ...source, standing: retracted ? ('retracted' as const) : null }]
  const problems = source.incomplete ? [`Read only in part: ${source.incomplete}`] : []
  const notes = [...source.warnings, ...credibility.warnings]
  return fitted((room) => ({
    ...frameOf({ sources, named: room.items ? [source.id] : [], papers: paper ? [paper] : [], problems, notes }, room),
    ...{ kind: 'source', score, sourceKind },
    signals: credibility.signals.slice(0, room.items).map(({ label, weight, reason }) => {
      return { label, weight, reason: clip(reason, 300) }
    }),
  }))
}

function readingCard(piece: Piece): Card {
  const { id, charStart, charEnd, totalChars, incomplete, notices } = piece
  const problems = [...notices, ...(incomplete ? [`Read only in part: ${incomplete}`] : [])]
  const sources = [{ ...piece, url: /^https?:/i.test(id) ? id : null }]
  return fitted((room) => ({
    ...frameOf({ sources, named: room.items ? [id] : [], problems }, room),
    ...{ kind: 'reading', charStart, charEnd, totalChars },
  }))
}

const CARDS: Record<string, (value: never) => Card> = {
  check_citations: checkCard,
  compare_sources: originsCard,
  check_source: sourceCard,
  read_source: readingCard,
  verify_text: runCard,
  deep_research: runCard,
  research_recall: recallCard,
}

/** The card for a tool's value; `null` if there is none, and the client then shows the result's text. */
export function cardOf(tool: string, args: unknown, value: unknown): Card | null {
  if (isStarted(value)) return fitted((room) => ({ ...frameOf({}, room), kind: 'job', jobId: value.jobId }))
  try {
    const card = CARDS[tool]?.(value as never)
    const { sources } = args as { sources?: unknown[] | null }
    return card ? { ...card, inline: sources?.filter((source) => typeof source !== 'string').length ?? 0 } : null
  } catch {
    // DSH fails a call whose card throws, and the model would lose a result that is sound.
    return null
  }
}
