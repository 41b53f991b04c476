import { isAscii } from 'node:buffer'
import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { throwIfAborted } from '../errors.js'
import { runNative } from '../native.js'

const CHUNK_BYTES = 256 * 1024
const SHORT_BYTES = 24
/** The longest row, in characters. */
export const MAX_ROW_CHARS: number = 16 * 2 ** 20

/** A fault of one file, which does not stop the others from being read. */
export class Unreadable extends Error {}

/** The bytes of a file, unpacked if its name ends in `.gz`. */
export function bytesOf(path: string, signal: AbortSignal | undefined): AsyncIterable<Buffer> {
  // Given a signal that has already fired, Node opens the file and never closes it.
  throwIfAborted(signal)
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES, signal })
  // The reader of the last stream gets the error of either.
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file
}

/** Too few bytes for detection, all of which spell everyday Chinese in GBK. */
function isShortChinese(bytes: Buffer): boolean {
  const runs = bytes.toString('latin1').match(/[\x80-\xff]+/g) ?? []
  return runs.join('').length <= SHORT_BYTES && runs.every((run) => /^(?:[\xa1-\xa3\xb0-\xd7][\xa1-\xfe])+$/.test(run))
}

async function decoderFor(bytes: Buffer, signal: AbortSignal | undefined): Promise<InstanceType<typeof TextDecoder>> {
  const sample = await runNative(signal, (addon, token) => addon.decodeText(bytes, null, token))
  if (!sample) throw new Unreadable('it is not text')
  if (sample.encoding.startsWith('UTF-32')) throw new Unreadable('it is UTF-32; save it as UTF-8')
  const isGbk = sample.encoding === 'GBK' || (!sample.encoding.startsWith('UTF') && isShortChinese(bytes))
  return new TextDecoder(isGbk ? 'gb18030' : sample.encoding)
}

/** The text of a file in pieces, with `\n` for every line end. The first bytes beyond ASCII decide its encoding. */
export async function* textOf(path: string, signal: AbortSignal | undefined): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let afterReturn = false
  for await (const bytes of bytesOf(path, signal)) {
    if (!isAscii(bytes) || bytes.subarray(0, 64).includes(0)) decoder ??= await decoderFor(bytes, signal)
    const text = decoder ? decoder.decode(bytes, { stream: true }) : bytes.toString('latin1')
    // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS ends a file with Ctrl-Z, and some writers pad it
    yield (afterReturn ? text.replace(/^\n/, '') : text).replace(/\r\n?/g, '\n').replace(/[\0\x1a\ufeff]/g, '')
    afterReturn = text.endsWith('\r')
  }
}

/** Some lines, and the number of the first. */
export interface Lines {
  first: number
  lines: string[]
}

/** The whole lines of a text, a piece at a time. The first piece has all of a short text, so that it shows its layout. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<Lines> {
  let [rest, first] = ['', 1]
  for await (const piece of pieces) {
    if (first === 1 && rest.length + piece.length < CHUNK_BYTES) {
      rest += piece
      continue
    }
    const text = rest + piece
    const end = piece.includes('\n') || rest.length < CHUNK_BYTES ? text.lastIndexOf('\n') : -1
    const lines = end < 0 ? [] : text.slice(0, end).split('\n')
    rest = end < 0 ? text : text.slice(end + 1)
    if ((lines[0] ?? rest).length > MAX_ROW_CHARS)
      throw new Unreadable(`line ${first} has over ${MAX_ROW_CHARS} characters`)
    if (lines.length > 0) yield { first, lines }
    first += lines.length
  }
  if (rest !== '') yield { first, lines: rest.replace(/\n$/, '').split('\n') }
}
