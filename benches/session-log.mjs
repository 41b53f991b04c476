// Writes a long session as DSH stores one. It needs zstd in Node (22.15 or later).
// Usage: node session-log.mjs PATH FORMAT MEGABYTES
import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs'
import { constants, zstdCompressSync } from 'node:zlib'
import { seeded } from './support.mjs'

const [path, version, bytes] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4]) * 1e6]
const random = seeded(6)
const between = (low, high) => Math.floor(low * (high / low) ** random())
const hex = (length) => Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('')

/** This package's own manual and source are the prose and the files of the session. */
function corpus(folder, ending) {
  const url = new URL(`../${folder}/`, import.meta.url)
  const names = readdirSync(url, { recursive: true }).filter((name) => name.endsWith(ending))
  const text = names.map((name) => readFileSync(new URL(name, url), 'utf8')).join('\n')
  return (length) => {
    const start = Math.floor(random() * (text.length - length))
    return text.slice(start, start + length).toWellFormed()
  }
}
const [prose, code] = [corpus('docs', '.md'), corpus('lib', '.ts')]

const file = openSync(path, 'w')
const route = { provider: 'deepseek-official', model: 'deepseek-v4-flash' }
const APPEND = { surfaceOp: 'append' }
let [batch, written, seq, time, flushedAt] = ['', 0, 0, 1_800_000_000_000, 0]
let [visible, context] = [[], 8000]

function flush() {
  writeSync(file, zstdCompressSync(batch, { params: { [constants.ZSTD_c_checksumFlag]: 1 } }))
  written += Buffer.byteLength(batch)
  batch = ''
  flushedAt = time
}

function add(type, data, more) {
  if (more?.surfaceOp) visible.push(seq)
  batch += `${JSON.stringify({ type, seq: seq++, time: ++time, data, ...more })}\n`
}

const message = (role, content, source) => ({ role, content, source, id: hex(32) })

/** The stream of some blocks, at about 60 tokens a second. Format 0 logs it as it comes, in a frame every 200 ms. */
function stream(place, blocks, usage) {
  const records = []
  const chunk = (chunk) =>
    version < 2 ? add('assistant/chunk', { ...place, chunk }) : records.push({ type: 'chunk', time, chunk })
  for (const [index, block] of blocks.entries()) {
    chunk({ type: 'block-start', index, blockType: block.type })
    const tokens = (block.text ?? block.arguments).match(/\s?\S{1,5}|\s+/gu) ?? []
    const size = version < 2 ? 12 : tokens.length
    for (let at = 0; at < tokens.length; at += size) {
      const parts = tokens.slice(at, at + size)
      const dt = parts.slice(1).map(() => between(1, 70))
      const data = { index, dt, ...(block.id ? { id: block.id, name: block.name, args: parts } : { texts: parts }) }
      const type = `${block.type}-chunks`
      if (version < 2) {
        batch += `${JSON.stringify({ type, seq0: seq, time0: time, data: { ...place, ...data } })}\n`
        seq += parts.length
      } else records.push({ type, time0: time, ...data })
      time += dt.reduce((sum, gap) => sum + gap, 0)
      if (version < 2 && time - flushedAt >= 200) flush()
    }
    chunk({ type: 'block-end', index, block })
  }
  chunk({ type: 'usage', usage })
  chunk({ type: 'finish', reason: { kind: 'stop' } })
  return records
}

function tool(place, { id, name, arguments: args }) {
  add('tool/call', { ...place, callId: id, name, arguments: args })
  flush()
  const lines = code(between(300, 30_000))
    .split('\n')
    .map((text, n) => ({ number: n + 1, text }))
  const text = lines.map((line) => (name === 'read' ? `${line.number}: ${line.text}` : line.text)).join('\n')
  const held = { toolCallId: id, content: [{ type: 'text', text }], isError: false }
  const source = { kind: 'tool', callId: id }
  const result =
    version < 4
      ? message('user', [{ type: 'tool-result', ...held }], source)
      : { ...message('tool', [], source), ...held }
  add(
    'tool/result',
    { ...place, message: result, ...(name === 'read' && { meta: { lines } }) },
    { sourceEventSeqs: [seq - 1], ...APPEND },
  )
  context += text.length >> 2
}

function compact() {
  const shadowedSeqs = visible.splice(0, visible.length - 10)
  const [start, end, summary] = [shadowedSeqs[0], shadowedSeqs.at(-1), [{ type: 'text', text: prose(8000) }]]
  const usage = { inputTokens: 300, outputTokens: 2000, cacheReadTokens: context }
  add('compaction/summary', { summary, shadowedRange: { start, end }, shadowedSeqs, ...route, maxTokens: 8192, usage })
  const surfaceOp = { op: 'replace', ...(version < 3 ? { start, end } : { startSeq: start, endSeq: end }) }
  add('user/message', message('user', summary, { kind: 'plugin', plugin: 'compact' }), { surfaceOp })
  visible.unshift(visible.pop())
  context = 30_000
}

function step(place, isLast) {
  add('step/start', place)
  flush()
  const call = { type: 'tool-call', id: `call_${hex(24)}`, name: random() < 0.5 ? 'read' : 'bash' }
  const blocks = [
    { type: 'reasoning', text: prose(between(100, 3000)) },
    isLast
      ? { type: 'text', text: prose(between(300, 4000)) }
      : { ...call, arguments: JSON.stringify({ input: code(between(30, 1000)) }) },
  ]
  const usage = { inputTokens: between(100, 8000), outputTokens: between(50, 1500), cacheReadTokens: context }
  const first = seq
  const records = stream(place, blocks, usage)
  const data = { ...place, message: message('assistant', blocks, { kind: 'model', ...route }), usage }
  const sourceEventSeqs = Array.from({ length: seq - first }, (_, n) => first + n)
  if (version < 2) add('assistant/message', data, { sourceEventSeqs, ...APPEND })
  else add('assistant/message', { ...data, stream: records }, APPEND)
  if (!isLast) tool(place, blocks[1])
  add('step/end', place)
  if (context > 200_000) compact()
}

batch = `${JSON.stringify({ type: 'session', version, id: 'session-long', createdAt: time, delegationDepth: 0 })}\n`
flush()
for (let turn = 1; written < bytes; turn++) {
  add('turn/start', { turn })
  add('user/message', message('user', [{ type: 'text', text: prose(between(40, 800)) }], { kind: 'user' }), APPEND)
  for (let number = 1, steps = between(2, 60); number <= steps; number++) step({ turn, step: number }, number === steps)
  add('turn/end', { turn, reason: { kind: 'completed' } })
  flush()
}
closeSync(file)
