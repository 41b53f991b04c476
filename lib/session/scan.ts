import type { SessionLines, SessionScan } from '../binding.js'
import { runNative } from '../native.js'
import { naming } from '../sources/file-errors.js'
import type { SessionHeader, SessionModelCall, SessionUsage } from './types.js'

/** One pass over a log. */
export interface Scan extends Omit<SessionScan, 'header'> {
  path: string
  header: SessionHeader
}

/** What to tell of a log that ends in an unfinished write. */
export const TORN = 'The log ends in an unfinished write, which is left out. If DSH is still running, try again.'

const KINDS = ['answer', 'attempt', 'summary'] as const
const COLUMNS = 11

/** The header of a log. The rest is not read. */
export async function readHeader(path: string, signal: AbortSignal | undefined): Promise<SessionHeader> {
  const json = runNative(signal, (addon, token) => addon.readSessionHeader(path, token))
  return JSON.parse(await naming(path, json))
}

/** Reads a log once. The addon holds the only rules of usage, so every face counts alike. */
export async function scanLog(path: string, lines: `${SessionLines}`, signal: AbortSignal | undefined): Promise<Scan> {
  const work = runNative(signal, (addon, token) => addon.scanSession(path, lines as SessionLines, token))
  const scan = await naming(path, work)
  return { ...scan, path, header: JSON.parse(scan.header) }
}

/** The number of model calls in a log. */
export function callCount({ calls }: Scan): number {
  return calls.length / COLUMNS
}

/** The model calls of a log, in order. */
export function* callsOf({ calls, routes, inherited }: Scan): Generator<Omit<SessionModelCall, 'id'>> {
  for (let start = 0; start < calls.length; start += COLUMNS) {
    const column = (index: number): number => calls[start + index] as number
    const [provider = '', model = ''] = routes[column(4)] ?? []
    const usage = {
      inputTokens: column(6),
      outputTokens: column(7),
      cacheReadTokens: column(8),
      cacheWriteTokens: column(9),
      reasoningTokens: column(10),
    }
    yield {
      seq: column(0),
      kind: KINDS[column(1)] as SessionModelCall['kind'],
      turn: column(2),
      step: column(3),
      provider,
      model,
      usage: column(5) ? usage : null,
      inherited: column(0) < inherited,
    }
  }
}

/** No tokens. */
export function noUsage(): SessionUsage {
  return { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 }
}

/** Adds `usage` to `total`. */
export function addUsage(total: SessionUsage, usage: SessionUsage): void {
  total.inputTokens += usage.inputTokens
  total.outputTokens += usage.outputTokens
  total.cacheReadTokens += usage.cacheReadTokens
  total.cacheWriteTokens += usage.cacheWriteTokens
  total.reasoningTokens += usage.reasoningTokens
}

/** The tokens of a session's own calls. */
export function usageOf(scan: Scan): SessionUsage {
  const total = noUsage()
  for (const { usage, inherited } of callsOf(scan)) if (usage && !inherited) addUsage(total, usage)
  return total
}
