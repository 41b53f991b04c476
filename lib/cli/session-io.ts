import { once } from 'node:events'
import { createWriteStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { DeepResearchError, messageOf } from '../errors.js'
import { runNative } from '../native.js'
import { inertJson } from '../render/text.js'
import type { TokenPrices } from '../session/cost-types.js'
import { readPrices } from '../session/prices.js'
import { STDIN, usageError } from './command.js'

const MAX_STDIN_BYTES = 4 * 2 ** 30

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > MAX_STDIN_BYTES)
      throw new DeepResearchError('INPUT_TOO_LARGE', 'Standard input passes 4 GiB. Name the file')
    yield chunk
  }
}

/** Runs `work` on the session that `name` names. For `-` that is a temporary copy of standard input. */
export async function withSession<T>(name: string, work: (path: string) => Promise<T>): Promise<T> {
  if (name !== '-') return work(name)
  const folder = await mkdtemp(join(tmpdir(), 'dsh-session-'))
  const path = join(folder, 'stdin')
  try {
    await pipeline(process.stdin, bounded, createWriteStream(path))
    return await work(path)
  } catch (error) {
    if (!(error instanceof DeepResearchError)) throw error
    throw new DeepResearchError(error.code, error.message.replace(path, STDIN), { cause: error })
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

/** The prices that `--prices` gives: JSON, or a file of it. */
export async function pricesFrom(given: string): Promise<Record<string, TokenPrices>> {
  const { readInput } = await import('./input.js')
  const bytes = given.trimStart().startsWith('{') ? Buffer.from(given) : await readInput(given)
  const decoded = await runNative(undefined, (addon, token) => addon.decodeText(bytes, undefined, token))
  let prices: Record<string, TokenPrices>
  try {
    prices = JSON.parse(decoded?.text ?? '')
  } catch (error) {
    throw usageError(`--prices is not JSON: ${messageOf(error)}`)
  }
  readPrices('--prices', prices)
  return prices
}

/** Prints JSON Lines, no faster than they are taken, and no further once the reader has gone. */
export async function printLines(records: AsyncIterable<unknown>): Promise<void> {
  for await (const record of records) {
    if (process.stdout.write(`${inertJson(record, 0)}\n`)) continue
    // A fault of the output is reported by its own listener.
    if (process.stdout.destroyed || !(await once(process.stdout, 'drain').catch(() => false))) return
  }
}
