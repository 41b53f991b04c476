import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import zlib from 'node:zlib'

/** The size of each log before compression. */
const MEGABYTES = Number(process.env.SESSION_MB ?? 1000)
const RUNS = 2
const REPORT_USE = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** The Node that runs this if it has zstd, and else the one that `npm run setup:host` installs. */
const NODE = zlib.zstdCompressSync
  ? process.execPath
  : here(`../../.cache/host/node_modules/node24-${process.platform}-${process.arch}/bin/node`)

function node(...args) {
  const start = performance.now()
  const { status, stdout, stderr, error } = spawnSync(NODE, ['--import', REPORT_USE, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  if (status !== 0) throw new Error(`${args[0]} failed (it needs Node 22.15 or later): ${error?.message ?? stderr}`)
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1))
  return {
    seconds: (performance.now() - start) / 1e3,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
    stdout,
  }
}

const fastest = (...args) => Array.from({ length: RUNS }, () => node(...args)).sort((a, b) => a.seconds - b.seconds)[0]

function measure(path, format) {
  node(here('../session-log.mjs'), path, `${format}`, `${MEGABYTES}`)
  const ours = fastest(here('../../dist/cli/bin.js'), 'session', 'cost', path, '--json')
  const plain = fastest(here('../peers/node_session_cost.mjs'), path)
  const [counted, expected] = [ours, plain].map(({ stdout }) => JSON.parse(stdout).total)
  const agree = Object.entries(expected).every(([name, tokens]) => tokens > 0 && counted[name] === tokens)
  const log = `format ${format}, ${MEGABYTES} MB (${(statSync(path).size / 1e6).toFixed(0)} MB stored)`
  const time = ({ seconds, cpu }) => `${seconds.toFixed(2)} s (${cpu.toFixed(2)} s of CPU)`
  const ratio = plain.seconds / ours.seconds
  return [
    { what: `${log}: the two counts agree`, value: `${agree}, over ${counted.calls} calls`, met: agree },
    {
      what: `${log}: session cost against plain Node`,
      value: `${ratio.toFixed(1)}x; ${time(ours)} against ${time(plain)}`,
      target: '5x',
      met: ratio >= 5,
    },
    {
      what: `${log}: peak memory`,
      value: `${ours.megabytes.toFixed(0)} MB`,
      target: 'under 200 MB',
      met: ours.megabytes < 200,
    },
  ]
}

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'ddr-bench-'))
  try {
    return [0, 4].flatMap((format) => measure(join(folder, 'log.jsonl.zstd'), format))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
