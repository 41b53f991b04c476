import assert from 'node:assert/strict'
import childProcess from 'node:child_process'
import { syncBuiltinESMExports } from 'node:module'
import { test } from 'node:test'
import { constants, deflateRawSync, deflateSync } from 'node:zlib'
import { compareSources, extractDocument } from '../dist/index.js'
import { readIsolated } from '../dist/sources/isolate.js'
import { glyphs, pdf, SCAN, text } from './support/pdf.mjs'
import { folder } from './support/process.mjs'

const WORDS = 'The ferry sailed at dawn with forty passengers.'
const PAGE = text(72, 700, WORDS)
const GARBLED = glyphs(72, 700, 'words without a map', 'Unmapped')
const BROKEN = { content: deflateSync(PAGE).fill(0xff, 4), filter: '/FlateDecode' }

/** A page that unpacks twice, to `mebibytes` of spaces. */
function bomb(mebibytes) {
  const block = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH })
  const once = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(mebibytes).fill(block)])
  return { content: deflateSync(once), filter: '[/FlateDecode /FlateDecode]' }
}

/** Records the real processes that are started during a test. */
function watchProcesses(t) {
  const { fork } = childProcess
  const started = []
  childProcess.fork = (path, options) => {
    const others = started.filter(({ child }) => child.exitCode === null && child.signalCode === null).length
    started.push({ child: fork(path, options), options, others })
    return started.at(-1).child
  }
  syncBuiltinESMExports()
  t.after(() => {
    childProcess.fork = fork
    syncBuiltinESMExports()
  })
  return started
}

test('a PDF without usable text is a typed failure', async () => {
  const whole = pdf([PAGE])
  const cases = [
    ['SCANNED', pdf([SCAN, SCAN])],
    ['SCANNED', pdf([SCAN + text(72, 20, 'Downloaded from the island library'), ''])],
    ['ENCRYPTED', pdf([PAGE], { password: 'secret' })],
    ['TRUNCATED', whole.subarray(0, whole.length / 2)],
    ['TRUNCATED', Buffer.concat([whole, Buffer.from('30 0 obj\n<< /Length 900 >>\nstream\nBT')])],
    ['DAMAGED', Buffer.from('%PDF-1.7\nnothing of use\n%%EOF\n')],
    ['DAMAGED', pdf([BROKEN])],
    ['NO_TEXT', pdf([''])],
    ['NO_TEXT', pdf([GARBLED])],
    ['INPUT_TOO_LARGE', pdf(Array(5001).fill(''))],
  ]
  const sources = await Promise.all(cases.map(([, bytes]) => extractDocument(bytes)))
  assert.deepEqual(
    sources.map(({ failure, text }) => [failure?.code, text]),
    cases.map(([code]) => [code, '']),
  )
})

test('faults that lose nothing do not stop a PDF from being read', async () => {
  const whole = pdf([PAGE]).toString('latin1')
  const files = {
    'an empty user password': pdf([PAGE], { password: '' }),
    'a wrong table of objects': Buffer.from(whole.replace(/startxref\n\d+/, 'startxref\n12'), 'latin1'),
    'output of a server around it': Buffer.from(`\n\n${whole}<html>${' '.repeat(5000)}</html>`, 'latin1'),
  }
  for (const [name, bytes] of Object.entries(files)) {
    const source = await extractDocument(bytes, { contentType: 'text/html' })
    assert.deepEqual([source.text, source.incomplete], [`${WORDS}\n`, null], name)
  }
})

test('a partly readable PDF says which pages it lacks', async () => {
  const recognised = `${SCAN} 3 Tr ${PAGE}`
  const source = await extractDocument(pdf([PAGE, SCAN, SCAN, GARBLED, BROKEN, recognised, SCAN], { count: 9 }))
  assert.equal(source.failure, null)
  for (const gap of [
    /pictures[^,]* pages 2-3, 7/,
    /character map on page 4/,
    /damaged content on page 5/,
    /errors, on page 6/,
    /lost 2 of its 9/,
  ]) {
    assert.match(source.incomplete, gap)
  }
  assert.match(source.warnings[0], /only part/)
  const lostForm = pdf([PAGE])
    .toString('latin1')
    .replace(/\/Picture \d/, '/Picture 0')
  assert.match((await extractDocument(Buffer.from(lostForm, 'latin1'))).incomplete, /damaged content on page 1/)
  const bullet = await extractDocument(pdf([glyphs(60, 700, 'x', 'Unmapped') + PAGE]))
  assert.equal(bullet.incomplete, null)
})

test('the bitmap fonts of old papers are read by their codes, and marked as a guess', async () => {
  const page =
    'BT /Bitmap 0.1 Tf 72 700 Td [(The) -30000 (\\014rst) -30000 (fer) -2000 (ry) -30000 (sailed) -30000 (today)] TJ ET'
  const source = await extractDocument(pdf([page]))
  assert.equal(source.text, 'The \ufb01rst ferry sailed today\n')
  assert.match(source.incomplete, /character map on page 1/)
})

test('a bomb and deep nesting cost neither this process nor the other sources', async () => {
  const nested = { content: PAGE, extra: `/Deep ${'['.repeat(200_000)}${']'.repeat(200_000)}` }
  const baseDir = folder({ 'bomb.pdf': pdf([bomb(2048)]), 'deep.pdf': pdf([nested]), 'good.pdf': pdf([PAGE]) })
  const { sources } = await compareSources(['.'], { baseDir })
  assert.deepEqual(
    sources.map(({ failure }) => failure?.code),
    ['INPUT_TOO_LARGE', 'DAMAGED', undefined],
  )
  assert.ok(process.resourceUsage().maxRSS < 400 * 1024)
})

test('the process is killed at the deadline and on cancellation', async (t) => {
  const started = watchProcesses(t)
  const slow = pdf([bomb(2048)])
  assert.equal((await readIsolated('PDF', slow, undefined, { timeoutMs: 1 })).failure.code, 'TIMEOUT')

  const controller = new AbortController()
  const readings = Array.from({ length: 9 }, () => extractDocument(slow, { signal: controller.signal }))
  setImmediate(() => controller.abort())
  await Promise.all(readings.map((reading) => assert.rejects(reading, { code: 'ABORTED' })))
  assert.ok(started.length >= 2 && started.length <= 5)
  assert.ok(started.every(({ child }) => child.signalCode === 'SIGKILL'))
  assert.equal((await extractDocument(pdf([PAGE]))).failure, null)
})

test('few processes run at once, and none gets the environment or the options of this one', async (t) => {
  const started = watchProcesses(t)
  process.env.FERRY_API_KEY = 'secret'
  t.after(() => delete process.env.FERRY_API_KEY)
  const sources = await Promise.all(
    Array.from({ length: 9 }, (_, n) => extractDocument(pdf([text(72, 700, `File ${n}`)]))),
  )
  assert.deepEqual(
    sources.map((source) => source.text),
    sources.map((_, n) => `File ${n}\n`),
  )
  assert.equal(started.length, 9)
  for (const { options, others } of started) {
    assert.ok(others < 4)
    assert.deepEqual([options.env.FERRY_API_KEY, options.env.PATH, options.execArgv], [undefined, undefined, []])
  }
})
