import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { compareSources, contentHash, extractDocument, loadSource } from '../dist/index.js'
import { folder } from './support/process.mjs'

const POSIX = { skip: process.platform === 'win32' }
const PAGE = `---
title: "Tides: a log"
url: https://log.example/a/tides
date: 5 March 2024 09:30 +0800
author:
  - Ames
---
The café’s [ledger](../b "t") and https://other.example/x. ![p](https://img.example/p.png) \`https://code.example\`
`
const failures = ({ sources }) => Object.fromEntries(sources.map(({ id, failure }) => [id, failure?.code]))

test('front matter and links become fields', async () => {
  const source = await extractDocument(Buffer.from(PAGE))
  const { title, url, publishedAt, author, outboundUrls } = source
  assert.deepEqual(
    [title, url, publishedAt, author],
    ['Tides: a log', 'https://log.example/a/tides', '2024-03-05T09:30:00+08:00', 'Ames'],
  )
  assert.deepEqual(outboundUrls, ['https://log.example/b', 'https://other.example/x'])
  assert.ok(source.text.startsWith('The café'))
  assert.deepEqual([source.fullText, source.sha256], [PAGE, contentHash(source.text)])
})

test('however a file was saved, it reads the same', async () => {
  const read = async (bytes) => ({ ...(await extractDocument(bytes)), bytesSha256: '', encoding: '' })
  const windows = PAGE.replaceAll('\n', '\r\n')
  for (const bytes of [
    Buffer.from(`\ufeff${windows}`),
    Buffer.from(`\ufeff${windows}`, 'utf16le'),
    Buffer.from(PAGE, 'utf16le').swap16(),
    Buffer.from(PAGE.replace('’', '\x92'), 'latin1'),
  ]) {
    assert.deepEqual(await read(bytes), await read(Buffer.from(PAGE)))
  }
})

test('a date with two readings, or none, is ignored with a warning', async () => {
  for (const date of ['01/02/2024', '2024-02-30', '2024']) {
    const { publishedAt, warnings } = await extractDocument(Buffer.from(`---\ndate: ${date}\n---\ntext`))
    assert.deepEqual([publishedAt, warnings.length], [null, 1], date)
  }
})

test('what is not text is a failure and gives no text', async () => {
  for (const [content, code] of [
    ['%PDF-1.4 plain words', 'TRUNCATED'],
    ['{\\rtf1 words}', 'UNSUPPORTED'],
    ['PK\x03\x04 words', 'TRUNCATED'],
    [Uint8Array.from({ length: 999 }, (_, n) => n * n * 31 + n), 'BINARY'],
    [' \n', 'NO_TEXT'],
  ]) {
    const { failure, text, fullText } = await extractDocument(Buffer.from(content))
    assert.deepEqual([failure?.code, text, fullText], [code, '', ''])
  }
  assert.equal((await loadSource('ftp://log.example/a')).failure.code, 'INVALID_URL')
})

test('a fault of the file system is an error that names the file', async () => {
  const baseDir = folder({ 'big.txt': '', 'in/a.md': 'a' })
  truncateSync(join(baseDir, 'big.txt'), 33 * 2 ** 20)
  await assert.rejects(loadSource('gone.md', { baseDir }), { code: 'FILE_NOT_FOUND', message: /gone\.md/ })
  await assert.rejects(loadSource('big.txt', { baseDir }), { code: 'INPUT_TOO_LARGE' })
  await assert.rejects(loadSource('in', { baseDir }), { code: 'FILE_UNREADABLE' })
  await assert.rejects(extractDocument('text'), { code: 'INVALID_ARGUMENT' })
})

test('a folder gives its documents, each once', async () => {
  const baseDir = folder({
    's/a.md': 'one',
    's/深/b.TXT': 'two',
    's/c.pdf': '%PDF-',
    's/d.png': 'x',
    's/.git/e.md': 'x',
  })
  const result = await compareSources(['s', './s/a.md'], { baseDir })
  assert.deepEqual(failures(result), { 's/a.md': undefined, 's/c.pdf': 'TRUNCATED', 's/深/b.TXT': undefined })
  assert.deepEqual([result.ok, result.lineage.total, result.skipped.map(({ id }) => id)], [false, 2, ['s/d.png']])
})

test('nothing outside the allowed roots is read, whatever the way there', POSIX, async () => {
  const top = folder({ 'work/a.md': 'inside', 'work2/b.md': 'outside' })
  const baseDir = join(top, 'work')
  symlinkSync('../work2/b.md', join(baseDir, 'link.md'))
  symlinkSync('../work2', join(baseDir, 'door'))
  symlinkSync('.', join(baseDir, 'loop'))
  execFileSync('mkfifo', [join(baseDir, 'pipe.md')])
  const result = await compareSources(['.', '../work2/b.md', 'door/gone.md'], { baseDir, allowedRoots: ['.'] })
  assert.deepEqual(failures(result), {
    'a.md': undefined,
    door: 'OUTSIDE_WORKSPACE',
    'link.md': 'OUTSIDE_WORKSPACE',
    'pipe.md': 'FILE_UNREADABLE',
    [join(top, 'work2/b.md')]: 'OUTSIDE_WORKSPACE',
    'door/gone.md': 'OUTSIDE_WORKSPACE',
  })
})

test('links between files count as citations', async () => {
  const baseDir = folder({
    'a.md': 'The hull is being welded, according to [Mast](in/b.md).',
    'in/b.md': 'Night shifts have doubled, says [Dockside](../a.md).',
    'c.md': 'Fares will stay as they are.',
  })
  const { lineage } = await compareSources(['.'], { baseDir })
  assert.deepEqual([lineage.ics, lineage.circular], [2, [['a.md', 'in/b.md']]])
})
