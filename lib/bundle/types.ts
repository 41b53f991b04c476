import type { Research } from '../research/types.js'
import type { Verification } from '../verify/types.js'

/** A result with its report, the texts that it cites and their hashes. It is plain JSON. */
export interface Bundle {
  format: 'dsh-deep-research-bundle'
  version: 1
  /** The digest: one hash over all of `hashes`. */
  sha256: string
  /** The name and version of the program that wrote it. */
  generator: string
  /** The report as that program wrote it. */
  markdown: string
  result: Research | Verification
  /** The hash of each part, by its JSON Pointer. */
  hashes: Record<string, string>
}

/**
 * What is wrong with a bundle. Later releases add codes and never change one.
 * - `CHANGED`, `MISSING`, `ADDED`: a part does not fit the list of hashes.
 * - `DIGEST_MISMATCH`: the list does not fit the bundle's own digest, or the bundle is not the one expected.
 * - `NOT_ANCHORED`: a passage is not at its place in the text that it names.
 * - `ORIGINS_OVERSTATED`: the texts show fewer origins than a claim gives.
 * - `INCONSISTENT`: the parts disagree with each other, or have another form than a result has.
 */
export type BundleProblemCode =
  'ADDED' | 'CHANGED' | 'DIGEST_MISMATCH' | 'INCONSISTENT' | 'MISSING' | 'NOT_ANCHORED' | 'ORIGINS_OVERSTATED'

/** One failed check. */
export interface BundleProblem {
  code: BundleProblemCode
  /** A JSON Pointer into the bundle. */
  path: string
  /** It names the source, passage, claim or sentence. */
  message: string
}

/** The origins on one side of a claim, as the bundle gives them and as its texts show them. */
export interface OriginRecount {
  claimId: string
  side: 'for' | 'against'
  recorded: number
  /** `null` if they could not be counted again. */
  recomputed: number | null
}

/** The settings of `checkBundle`. */
export interface CheckBundleOptions {
  /** The digest that the bundle must have, got by another way than the bundle itself. */
  sha256?: string
  signal?: AbortSignal
}

/** The result of `checkBundle(bundle, options?)`. */
export interface BundleCheck {
  /** True when there is no problem. */
  ok: boolean
  /** The digest of the bundle as it is now, whatever it says of itself. */
  sha256: string
  /** Whether that is the digest in `options.sha256`; `null` if none was given. */
  expected: boolean | null
  problems: BundleProblem[]
  origins: OriginRecount[]
  /** What was not, or could not be, checked. */
  notes: string[]
  totals: { parts: number; sources: number; claims: number; passages: number; anchored: number }
  summary: string
}
