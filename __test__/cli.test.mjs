import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { configured, folder } from './support/process.mjs'

Object.assign(process.env, configured())

const BIN = fileURLToPath(new URL('../dist/cli/bin.js', import.meta.url))
const WORDS = 'the ferry crossed the strait 42 times on one charge'
const FILES = {
  'good.md': `"${WORDS}" ([log](s/a.md))`,
  'bad.md': Buffer.from(`\ufeff# Trials\r\n\r\nIt says "${WORDS.replace('42', '91')}".\r\n`, 'utf16le'),
  'paper.pdf': '%PDF-1.4',
  'empty.md': '',
  's/a.md': `---\ntitle: Log\n---\nIn March ${WORDS}.`,
  's/b.txt': 'Fares will not change.',
}

function cli(cwd, line, { input, env } = {}) {
  const args = [BIN, ...line.split(' ').filter(Boolean)]
  return spawnSync(process.execPath, args, {
    cwd,
    input,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '', FORCE_COLOR: '', ...env },
  })
}

test('the exit code tells holding, failing and not running apart', () => {
  const cwd = folder(FILES)
  for (const [line, status, output] of [
    ['check good.md --sources s/b.txt s/a.md', 0, /1 verified/],
    ['check --sources s -- good.md', 0, /1 verified/],
    ['check good.md', 0, /1 verified/],
    ['check bad.md -s s', 1, /1 wrong/],
    ['check good.md -s s paper.pdf', 1, /paper\.pdf: error: not read: the PDF is cut off/],
    ['check good.md -s gone', 2, /no such file/],
    ['check gone.md', 2, /gone\.md: no such file/],
    ['check paper.pdf', 2, /the PDF is cut off/],
    ['check empty.md', 2, /it is empty/],
    ['check good.md s', 2, /after --sources/],
    ['check good.md --wat', 2, /--wat/],
    ['check - -s -', 2, /only once/],
    ['check --help', 0, /--sources/],
    ['compare s', 0, /2 sources, 2 independent origins/],
    ['compare s gone.md', 1, /1 more source could not be read/],
    ['toString', 2, /not a command/],
    ['', 2, /Usage/],
    ['--version', 0, /^\d+\.\d+\.\d+/],
  ]) {
    const run = cli(cwd, line)
    assert.equal(run.status, status, line)
    assert.match(run.stdout + run.stderr, output, line)
  }
})

test('an altered quote is printed beside the source’s words', () => {
  assert.equal(
    cli(folder(FILES), 'check bad.md --sources s').stdout,
    `bad.md:3:10: error: the quote changes the words of s/a.md [ALTERED]
   quote | the ferry crossed the strait 91 times on one charge
         |                              ^^
  source | the ferry crossed the strait 42 times on one charge
         |                              ^^
      at = s/a.md:4

2 sources, 2 independent origins.

Failed. 1 quote: 0 verified, 1 wrong.
`,
  )
})

test('"-" reads standard input, and --json prints the result or the error', () => {
  const cwd = folder(FILES)
  const json = (line, input) => JSON.parse(cli(cwd, `${line} --json`, { input }).stdout)
  assert.equal(json('check - -s s', FILES['bad.md']).quotes[0].status, 'ALTERED')
  assert.equal(json('check bad.md -s -', FILES['s/a.md']).quotes[0].sourceId, '<stdin>')
  assert.equal(json('check gone.md').error.code, 'FILE_NOT_FOUND')
})

test('NO_COLOR outranks FORCE_COLOR', () => {
  const cwd = folder(FILES)
  const isColoured = (env) => cli(cwd, 'check good.md', { env }).stdout.includes('\u001b[')
  assert.deepEqual([{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured), [
    false,
    true,
    false,
  ])
})

test('a reader that leaves early changes neither the exit code nor standard error', async () => {
  const child = spawn(process.execPath, [BIN, 'check', 'good.md'], { cwd: folder(FILES) })
  child.stdout.destroy()
  const [[status], errors] = await Promise.all([once(child, 'exit'), child.stderr.toArray()])
  assert.deepEqual([status, errors], [0, []])
})

test('the demo finds three origins, a loop, and a true, an altered and an invented quote', () => {
  const run = cli(folder(), 'demo --json')
  const { quotes, lineage } = JSON.parse(run.stdout)
  assert.deepEqual(
    quotes.map(({ status }) => status),
    ['VERIFIED', 'ALTERED', 'NOT_FOUND'],
  )
  assert.deepEqual(
    [run.status, lineage.total, lineage.ics, lineage.circular.map(({ length }) => length)],
    [0, 12, 3, [3]],
  )
})
