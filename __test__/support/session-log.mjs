import { join } from 'node:path'
import { folder } from './process.mjs'

const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
]
const wrap = (value) => BigInt.asUintN(64, value)
const rotate = (value, bits) => wrap(wrap(value) << bits) | (wrap(value) >> (64n - bits))
const round = (sum, lane) => wrap(rotate(sum + lane * P2, 31n) * P1)

function xxh64(bytes) {
  let [at, hash] = [0, P5]
  if (bytes.length >= 32) {
    let sums = [P1 + P2, P2, 0n, -P1]
    for (; at + 32 <= bytes.length; at += 32) sums = sums.map((sum, n) => round(sum, bytes.readBigUInt64LE(at + 8 * n)))
    hash = [1n, 7n, 12n, 18n].reduce((total, bits, n) => total + rotate(sums[n], bits), 0n)
    for (const sum of sums) hash = wrap((hash ^ round(0n, sum)) * P1 + P4)
  }
  hash += BigInt(bytes.length)
  for (; at + 8 <= bytes.length; at += 8) hash = rotate(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * P1 + P4
  for (; at + 4 <= bytes.length; at += 4) hash = rotate(hash ^ (BigInt(bytes.readUInt32LE(at)) * P1), 23n) * P2 + P3
  for (; at < bytes.length; at++) hash = rotate(hash ^ (BigInt(bytes[at]) * P5), 11n) * P1
  hash = wrap(hash)
  hash = wrap((hash ^ (hash >> 33n)) * P2)
  hash = wrap((hash ^ (hash >> 29n)) * P3)
  return hash ^ (hash >> 32n)
}

/** A checksummed zstd frame that stores up to 128 KiB as they are. Node 20 has no compressor. */
export function frame(text) {
  const bytes = Buffer.from(text)
  const [head, checksum] = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x04, 0x38, 0, 0, 0]), Buffer.alloc(4)]
  head.writeUIntLE((bytes.length << 3) | 1, 6, 3)
  checksum.writeUInt32LE(Number(BigInt.asUintN(32, xxh64(bytes))))
  return Buffer.concat([head, bytes, checksum])
}

export const USAGE = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 1000 }
const blocks = (text) => [{ type: 'text', text }]
let clock = 1_800_000_000_000

/** Writes a conversation as DSH does in one of its formats. All logs share a clock, which ticks with each event. */
export class Log {
  rows = []
  seq = 0
  turn = 0
  step = 0
  messages = 0

  constructor({ version = 0, id = 'session-main', ...header } = {}) {
    this.header = { type: 'session', version, id, createdAt: ++clock, cwd: '/work', delegationDepth: 0, ...header }
    this.add('request/context', { provider: 'p', model: 'm', contextWindow: 64_000 })
  }

  add(type, data, more) {
    this.rows.push({ type, seq: this.seq++, time: ++clock, data, ...more })
    return this
  }

  #message(role, content, source) {
    return { role, content, source, id: `${this.header.id}:${++this.messages}` }
  }

  get #step() {
    return { turn: this.turn, step: this.step }
  }

  replacing(start, end) {
    return {
      surfaceOp: { op: 'replace', ...(this.header.version < 3 ? { start, end } : { startSeq: start, endSeq: end }) },
    }
  }

  user(text, source = { kind: 'user' }) {
    if (source.kind === 'user') this.add('turn/start', { turn: ++this.turn })
    return this.add('user/message', this.#message('user', blocks(text), source), { surfaceOp: 'append' })
  }

  /** Streams a call. Gives what a later format keeps in the closing event. */
  #stream(usage, reason) {
    const chunks = [
      { type: 'block-start', index: 0 },
      ...(usage ? [{ type: 'usage', usage }] : []),
      { type: 'finish', reason },
    ]
    const packed = { index: 0, dt: [0, 0], texts: ['a', 'b', 'c'] }
    if (this.header.version >= 2) {
      return {
        stream: [{ type: 'text-chunks', time0: 0, ...packed }, ...chunks.map((chunk) => ({ type: 'chunk', chunk }))],
      }
    }
    this.rows.push({ type: 'text-chunks', seq0: this.seq, time0: ++clock, data: { ...this.#step, ...packed } })
    this.seq += 3
    for (const chunk of chunks) this.add('assistant/chunk', { ...this.#step, chunk })
    return {}
  }

  /** A failed try of the next step. */
  attempt(usage) {
    this.step++
    const stream = this.#stream(usage, { kind: 'error' })
    if (stream.stream) this.add('assistant/attempt', { ...this.#step, ...stream })
    this.add('llm/retry', { ...this.#step, failure: { code: 'RATE_LIMIT' } })
    this.step--
    return this
  }

  /** An assistant message. Each call is `[id, name, args]`. */
  say(text, calls = [], source = {}) {
    this.add('step/start', { turn: this.turn, step: ++this.step })
    const requests = calls.map(([id, name, args]) => ({ type: 'tool-call', id, name, arguments: JSON.stringify(args) }))
    const message = this.#message('assistant', [...blocks(text), ...requests], {
      kind: 'model',
      provider: 'p',
      model: 'm',
      ...source,
    })
    this.add(
      'assistant/message',
      { ...this.#step, message, usage: USAGE, ...this.#stream(USAGE, { kind: 'stop' }) },
      { surfaceOp: 'append' },
    )
    for (const { id, name, arguments: args } of requests)
      this.add('tool/call', { ...this.#step, callId: id, name, arguments: args })
    return this
  }

  result(callId, text, { isError = false, placing = { surfaceOp: 'append' }, ...data } = {}) {
    const held = { toolCallId: callId, content: typeof text === 'string' ? blocks(text) : text, isError }
    const source = { kind: 'tool', callId }
    const message =
      this.header.version < 4
        ? this.#message('user', [{ type: 'tool-result', ...held }], source)
        : { ...this.#message('tool', [], source), ...held }
    return this.add('tool/result', { ...this.#step, message, ...data }, placing)
  }

  /** A call and its result. `text` may be a function, which runs while the call does. */
  tool(name, args, text, options) {
    const id = `call_${this.step}`
    this.say('', [[id, name, args]])
    return this.result(id, typeof text === 'function' ? text(id) : text, options)
  }

  /** A call inside the Code Mode program `rootCallId`. */
  nested(rootCallId, name, args, text) {
    const type = `tool/${this.header.version < 3 ? 'code' : 'ptc'}-dispatch`
    const data = { rootCallId, subCallId: `${rootCallId}:${name}`, name, arguments: args }
    return this.add(`${type}-start`, data).add(type, { ...data, isError: false, content: blocks(text) })
  }

  prune(callId, text) {
    const { seq } = this.rows.find((row) => row.data.message?.source.callId === callId)
    this.add('compaction/prune', {
      shadowedRange: { start: seq, end: seq },
      shadowedSeqs: [seq],
      shadowedTokenCount: 9,
    })
    return this.result(callId, text, { placing: this.replacing(seq, seq) })
  }

  summarise(shadowedSeqs, text, more) {
    const [start, end, compactionId] = [shadowedSeqs[0], shadowedSeqs.at(-1), `compaction-${this.turn}-${this.step}`]
    const meter = { shadowedRange: { start, end }, shadowedSeqs, shadowedTokenCount: 50 }
    this.add('compaction/summary', {
      compactionId,
      ...meter,
      provider: 'p',
      model: 'small',
      maxTokens: 100,
      usage: USAGE,
      ...more,
    })
    const kind = this.header.version < 4 ? { kind: 'plugin', plugin: 'compact' } : { kind: 'compact-checkpoint' }
    return this.add(
      'user/message',
      this.#message('user', blocks(text), { ...kind, compactionId }),
      this.replacing(start, end),
    )
  }

  /** The `seq` of each message so far. */
  get seqs() {
    return this.rows.filter((row) => row.surfaceOp).map((row) => row.seq)
  }

  spawn(id) {
    const { version, id: parentSession, delegationDepth } = this.header
    return new Log({ version, id, parentSession, origin: 'subagent', delegationDepth: delegationDepth + 1 })
  }

  fork(id, header) {
    const { version, id: parentSession } = this.header
    const child = new Log({
      version,
      id,
      parentSession,
      ...(version < 2 ? { seedLength: this.seq } : { isSeeded: true }),
      ...header,
    })
    Object.assign(child, { rows: [...this.rows], seq: this.seq, turn: this.turn, step: this.step })
    return child.add('session/end-seed', version < 2 ? {} : { inherited: true })
  }

  get lines() {
    return [this.header, ...this.rows].map((row) => `${JSON.stringify(row)}\n`)
  }

  /** Where DSH would keep it, from its home. */
  get name() {
    const { id, version } = this.header
    return join('sessions', '--work--', id, `session${version > 0 ? `.v${version}` : ''}.jsonl`)
  }
}

/** A new DSH home with these logs, and the path of the first. */
export function homeWith(...logs) {
  const home = folder(Object.fromEntries(logs.map((log) => [log.name, log.lines.join('')])), '主目录')
  return { home, path: join(home, logs[0].name) }
}

/** A file that holds `content`. */
export const logFile = (content) => join(folder({ log: content }), 'log')

/** The result of DSH's `read` for the lines of a file from `first` on. */
export function fileRead(path, text, first = 1, footer = '(End of file - total 9 lines)') {
  const lines = text.split('\n').map((line, n) => `${first + n}: ${line}`)
  return [
    'read',
    { file_path: path },
    `<path>${path}</path>\n<type>file</type>\n<content>\n${lines.join('\n')}\n\n${footer}\n</content>`,
  ]
}
