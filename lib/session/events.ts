import { DeepResearchError } from '../errors.js'
import { pacer } from '../pace.js'
import type { Scan } from './scan.js'
import type { SessionEvent } from './types.js'
import { type Fields, fields, items, numberOr } from './values.js'

/** Each takes some 300 bytes of memory. */
const MAX_EVENTS = 5_000_000

const PACKED = new Map([
  ['text-chunks', 'text-delta'],
  ['reasoning-chunks', 'reasoning-delta'],
  ['tool-call-chunks', 'tool-call-delta'],
])

/** The chunk events that a packed row stands for; `undefined` if it is malformed. */
function unpack(row: Fields, type: string, next: number): SessionEvent[] | undefined {
  const { turn, step, dt, texts, args, ...shared } = fields(row.data)
  const [parts, name] = type === 'tool-call-delta' ? [args, 'argumentsDelta'] : [texts, 'text']
  if (!Array.isArray(parts)) return undefined
  const first = numberOr(row.seq0) ?? next
  let time = numberOr(row.time0) ?? 0
  return parts.map((part, n) => {
    time += numberOr(items(dt)[n - 1]) ?? 0
    const data = { turn, step, chunk: { type, ...shared, [name]: part } }
    return { type: 'assistant/chunk', seq: first + n, time, data }
  })
}

function parseLine(line: string, next: number): SessionEvent[] | undefined {
  let row: Fields
  try {
    row = JSON.parse(line)
  } catch {
    // The caller names the line.
    return undefined
  }
  const packed = PACKED.get(row.type as string)
  if (packed) return unpack(row, packed, next)
  // DSH's own test snapshots leave the position out.
  row.seq = numberOr(row.seq) ?? next
  return typeof row.type === 'string' ? [row as unknown as SessionEvent] : undefined
}

/** The logical events of the lines that a scan kept. It takes the lines out of the scan. */
export async function parseEvents(scan: Scan, signal: AbortSignal | undefined): Promise<SessionEvent[]> {
  const pace = pacer(signal)
  const events: SessionEvent[] = []
  let line = 1
  for (const run of scan.text.splice(0)) {
    for (let start = 0, end = 0; start < run.length; start = end + 1) {
      end = run.indexOf(10, start)
      if (++line % 64 === 0 || end - start > 16_384) await pace()
      if (end === start) continue
      const found = parseLine(run.toString('utf8', start, end), (events.at(-1)?.seq ?? -1) + 1)
      if (!found)
        throw new DeepResearchError('SESSION_DAMAGED', `${scan.path}: line ${line} is damaged: it is no event`)
      for (const event of found) events.push(event)
      if (events.length > MAX_EVENTS) {
        const message = `the log has more than the ${MAX_EVENTS} events that are loaded. Its cost can still be counted`
        throw new DeepResearchError('INPUT_TOO_LARGE', `${scan.path}: ${message}`)
      }
    }
  }
  return events
}
