import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { checkLeakage } from '../dist/index.js'
import { bytesOf } from '../dist/leakage/stream.js'
import { checkLeakageTool } from '../dist/tools/check-leakage.js'
import { folder, root, run } from './support/process.mjs'

const jsonl = (rows) => rows.map((row) => `${JSON.stringify(typeof row === 'string' ? { text: row } : row)}\n`).join('')
const kinds = ({ exact, near, contained }) => [exact, near, contained]

function check(files, options) {
  const [train, test] = ['train', 'test'].map(
    (side) =>
      Object.keys(files)
        .find((name) => name.startsWith(side))
        .split('/')[0],
  )
  return checkLeakage({ train, test, baseDir: folder(files), ...options })
}

const FERRY = 'The night ferry left the harbour an hour late because thick fog lay over the strait'
const BREAD = 'Bakers in the old town sell rye bread by weight, and never on Sundays'
const PORT = '港务局表示今年第三季度的货运量比去年同期增长了百分之十二'
const OTHER = 'A completely different remark about the price of copper wire'

test('exact, near and contained rows are told apart, each with its places', async () => {
  const long = `Chapter one. ${OTHER}, and more of the same kind. ${BREAD}. Then the story goes on for a while longer.`
  const result = await check({
    'train.jsonl': jsonl([FERRY.replace('late', 'behind'), `  ${FERRY}\n`, long, PORT.replace('三', '四')]),
    'test.jsonl': jsonl([FERRY, FERRY, BREAD, PORT, 'Nothing in training looks like this row at all']),
  })
  assert.deepEqual([result.ok, ...kinds(result)], [false, 2, 1, 1])
  assert.deepEqual(
    result.examples.map(({ kind, test, train }) => [kind, test.line, train.line]),
    [
      ['exact', 1, 2],
      ['near', 4, 4],
      ['contained', 3, 3],
    ],
  )
})

test('rows that differ in a sign are not exact, and a shared template is no leak', async () => {
  const signs = await check({ 'train.txt': 'x = a + b\n', 'test.txt': 'x = a - b\n' })
  assert.deepEqual(kinds(signs), [0, 1, 0])
  const ask = (n) =>
    `Read the question with care, think step by step, and answer in one word. What is w${n} of v${n * 7}?`
  const rows = (from) => Array.from({ length: 60 }, (_, at) => ask(from + at))
  const files = { 'train.jsonl': jsonl(rows(100)), 'test.jsonl': jsonl(rows(1000)) }
  assert.equal((await check(files)).ok, true)
  const leaky = await check({ ...files, 'train.jsonl': jsonl([...rows(100), ask(1003).toUpperCase()]) })
  assert.deepEqual(kinds(leaky), [0, 1, 0])
})

test('a question leaks whatever its id, label or answer', async () => {
  const result = await check({
    'train.json': JSON.stringify([{ id: 1, question: FERRY, answer: OTHER }], null, 2),
    'test.csv': `Label,Question,ID\nb,${FERRY},9\n`,
  })
  assert.deepEqual([result.exact, result.test.fields], [1, ['question']])
})

test('group ids are compared in any spelling, and a missing one fails the check', async () => {
  const train =
    '{"text":"one","meta":{"Patient ID":"007"}}\n{"text":"two","meta":{"Patient ID":12345678901234567891}}\n'
  const files = {
    'train.jsonl': train,
    'test.csv': 'text,meta.patient_id\nsix,7\nten,7.0\nnine,12345678901234567892\n',
  }
  const options = { groupFields: ['meta.patient_id'] }
  assert.deepEqual((await check(files, options)).groups, [{ field: 'meta.patient_id', shared: 1, testRows: 2 }])
  assert.match((await check(files)).summary, /^No leak found.*no group ids were compared/)
  for (const id of ['', '1.23457E+19']) {
    const gap = await check({ ...files, 'test.csv': `text,meta.patient_id\nsix,${id}\n` }, options)
    assert.deepEqual([gap.ok, gap.unread.length], [false, 1])
  }
  await assert.rejects(check(files, { groupFields: ['site'] }), /no field site; its fields are text, meta.patient_id/)
})

test('a table reads the same however it was saved', async () => {
  const rows = [
    ['id', 'text', 'group_id'],
    ['1', `${BREAD}; "fresh"\nand warm`, 'a'],
    ['2', PORT, 'b'],
    ['3', `#tag ${OTHER}`, 'c'],
  ]
  const table = (separator) =>
    rows
      .map((row) =>
        row.map((cell) => (/["\n,;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(separator),
      )
      .join('\n')
  const [before, after] = table(',').split(PORT)
  const saved = {
    'test.csv': [
      table(','),
      `\ufeff${table(';').replaceAll('\n', '\r\n')}\r\n;;\r\n`,
      `sep=;\n${table(';')}`,
      `Export of test data,,\n,,\n${table(',')}\nid,text,group_id\n`,
      Buffer.concat([
        Buffer.from(before),
        Buffer.from(
          'b8dbcef1bed6b1edcabebdf1c4eab5dac8fdbcbeb6c8b5c4bbf5d4cbc1bfb1c8c8a5c4eacdacc6dad4f6b3a4c1cbb0d9b7d6d6aecaaeb6fe',
          'hex',
        ),
        Buffer.from(after),
      ]),
    ],
    'test.txt': [Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
    'test.tsv.gz': [gzipSync(table('\t'))],
  }
  const train = jsonl(rows.slice(1).map(([, text, id]) => ({ text, group_id: id })))
  for (const [name, forms] of Object.entries(saved)) {
    for (const [at, bytes] of forms.entries()) {
      const { exact, groups, test, unread } = await check({ 'train.jsonl': train, [name]: bytes })
      assert.deepEqual([exact, groups[0]?.shared, test.rows, unread], [3, 3, 3, []], `${name} ${at}`)
    }
  }
})

test('rows are whole across the pieces of a large file', async () => {
  const rows = Array.from({ length: 9000 }, (_, at) => `行 ${at} says "hello"\\ and\ngoes on, r${at * 31}`)
  const csv = `text,id\r\n${rows.map((row, at) => `"${row.replaceAll('"', '""')}",${at}\r\n`).join('')}`
  const { exact, train, test } = await check({ 'train.json': JSON.stringify(rows), 'test.csv': csv })
  assert.deepEqual([exact, train.rows, test.rows], [9000, 9000, 9000])
})

test('folders compare pictures by hash, and name what was not read', async () => {
  const picture = Buffer.from(Array.from({ length: 300 }, (_, at) => at % 7))
  const files = {
    'train/cat/1.png': picture,
    'train/README.md': 'Data',
    'test/9.png': picture,
    'test/README.md': 'Data',
  }
  assert.deepEqual(kinds(await check(files)), [1, 0, 0])
  const faults = {
    'a.parquet': 'PAR1',
    'b.jsonl': '{"text":"a"}\n{"text":\n',
    'c.csv': 'id,text\n1,"open\n',
    'd.csv.gz': 'plain',
  }
  for (const [name, bytes] of Object.entries(faults)) {
    const { ok, unread } = await check({ 'train/x.txt': FERRY, [`train/${name}`]: bytes, 'test.txt': BREAD })
    assert.deepEqual([ok, unread.map(({ file }) => file)], [false, [`train/${name}`]])
  }
  assert.equal((await check({ 'train.txt': '', 'test.txt': BREAD })).ok, false)
})

test('bad arguments, other folders and a cancel are refused', async () => {
  const files = { 'train.txt': FERRY, 'test.txt': BREAD }
  await assert.rejects(check(files, { train: 'gone.csv' }), { code: 'FILE_NOT_FOUND', message: /gone\.csv/ })
  await assert.rejects(check(files, { threshold: 2 }), { code: 'INVALID_ARGUMENT' })
  await assert.rejects(check(files, { signal: AbortSignal.abort() }), { code: 'ABORTED' })
  const baseDir = folder(files)
  symlinkSync(join(folder({ 'secret.txt': BREAD }), 'secret.txt'), join(baseDir, 'link.txt'))
  const call = (train) => checkLeakageTool.run({ train, test: 'test.txt' }, { baseDir, allowedRoots: [baseDir] })
  await assert.rejects(call('link.txt'), { code: 'OUTSIDE_WORKSPACE' })
  assert.match(
    checkLeakageTool.render(await call('train.txt'), { train: 'a', test: 'b' }),
    /^No leak found in 1 test row/,
  )
})

test('the command shows both rows and exits with 1', async () => {
  const cwd = folder({ 'a.txt': `${OTHER}\n${FERRY}`, 'b.txt': FERRY, 'c.txt': BREAD })
  const cli = (...args) => run(process.execPath, [join(root, 'dist/cli/bin.js'), 'leakage', ...args], { cwd })
  const { status, stdout } = await cli('--train', 'a.txt', 'c.txt', '--test', 'b.txt')
  assert.match(stdout, /^exact duplicate\n {2}test {2}b\.txt:1 "The night.*\n {2}train a\.txt:2/)
  assert.deepEqual([status, (await cli('a.txt', 'c.txt')).status], [1, 0])
})

test('no file is opened once the signal has fired', () => {
  assert.throws(() => bytesOf(join(folder({ 'a.txt': FERRY }), 'a.txt'), AbortSignal.abort()), { code: 'ABORTED' })
})
