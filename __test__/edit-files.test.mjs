import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { seeded } from '../benches/support.mjs'
import { applyEdit } from '../dist/index.js'
import { isOrdinaryWindowsPath, plainWindowsPath } from '../dist/workspace/paths.js'
import { killMidEdit, race } from './support/editors.mjs'
import { folder, posix } from './support/process.mjs'

const read = (...parts) => fs.readFileSync(join(...parts), 'utf8')
const change = { oldString: 'old', newString: 'new' }

test('content creates a file and its folders; nothing else does', async () => {
  const workspace = folder({ 'sub/file': 'old' })
  for (const options of [
    { path: 'a/b', ...change },
    { path: 'a/b', content: 'x', expectedSha256: '0'.repeat(64) },
    { path: 'sub/file/below', ...change },
    { path: 'sub', content: 'x' },
    { path: '.', content: 'x' },
  ]) {
    assert.equal((await applyEdit({ workspace, ...options })).status, 'missing', options.path)
  }
  assert.equal((await applyEdit({ workspace, path: 'sub/file/below', content: 'x' })).status, 'write_failure')
  assert.deepEqual(fs.readdirSync(workspace), ['sub'])
  const name = `${'长'.repeat(80)} $(x).txt`
  const { status, created, path } = await applyEdit({ workspace, path: `新 建/b/${name}`, content: '' })
  assert.deepEqual([status, created, path, read(path)], ['applied', true, join(workspace, '新 建/b', name), ''])
  assert.equal(fs.statSync(path).mode, fs.statSync(join(workspace, 'sub/file')).mode)
})

test('no path leads out of the workspace unless that is allowed', posix, async () => {
  const [workspace, outside] = [folder({ file: 'old' }), folder({ file: 'old' })]
  const sibling = `${workspace}-twin`
  fs.symlinkSync(outside, join(workspace, 'folder-link'))
  fs.symlinkSync(join(outside, 'file'), join(workspace, 'file-link'))
  fs.symlinkSync(`../${basename(outside)}/absent/new`, join(workspace, 'dangling'))
  const paths = ['folder-link/file', 'folder-link/a/b', 'file-link', 'dangling', `a/../../${basename(outside)}/file`]
  for (const path of [...paths, join(outside, 'file'), join(sibling, 'file'), '..']) {
    await assert.rejects(applyEdit({ workspace, path, content: 'x' }), { code: 'OUTSIDE_WORKSPACE' }, path)
  }
  assert.deepEqual([fs.readdirSync(outside), read(outside, 'file'), fs.existsSync(sibling)], [['file'], 'old', false])
  for (const none of [undefined, '', sibling, join(workspace, 'file')]) {
    const options = { workspace: none, path: join(workspace, 'file'), content: 'x', allowOutsideWorkspace: true }
    await assert.rejects(applyEdit(options), { code: 'NO_WORKSPACE' })
  }
  await applyEdit({ workspace, path: 'dangling', content: 'x', allowOutsideWorkspace: true })
  assert.equal(read(outside, 'absent/new'), 'x')
})

test('links inside the workspace stay links', posix, async () => {
  const real = folder({ 'sub/file': 'old' })
  const workspace = join(folder(), 'alias')
  fs.symlinkSync(real, workspace)
  const links = { absolute: join(workspace, 'sub/file'), chain: 'absolute', dangling: 'sub/later', loop: 'loop' }
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(real, name))
  assert.equal((await applyEdit({ workspace, path: 'chain', ...change })).path, join(real, 'sub/file'))
  assert.equal((await applyEdit({ workspace, path: 'dangling', content: 'made' })).status, 'applied')
  assert.equal((await applyEdit({ workspace, path: 'loop', content: 'x' })).status, 'read_failure')
  assert.deepEqual([read(real, 'sub/file'), read(real, 'sub/later')], ['new', 'made'])
  for (const [name, target] of Object.entries(links)) assert.equal(fs.readlinkSync(join(real, name)), target)
})

test('a hard link carries no edit outside, and the result says that it was broken', async () => {
  const [workspace, outside] = [folder(), folder({ file: 'old' })]
  fs.linkSync(join(outside, 'file'), join(workspace, 'file'))
  const { notes } = await applyEdit({ workspace, path: 'file', ...change })
  assert.deepEqual([read(workspace, 'file'), read(outside, 'file')], ['new', 'old'])
  assert.match(notes.join(), /hard links/)
})

test('mode and owner survive; read-only files and pipes are refused', posix, async () => {
  const workspace = folder({ script: 'old', locked: 'old' })
  const script = join(workspace, 'script')
  if (process.getuid() === 0) fs.chownSync(script, 1234, 5678)
  fs.chmodSync(script, 0o2751)
  fs.chmodSync(join(workspace, 'locked'), 0o444)
  execFileSync('mkfifo', [join(workspace, 'pipe')])
  const facts = ({ mode, uid, gid } = fs.statSync(script)) => [mode, uid, gid]
  const before = facts()
  const { status, notes } = await applyEdit({ workspace, path: 'script', ...change })
  assert.deepEqual([status, notes, facts()], ['applied', [], before])
  const locked = await applyEdit({ workspace, path: 'locked', ...change })
  assert.deepEqual([locked.status, locked.reason, read(locked.path)], ['write_failure', 'it is read-only', 'old'])
  assert.equal((await applyEdit({ workspace, path: 'pipe', content: 'x' })).status, 'missing')
})

test('Windows paths that name a device, a stream or an alias are told apart', () => {
  for (const path of [
    'C:\\a\\文 件.txt',
    'c:\\console\\.env',
    '\\\\host\\share\\a',
    '\\\\?\\C:\\a',
    '\\\\?\\UNC\\h\\s\\a',
  ]) {
    assert.ok(isOrdinaryWindowsPath(plainWindowsPath(path)), path)
  }
  const names = ['a.txt:stream', 'a::$DATA', 'NUL', 'con.txt', 'COM1\\a', 'a.', 'a \\b', 'a?']
  for (const path of [...names.map((name) => `C:\\w\\${name}`), '\\\\.\\pipe\\a', '\\\\?\\GLOBALROOT\\a']) {
    assert.ok(!isOrdinaryWindowsPath(plainWindowsPath(path)), path)
  }
})

test('64 racing edits all land, from one process or several', async () => {
  for (const processes of [1, 4]) assert.deepEqual(await race(processes), { reported: 64, landed: 64, files: ['file'] })
})

test('of racing edits that expect one digest, one lands', posix, async () => {
  const workspace = folder({ file: 'old' })
  const { sha256: expectedSha256 } = await applyEdit({ workspace, path: 'file', content: 'old' })
  const aliases = Array.from({ length: 8 }, (_, at) => `alias${at}`)
  for (const alias of aliases) fs.symlinkSync('file', join(workspace, alias))
  const results = await Promise.all(
    aliases.map((path) => applyEdit({ workspace, path, content: path, expectedSha256 })),
  )
  const expected = aliases.map((alias) => (alias === read(workspace, 'file') ? 'applied' : 'stale'))
  assert.deepEqual(
    results.map((result) => result.status),
    expected,
  )
  assert.ok(expected.includes('applied'))
})

test('a kill leaves the old file or the new one', async () => {
  const { mixed, lost, mostFiles } = await killMidEdit(6, seeded(1))
  assert.deepEqual({ mixed, lost }, { mixed: 0, lost: 0 })
  assert.ok(mostFiles <= 2)
})
