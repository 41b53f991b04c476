import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Gate } from '../dist/agent/audit/gate.js'
import { takeSnapshot } from '../dist/agent/audit/snapshot.js'
import { briefing } from '../dist/agent/briefing.js'
import { Lanes, parseLaneCommand } from '../dist/agent/lanes.js'
import { presetFiles, presetPatch } from '../dist/agent/preset.js'
import { stateOf } from '../dist/agent/state.js'
import { Surface } from '../dist/agent/surface.js'
import { goalAuditTool } from '../dist/agent/tools/goal-audit.js'
import { folder, root } from './support/process.mjs'

const { signal } = new AbortController()
const text = (words) => [{ type: 'text', text: words }]
const agentWith = (events, version = 0) => ({ session: { header: { version }, events, deriveMessages: () => [] } })
const lane = (args) => ({ type: 'command/run', data: { name: 'lane', args } })
const said = (words) => ({ type: 'user/message', data: { source: { kind: 'user' }, content: text(words) } })

test('preset/ is what `npm run build:preset` writes', () => {
  const read = (...path) => readFileSync(join(root, 'preset', ...path), 'utf8')
  for (const [name, content] of Object.entries(presetFiles())) assert.equal(read('deep-performance', name), content)
  assert.equal(read('deep-performance.patch.yml'), presetPatch())
})

test('a summary model is named only when it is given, and stays a string', () => {
  assert.doesNotMatch(presetPatch(), /summarization/)
  const summary = { provider: 'p', model: 'm\n!!js 1' }
  for (const yaml of [presetPatch({ summary }), presetFiles({ summary })['agent.cordis.yml']]) {
    assert.match(yaml, /summarizationProvider: "p"\n +summarizationModel: "m\\n!!js 1"\n/)
  }
  assert.throws(() => presetFiles({ summary: { model: 'm' } }), /options.summary.provider must be a string/)
})

test('what each lane adds to a request stays within its budget', async () => {
  const all = 'execution reasoning evidence transfer reproduction audit collaboration'
  for (const [names, budget] of Object.entries({ execution: 2200, reasoning: 5400, audit: 6200, [all]: 11_500 })) {
    const agent = agentWith([lane(names)])
    const [{ content }] = await briefing(agent, stateOf(agent))
    assert.ok(content[0].text.length > 500 && content[0].text.length < budget, names)
  }
  const trivial = agentWith([said('What time is it?')])
  assert.deepEqual(await briefing(trivial, stateOf(trivial)), [])
})

test('lanes outlast follow-ups, and a new task starts afresh', () => {
  const lanes = new Lanes()
  for (const prompt of ['Audit this repository.', 'ok, and the rest', 'Add a new task to the list']) lanes.hear(prompt)
  assert.ok(lanes.list().includes('audit'))
  lanes.hear('新任务：做一个文献综述')
  assert.deepEqual([lanes.list(), lanes.gating()], [['evidence'], ['evidence']])
  assert.throws(() => parseLaneCommand('open audits'), /one of execution, .* but is "audits"/)
})

test('state is rebuilt from a log of format 4', async () => {
  const called = (name, args, result) => [
    { type: 'tool/call', data: { callId: 'c', name, arguments: JSON.stringify(args) } },
    { type: 'tool/result', data: { message: { toolCallId: 'c', source: {}, isError: false, content: text(result) } } },
  ]
  const dispatch = { name: 'bash', arguments: { command: 'make' }, isError: false, content: text('exit code: 2') }
  const events = [
    said('Audit this repository.'),
    { type: 'goal/change', data: { operation: 'create', goal: { objective: 'Do it', phase: 'active' } } },
    ...called('lane', { close: ['audit'] }, ''),
    said('go on'),
    ...called('deep_research', {}, 'Answer.\nThe whole report: reports/潮汐.md, reports/潮汐.html'),
    ...[1, 2].map(() => ({ type: 'tool/ptc-dispatch', data: dispatch })),
  ]
  const agent = agentWith(events, 4)
  const state = stateOf(agent)
  assert.deepEqual([state.lanes.list(), state.lanes.gating()], [['execution'], ['audit']])
  const [handles] = await briefing(agent, state)
  assert.match(handles.content[0].text, /^- reports\/潮汐\.md$/m)
  assert.equal(handles.source.kind, 'plugin:dsh-deep-research')
})

test('a writer that never stops cannot keep a Goal open for ever', async () => {
  const cwd = folder({ 'logs/server.log': '' })
  const gate = new Gate()
  const verdicts = []
  for (const size of [1, 2, 3]) {
    const checks = gate.unsettled ? [{ check: 'settled', status: 'unmet', remaining: 'Stop the server.' }] : []
    gate.record(
      { outcome: gate.unsettled ? 'conditional' : 'passed', checks, notes: [] },
      {},
      await takeSnapshot([cwd], signal),
    )
    writeFileSync(join(cwd, 'logs/server.log'), 'x'.repeat(size))
    const verdict = await gate.admit(signal)
    verdicts.push(verdict.outcome ?? verdict.split('.')[0])
    gate.changed('bash')
  }
  assert.deepEqual(verdicts, [
    'files have changed since the audit',
    'files have changed since the audit',
    'conditional',
  ])
})

test('swapping data that failed for other data leaves a note in every later audit', async () => {
  const gate = new Gate()
  const snapshot = await takeSnapshot([], signal)
  const notes = ['leaky', 'clean', 'clean'].map((train) => {
    const checks = [{ check: 'splits', status: train === 'leaky' ? 'unmet' : 'passed', detail: train }]
    const audit = { checks, notes: [] }
    gate.record(audit, gate.scope({ splits: [{ train, test: 'test' }] }), snapshot)
    return audit.notes.join()
  })
  assert.deepEqual(notes, ['', ...Array(2).fill('An earlier check of other files failed: leaky')])
})

test('a leak that check_leakage found is noted until those very files are clean', async () => {
  const gate = new Gate()
  const snapshot = await takeSnapshot([], signal)
  const notesAfter = (args, summary) => {
    gate.observe('check_leakage', args, summary)
    const audit = { checks: [], notes: [] }
    gate.record(audit, gate.scope({}), snapshot)
    return audit.notes.join()
  }
  notesAfter({ train: 'a', test: 'b' }, 'Leakage in 2 rows.')
  assert.match(notesAfter({ train: 'c', test: 'b' }, 'No leak found.'), /"a" and "b": Leakage in 2 rows/)
  notesAfter({ test: 'b', train: 'a' }, 'No leak found.')
  assert.equal(notesAfter({ train: 'c', test: 'b' }, 'No leak found.'), '')
})

test("a lane that the model closes gates the user's first Goal, and no later one", () => {
  const model = (args) => ({ type: 'tool/ptc-dispatch', data: { name: 'lane', arguments: args, content: [] } })
  const goal = (operation, phase) => ({ type: 'goal/change', data: { operation, goal: { objective: 'Do it', phase } } })
  const gating = (...events) => stateOf(agentWith(events)).lanes.gating()
  const closed = [said('Audit this repository.'), model({ close: ['audit'] }), said('go on')]
  const ended = [...closed, goal('create', 'active'), goal('complete', 'complete')]
  assert.deepEqual(gating(...closed), ['audit'])
  assert.deepEqual(gating(...ended), ['audit'])
  assert.deepEqual(gating(...ended, said('go on')), [])
  assert.deepEqual(gating(model({ open: ['audit'] }), model({ close: ['audit'] }), said('go on')), [])
})

test('a request for research, or one that names a source, has all tools at once', () => {
  const prompts = [
    'Verify this article before I cite it',
    'Deep research: tides',
    'Open https://example.org/a',
    'Hello',
  ]
  assert.deepEqual(
    prompts.map((prompt) => stateOf(agentWith([said(prompt)])).allTools),
    [true, true, true, false],
  )
})

test('a session with no workspace can still complete conditionally', async () => {
  const agent = agentWith([said('Audit this repository.')])
  agent.session.header.id = 'homeless'
  const conditions = ['running', 'worktree', 'session', 'claims'].map((check) => ({ check, remaining: 'All of it' }))
  await goalAuditTool({ get: () => undefined }).execute({ conditions }, { agent, signal })
  assert.equal((await stateOf(agent).gate.admit(signal)).outcome, 'conditional')
})

test('programs are offered only where they widen nothing, or where the user has said so', () => {
  const offered = (setting) =>
    ['read-only', 'workspace-write', 'danger-full-access'].map((mode) =>
      new Surface({ get: () => ({ resolve: () => ({ mode }) }) }, setting).mayRunCode({}),
    )
  assert.deepEqual([undefined, true, false].map(offered), [
    [false, false, true],
    [false, true, true],
    [false, false, false],
  ])
})
