import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { test } from 'node:test'
import { readSession } from '../dist/index.js'
import { root } from './support/process.mjs'
import { frame, homeWith, Log } from './support/session-log.mjs'

const HOSTILE = '\u001b[2J\u009b1m\u202e'
const log = new Log()
  .user(`你好 ${HOSTILE}`)
  .add('session/title', { title: HOSTILE })
  .tool(HOSTILE, { a: HOSTILE }, `out ${HOSTILE}`)
log.summarise(log.seqs.slice(0, 1), 'In short.').say(`It says "nobody ever wrote this sentence down ${HOSTILE}".`)
const { home, path } = homeWith(log, log.spawn('child').user('task').say('done'))

function session(args, input) {
  const options = { input, encoding: 'utf8', env: { ...process.env, DSH_HOME: home, NO_COLOR: '1' } }
  const result = spawnSync(process.execPath, [join(root, 'dist/cli/bin.js'), 'session', ...args], options)
  assert.doesNotMatch(result.stdout.replaceAll('\n', ''), /[\p{Cc}\u202e]/u)
  return result
}

test('list, show, audit and cost print the log as plain text', () => {
  assert.match(session(['list']).stdout, /^session-main .*\n└─ child\n +subagent/s)
  assert.match(session(['show', 'main']).stdout, /user \(turn 1, event 2, replaced by event \d+\)\n {2}你好/)
  const audit = session(['audit', path])
  assert.equal(audit.status, 1)
  assert.match(audit.stdout, /never seen: "nobody ever/)
  const cost = session(['cost', 'main', '--prices', '{"*":{"input":1000,"cacheRead":0,"output":0}}'])
  assert.match(cost.stdout, /with subagents +4 +400 +4,000 +40 +0\.4000\n.*1,100 │██\n.*\n +S\n/s)
})

test('a log can be piped in, and a fault is JSON too', () => {
  const { path: named, own } = JSON.parse(session(['cost', '-', '--json'], Buffer.concat(log.lines.map(frame))).stdout)
  assert.deepEqual([named, own.calls], ['<stdin>', 3])
  const { status, stdout } = session(['show', '-', '--json'], 'words\n')
  assert.equal(status, 2)
  assert.match(JSON.parse(stdout).error.message, /^<stdin>: it is not a DSH session log/)
})

test('a saved namespace holds for its own home alone, and is never replaced', async () => {
  const { stdout } = session(['export', 'main', '--namespace', '笔记本', '--save-namespace'])
  const records = stdout.trimEnd().split('\n').map(JSON.parse)
  assert.deepEqual([records[0].namespace, records[0].title, records.at(-1).type], ['笔记本', HOSTILE, 'end'])
  assert.equal(session(['export', 'child', '--namespace', 'other', '--save-namespace']).status, 2)
  assert.equal((await readSession('child', { home })).namespace, '笔记本')
  assert.equal((await readSession(homeWith(log).path, { home })).namespace, null)
})
