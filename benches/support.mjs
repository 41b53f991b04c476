import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { gunzipSync } from 'node:zlib'

/**
 * One measured figure. `met` is absent where there is no target or the figure could not be taken.
 * @typedef {{ what: string, value: string, target?: string, met?: boolean }} Row
 */

/**
 * Reads a JSON Lines file, gzipped or not.
 * @param {...string} parts the path
 * @returns {any[]}
 */
export function readJsonLines(...parts) {
  const path = join(...parts)
  const bytes = readFileSync(path)
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('utf8').split('\n')
  return lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line))
}

/**
 * A seeded source of numbers in [0, 1).
 * @param {number} seed
 * @returns {() => number}
 */
export function seeded(seed) {
  let state = seed >>> 0
  return () => {
    state = (state + 0x9e3779b9) >>> 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
}

/**
 * Sentences with a few common words and many rare ones.
 * @param {number} count
 * @param {() => number} random
 * @returns {string[]}
 */
export function madeUpSentences(count, random) {
  const word = () =>
    Math.floor(36 ** (2 + 2 * random() ** 2))
      .toString(36)
      .replace(/\d/g, (digit) => 'aeiouaeiou'[digit])
  return Array.from({ length: count }, () => `The ${Array.from({ length: 16 }, word).join(' ')}.`)
}

/**
 * @param {number} part
 * @param {number} whole
 * @returns {string}
 */
export function share(part, whole) {
  return `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`
}

/**
 * The fastest of several runs, in milliseconds.
 * @param {number} runs
 * @param {() => unknown} work
 * @returns {number}
 */
export function fastestMs(runs, work) {
  let best = Number.POSITIVE_INFINITY
  for (let run = 0; run < runs; run++) {
    const start = performance.now()
    work()
    best = Math.min(best, performance.now() - start)
  }
  return best
}

/** The milliseconds that one run of asynchronous work takes. */
export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/**
 * Runs a script of `benches/peers` with JSON on its standard input and output. `PYTHON` names the interpreter.
 * @param {string} script
 * @param {unknown} input
 * @returns {{ result: any } | { fault: string }}
 */
export function runPeer(script, input) {
  const python = process.env.PYTHON ?? (process.platform === 'win32' ? 'python' : 'python3')
  const run = spawnSync(python, ['-X', 'utf8', fileURLToPath(new URL(`peers/${script}`, import.meta.url))], {
    input: JSON.stringify(input),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  if (run.status === 0) return { result: JSON.parse(run.stdout) }
  const cause = run.stderr?.trim().split('\n').at(-1) || run.error?.message
  return { fault: `peer not run: ${cause} (pip install -r benches/peers/requirements.txt)` }
}

/**
 * Runs each suite in a folder of `benches` and prints its rows. The exit code is 1 if a target is missed.
 * @param {'eval' | 'bench'} folder
 * @param {{ needsData: boolean }} options
 * @returns {Promise<void>}
 */
export async function runSuites(folder, { needsData }) {
  const options = Object.fromEntries(['only', 'judge', 'sample', 'sets'].map((flag) => [flag, { type: 'string' }]))
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const dataDir = positionals[0] && resolve(process.env.INIT_CWD ?? '.', positionals[0])
  const names = readdirSync(new URL(folder, import.meta.url)).map((file) => file.replace(/\.mjs$/, ''))
  const chosen = names.filter((name) => !values.only || name === values.only)
  if ((dataDir ? !existsSync(dataDir) : needsData) || chosen.length === 0) {
    if (dataDir && !existsSync(dataDir)) console.error(`No such folder: ${dataDir}`)
    console.error(`Usage: npm run ${folder} -- ${needsData ? 'DATA_DIR' : '[DATA_DIR]'} [--only ${names.join('|')}]`)
    process.exitCode = 2
    return
  }
  for (const name of chosen) {
    console.log(`\n${name}`)
    const suite = await import(`./${folder}/${name}.mjs`)
    for (const { what, value, target, met } of await suite.run(dataDir, values)) {
      const mark = met === undefined ? '' : met ? 'met' : 'MISSED'
      console.log(`  ${mark.padEnd(6)} ${what}: ${value}${target ? `  [target: ${target}]` : ''}`)
      if (met === false) process.exitCode = 1
    }
  }
}
