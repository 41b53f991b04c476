import { createHash } from 'node:crypto'
import { DeepResearchError } from '../errors.js'

/** The `format` of every bundle. */
export const FORMAT = 'dsh-deep-research-bundle'
const MAX_DEPTH = 64
const MAX_PARTS = 200_000

/** Which members of a value are parts of their own. `*` stands for every item of a list. */
type Plan = { [member: string]: Plan }

/** The parts of format 1. A change here is a new format. */
const PLAN: Plan = {
  markdown: {},
  result: {
    question: {},
    lineage: {},
    sources: { '*': { text: {} } },
    claims: { '*': { verdict: {}, citations: { '*': {} } } },
    report: {
      conclusion: { '*': {} },
      evidence: { '*': { sentences: { '*': {} } } },
      dissent: { '*': {} },
      limits: { '*': {} },
      nextStep: { '*': {} },
      citations: { '*': {} },
    },
  },
}

/** JSON with sorted keys and no spaces, as in RFC 8785. */
function canonical(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null'
  if (depth > MAX_DEPTH) throw new DeepResearchError('BUNDLE_DAMAGED', 'its values are nested too deeply')
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, depth + 1)).join(',')}]`
  const members = Object.entries(value).filter(([, member]) => member !== undefined)
  const sorted = members.sort(([a], [b]) => (a < b ? -1 : 1))
  return `{${sorted.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member, depth + 1)}`).join(',')}}`
}

/** SHA-256 of a value's canonical JSON, in hex. */
export function hashOf(value: unknown): string {
  return createHash('sha256').update(canonical(value)).digest('hex')
}

/** Each part with its JSON Pointer. In a part, `null` stands for each member that is a part itself. */
function* partsOf(value: unknown, plan: Plan, path: string): Generator<[path: string, value: unknown]> {
  const each = plan['*']
  if (each && Array.isArray(value)) {
    if (value.length > MAX_PARTS)
      throw new DeepResearchError('INPUT_TOO_LARGE', `${path} has more than ${MAX_PARTS} items`)
    yield [path, value.map(() => null)]
    for (const [index, item] of value.entries()) yield* partsOf(item, each, `${path}/${index}`)
  } else if (!each && typeof value === 'object' && value !== null && !Array.isArray(value)) {
    const object = value as Record<string, unknown>
    const own = Object.entries(plan).filter(([key]) => object[key] !== undefined)
    yield [path, { ...object, ...Object.fromEntries(own.map(([key]) => [key, null])) }]
    for (const [key, inner] of own) yield* partsOf(object[key], inner, `${path}/${key}`)
  } else yield [path, value]
}

/** The hash of each part of a bundle: of all that it holds but `sha256` and `hashes`. */
export function* eachHash(bundle: object): Generator<[path: string, hash: string]> {
  for (const [path, value] of partsOf({ ...bundle, sha256: undefined, hashes: undefined }, PLAN, '')) {
    yield [path, hashOf(value)]
  }
}
