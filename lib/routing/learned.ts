import { LANES, type Lane } from './types.js'
import { WEIGHTS } from './weights.js'

/** What the learned weights choose between, in the order in which they are stored. */
export const OUTCOMES: readonly (Lane | 'none')[] = [...LANES, 'none']

/** A weight is stored as one digit of base 36: so many steps, counted from `ZERO`. */
export const STEP = 0.125
/** The digit that stands for no weight. */
export const ZERO = 18

const STEM_CHARS = 5
/** The weights were fitted to requests of about this many features. A longer text speaks no louder. */
const USUAL_FEATURES = 45

let table: Map<string, string> | undefined

/** The stems, pairs of stems, Chinese characters and pairs of them in lower-case text, with its start and length. */
export function featuresOf(text: string): string[] {
  const words = text.match(/[a-z_']+|\d+|\?/g) ?? []
  const stems = words.map((word) => (/\d/.test(word) ? '0' : word.slice(0, STEM_CHARS)))
  const runs = (text.match(/\p{sc=Han}+/gu) ?? []).map((run) => [...run])
  const pairs = (units: string[], joint: string): string[] => units.slice(1).map((unit, at) => units[at] + joint + unit)
  const length = Math.min(5, Math.floor((stems.length + runs.flat().length / 2) / 4))
  const chinese = runs.flatMap((run) => [...run, ...pairs(run, '')])
  return [...new Set([`#${length}`, ...stems, ...pairs(['^', ...stems], '+'), ...chinese])]
}

/** How much a text's wording speaks for each outcome, by a logistic regression on labelled requests. */
export function learnedScores(text: string): Record<Lane | 'none', number> {
  table ??= new Map(WEIGHTS.split(/\s/).map((entry) => entry.split(':') as [string, string]))
  const known = featuresOf(text).flatMap((feature) => table?.get(feature) ?? [])
  const scale = STEP * Math.min(1, USUAL_FEATURES / known.length)
  const sum = (at: number): number =>
    known.reduce((all, digits) => all + Number.parseInt(digits.charAt(at), 36) - ZERO, 0)
  return Object.fromEntries(OUTCOMES.map((outcome, at) => [outcome, scale * sum(at)])) as Record<Lane | 'none', number>
}
