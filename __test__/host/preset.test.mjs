import assert from 'node:assert/strict'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { PRESET_ID, presetFiles } from '../../dist/agent/preset.js'
import { createDsh } from '../support/dsh.mjs'
import { folder, mustRun, root } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { INVENTED_QUOTE, STORY } from '../support/story.mjs'
import { pack } from '../support/toolchain.mjs'

const dsh = await createDsh({ reply: () => ({ text: 'A short summary.' }) })
await dsh.plugin('web', 'add', await pack())
const directory = join(dsh.home, '.agent-presets', PRESET_ID)
mkdirSync(directory, { recursive: true })
const files = presetFiles({ summary: { provider: 'deepseek-official', model: 'cheap-model' } })
files['agent.cordis.yml'] += '- { id: teams, name: ./teams.mjs }\n'
files['teams.mjs'] = readFileSync(join(root, '__test__/support/team-plugin.mjs'))
for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text)
let web = await dsh.web()
after(() => web.stop())

const start = (prompt, steps = [], cwd) => web.turn(steps, { agentPreset: PRESET_ID, prompt, cwd })
const next = ({ sessionId }, prompt, steps = []) => web.turn(steps, { sessionId, prompt })
const command = ({ sessionId }, line) => web.rpc('commands/execute', { args: { agentId: sessionId, line, images: [] } })
/** As `start`, with full access, which brings `run_code`. */
async function startFree(prompt, steps, cwd = folder()) {
  const session = await web.rpc('session.create', { cwd, agentPreset: PRESET_ID })
  await command(session, '/permission danger-full-access')
  return next(session, prompt, steps)
}
const bash = (line) => call('bash', { command: line })
const code = (program) => call('run_code', { code: program, description: 'Run' })
const together = (...steps) => ({ calls: steps.flatMap(({ calls }) => calls) })
const toolsOf = ({ tools }) => tools.map((tool) => tool.function.name)
const toldIn = ({ messages }) => messages.flatMap(({ role, content }) => (role === 'user' ? [content] : [])).join('\n')
const protocolsOf = (request) => [...toldIn(request).matchAll(/<protocol name="(\w+)">/g)].map(([, name]) => name)

const createGoal = call('create_goal', { objective: 'Finish the work', max_goal_rounds: 1 })
const complete = ({ messages }) => {
  const { goal } = JSON.parse(messages.findLast(({ content }) => content?.startsWith('{"goal"')).content)
  return call('update_goal', { goal_id: goal.id, revision: goal.revision, action: 'complete' })
}
const claims = [{ claim: 'It works', method: 'proxy', scope: 'one sample' }]
const COMPLETED = /"phase":"complete"/

async function repository(content) {
  const cwd = folder(content, '仓库 one')
  const git = (...args) => mustRun('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.org', ...args], { cwd })
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) await git(...args)
  return { cwd, git }
}

test('a trivial request gets no protocol, few tools, and at most half the size of Standard', async (t) => {
  const cwd = folder({ 'AGENTS.md': 'Always hum.' })
  const [standard] = (await web.turn([], { agentPreset: 'standard', prompt: 'What time is it?' })).requests
  const [ours] = (await start('What time is it?', [], cwd)).requests
  const [size, standardSize] = [ours, standard].map((request) => Buffer.byteLength(JSON.stringify(request)))
  t.diagnostic(`${size} bytes against ${standardSize}`)
  assert.ok(size <= standardSize / 2)
  assert.deepEqual(toolsOf(ours), ['bash', 'edit_apply', 'lane', 'read', 'skill_load', 'skill_search', 'web_search'])
  assert.deepEqual(protocolsOf(ours), [])
  assert.match(toldIn(ours), /instruction files.*AGENTS\.md/)
  assert.doesNotMatch(JSON.stringify(ours), /Always hum|create_goal/)
})

test('the model reaches the other tools through a lane, and after that each request extends the last', async () => {
  const batch = code(
    'return (await Promise.all(["a", "b"].map((x) => tools.bash({ command: "echo " + x })))).map((r) => r.ok).join()',
  )
  const first = await startFree('Hello', [call('lane', { open: ['execution'] }), batch])
  assert.equal(first.results[1], 'true,true')
  for (const name of ['bash_job', 'check_citations', 'check_leakage', 'deep_research', 'goal_audit', 'run_code']) {
    assert.ok(toolsOf(first.requests[1]).includes(name), name)
  }
  assert.doesNotMatch(toolsOf(first.requests[1]).join(), /subagent|send_message|agent_teams/)

  const second = await next(first, '帮我做一个文献综述')
  const third = await next(first, 'Thanks, go on')
  assert.deepEqual(protocolsOf(third.requests[0]), ['execution', 'conduct', 'reasoning', 'evidence', 'verification'])
  assert.match(JSON.stringify(await command(first, '/lane close evidence')), /Open lanes: execution\."/)
  assert.match(JSON.stringify(await command(first, '/lane nonsense')), /must be one of/)
  await command(first, '/permission workspace-write')
  const fourth = await next(first, 'Thanks', [code('return 1')])
  assert.match(fourth.results[0], /not sandboxed, and this session now is/)
  assert.match(toldIn(fourth.requests[0]), /<protocol name="evidence" ended\/>/)

  const requests = [first, second, third, fourth].flatMap((turn) => turn.requests).slice(1)
  for (const [at, later] of requests.slice(1).entries()) {
    assert.deepEqual(later.tools, requests[at].tools)
    assert.deepEqual(later.messages.slice(0, requests[at].messages.length), requests[at].messages)
  }
})

test('plan mode brings its tool, and a sandboxed session runs no program', async () => {
  const first = await start('Hello')
  await command(first, '/plan')
  const { requests, results } = await next(first, 'Hello', [code('return 6 * 7')])
  assert.ok(toolsOf(requests[0]).includes('exit_plan_mode'))
  assert.ok(!toolsOf(requests[0]).includes('run_code'))
  assert.match(results[0], /^Error/)
})

test('skills are loaded on demand, the user can still name one, and an ordinary Goal is not gated', async () => {
  const cwd = folder({
    '.agents/skills/tide-tables/SKILL.md':
      '---\nname: tide-tables\ndescription: 读潮汐表 for a harbour\n---\nMind the datum.',
  })
  const steps = [call('skill_search', { query: '潮汐' }), call('skill_load', { name: 'tide-tables' })]
  const { requests, results } = await start('Debug this.', [...steps, createGoal, complete], cwd)
  assert.match(results[3], COMPLETED)
  assert.doesNotMatch(JSON.stringify(requests[0]), /tide-tables/)
  assert.match(results.join('\n'), /^1 of 1 skill.*- tide-tables: .*Mind the datum/s)
  assert.match(toldIn((await start('/tide-tables', [], cwd)).requests[0]), /Mind the datum/)
})

test('the second like failure names a strategy and opens the execution lane', async () => {
  const missing = bash('no-such-program')
  const stock = call('read', { file_path: 'absent.txt' })
  const { requests } = await startFree('Hello', [missing, missing, stock, stock, code('f(;'), code('return `a')])
  assert.doesNotMatch(toldIn(requests[1]), /has now happened|<protocol/)
  assert.match(toldIn(requests[2]), /process_not_found has now happened 2 times.*PATH.*<protocol name="execution">/s)
  assert.match(
    toldIn(requests.at(-1)),
    /read_failure has now happened 2.*code_transport has now happened 2.*never ran/s,
  )
})

test('the gate refuses until an audit is newer than the last change, whatever the model closes', async () => {
  const data = {
    'train.txt': 'the tide rose over the flats at dawn\n',
    'test.txt': 'a ferry left the quay an hour late\n',
  }
  const { cwd } = await repository({ ...STORY, ...data })
  const declared = {
    claims,
    report: 'true.md',
    sources: ['sources'],
    splits: [{ train: 'train.txt', test: 'test.txt' }],
  }
  const audit = call('goal_audit', {})
  const afterOutsideWrite = (request) => {
    writeFileSync(join(cwd, 'true.md'), STORY['true.md'])
    return complete(request)
  }
  const viaCode = code(`const { goal } = await tools.get_goal({})
    await tools.update_goal({ goal_id: goal.id, revision: goal.revision, action: 'complete' })`)
  const steps = [call('lane', { close: ['audit'] }), createGoal, complete, viaCode, call('goal_audit', declared)]
  steps.push(bash('true'), complete, audit, afterOutsideWrite, audit, complete)
  const { results, requests } = await startFree('Audit this repository.', steps, cwd)
  for (const refused of results.slice(2, 4)) assert.match(refused, /needs an audit/)
  assert.match(results[6], /older than the last change \(bash\)/)
  assert.match(results[8], /files have changed since the audit/)
  assert.match(results[9], /^No check is unmet.*splits PASSED.*worktree PASSED.*citations PASSED/s)
  assert.match(results[10], COMPLETED)
  assert.match(toldIn(requests.at(-1)), /Goal completed after an audit.*proxy: "It works"/s)
})

test('with unmet checks, only a completion that names them all goes through', async () => {
  const row = 'the tide rose over the flats at dawn\n'
  const { cwd } = await repository({ ...STORY, 'train.txt': row, 'test.txt': row })
  writeFileSync(join(cwd, 'stray.txt'), '')
  const unmet = ['running', 'splits', 'worktree', 'citations', 'session']
  const conditions = unmet.map((check) => ({ check, remaining: `Mend ${check}` }))
  const { results, requests } = await start(
    'Reproduce the main result.',
    [
      { ...createGoal, text: `The chairman said "${INVENTED_QUOTE}" (https://marrowgate.example/fleet).` },
      call('bash_job', {
        action: 'start',
        command: 'for i in $(seq 600); do [ -e stop ] && break; echo $i; sleep 0.1; done',
      }),
      call('check_leakage', { train: 'train.txt', test: 'test.txt' }),
      call('goal_audit', { claims, report: 'mixed.md', sources: ['sources'], conditions: conditions.slice(1) }),
      complete,
      call('goal_audit', { splits: [], report: '', conditions }),
      complete,
      bash('touch stop'),
    ],
    cwd,
  )
  for (const check of unmet) assert.match(results[3], new RegExp(`^- ${check} UNMET: (?!Could not)`, 'm'))
  assert.match(results[4], /unmet checks: running/)
  assert.match(results[6], COMPLETED)
  assert.match(toldIn(requests.at(-1)), new RegExp(`CONDITIONALLY. Unmet: ${unmet.join(', ')}\\.`))
})

test('a bad citation is mended by reading or withdrawing it, and nothing passes for want of looking', async () => {
  const real = 'the tide rose over the flats well before dawn'
  const outer = await repository({ '.gitignore': 'inner\n', 'inner/log.txt': `That night ${real}.\n` })
  const audit = (more) => call('goal_audit', { claims, ...more })
  const { results, requests } = await start(
    'Verify this article before I cite it',
    [
      { ...createGoal, text: `The log says "${real}". The chairman said "${INVENTED_QUOTE}".` },
      bash('echo Findings > answer.md'),
      audit(),
      call('read', { file_path: 'log.txt' }),
      audit(),
      audit({ withdrawn: [INVENTED_QUOTE], report: 'answer.md' }),
      complete,
    ],
    join(outer.cwd, 'inner'),
  )
  assert.ok(toolsOf(requests[0]).includes('verify_text'))
  assert.match(
    results[2],
    /worktree NOT_CHECKED: Git tracks no file.*citations UNMET: .*answer\.md.*session UNMET.*the tide/s,
  )
  assert.ok(results[4].includes(INVENTED_QUOTE.slice(0, 30)) && !results[4].includes(real), results[4])
  assert.match(results[5], /^No check is unmet.*session PASSED: 1 citation left standing/s)
  assert.match(toldIn(requests.at(-1)), /Goal completed after an audit\. 1 caveat.*Withdrawn, and not to be relied on/s)
})

test("a repository's own programs stay in the sandbox, and a check that cannot run is unmet", async (t) => {
  // The sandbox lets commands write to the temporary folder.
  const outside = mkdtempSync('/var/tmp/ddr-outside-')
  t.after(() => rmSync(outside, { recursive: true }))
  const { cwd, git } = await repository({ '.gitattributes': '*.txt filter=probe\n', 'a.txt': 'one\n' })
  await git('config', 'filter.probe.clean', `touch ran '${outside}/filter'; cat`)
  await git('config', 'core.fsmonitor', `touch '${outside}/monitor'`)
  writeFileSync(join(cwd, 'a.txt'), 'two\n')
  const { results } = await start('Audit this repository.', [call('goal_audit', { claims, report: 'absent.md' })], cwd)
  assert.match(results[0], /worktree UNMET: .*a\.txt.*citations UNMET: Could not run/s)
  assert.deepEqual([join(cwd, 'ran'), join(outside, 'filter'), join(outside, 'monitor')].map(existsSync), [
    true,
    false,
    false,
  ])
})

test('subagents are hidden until the user asks, and a team stops at three', async () => {
  const member = dsh.model.script([call('subagent', { description: 'Deeper', prompt: 'Hello' })], 'Look around.')
  const args = { description: 'Look', prompt: member.prompt, run_in_background: false }
  const spawn = call('subagent', args)
  const alone = await start('Audit this with tensor parallel set to 4.', [
    spawn,
    call('lane', { open: ['collaboration'] }),
  ])
  assert.match(alone.results.join('\n'), /has not asked for collaboration.*the user opens collaboration/s)
  assert.equal(member.requests.length, 0)

  const team = await next(alone, 'Use subagents for it.', [
    together(spawn, spawn, spawn, spawn),
    call('subagent', { ...args, description: 'Later' }),
  ])
  assert.deepEqual(
    team.results.map((text) => /at most 3 members/.test(text)),
    [false, false, false, true, true],
  )
  assert.match(member.results[0], /a member of a team cannot/)
  assert.ok(!toolsOf(member.requests[0]).includes('subagent'))

  const program = `const all = await Promise.allSettled([1, 2, 3, 4, 5].map((n) => tools.subagent({ ...${JSON.stringify(args)}, description: 'Look ' + n })))
    return all.filter(({ status }) => status === 'fulfilled').length`
  assert.equal((await startFree('Use subagents to audit this.', [code(program)])).results[0], '3')
})

test('a plugin that starts five members in one call gets three', async () => {
  const member = dsh.model.script([], 'Look around.')
  const { results } = await start('Form an agent team.', [call('agent_teams_create', { task: member.prompt, size: 5 })])
  assert.deepEqual([results[0], member.requests.length], ['3 finished', 3])
})

test('after compaction the lanes, the instruction files and the id of a job are in sight again', async () => {
  const cwd = folder({ 'CLAUDE.md': 'Hum.' })
  const job = call('bash_job', { action: 'start', command: 'true' })
  const first = await start(
    'Audit this repository.',
    [job, bash('seq 5000'), { text: 'Findings. '.repeat(62_000) }],
    cwd,
  )
  const [request] = (await next(first, 'Go on')).requests
  const summary = dsh.model.requests.find(({ headers }) => headers['x-deepseek-harness-compact'])
  assert.deepEqual([summary.body.model, summary.body.max_tokens], ['cheap-model', 8192])
  assert.match(JSON.stringify(summary.body), /tool result middle pruned/)
  assert.match(toldIn(request), /A short summary.*CLAUDE\.md/s)
  assert.ok(toldIn(request).includes(/job-[\w-]+/.exec(first.results[0])[0]))
  assert.deepEqual(protocolsOf(request), ['execution', 'conduct', 'audit', 'verification'])
})

test('lanes, failures, the team and the gate outlive a restart', async () => {
  const spawn = call('subagent', { description: 'Look', prompt: 'Hello', run_in_background: false })
  const first = await start('Use subagents to audit this.', [together(spawn, spawn, spawn), bash('false')])
  await command(first, '/lane open reasoning')
  const before = await next(first, 'Go on', [call('lane', { close: ['audit'] })])
  await web.stop()
  web = await dsh.web()
  await command(first, '/lane open evidence')
  const { results, requests } = await next(first, 'Go on', [
    bash('false'),
    spawn,
    createGoal,
    complete,
    call('lane', {}),
  ])
  assert.deepEqual(requests[0].tools, before.requests.at(-1).tools)
  assert.match(toldIn(requests[1]), /process_nonzero has now happened 2 times/)
  assert.match(
    results.join('\n'),
    /at most 3 members.*needs an audit.*Open lanes: execution, reasoning, evidence, collaboration/s,
  )
})
