import { DeepResearchError } from '../errors.js'
import { pacer } from '../pace.js'
import { count } from '../render/text.js'
import { renderReport } from '../report/index.js'
import { requireResult } from '../report/shape.js'
import type { Research } from '../research/types.js'
import { invalid, optionalSignal, requireObject, requireString } from '../validate.js'
import type { Verification } from '../verify/types.js'
import { nameOfPart } from './names.js'
import { recountOrigins } from './origins.js'
import { eachHash, hashOf } from './parts.js'
import { anchorAgain, type Complain, checkAgreement } from './passages.js'
import { type Envelope, openBundle } from './read.js'
import type { Bundle, BundleCheck, BundleProblem, CheckBundleOptions } from './types.js'

const MAX_PROBLEMS = 1000
const NOT_PINNED =
  'No expected digest was given. Whoever changes a bundle can write new hashes too, so compare the digest with one that you got another way.'
const NOT_JUDGED =
  'Not checked: whether the texts are what their addresses served, and whether a passage means what its verdict says.'

/** A digest as people paste it: in either case, and perhaps with a prefix. */
function readDigest(value: unknown): string {
  const digest = requireString('options.sha256', value)
    .trim()
    .toLowerCase()
    .replace(/^sha-?256[: ] ?/, '')
  if (!/^[\da-f]{64}$/.test(digest)) throw invalid('options.sha256', '64 hexadecimal digits', value)
  return digest
}

/** Compares each part with the list of hashes, and gives the hashes as they are now. */
async function checkHashes(bundle: Envelope, complain: Complain, signal?: AbortSignal): Promise<Map<string, string>> {
  const [recorded, actual] = [new Map(Object.entries(bundle.hashes)), new Map<string, string>()]
  const pause = pacer(signal)
  for (const [path, hash] of eachHash(bundle)) {
    actual.set(path, hash)
    if (!recorded.has(path)) complain('ADDED', path, 'was added')
    else if (recorded.get(path) !== hash) complain('CHANGED', path, 'was changed')
    await pause()
  }
  for (const path of recorded.keys()) if (!actual.has(path)) complain('MISSING', path, 'is missing')
  return actual
}

function resultOf(bundle: Envelope, complain: Complain): Research | Verification | undefined {
  try {
    return requireResult('result', bundle.result)
  } catch (error) {
    if (!(error instanceof DeepResearchError)) throw error
    complain('INCONSISTENT', '/result', `has the wrong form, so no passage was anchored: ${error.message}`)
    return undefined
  }
}

/**
 * Checks a bundle offline and with no model: every hash, every passage in its text, and the origins of each claim.
 * @param input The bundle, its JSON, its bytes, or the path of its file.
 * @throws `BUNDLE_DAMAGED`, `BUNDLE_TOO_NEW`, `INPUT_TOO_LARGE`, `FILE_NOT_FOUND`, `FILE_UNREADABLE`, `INVALID_ARGUMENT`
 * or `ABORTED`
 */
export async function checkBundle(
  input: Bundle | string | Uint8Array,
  options: CheckBundleOptions = {},
): Promise<BundleCheck> {
  const signal = optionalSignal('options.signal', requireObject('options', options).signal)
  const wanted = options.sha256 === undefined ? null : readDigest(options.sha256)
  const bundle = await openBundle(input, signal)
  const problems: BundleProblem[] = []
  let found = 0
  const complain: Complain = (code, path, fault) => {
    if (++found <= MAX_PROBLEMS) problems.push({ code, path, message: `${nameOfPart(bundle, path)} ${fault}` })
  }
  const mismatch = (path: string, message: string): void => {
    found++
    problems.push({ code: 'DIGEST_MISMATCH', path, message })
  }

  const hashes = await checkHashes(bundle, complain, signal)
  const sha256 = hashOf(Object.fromEntries(hashes))
  if (hashOf(bundle.hashes) !== bundle.sha256)
    mismatch('/hashes', 'the list of hashes, or the digest of it, was changed')
  if (wanted !== null && wanted !== sha256) mismatch('/sha256', `this is not the bundle with the digest ${wanted}`)

  const result = resultOf(bundle, complain)
  const anchored = result ? await anchorAgain(result, complain, signal) : 0
  if (result) checkAgreement(result, complain)
  const { origins = [], notes = [] } = result ? await recountOrigins(result, complain, signal) : {}
  if (result && found === 0 && bundle.markdown !== renderReport(result)) {
    notes.push(
      'The Markdown is not what this release writes for the result, so only its hash was checked. Render the result to read what was checked.',
    )
  }
  if (found > problems.length) notes.push(`${count(found - problems.length, 'more problem')} are not listed.`)

  const { sources = [], claims = [] } = result ?? {}
  const passages = claims.reduce((sum, { citations }) => sum + citations.length, 0)
  const texts = sources.filter(({ text }) => text !== null).length
  const confirmed = origins.filter(({ recorded, recomputed }) => recorded === recomputed).length
  const recounted = origins.length > 0 ? `; ${confirmed} of ${count(origins.length, 'origin count')} confirmed` : ''
  const counts = `${anchored} of ${count(passages, 'passage')} anchored in ${count(texts, 'source')}${recounted}.`
  const whole = wanted === null ? 'The bundle agrees with its own hashes' : 'The bundle has the expected digest'
  return {
    ok: found === 0,
    sha256,
    expected: wanted === null ? null : wanted === sha256,
    problems,
    origins,
    notes: [...notes, ...(wanted === null ? [NOT_PINNED] : []), NOT_JUDGED],
    totals: { parts: hashes.size, sources: texts, claims: claims.length, passages, anchored },
    summary: `${found === 0 ? whole : count(found, 'problem')}: ${counts}`,
  }
}
