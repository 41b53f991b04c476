import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { seeded, share } from '../support.mjs'

const ROWS = Number(process.env.LEAKAGE_ROWS ?? 1_000_000)
const PLANTED = 1000

const OURS = `const { checkLeakage } = await import(${JSON.stringify(new URL('../../dist/index.js', import.meta.url))})
  const { exact, near } = await checkLeakage({ train: 'train.jsonl', test: 'test.jsonl' })`
/** The plain way, which finds exact duplicates alone. */
const PEER = `const { readFileSync } = await import('node:fs')
  const texts = (name) => readFileSync(name, 'utf8').trim().split('\\n').map((line) => JSON.parse(line).text)
  const train = new Set(texts('train.jsonl'))
  const [exact, near] = [texts('test.jsonl').filter((text) => train.has(text)).length, 0]`

function measure(code, cwd) {
  const report =
    'console.log(JSON.stringify({ exact, near, ms: performance.now(), kb: process.resourceUsage().maxRSS }))'
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', `${code}\n${report}`], { cwd }))
}

/** Both sets have `ROWS` rows of 12 to 20 words, drawn by Zipf's law. Copies and one-word edits are planted. */
export function run() {
  const random = seeded(9)
  const word = () => `w${Math.floor(50_000 ** random()).toString(36)}`
  const rows = () => Array.from({ length: ROWS }, (_, at) => Array.from({ length: 12 + (at % 9) }, word).join(' '))
  const [train, test] = [rows(), rows()]
  for (let at = 0; at < PLANTED; at++) {
    test[at] = train[at]
    const words = train[PLANTED + at].split(' ')
    test[PLANTED + at] = words.with(at % words.length, `edit${at}`).join(' ')
  }
  const cwd = mkdtempSync(join(tmpdir(), 'ddr-bench-'))
  try {
    for (const [name, texts] of Object.entries({ train, test })) {
      writeFileSync(join(cwd, `${name}.jsonl`), texts.map((text, id) => `${JSON.stringify({ id, text })}\n`).join(''))
    }
    const [ours, peer] = [measure(OURS, cwd), measure(PEER, cwd)]
    const megabytes = ({ kb }) => `${Math.round(kb / 1000)} MB`
    return [
      {
        what: `peak memory, ${ROWS} rows in each set`,
        value: `${megabytes(ours)}; a Set of exact texts takes ${megabytes(peer)}`,
        target: 'under 2 GB',
        met: ours.kb < 2e6,
      },
      { what: 'time', value: `${(ours.ms / 1000).toFixed(1)} s, ${(ours.ms / peer.ms).toFixed(1)}x that of the Set` },
      { what: 'copies found', value: share(ours.exact, PLANTED), target: 'all', met: ours.exact === peer.exact },
      { what: 'near duplicates, of the planted edits', value: share(ours.near, PLANTED) },
    ]
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}
