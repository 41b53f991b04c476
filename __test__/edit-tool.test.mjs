import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { folder } from './support/process.mjs'
import { toolsIn } from './support/workspace-tools.mjs'

const base64 = (text) => Buffer.from(text).toString('base64')

test('the value has the status, the absolute path and a class for each failure', async () => {
  const cwd = folder({ 'a.txt': 'one\r\ntwo\r\ntwo\r\n' })
  const edit = (args) => toolsIn(cwd).edit_apply({ path: 'a.txt', new_string: 'x', ...args })
  const conflict = await edit({ old_string: 'one\ntwice' })
  assert.deepEqual([conflict.failureClass, conflict.applied, conflict.current_span_line], ['edit_conflict', false, 1])
  assert.match(conflict.text, /^conflict: a\.txt.*closest text, from line 1:\none\ntwo\ntwo/s)
  const ambiguous = await edit({ old_string: 'two' })
  assert.deepEqual([ambiguous.failureClass, ambiguous.match_count], ['edit_ambiguous', 2])
  assert.equal((await edit({ old_string: 'one', expected_sha256: '0'.repeat(64) })).failureClass, 'edit_stale')
  assert.equal((await edit({ old_string: 'one', path: 'b.txt' })).failureClass, 'read_failure')
  const { text, sha256, ...rest } = await edit({ old_string: 'one\n', expected_sha256: conflict.sha256 })
  const path = join(cwd, 'a.txt')
  assert.deepEqual(rest, { status: 'applied', applied: true, path, line: 1, tolerant: true, match_count: 1 })
  assert.ok(text.endsWith(`sha256: ${sha256}`))
})

test('text may come as base64, which must be whole and UTF-8', async () => {
  const cwd = folder()
  const { edit_apply } = toolsIn(cwd)
  await edit_apply({ path: 'a', content_base64: base64('`$x` 旧\\n') })
  await edit_apply({ path: 'a', old_string_base64: `${base64('旧')}\n`, new_string_base64: '' })
  for (const args of [
    ...['not base64!', 'YWJjZ', 'YQ==YQ==', '/w==', '7aC9'].map((content_base64) => ({ content_base64 })),
    { content: 'a', content_base64: 'YQ==' },
    { content: '\udc00' },
    { old_string: 'x' },
    { content: 'a', allowOutsideWorkspace: true },
  ]) {
    await assert.rejects(edit_apply({ path: 'a', ...args }), { code: 'INVALID_ARGUMENT' }, JSON.stringify(args))
  }
  assert.equal(readFileSync(join(cwd, 'a'), 'utf8'), '`$x` \\n')
})

test('a file outside needs both the setting and a mode that allows it', async () => {
  const cwd = folder()
  const settings = { allowOutsideWorkspace: true }
  const outcome = (options, path, workspace = cwd) =>
    toolsIn(workspace, options)
      .edit_apply({ path, old_string: 'absent text', new_string: '' })
      .then(
        ({ status }) => status,
        ({ code }) => code,
      )
  const [temporary, elsewhere] = [join(folder(), 'a'), '/dsh-deep-research-absent/a']
  assert.ok(!existsSync(elsewhere))
  assert.equal(await outcome({ mode: 'danger-full-access' }, temporary), 'OUTSIDE_WORKSPACE')
  assert.equal(await outcome({ mode: 'danger-full-access', settings }, elsewhere), 'missing')
  assert.equal(await outcome({ mode: 'workspace-write', settings }, temporary), 'missing')
  assert.equal(await outcome({ mode: 'workspace-write', settings }, elsewhere), 'OUTSIDE_WORKSPACE')
  assert.equal(await outcome({ mode: 'read-only', settings }, 'a'), 'READ_ONLY')
  assert.equal(await outcome({ mode: 'a-later-mode' }, 'a'), 'READ_ONLY')
  assert.equal(await outcome({ settings }, temporary, ''), 'NO_WORKSPACE')
})
