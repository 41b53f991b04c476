import { DeepResearchError } from '../errors.js'
import { PACKAGE_NAME, packageVersion } from '../package.js'
import { renderReport } from '../report/index.js'
import { requireResult } from '../report/shape.js'
import type { Research } from '../research/types.js'
import { MAX_BYTES } from '../sources/extract.js'
import type { Verification } from '../verify/types.js'
import { eachHash, FORMAT, hashOf } from './parts.js'
import type { Bundle } from './types.js'

/**
 * Seals the result of `research` or `verifyText`, with its report and the texts that it cites. Save it as JSON. The same
 * result always gives the same bundle.
 * @throws `INVALID_ARGUMENT`, or `INPUT_TOO_LARGE` if it would be too large to check
 */
export function createBundle(result: Research | Verification): Bundle {
  const copy = JSON.parse(JSON.stringify(requireResult('result', result)))
  const head = { format: FORMAT, version: 1 } as const
  const content = { generator: `${PACKAGE_NAME} ${packageVersion()}`, markdown: renderReport(copy), result: copy }
  const hashes = Object.fromEntries(eachHash({ ...head, ...content }))
  const bundle = { ...head, sha256: hashOf(hashes), ...content, hashes }
  if (Buffer.byteLength(JSON.stringify(bundle, null, 2)) >= MAX_BYTES) {
    throw new DeepResearchError(
      'INPUT_TOO_LARGE',
      `the bundle would be larger than the limit of ${MAX_BYTES / 2 ** 20} MiB`,
    )
  }
  return bundle
}
