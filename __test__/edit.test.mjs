import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { readJsonLines, seeded } from '../benches/support.mjs'
import { applyEdit } from '../dist/index.js'
import { folder, root } from './support/process.mjs'

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const hex = (digits) => Buffer.from(digits, 'hex')
const utf16 = (text) => Buffer.from(text, 'utf16le')

async function edit(before, change) {
  const workspace = folder({ file: before })
  const result = await applyEdit({ workspace, path: 'file', ...change })
  const after = readFileSync(join(workspace, 'file'))
  assert.deepEqual(readdirSync(workspace), ['file'])
  assert.equal(result.applied, !after.equals(Buffer.from(before)))
  if (result.sha256) assert.equal(result.sha256, sha256(after))
  return { ...result, after }
}

/** `expected` is the file's new bytes, or `{ status }` for a refusal. */
async function check(rows) {
  for (const [before, oldString, newString, expected, replaceAll] of rows) {
    const { status, after } = await edit(before, { oldString, newString, replaceAll })
    const name = JSON.stringify([String(before), oldString])
    assert.equal(status, expected.status ?? 'applied', name)
    if (!expected.status) assert.deepEqual(after, Buffer.from(expected), name)
  }
}

test('every case gives its status and bytes', async () => {
  const cases = readJsonLines(root, '__test__/fixtures/edits.jsonl')
  assert.equal(cases.length, 36)
  for (const { id, before_b64, after_b64, old: oldString, new: newString, replaceAll, status } of cases) {
    const result = await edit(Buffer.from(before_b64, 'base64'), { oldString, newString, replaceAll })
    assert.deepEqual([result.status, result.after.toString('base64')], [status, after_b64], id)
  }
})

test('each line keeps its own ending, and blanks outside the match stay', () =>
  check([
    ['a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'A\nB\nC\nD', 'A\r\nB\nC\r\nD\n'],
    ['a\r\nb\nc\r\nd', 'a\nb\nc\nd', 'a\nnew\nb\nc\nd', 'a\r\nnew\nb\nc\r\nd'],
    ['x\ny\r\nx\r\ny\n', 'x\ny', '1\n2', '1\n2\r\n1\r\n2\n', true],
    ['x\nx\r\nx', 'x', '1\n2', '1\n2\n1\r\n2\r\n1\r\n2', true],
    ['a\r\nb\r\n', '\r', '', 'a\nb\n', true],
    ['a  \r\nb \r\nc', '\nb\n', '\nB\n', 'a  \r\nB\r\nc'],
    ['a\nb  \nc', 'a \nb', 'A\nB', 'A\nB  \nc'],
    ['a\r\nb', 'b \t', 'B', 'a\r\nB'],
    ['a \r\nb', 'a  ', 'A', 'A\r\nb'],
    ['a\nb', 'b\n', 'B\n', { status: 'conflict' }],
    ['a\n\tb\n', 'a\n    b', 'c', { status: 'conflict' }],
    ['a \nb\na\t\nb\n', 'a\nb', 'c', { status: 'ambiguous' }, true],
    ['aaa', 'aa', 'b', { status: 'ambiguous' }],
    ['a\r\nb\r\n', 'a\nb', 'a\r\nb', { status: 'unchanged' }],
  ]))

test('carriage returns alone end lines, and endings change when nothing else does', () =>
  check([
    ['a \rb\rc\r', 'a\nb', 'x\ny\nz', 'x\ry\rz\rc\r'],
    ['a\rb\r', 'b', 'b\r\nc', 'a\rb\rc\r'],
    [utf16('\ufeffa\rb\r'), 'a\nb', 'c\nd', utf16('\ufeffc\rd\r')],
    ['a\rb\r', '\r', '\n', 'a\nb\n', true],
    ['10%\r20%\n', '10%\n20%', '', { status: 'conflict' }],
    ['a\r\nb\nc\r\n', '\r\n', '\n', 'a\nb\nc\n', true],
    ['a\r\nb\nc\n', '\n', '\r\n', 'a\r\nb\r\nc\r\n', true],
    ['if:\r\n  \r\nend', 'if:\n  ', 'if:\n  go', 'if:\r\n  go\r\nend'],
  ]))

test('a stray byte leaves UTF-8 what it is, and one letter does not overrule an encoding', () => {
  const gbk = hex('d5e2b8f6baafcafdd3c3c0b4b6c1c8a1c5e4d6c3cec4bcfe')
  return check([
    [bytes('café=x\n', hex('ff')), 'x', 'é', bytes('café=é\n', hex('ff'))],
    [bytes('标题\n', hex('8081')), '标题', '题目', bytes('题目\n', hex('8081'))],
    [bytes('x 完', hex('e688')), 'x', '好', bytes('好 完', hex('e688'))],
    [gbk, 'â', 'a', { status: 'conflict' }],
    [gbk, 'ö', 'o', { status: 'conflict' }, true],
  ])
})

test('legacy text is matched by whole characters, and never written as something else', () => {
  const gbk = hex('d5e2b8f6baafcafdd3c3c0b4b6c1c8a1c5e4d6c3cec4bcfe')
  const shiftJis = hex('82b182ea82cd93fa967b8cea82cc955c8ea682c582b78142')
  return check([
    [bytes(shiftJis, '\n'), '\\', '/', { status: 'conflict' }],
    [bytes(shiftJis, '\\n'), '\\', '/', bytes(shiftJis, '/n')],
    [bytes(shiftJis, 'x'), 'x', '¥', { status: 'write_failure' }],
    [bytes(gbk, hex('8140'), ' @'), '@', '好', bytes(gbk, hex('8140'), ' ', hex('bac3'))],
    [bytes(gbk, 'x'), 'x', '🙂', { status: 'write_failure' }],
    [bytes(gbk, hex('9439fc36'), 'x'), 'x', '😀', bytes(gbk, hex('9439fc369439fc36'))],
    [bytes(gbk, 'x\n', hex('d5')), '函数', '好', bytes(hex('d5e2b8f6bac3'), gbk.subarray(8), 'x\n', hex('d5'))],
    [bytes(hex('c4e3bac3'), ' x'), '你好', '好', bytes(hex('bac3'), ' x')],
    [bytes(hex('a741a66e'), ' x'), '你好', '好', bytes(hex('a66e'), ' x')],
    [bytes(hex('c4e3bac3'), ' x'), 'x', '好', { status: 'write_failure' }],
    [bytes('caf', hex('e9'), ' x'), 'x', '中', { status: 'write_failure' }],
    [bytes('港务局表示', hex('ff'), 'x'), 'x', '好', bytes('港务局表示', hex('ff'), '好')],
  ])
})

test('UTF-16 survives with or without its mark, and binary data is refused', () =>
  check([
    [utf16('\ufeffa\r\n\ud800b\r\n'), 'a\n', '一\n二\n', utf16('\ufeff一\r\n二\r\n\ud800b\r\n')],
    [utf16('name=旧\r\n'), '旧', '新', utf16('name=新\r\n')],
    [utf16('name=旧\r\n').swap16(), '旧', '新', utf16('name=新\r\n').swap16()],
    [utf16('\ufeff愀戀'), 'a', 'b', { status: 'conflict' }],
    ['\ufeffa', '\ufeffa', '\ufeffb', '\ufeffb'],
    ['one\0two three\n', 'two', '2', 'one\x002 three\n'],
    [hex('89504e470d0a1a0a0000000d49484452ff'), 'PNG', 'GIF', { status: 'read_failure' }],
  ]))

test('whole content keeps the encoding, the mark and uniform CRLF', async () => {
  for (const [before, expected] of [
    ['old\n', '甲\n乙\n'],
    ['old\r\nmixed\n', '甲\n乙\n'],
    ['\ufeffold\r\n', '\ufeff甲\r\n乙\r\n'],
    [utf16('\ufeffold\n'), utf16('\ufeff甲\n乙\n')],
  ]) {
    assert.deepEqual((await edit(before, { content: '甲\n乙\n' })).after, Buffer.from(expected))
  }
  assert.equal((await edit('same', { content: 'same' })).status, 'unchanged')
})

test('a refusal says where to look', async () => {
  const lines = Array.from({ length: 500 }, (_, at) => `const value${at} = compute(${at * 7919})`)
  const conflict = await edit(lines.join('\r\n'), { oldString: 'let value300 = compute(2375700)', newString: '' })
  assert.match(conflict.currentSpan, /const value300 = compute\(2375700\)\n/)
  assert.equal(conflict.currentSpan.split('\n')[0], lines[conflict.currentSpanLine - 1])
  const filler = '无关的文字'.repeat(20_000)
  const long = await edit(`${filler}港务局表示货运量增长${filler}`, { oldString: '港务局称货运量增长', newString: '' })
  assert.ok(long.currentSpan.length <= 1600)
  assert.match(long.currentSpan, /^[^\ufffd]*港务局表示货运量增长[^\ufffd]*$/)
  assert.equal((await edit('abc', { oldString: 'xyz', newString: '' })).currentSpan, undefined)
  const { matchCount, matchLines } = await edit('x\ny\nx\nx', { oldString: 'x', newString: '' })
  assert.deepEqual([matchCount, matchLines], [3, [1, 3, 4]])
})

test('the digest and the size limit are checked', async () => {
  const change = { oldString: 'a', newString: 'bbbb' }
  assert.equal((await edit('a', { ...change, expectedSha256: sha256('a').toUpperCase() })).status, 'applied')
  assert.equal((await edit('a', { ...change, expectedSha256: sha256('b') })).status, 'stale')
  assert.equal((await edit('a', { ...change, maxFileBytes: 3 })).status, 'too_large')
  assert.equal((await edit('a long one', { content: '', maxFileBytes: 3 })).status, 'too_large')
  const flood = { oldString: 'a', newString: 'b'.repeat(100_000), replaceAll: true }
  assert.equal((await edit('a'.repeat(100_000), flood)).status, 'too_large')
})

test('bad arguments throw, and the file is untouched', async () => {
  const workspace = folder({ file: 'a' })
  for (const [change, message] of [
    [{}, /either oldString/],
    [{ oldString: 'a' }, /newString must be a string/],
    [{ oldString: 'a', newString: 'b', content: 'c' }, /either oldString/],
    [{ oldString: 'a', newString: 'b\ud83d' }, /half of a surrogate pair at offset 1/],
    [{ content: 'b', path: ' ' }, /path must be/],
    [{ content: 'b', path: 'file\0' }, /path must be/],
    [{ content: 'b', path: 'file/' }, /path must be/],
    [{ content: 'b', expectedSha256: 'abc' }, /64 hexadecimal/],
    [{ content: 'b', expected_sha256: sha256('x') }, /did you mean "expectedSha256"/],
  ]) {
    await assert.rejects(applyEdit({ workspace, path: 'file', ...change }), { code: 'INVALID_ARGUMENT', message })
  }
  const aborted = applyEdit({ workspace, path: 'file', content: 'b', signal: AbortSignal.abort() })
  await assert.rejects(aborted, { code: 'ABORTED' })
  assert.equal(readFileSync(join(workspace, 'file'), 'utf8'), 'a')
})

test('on random text, only the match changes, apart from blanks and endings', async () => {
  const random = seeded(5)
  const pieces = ['a', 'b', '中', ' ', '\t', '\n', '\r\n']
  const text = (max) => Array.from({ length: 1 + random() * max }, () => pieces[Math.floor(random() * 7)]).join('')
  const solid = (value) => value.replace(/[ \t\r]/g, '')
  let tolerant = 0
  for (let round = 0; round < 400; round++) {
    const [before, oldString] = [text(14), text(3)]
    const result = await edit(before, { oldString, newString: '#' })
    if (result.status === 'conflict') assert.ok(!before.includes(oldString))
    if (!result.applied) continue
    const [head, tail] = result.after.toString().split('#')
    assert.ok(before.startsWith(head) && before.endsWith(tail))
    assert.equal(solid(before.slice(head.length, before.length - tail.length)), solid(oldString))
    assert.ok(!head.endsWith('\r'))
    tolerant += result.tolerant
  }
  assert.ok(tolerant > 10)
})
