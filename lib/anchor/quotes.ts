import type { AnchorSettings, NativeAnchor } from '../binding.js'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { callNative, runNative } from '../native.js'
import {
  invalid,
  optionalSignal,
  requireArray,
  requireBoolean,
  requireInteger,
  requireObject,
  requireString,
} from '../validate.js'
import type { Anchor, AnchorCode, AnchorOptions, AsyncAnchorOptions } from './types.js'

const DEFAULT_MIN_CHARS = 24
const MAX_MIN_CHARS = 1_000_000
const MAX_TEXT_CHARS = 100_000_000

/** SHA-256 of the text's UTF-8, in lower-case hex. */
export function contentHash(text: string): string {
  requireString('text', text)
  return callNative((addon) => addon.contentHash(text))
}

/** The anchor of a quote for which no passage is given. */
export function failedAnchor(code: AnchorCode, reason: string): Anchor {
  return {
    ok: false,
    kind: 'FAILED',
    charStart: -1,
    charEnd: -1,
    matchedText: '',
    score: 0,
    code,
    reason,
    differences: [],
    edits: [],
    warnings: [],
    occurrences: 0,
  }
}

function toAnchor(native: NativeAnchor, quote: string, text: string): Anchor {
  const { outcome: kind, charStart, charEnd, score, reason, edits, warnings, occurrences } = native
  if (kind !== 'EXACT' && kind !== 'NORMALIZED' && kind !== 'FUZZY' && kind !== 'ALTERED') {
    return failedAnchor(kind, reason)
  }
  const ok = kind !== 'ALTERED'
  const differences = edits
    .filter((edit) => edit.rule === 'changed')
    .map((edit) => ({
      quote: quote.slice(edit.quoteStart, edit.quoteEnd),
      source: text.slice(edit.charStart, edit.charEnd),
    }))
  const matchedText = text.slice(charStart, charEnd)
  const code = ok ? 'OK' : 'ALTERED'
  return { ok, kind, charStart, charEnd, matchedText, score, code, reason, differences, edits, warnings, occurrences }
}

/** Validates the options that shape matching. */
export function readSettings(options: AnchorOptions): AnchorSettings {
  const { minChars = DEFAULT_MIN_CHARS, allowFuzzy = true } = requireObject('options', options)
  return {
    minChars: requireInteger('options.minChars', minChars, 0, MAX_MIN_CHARS),
    allowFuzzy: requireBoolean('options.allowFuzzy', allowFuzzy),
  }
}

function requireText(text: string): void {
  if (requireString('text', text).length > MAX_TEXT_CHARS) {
    throw new DeepResearchError('INPUT_TOO_LARGE', `text has ${text.length} characters; the limit is ${MAX_TEXT_CHARS}`)
  }
}

/** A refusal for each quote if the text does not have the hash that it should. */
function refuseChangedText(quotes: string[], text: string, sha256: string | undefined): Anchor[] | undefined {
  if (sha256 === undefined) return undefined
  if (typeof sha256 !== 'string') throw invalid('options.sha256', 'a string', sha256)
  const actual = contentHash(text)
  if (actual === sha256.toLowerCase()) return undefined
  const reason = `The source is not the text that was cited: its SHA-256 is ${actual}, not the one given.`
  return quotes.map(() => failedAnchor('HASH_MISMATCH', reason))
}

function toAnchors(found: NativeAnchor[], quotes: string[], text: string): Anchor[] {
  return found.map((native, index) => toAnchor(native, quotes[index] as string, text))
}

/** Anchors many quotes in one text, which is prepared once. */
export function anchorQuotes(quotes: readonly string[], text: string, options: AnchorOptions = {}): Anchor[] {
  const own = requireArray('quotes', quotes, requireString)
  requireText(text)
  const settings = readSettings(options)
  const refused = refuseChangedText(own, text, options.sha256)
  if (refused) return refused
  const found = callNative((addon) => addon.anchorQuotes(own, text, settings))
  return toAnchors(found, own, text)
}

/** {@link anchorQuotes} off the event loop. Rejects with `ABORTED` when the signal fires. */
export async function anchorQuotesAsync(
  quotes: readonly string[],
  text: string,
  options: AsyncAnchorOptions = {},
): Promise<Anchor[]> {
  const own = requireArray('quotes', quotes, requireString)
  requireText(text)
  const settings = readSettings(options)
  const signal = optionalSignal('options.signal', options.signal)
  throwIfAborted(signal)
  const refused = refuseChangedText(own, text, options.sha256)
  if (refused) return refused
  const found = await runNative(signal, (addon, token) => addon.anchorQuotesAsync(own, text, settings, token))
  return toAnchors(found, own, text)
}

/**
 * Finds a quote in a text and judges it. It is admitted only if every difference is on a list of harmless ones;
 * any other makes it `ALTERED`, with the changed words in `differences`.
 */
export function anchorQuote(quote: string, text: string, options: AnchorOptions = {}): Anchor {
  return anchorQuotes([requireString('quote', quote)], text, options)[0] as Anchor
}
