import type { AuditEvidence, AuditedCitation } from './types.js'

/** A place in one of the sessions of an audit. */
export interface Moment {
  sessionId: string
  seq: number
  time: number | null
}

/** Whether `a` came first. Positions order one log, and only clocks order two. */
export function precedes(a: Moment, b: Moment): boolean {
  return a.sessionId === b.sessionId ? a.seq < b.seq : (a.time ?? 0) <= (b.time ?? Infinity)
}

/** The ways by which the model's words may have got into a result, besides the arguments of its own call. */
export type Exposure = 'none' | 'file' | 'workspace' | 'answers' | 'everything'

/** Some text that a tool returned. */
export interface Passage {
  /** A `doubtful` one may or may not be a source's words. */
  standing: 'read' | 'snippet' | 'user' | 'doubtful'
  text: string
  /** The URLs or the path that it came from. */
  locations: string[]
  exposure: Exposure
  /** What the tool may have repeated of its arguments. */
  given: string[]
  /** For a piece of a source: where it starts and ends, in any unit, and whether the source ends there. */
  piece?: { start: number; end: number; last: boolean; joint: string }
}

/** A passage from no known place, which holds none of the model's words, unless `more` says otherwise. */
export function passage(standing: Passage['standing'], text: string, more: Partial<Passage> = {}): Passage {
  return { standing, text, locations: [], exposure: 'none', given: [], ...more }
}

/** A passage, and where the session got it. */
export interface Evidence extends Passage, Moment {
  tool: string | null
  callId: string | null
  /** The JSON text of the call's arguments. */
  arguments: string
  /** Whether all of the source has now been returned, as far as the log tells. */
  whole: boolean
}

/** Work whose results cannot be looked at. What was said after it may rest on them. */
export interface Gap extends Moment {
  reason: string
}

/** The part of a citation that a search of the evidence decides. */
export type Finding = Pick<AuditedCitation, 'status' | 'reason'> &
  Partial<Pick<AuditedCitation, 'evidence' | 'matchedText' | 'differences' | 'warnings'>>

/** Evidence as a result names it. */
export function reference({ sessionId, seq, tool, callId, locations }: Evidence): AuditEvidence {
  return { sessionId, seq, tool, callId, location: locations[0] ?? null }
}

/** Evidence in words, for an answer at `at`. */
export function origin({ tool, locations, sessionId, seq }: Evidence, at: Moment): string {
  if (tool === null) return `the user's message (event ${seq})`
  const whose = sessionId === at.sessionId ? '' : ` of subagent ${sessionId}`
  return `${tool}${locations[0] ? ` of ${locations[0]}` : ''} (event ${seq}${whose})`
}

/** The last part of a path from any system, in lower case. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLowerCase()
}
