// The plain way to count a log's tokens in Node: decompress each frame, and JSON.parse each line.
import { readFileSync } from 'node:fs'
import { zstdDecompressSync } from 'node:zlib'

const total = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0 }
for (let rest = readFileSync(process.argv[2]); rest.length > 0; ) {
  // Node stops after one frame or, in later releases, after all. It says how much of the input that was.
  const { buffer, engine } = zstdDecompressSync(rest, { info: true })
  rest = rest.subarray(engine.bytesWritten)
  for (let start = 0, end = 0; start < buffer.length; start = end + 1) {
    end = buffer.indexOf(10, start)
    const { type, data } = JSON.parse(buffer.toString('utf8', start, end))
    if (type !== 'assistant/message' && type !== 'compaction/summary') continue
    for (const name in total) total[name] += data.usage?.[name] ?? 0
  }
}
console.log(JSON.stringify({ total }))
