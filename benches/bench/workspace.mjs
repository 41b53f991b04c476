import { spawnSync } from 'node:child_process'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { folder } from '../../__test__/support/process.mjs'
import { hostPath } from '../../__test__/support/toolchain.mjs'
import { applyEdit } from '../../dist/index.js'
import { startJob, waitForJob } from '../../dist/workspace/jobs.js'
import { timed } from '../support.mjs'

const ROUNDS = 101
const STARTS = 21

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** The file service behind DSH's `edit` tool. */
async function dshFiles() {
  const load = (name) => import(pathToFileURL(hostPath('@deepseek-ai', name, 'lib/index.js')))
  const [{ Context }, { LocalFileSystem }] = await Promise.all([load('cordis'), load('dsh-fs-local')])
  return new LocalFileSystem(new Context(), LocalFileSystem.Config({}))
}

async function syncFolder(path) {
  const handle = await open(path)
  await handle.sync().finally(() => handle.close())
}

/** Median times of one edit. DSH syncs the file but not its folder, so it is timed both without and with that. */
async function editTimes(files, bytes) {
  const half = 'const total = add(first, second) // 合计\n'.repeat(bytes / 86)
  const text = `${half}version 0;\n${half}`
  const workspace = folder({ ours: text, plain: text, durable: text })
  const theirs = async (name, change) => files.editText(await files.resolve(join(workspace, name)), change)
  const times = { ours: [], plain: [], durable: [] }
  for (let round = 0; round < ROUNDS; round++) {
    const change = { oldString: `version ${round};`, newString: `version ${round + 1};`, replaceAll: false }
    const ours = async () => {
      const { status } = await applyEdit({ workspace, path: 'ours', ...change })
      if (status !== 'applied') throw new Error(status)
    }
    times.ours.push(await timed(ours))
    times.plain.push(await timed(() => theirs('plain', change)))
    times.durable.push(await timed(() => theirs('durable', change).then(() => syncFolder(workspace))))
  }
  return Object.values(times).map(median)
}

/** Median times of a job's start, and of a Node process that does nothing. */
async function startTimes() {
  const workspace = folder()
  const [times, bare] = [[], []]
  for (let round = 0; round < STARTS; round++) {
    const start = performance.now()
    const id = await startJob({ workspace, command: 'true' })
    times.push(performance.now() - start)
    const { state } = await waitForJob(workspace, id, 30_000)
    if (state !== 'completed') throw new Error(state)
    bare.push(await timed(() => spawnSync(process.execPath, ['-e', ''], { env: {} })))
  }
  return [times, bare].map(median)
}

/**
 * The peer comes from `npm run setup:host`.
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run() {
  const [startMs, bareMs] = await startTimes()
  const value = `${startMs.toFixed(0)} ms (an empty Node process ${bareMs.toFixed(0)} ms)`
  const rows = [{ what: 'start of a job', value, target: '150 ms', met: startMs < 150 }]
  const files = await dshFiles().catch((error) => error)
  if (files instanceof Error) return [...rows, { what: 'one edit', value: `peer not run: ${files.message}` }]
  for (const [size, bytes] of Object.entries({ '10 KB': 1e4, '1 MB': 1e6 })) {
    const [ours, plain, durable] = await editTimes(files, bytes)
    const [a, b, c] = [ours, durable, plain].map((ms) => `${ms.toFixed(2)} ms`)
    rows.push({
      what: `one edit of ${size}, against DSH's editor with its folder synced`,
      value: `${(durable / ours).toFixed(1)}x (${a} against ${b}; ${c} without that sync)`,
      target: '1x',
      met: ours <= durable,
    })
  }
  return rows
}
