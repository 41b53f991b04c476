import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { createDsh } from '../support/dsh.mjs'
import { folder, root } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'

const dsh = await createDsh()
const row = { id: 'deep-performance', name: join(root, 'dist/agent/index.js') }
const patch = [{ id: 'tool-bash', disabled: true }, { insert: [row] }]
// This opens a lane, and with it the whole list of tools.
const prompt = 'Debug this crash.'

const cwd = folder({ 'a.txt': 'one\r\ntwo\r\n' }, '工作区 one')
// The sandbox lets commands write to the system's temporary folder.
const outside = fs.mkdtempSync('/var/tmp/ddr-outside-')
after(() => fs.rmSync(outside, { recursive: true }))
fs.symlinkSync(outside, join(cwd, 'link'))

const read = (name) => fs.readFileSync(join(cwd, name), 'utf8')
const edit = (old_string, new_string) => call('edit_apply', { path: 'a.txt', old_string, new_string })
const probe = (name) => `echo "key=$DEEPSEEK_API_KEY."; touch ${name}; touch link/${name}`
let jobId

test('edits and commands are confined, and a job is started', async () => {
  const waiting = 'for i in $(seq 1500); do [ -e go ] && break; sleep 0.2; done'
  const { results } = await dsh.headless(
    [
      call('read', { file_path: 'a.txt' }),
      edit('one\ntwo', 'one\n二'),
      call('edit', { file_path: 'a.txt', old_string: 'one', new_string: '一' }),
      call('edit_apply', { path: 'link/edited', content: 'x' }),
      call('bash', { command: probe('by-bash') }),
      call('bash_job', { action: 'start', command: `${waiting}; ${probe('by-job')}; exit 4` }),
    ],
    { cwd, patch, prompt },
  )
  assert.match(results[1], /^applied: a\.txt: line 1/)
  // DSH's own editor would call the file stale, had it not been told of the edit.
  assert.equal(read('a.txt'), '一\r\n二\r\n', results[2])
  assert.match(results[3], /outside the workspace/)
  assert.match(results[4], /^exit code: 1\nkey=\.\n.*link\/by-bash.*sandbox is in workspace-write mode/s)
  assert.deepEqual([read('by-bash'), fs.readdirSync(outside)], ['', []])
  jobId = /^(job-\S+): running/.exec(results[5])[1]
})

test('in read-only mode nothing is written, and the next DSH finds the job running', async () => {
  const { results } = await dsh.headless(
    [
      edit('一', 'x'),
      call('bash', { command: 'cat a.txt; touch read-only' }),
      call('bash_job', { action: 'start', command: 'true' }),
      call('bash_job', { action: 'list' }),
    ],
    { cwd, patch, prompt, env: { DSH_PERMISSION_MODE: 'read-only' } },
  )
  assert.match(results[0], /read-only mode, so no file was changed/)
  assert.match(results[1], /^exit code: 1\n一/)
  assert.match(results[2], /read-only mode, so no job was started/)
  assert.match(results[3], new RegExp(`^${jobId}: running[^\n]*$`))
  assert.deepEqual([read('a.txt'), fs.existsSync(join(cwd, 'read-only'))], ['一\r\n二\r\n', false])
})

test('the web app gets the end of the job and a diff card, and follows a switch to read-only', async (t) => {
  const preset = join(dsh.home, '.agent-presets/workspace-tools')
  fs.mkdirSync(preset, { recursive: true })
  fs.writeFileSync(join(preset, 'preset.yml'), 'name: Workspace tools\n')
  fs.writeFileSync(join(preset, 'agent.cordis.yml'), JSON.stringify([row]))
  const web = await dsh.web()
  t.after(web.stop)

  fs.writeFileSync(join(cwd, 'go'), '')
  const steps = [call('bash_job', { action: 'wait', job_id: jobId }), edit('一', '1'), edit('absent', 'x')]
  const { results, sessionId } = await web.turn(steps, { cwd, agentPreset: 'workspace-tools', prompt })
  assert.match(results[0], new RegExp(`^${jobId}: failed, exit code 4.*key=\\.\n.*link/by-job`, 's'))
  assert.deepEqual([read('by-job'), fs.readdirSync(outside)], ['', []])

  const { events } = await web.rpc('session.history', { sessionId })
  const [, applied, conflict] = events.filter(({ event }) => event.type === 'tool/result').map(({ view }) => view?.view)
  assert.deepEqual([applied.card, applied.diffs], ['diff', [{ path: 'a.txt', oldText: '一', newText: '1' }]])
  assert.equal(conflict.card, 'generic')

  await web.rpc('commands/execute', { args: { agentId: sessionId, line: '/permission read-only', images: [] } })
  const switched = await web.turn([edit('1', 'x'), call('bash', { command: 'echo x > a.txt' })], { sessionId, prompt })
  assert.match(switched.results.join('\n'), /read-only mode, so no file was changed.*\nexit code: 1/s)
  assert.equal(read('a.txt'), '1\r\n二\r\n')
})
