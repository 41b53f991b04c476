import type { Citation, Claim, EvidenceSource } from '../verify/types.js'

/** The settings of `store.recall`. */
export interface RecallOptions {
  /** From 1 to 1,000. Default 8. */
  limit?: number
  /** Also give findings that have expired. Default `false`. */
  includeStale?: boolean
  /** A finding that cites local files is given only if it was made in one of these folders. Default: wherever. */
  allowedRoots?: readonly string[]
  signal?: AbortSignal
}

/** A citation with its places in the evidence graph. Its quote was compared with the stored text just now. */
export interface RecalledCitation extends Citation {
  passageId: string
  sourceId: string
  originIds: string[]
}

/** A name that claims have in common. */
export interface Entity {
  id: string
  name: string
}

/** A claim as it was found at `checkedAt`. */
export interface RecalledClaim extends Claim {
  citations: RecalledCitation[]
  /** The cited sources. `store.getText(sha256)` gives the text of one. */
  sources: Omit<EvidenceSource, 'text'>[]
  entities: Entity[]
  /** The question that it was checked for, if any. */
  question: string | null
  /** The judge and the evidence that it was checked with. */
  basis: string
  /** ISO 8601. */
  expiresAt: string
  fresh: boolean
  /** What led to it: the query's `words`, an `entity` or id in the query, or an entity of a `neighbour` that matched. */
  via: ('words' | 'entity' | 'neighbour')[]
  /** Higher is better. Comparable only among the hits of one recall. */
  score: number
}

/** A Markdown note of the exported graph. */
export interface Note {
  /** Relative, with `/` between folders, and valid on every system. */
  path: string
  text: string
}
