import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { checkCitations, contentHash } from '../dist/index.js'
import { briefCheck } from '../dist/render/brief.js'
import { renderCheck } from '../dist/render/check.js'
import { folder } from './support/process.mjs'

const TRUE = 'the ferry crossed the strait 42 times on one charge'
const ALTERED = TRUE.replace('42', '91')
const INVENTED = 'nobody on the island has ever seen a finer vessel'
const A = {
  id: 'logs/a.md',
  title: 'Trials of the Petrel',
  url: 'https://log.example/a',
  text: `Log.\nIn March ${TRUE}, the yard said.`,
}
const B = { id: 'b.md', text: '港务局表示，今年第三季度的货运量增长了12%，创下历史新高。' }
const EMPTY = { id: 'c.md', text: '' }
const LIST = '\n\n[1] logs/a.md\n[2] b.md\n[3] c.md\n[4] https://gone.example\n'
const check = (text, sources = [A, B]) => checkCitations(text + LIST, { sources })

test('a status tells wrong from could not be checked', async () => {
  for (const [text, status, sources] of [
    [`"${TRUE}" [1]`, 'VERIFIED'],
    [`"${TRUE}"`, 'VERIFIED'],
    [`"${TRUE}" [2][1][4]`, 'VERIFIED'],
    ['“今年第三季度的货运量增长了12%”【2】', 'VERIFIED'],
    ['“今年第三季度的货运量增长了21%”【2】', 'ALTERED'],
    [`"${ALTERED}" [1]`, 'ALTERED'],
    [`"${ALTERED}" [2]`, 'ALTERED'],
    [`"${TRUE}" [2]`, 'WRONG_SOURCE'],
    [`"${INVENTED}" [1]`, 'NOT_FOUND'],
    [`"${INVENTED}"`, 'NOT_FOUND'],
    [`"${INVENTED}" [1]`, 'NOT_FOUND', [A, EMPTY]],
    [`"${TRUE}" [4]`, 'SOURCE_NOT_GIVEN'],
    [`"${TRUE}" [9]`, 'SOURCE_NOT_GIVEN'],
    [`"${INVENTED}" [1][4]`, 'SOURCE_NOT_GIVEN'],
    [`"${ALTERED}" [1][4]`, 'SOURCE_NOT_GIVEN'],
    [`A site has more [4]. It says "${INVENTED}".`, 'SOURCE_NOT_GIVEN'],
    [`"${INVENTED}" (Ames, 2020)`, 'SOURCE_NOT_GIVEN'],
    [`"${TRUE}"`, 'SOURCE_NOT_GIVEN', []],
    [`"${TRUE}" [3]`, 'SOURCE_UNREADABLE', [A, EMPTY]],
    [`"${INVENTED}"`, 'SOURCE_UNREADABLE', [A, EMPTY]],
    [`"${TRUE}" [1]`, 'SOURCE_UNREADABLE', [{ ...A, sha256: contentHash('other') }]],
    ['a "green" boat', 'TOO_SHORT'],
  ]) {
    const { ok, quotes } = await check(text, sources)
    assert.deepEqual(
      [quotes.map((quote) => quote.status), ok],
      [[status], ['VERIFIED', 'TOO_SHORT'].includes(status)],
      text,
    )
  }
})

test('a match names its source, line and hash', async () => {
  const [{ sourceId, sourceLine, sha256, anchor }] = (await check(`"${TRUE}" [1]`)).quotes
  assert.deepEqual([sourceId, sourceLine, sha256], [A.id, 2, contentHash(A.text)])
  assert.equal(A.text.slice(anchor.charStart, anchor.charEnd), TRUE)
})

test('a reference names a source by path, file name, URL or title, and never a lookalike', async () => {
  const twins = [
    { id: 'x/t.md', text: 'one' },
    { id: 'y/t.md', text: 'two' },
    { id: 'my notes.md', text: 'three' },
  ]
  for (const [entry, id] of [
    ['a.md', A.id],
    ['.\\logs\\a.md', A.id],
    ['[log](./logs/a.md#L2)', A.id],
    ['http://www.log.example/a/?utm_source=x#top', A.id],
    ['Ames, J. (2024). Trials of the petrel. Yard Press.', A.id],
    ['my notes.md', 'my notes.md'],
    ['y/t.md', 'y/t.md'],
    ['t.md', null],
    ['old/a.md', null],
    ['https://log.example/a?page=2', null],
    ['Trials of the Petrel. https://other.example/a', null],
    ['More trials of the Petrel', null],
  ]) {
    const { references } = await checkCitations(`## References\n\n1. ${entry}`, { sources: [A, ...twins] })
    assert.equal(references[0].sourceId, id, entry)
  }
  const byId = await checkCitations(`"${TRUE}" [7], "${TRUE}" [log]`, {
    sources: [
      { ...A, id: '7' },
      { ...B, id: 'log' },
    ],
  })
  assert.deepEqual(
    byId.quotes.map(({ status }) => status),
    ['VERIFIED', 'WRONG_SOURCE'],
  )
})

test('a dangling marker or an unreadable source fails a report whose quotes hold', async () => {
  const dangling = await check(`"${TRUE}" [1]. Fares fell [7].`)
  assert.deepEqual([dangling.ok, dangling.dangling.map(({ marker }) => marker)], [false, ['[7]']])
  assert.equal((await check(`"${TRUE}" [1]`, [A, EMPTY])).ok, false)
})

test('a report without quotations says that nothing was verified', async () => {
  assert.match((await check('Fares fell [1].')).summary, /nothing was verified/)
})

test('a report is never its own source', async () => {
  const text = `"${INVENTED}"\r\n`
  const baseDir = folder({ 'report.md': text, 'copy.md': text, 'a.md': A.text })
  const { quotes, skipped } = await checkCitations(text, { sources: ['.'], baseDir, reportPath: 'report.md' })
  assert.deepEqual([quotes[0].status, skipped.length], ['NOT_FOUND', 2])
})

test('linked files are read only when asked for, and only nearby', async () => {
  const top = folder({ 'work/doc/my log.md': A.text, 'outside.md': A.text })
  const text = `"${TRUE}" [a](my%20log.md). "${TRUE}" [b](../../outside.md). "${TRUE}" [c](gone.md).`
  const statuses = async (followLinks) => {
    const { quotes } = await checkCitations(text, { baseDir: join(top, 'work'), reportPath: 'doc/r.md', followLinks })
    return quotes.map(({ status }) => status)
  }
  assert.deepEqual(await statuses(undefined), Array(3).fill('SOURCE_NOT_GIVEN'))
  assert.deepEqual(await statuses(true), ['VERIFIED', 'SOURCE_UNREADABLE', 'SOURCE_NOT_GIVEN'])
})

test('misuse is an error with a code', async () => {
  for (const [text, options, code] of [
    [7, {}, 'INVALID_ARGUMENT'],
    ['a', null, 'INVALID_ARGUMENT'],
    ['a', { sources: 'a.md' }, 'INVALID_ARGUMENT'],
    ['a', { sources: [{ text: 1 }] }, 'INVALID_ARGUMENT'],
    ['a', { minChars: Number.NaN }, 'INVALID_ARGUMENT'],
    ['a', { sources: [A, A] }, 'DUPLICATE_ID'],
    ['a'.repeat(4_000_001), {}, 'INPUT_TOO_LARGE'],
    ['a', { signal: AbortSignal.abort() }, 'ABORTED'],
  ]) {
    await assert.rejects(checkCitations(text, options), { code })
  }
})

test('carets stand under the changed words, in wide text too', async () => {
  const lines = renderCheck(await check('“今年第三季度的货运量增长了21%”[2]'), 'r.md').split('\n')
  assert.match(lines[0], /^r\.md:1:2: error: .*\[ALTERED\]$/)
  assert.equal(lines[2].indexOf('^'), '   quote | '.length + 2 * '今年第三季度的货运量增长了'.length)
})

test('the words of a source cannot drive a terminal', async () => {
  const source = { id: 'e\u001b[2J.md', text: TRUE.replace('42', '42 \u001b]0;x\u0007\u009b\u202e') }
  const result = await check(`"${ALTERED}"`, [source])
  assert.equal(result.quotes[0].status, 'ALTERED')
  for (const output of [renderCheck(result, 'r.md'), briefCheck(result)]) {
    assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\u202e]/u)
  }
})

test('the text for a model is bounded and puts the source’s words first', async () => {
  const brief = briefCheck(await check(`${`"${TRUE}" [1]. `.repeat(300)}"${ALTERED}" [1]`), 1000)
  assert.ok(brief.length <= 1000)
  assert.ok(brief.includes(`says: "${TRUE}"`))
  assert.match(brief, /more items not shown/)
})

test('a long quote is shortened between words, and its change stays in view', async () => {
  const padding = Array.from({ length: 60 }, (_, n) => `harbour${n}`).join(' ')
  const result = await check(`"${padding} ${ALTERED}"`, [{ id: 'long.md', text: `${padding} ${TRUE}` }])
  assert.match(renderCheck(result, 'r.md', { width: 400 }), /harbour6 <…> harbour\d+ .* 91 times.*\n +\| +\^\^\n/)
})
