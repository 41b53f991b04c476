import { resolve } from 'node:path'
import { DeepResearchError, messageOf } from '../errors.js'
import { runNative } from '../native.js'
import { realOrSame } from '../paths.js'
import { clip } from '../render/text.js'
import { readBytes } from '../sources/access.js'
import { MAX_BYTES, tooLarge } from '../sources/extract.js'
import { naming } from '../sources/file-errors.js'
import { invalid } from '../validate.js'
import { FORMAT } from './parts.js'

/** A bundle of a known format whose content has not been checked. */
export interface Envelope {
  sha256: string
  hashes: Record<string, unknown>
  markdown?: unknown
  result?: unknown
}

function damaged(reason: string): DeepResearchError {
  return new DeepResearchError('BUNDLE_DAMAGED', reason)
}

function parse(text: string): unknown {
  if (text.length > MAX_BYTES) throw tooLarge()
  if (text.trim() === '') throw damaged('the file is empty')
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''))
  } catch (error) {
    throw damaged(`the file is not JSON, or is cut short or damaged (${clip(messageOf(error), 160)})`)
  }
}

/** The JSON in a file, in whichever encoding it was saved. */
export async function jsonIn(bytes: Uint8Array, signal?: AbortSignal): Promise<unknown> {
  if (bytes.length > MAX_BYTES) throw tooLarge()
  const decoded = await runNative(signal, (addon, token) => addon.decodeText(bytes, null, token))
  if (!decoded) throw damaged('the file is not text')
  return parse(decoded.text)
}

/** Whether a value is meant as a bundle, though it may be damaged. */
export function isBundleLike(value: unknown): boolean {
  const object = Object(value)
  return object.format === FORMAT || ('hashes' in object && 'result' in object)
}

function envelopeOf(value: unknown): Envelope {
  const { format, version, sha256, hashes } = Object(value)
  if (format !== FORMAT) throw damaged(`this is not a bundle: its "format" is not "${FORMAT}"`)
  if (Number.isInteger(version) && version > 1) {
    const advice = 'this release reads format 1; update dsh-deep-research to check it'
    throw new DeepResearchError('BUNDLE_TOO_NEW', `the bundle has format ${version}, and ${advice}`)
  }
  if (version !== 1) throw damaged('the bundle has no valid "version"')
  if (typeof sha256 !== 'string' || typeof hashes !== 'object' || hashes === null || Array.isArray(hashes)) {
    throw damaged('the bundle has lost its "sha256" or its "hashes"')
  }
  return value as Envelope
}

/** Reads a bundle from its value, its JSON, its bytes or its path. */
export async function openBundle(input: unknown, signal: AbortSignal | undefined): Promise<Envelope> {
  if (input instanceof Uint8Array) return envelopeOf(await jsonIn(input, signal))
  if (typeof input === 'object' && input !== null) return envelopeOf(input)
  if (typeof input !== 'string') throw invalid('bundle', 'a bundle, its JSON, its bytes or a path', input)
  if (/^\s*(?:\{\s*"|$)/.test(input)) return envelopeOf(parse(input))
  const read = async (): Promise<Envelope> => openBundle(await readBytes(await realOrSame(resolve(input))), signal)
  return naming(clip(input, 300), read())
}
