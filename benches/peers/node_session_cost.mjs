// The plain way to count a log's tokens in Node: decompress each frame, and JSON.parse each line.
import { readFileSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'

const total = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 }
for (let rest = readFileSync(process.argv[2]); rest.length > 0; ) {
  // Node stops after one frame, and says how much of the input that was.
  const { buffer, engine } = zstdDecompressSync(rest, { info: true })
  rest = rest.subarray(engine.bytesWritten)
  for (const line of buffer.toString().split('\n')) {
    const { type, data } = line ? JSON.parse(line) : {}
    if (type !== 'assistant/message' && type !== 'compaction/summary') continue
    for (const name in total) total[name] += data.usage?.[name] ?? 0
  }
}
console.log(JSON.stringify({ total }))
