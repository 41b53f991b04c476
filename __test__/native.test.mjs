import assert from 'node:assert/strict'
import { stat } from 'node:fs/promises'
import { test } from 'node:test'
import { callNative, runNative } from '../dist/native.js'
import { pacer } from '../dist/pace.js'

test('a fault inside the addon is an error with a code', () => {
  assert.throws(() => callNative((addon) => addon.contentHash(42)), { code: 'INTERNAL' })
})

test('a job whose signal has fired never starts', async () => {
  await assert.rejects(
    runNative(AbortSignal.abort(), () => assert.fail('started')),
    { code: 'ABORTED' },
  )
})

test('long jobs leave a worker thread for file I/O, and one that waits can be cancelled', async () => {
  const markup = '<p>The ferry crossed the strait.</p>'.repeat(100_000)
  const stop = new AbortController()
  let [started, ended] = [0, 0]
  const job = () => runNative(stop.signal, (addon, token) => ++started && addon.readHtml(markup, token))
  const jobs = Promise.allSettled(Array.from({ length: 8 }, () => job().finally(() => ended++)))
  await stat('.')
  assert.deepEqual([started, ended], [3, 0])
  stop.abort()
  for (const { reason } of (await jobs).slice(3)) assert.equal(reason.code, 'ABORTED')
  assert.equal(started, 3)
})

test('long loops that run at once take turns of the event loop one after another', async (t) => {
  let now = performance.now()
  t.mock.method(performance, 'now', () => now)
  const turns = [[]]
  let ticker
  const tick = () => {
    turns.push([])
    ticker = setImmediate(tick)
  }
  async function loop(name) {
    for (let step = 0; step < 4; step++) {
      await pacer(undefined)()
      turns.at(-1).push(name)
      now += 10
    }
  }
  now += 1000
  tick()
  await Promise.all([...'abc'].map(loop))
  clearImmediate(ticker)
  assert.deepEqual(turns.map((turn) => turn.join('')).filter(Boolean), ['aa', 'bb', 'cc', 'aa', 'bb', 'cc'])
})
