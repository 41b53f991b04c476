import type { Lineage } from '../../lineage/types.js'
import { clip } from '../../render/text.js'
import type { ShownSource } from '../../report/views/passage.js'
import type { SourceSummary } from '../../sources/types.js'
import type { Citation } from '../../verify/types.js'
import type { Card, CardFrame, CardPaper } from './types.js'

/** The most that a card adds to the session's log, as JSON. */
export const MAX_CARD_BYTES = 48_000

const QUOTE_CHARS = 500

/** How much a card holds: the items of a list, the parts of one item, and the sources of a picture. */
export interface Room {
  items: number
  parts: number
  pictured: number
}

const ROOMS: Room[] = [
  { items: 40, parts: 12, pictured: 60 },
  { items: 40, parts: 4, pictured: 40 },
  { items: 24, parts: 2, pictured: 20 },
  { items: 12, parts: 2, pictured: 0 },
  { items: 4, parts: 1, pictured: 0 },
  { items: 0, parts: 0, pictured: 0 },
]

/** The fullest card that stays within {@link MAX_CARD_BYTES}. */
export function fitted(make: (room: Room) => Card): Card {
  for (const room of ROOMS.slice(0, -1)) {
    const card = make(room)
    if (Buffer.byteLength(JSON.stringify(card)) <= MAX_CARD_BYTES) return card
  }
  return make(ROOMS.at(-1) as Room)
}

/** A passage with only the opening of a long quote. Its offsets are still those of the whole. */
export function shortCitation(citation: Citation): Citation {
  const { docId, url, sha256, charStart, charEnd, page, stance, origins, discounted } = citation
  const quote = citation.quote.slice(0, QUOTE_CHARS).replace(/[\ud800-\udbff]$/, '')
  return { docId, url, sha256, quote, charStart, charEnd, page, stance, origins: origins.slice(0, 8), discounted }
}

type Described = Pick<SourceSummary, 'id'> & Partial<ShownSource & Pick<SourceSummary, 'failure'>>

function shown({ id, title, url, publishedAt, author, venue, siteName, standing }: Described): ShownSource {
  const short = (text: string | null | undefined): string | null => (text ? clip(text, 200) : null)
  const imprint = { author: short(author), venue: short(venue), siteName: short(siteName) }
  return {
    id,
    title: short(title),
    url: url ?? null,
    publishedAt: publishedAt ?? null,
    ...imprint,
    standing: standing ?? null,
  }
}

function pictured(lineage: Lineage | undefined, room: Room): CardFrame['lineage'] {
  if (!lineage || lineage.total < 2) return null
  if (lineage.total > room.pictured) return 'too-large'
  const edges = lineage.edges.map(({ evidence: { reason, spans }, ...edge }) => ({
    ...edge,
    evidence: {
      reason: clip(reason, 300),
      spans: spans.slice(0, 1).map((span) => {
        return span.text.length < span.fromEnd - span.fromStart ? { ...span, text: `${span.text}…` } : span
      }),
    },
  }))
  return { ...lineage, edges, excluded: [], notes: [] }
}

/** What a frame is made from. Of `sources`, a card keeps those that are `named` or pictured. */
export interface Surroundings {
  sources?: readonly Described[]
  named?: readonly string[]
  lineage?: Lineage
  papers?: readonly CardPaper[]
  problems?: readonly string[]
  notes?: readonly string[]
}

/** The parts that all cards share. */
export function frameOf(given: Surroundings, room: Room): CardFrame {
  const { sources = [], named = [], papers = [], problems = [], notes = [] } = given
  const lineage = pictured(given.lineage, room)
  const members = typeof lineage === 'string' ? [] : (lineage?.origins.flatMap((origin) => origin.members) ?? [])
  const kept = new Set([...named, ...members])
  let omitted = 0
  const few = <T>(list: readonly T[]): T[] => {
    const first = list.slice(0, room.items / 2)
    omitted += list.length - first.length
    return first
  }
  const lists = {
    papers: few(papers.filter(({ status }) => status !== 'FOUND')).map(({ id, status, reason }) => {
      return { id: clip(id, 200), status, reason: clip(reason, 300) }
    }),
    unread: few(sources.filter(({ failure }) => failure)).map(({ id, failure }) => {
      return { id: clip(id, 200), reason: clip(failure?.reason ?? '', 300) }
    }),
    problems: few(problems).map((problem) => clip(problem, 400)),
    notes: few([...new Set(notes)]).map((note) => clip(note, 400)),
  }
  return {
    version: 1,
    sources: sources.filter(({ id }) => kept.has(id)).map(shown),
    lineage,
    ...lists,
    omitted,
    inline: 0,
  }
}
