import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { downloadModel } from '../dist/judge/local/download.js'
import { cutOff, redirect, startSite } from './support/pages.mjs'
import { folder as newFolder, run } from './support/process.mjs'

const MIB = 2 ** 20
const BYTES = randomBytes(9 * MIB)
const PATH = '/owner/tiny/resolve/main/weights'
const MODEL = {
  name: 'owner/tiny',
  files: [{ name: 'weights', size: BYTES.length, sha256: createHash('sha256').update(BYTES).digest('hex') }],
}

const inParts = (bytes) => (request) => {
  const [start, end] = request.headers.range.match(/\d+/g).map(Number)
  const headers = { 'content-range': `bytes ${start}-${end}/${bytes.length}` }
  return { status: 206, headers, body: bytes.subarray(start, end + 1) }
}

async function setUp(t, page = inParts(BYTES)) {
  const hub = await startSite(t, { [PATH]: page })
  const folder = newFolder()
  const config = { ...hub.options, allowHosts: [], modelHub: hub.url(), retries: 0 }
  const download = (options) => downloadModel(MODEL, folder, { config, ...options })
  const assertWhole = () => {
    assert.deepEqual(readdirSync(folder), ['weights'])
    assert.ok(readFileSync(join(folder, 'weights')).equals(BYTES))
  }
  const starts = () => hub.requests.map(({ headers }) => /\d+/.exec(headers.range)[0] / MIB)
  return { hub, folder, config, download, assertWhole, starts }
}

const endedPid = () => spawnSync(process.execPath, ['--version']).pid

test('a model comes in parts, with progress, and only once', async (t) => {
  const { download, assertWhole, starts } = await setUp(t)
  const progress = []
  await download({ onProgress: ({ file, done, total }) => progress.push(`${file} ${done / MIB}/${total / MIB}`) })
  await download()
  await download({ offline: true })
  assertWhole()
  assert.deepEqual(starts(), [0, 4, 8])
  assert.deepEqual(progress, ['weights 0/9', 'weights 4/9', 'weights 8/9', 'weights 9/9'])
})

test('a redirect to another host is followed, under the address guard', async (t) => {
  const cdn = await startSite(t, { '/blob': inParts(BYTES) })
  const { download, config, assertWhole } = await setUp(t, redirect(cdn.url('/blob')))
  await assert.rejects(download(), { code: 'MODEL_UNAVAILABLE', message: /only public hosts/ })
  assert.equal(cdn.requests.length, 0)
  await download({ config: { ...config, allowHosts: [cdn.host] } })
  assertWhole()
})

test('a download that was cancelled, and then cut off, goes on from where it was', async (t) => {
  const { hub, folder, download, assertWhole, starts } = await setUp(t)
  const stop = new AbortController()
  const onProgress = ({ done }) => done > 0 && stop.abort()
  await assert.rejects(download({ signal: stop.signal, onProgress }), { code: 'ABORTED' })
  hub.pages[PATH] = cutOff('x'.repeat(1000))
  await assert.rejects(download(), { code: 'MODEL_UNAVAILABLE', message: /connection broke/ })
  assert.deepEqual(readdirSync(folder), [`weights.${process.pid}.part`])
  hub.pages[PATH] = inParts(BYTES)
  await download()
  assertWhole()
  assert.deepEqual(starts(), [0, 4, 4, 8])
})

test('what an ended process left is used, or fetched again if it is damaged', async (t) => {
  for (const [left, expected] of [
    [BYTES.subarray(0, 6 * MIB), [6]],
    [Buffer.alloc(6 * MIB), [6, 0, 4, 8]],
  ]) {
    const { folder, download, assertWhole, starts } = await setUp(t)
    writeFileSync(join(folder, `weights.${endedPid()}.part`), left)
    await download()
    assertWhole()
    assert.deepEqual(starts(), expected)
  }
})

test('a file that is not the known one never gets its name', async (t) => {
  for (const [page, message] of [
    [inParts(Buffer.alloc(BYTES.length)), /SHA-256/],
    ['<h1>Sign in to the network</h1>', /something other than weights/],
    [BYTES, /does not send files in parts/],
    [{ status: 404 }, /status 404.*HF_ENDPOINT/],
  ]) {
    const { folder, download } = await setUp(t, page)
    await assert.rejects(download(), { code: 'MODEL_UNAVAILABLE', message })
    assert.ok(!readdirSync(folder).includes('weights'))
  }
})

test('two processes download into one folder, from the hub that HF_ENDPOINT names', async (t) => {
  const waiting = []
  const { hub, folder, assertWhole } = await setUp(t, async (request) => {
    // Neither gets its first part before both have asked.
    await new Promise((resolve) => waiting.push(resolve) >= 2 && waiting.map((release) => release()))
    return inParts(BYTES)(request)
  })
  const script = `const { downloadModel } = await import(process.argv[1])
    await downloadModel(...JSON.parse(process.argv[2]))`
  const module = new URL('../dist/judge/local/download.js', import.meta.url).href
  const args = ['--input-type=module', '-e', script, module, JSON.stringify([MODEL, folder, { config: hub.options }])]
  const env = { ...process.env, HF_ENDPOINT: hub.url('/') }
  const results = await Promise.all([1, 2].map(() => run(process.execPath, args, { env })))
  assert.deepEqual(
    results.map(({ stderr }) => stderr),
    ['', ''],
  )
  assertWhole()
})
