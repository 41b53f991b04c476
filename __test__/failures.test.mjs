import assert from 'node:assert/strict'
import { test } from 'node:test'
import { classifyCall, FailureTracker, failureNotice } from '../dist/failures/index.js'

const done = (name, args, text = '', value) => ({ name, arguments: args, text, isError: false, value })
const threw = (name, args, text) => ({ name, arguments: args, text: `Error: ${text}`, isError: true })
const make = { command: 'make' }
const file = { file_path: 'a.txt' }
const failed = done('bash', make, 'exit code: 2\nno rule')
const conflict = done('edit_apply', { path: 'a.txt' }, 'conflict: a.txt: no match.')

test('calls are classified from a value, or from text alone', () => {
  for (const [call, expected] of [
    [done('bash', make, '', { exitCode: 1, failureClass: 'process_permission' }), 'process_permission'],
    [done('bash', make, 'exit code: 3 is what the manual says', { exitCode: 0 }), null],
    [done('bash', JSON.stringify(make), 'oops\n[exit code: 2]'), 'process_nonzero'],
    [done('bash', make, '[exit code: 2] stands in the log\nok'), null],
    [done('bash', make, 'exit code: 127\nmake: command not found'), 'process_not_found'],
    [done('pwsh', make, '[timed out after 60000ms]\n[killed by signal: SIGTERM]'), 'process_lifecycle'],
    [threw('bash', make, 'spawn bash ENOENT'), 'process_spawn'],
    [conflict, 'edit_conflict'],
    [done('edit_apply', { path: 'a' }, '', { status: 'commit_uncertain' }), 'verify_failure'],
    [done('edit_apply', { path: 'conflict' }, 'applied: conflict: line 1.'), null],
    [threw('edit', file, 'old_string was not found in "a.txt"'), 'edit_conflict'],
    [threw('edit', file, 'old_string matched 2 times in "a.txt"'), 'edit_ambiguous'],
    [threw('edit', file, 'edit requires reading "a.txt" first'), 'edit_stale'],
    [threw('write', file, 'cannot write "a.txt": file access denied under read-only mode'), 'write_failure'],
    [threw('read', { file_path: 'cancelled.txt' }, 'cannot read "cancelled.txt": not found'), 'read_failure'],
    [threw('run_code', {}, 'code run failed (exception): Unterminated template'), 'code_transport'],
    [threw('run_code', '{"code": "cut of', 'invalid arguments: must be an object'), 'code_transport'],
    [threw('run_code', {}, 'code run failed (exception): SyntaxError: Unexpected token\n    at JSON.parse'), null],
    [threw('web_search', { queries: ['x'] }, 'HTTP 503'), 'tool_error'],
  ]) {
    assert.equal(classifyCall(call).failureClass, expected, call.text)
  }
})

test('a call that was cancelled or refused is neither a failure nor a success', () => {
  const tracker = new FailureTracker()
  tracker.record(failed)
  for (const text of [
    'tool call aborted',
    'The command was cancelled',
    'Refused: no.',
    'the user rejected tool "bash"',
  ]) {
    assert.equal(tracker.record(threw('bash', make, text)), null)
  }
  assert.equal(tracker.record(failed).count, 2)
})

test('one file is one target, however it is named and whichever tool edits it', () => {
  for (const [cwd, other] of [
    ['/work', '/work/./a.txt'],
    ['C:\\Work', 'c:/work/A.TXT'],
  ]) {
    const tracker = new FailureTracker(cwd)
    tracker.record(conflict)
    const family = tracker.record(threw('edit', { file_path: other }, 'old_string was not found in it'))
    assert.match(failureNotice(family), /^edit_conflict has now happened 2 times.*replace the whole region/)
  }
})

test('a success retires its own family, and a changed file retires failed commands', () => {
  const after = (call) => {
    const tracker = new FailureTracker('/work')
    for (const each of [failed, conflict, call]) tracker.record(each)
    return tracker.families().map(({ failureClass }) => failureClass)
  }
  const both = ['process_nonzero', 'edit_conflict']
  assert.deepEqual(after(done('bash', make)), ['edit_conflict'])
  assert.deepEqual(after(done('bash', { command: 'ls' })), both)
  assert.deepEqual(after(done('read', file)), both)
  assert.deepEqual(after(done('edit_apply', { path: 'a.txt' }, 'unchanged: a.txt')), ['process_nonzero'])
  assert.deepEqual(after(done('write', { file_path: 'b.txt' })), ['edit_conflict'])
  assert.deepEqual(after(done('edit_apply', { path: 'a.txt' }, 'applied: a.txt')), [])
})

test('the 64 latest families are kept, and long commands that start alike stay apart', () => {
  const tracker = new FailureTracker()
  for (let at = 0; at < 100; at++) {
    assert.equal(tracker.record({ ...failed, arguments: { command: `${'x'.repeat(999)} ${at}` } }).count, 1)
    tracker.record(conflict)
  }
  assert.equal(tracker.families().length, 64)
  assert.equal(tracker.families().at(-1).count, 100)
})
