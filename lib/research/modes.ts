import { invalid } from '../validate.js'
import type { Budget } from '../verify/types.js'
import type { ResearchMode } from './types.js'

/** How far a mode goes. */
export interface Mode {
  rounds: number
  subQuestions: number
  /** The queries of each side for one sub-question in one round, shared among the languages. */
  perSide: number
  /** How many new origins are read for one sub-question in one round. */
  origins: number
  /** What a verdict needs to resolve a sub-question. */
  minIcs: number
  minConfidence: number
  budget: Required<Budget>
}

const budget = (minutes: number, tokens: number, searches: number, fetches: number): Required<Budget> => {
  return { timeMs: minutes * 60_000, tokens, searches, fetches }
}

/** The modes, the shortest first. */
export const MODES: Readonly<Record<ResearchMode, Mode>> = {
  quick: {
    rounds: 1,
    subQuestions: 3,
    perSide: 1,
    origins: 5,
    minIcs: 1,
    minConfidence: 0.5,
    budget: budget(4, 150_000, 20, 50),
  },
  standard: {
    rounds: 3,
    subQuestions: 6,
    perSide: 2,
    origins: 6,
    minIcs: 2,
    minConfidence: 0.65,
    budget: budget(12, 500_000, 70, 160),
  },
  deep: {
    rounds: 6,
    subQuestions: 12,
    perSide: 3,
    origins: 8,
    minIcs: 2,
    minConfidence: 0.75,
    budget: budget(30, 1_200_000, 200, 400),
  },
  forensic: {
    rounds: 12,
    subQuestions: 20,
    perSide: 4,
    origins: 10,
    minIcs: 3,
    minConfidence: 0.8,
    budget: budget(90, 3_000_000, 500, 1000),
  },
}

/** Returns `value` if it names a mode. */
export function modeName(name: string, value: unknown): ResearchMode {
  if (typeof value === 'string' && Object.hasOwn(MODES, value)) return value as ResearchMode
  throw invalid(name, `one of ${Object.keys(MODES).join(', ')}`, value)
}
