import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { folder, posix, run } from './support/process.mjs'
import { eventually, isRunning, toolsIn } from './support/workspace-tools.mjs'

function jobsIn(cwd, options) {
  const { bash_job } = toolsIn(cwd, options)
  const call = async (action, args) => {
    const value = await bash_job({ action, ...args })
    assert.ok(value.text.length < 3000)
    if (action !== 'list') assert.ok(value.text.startsWith(`${value.job_id}: ${value.state}`), value.text)
    return value
  }
  const on = (job_id) => (action, args) => call(action, { job_id, ...args })
  return { call, on, start: async (command) => on((await call('start', { command })).job_id) }
}

/** The process ids that a job prints on its first line. */
async function printedPids(job) {
  return (await eventually(async () => /^([\d ]+)\n/.exec((await job('logs')).log)))[1].split(' ').map(Number)
}

const ID = 'job-20260131120000-abc'
const stored = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`.dsh-jobs/${ID}/${name}`, text]))
const FORMAT_1 = {
  'job.json': JSON.stringify({
    format: 1,
    id: ID,
    command: 'make',
    workdir: '/w',
    startedAt: '2026-01-31T12:00:00.000Z',
  }),
  lock: '',
  'output-000000000000000.log': 'built\n',
}

describe('jobs', { concurrency: 4 }, () => {
  test('a job records its exit code, which is final, and leaves git clean', async () => {
    const cwd = folder()
    execFileSync('git', ['init', '-q'], { cwd })
    const jobs = jobsIn(cwd)
    const job = await jobs.start(String.raw`echo out; printf '\xc4\xe3\xba\xc3\n' >&2; exit 7`)
    const { state, exitCode, alive, log, job_id } = await job('wait')
    assert.deepEqual([state, exitCode, alive, log], ['failed', 7, false, 'out\n你好\n'])
    assert.equal((await job('cancel')).exitCode, 7)
    assert.deepEqual((await jobs.call('list')).jobs, [{ job_id, state, exitCode }])
    assert.equal(execFileSync('git', ['status', '--porcelain'], { cwd, encoding: 'utf8' }), '')
  })

  test('a job outlives a caller that is killed', posix, async () => {
    const cwd = folder()
    const source = `import { startJob } from '${new URL('../dist/workspace/jobs.js', import.meta.url)}'
      const command = 'for i in $(seq 600); do [ -e go ] && exit; sleep 0.05; done; false'
      console.log(await startJob({ workspace: '.', command }))
      process.kill(0, 'SIGKILL')`
    const { stdout, status } = await run(process.execPath, ['--input-type=module', '-e', source], {
      cwd,
      detached: true,
    })
    const job = jobsIn(cwd).on(stdout.trim())
    assert.deepEqual([status, (await job('wait', { timeout_seconds: 0 })).state], ['SIGKILL', 'running'])
    fs.writeFileSync(join(cwd, 'go'), '')
    assert.equal((await job('wait')).state, 'completed')
  })

  test('cancel ends processes that ignore it, change their group or leave the session', posix, async () => {
    const daemon = process.platform === 'linux' ? '$(setsid sleep 60 >/dev/null 2>&1 & echo $!)' : '$$'
    const job = await jobsIn(folder()).start(
      `d=${daemon}; (trap '' TERM; exec sleep 60) & a=$!; set -m; sleep 60 & echo $$ $a $! $d; wait`,
    )
    const pids = await printedPids(job)
    assert.deepEqual(pids.map(isRunning), [true, true, true, true])
    const { state, alive, exitCode } = await job('cancel')
    assert.deepEqual([state, alive, exitCode, pids.filter(isRunning)], ['cancelled', false, undefined, []])
  })

  test('what a job leaves in the background is logged and can be cancelled', posix, async () => {
    const job = await jobsIn(folder()).start("(sleep 0.6; exec sh -c 'echo $$; exec sleep 60') &")
    assert.match((await job('wait')).text, /completed, exit code 0; some of its processes are still running/)
    const [pid] = await printedPids(job)
    const { state, alive } = await job('cancel')
    assert.deepEqual([state, alive, isRunning(pid)], ['completed', false, false])
  })

  test('a job that is killed, or whose supervisor is, has died and runs no more', posix, async () => {
    for (const victim of [0, 1]) {
      const job = await jobsIn(folder()).start('echo $$ $PPID; exec sleep 60')
      const pids = await printedPids(job)
      process.kill(pids[victim], 'SIGKILL')
      const { state, exitCode, text } = await job('wait')
      assert.deepEqual([state, exitCode], ['died', undefined])
      assert.match(text, /its log is partial/)
      await eventually(() => !pids.some(isRunning))
    }
  })

  test('a capped log keeps its tail, and its pages join up without cutting a character', async () => {
    const cwd = folder()
    const job = await jobsIn(cwd, { settings: { maxLogBytes: 20_000 } }).start('printf "%d中🙂" $(seq 9000)')
    const all = Array.from({ length: 9000 }, (_, at) => `${at + 1}中🙂`).join('')
    const last = await job('wait')
    assert.ok(all.endsWith(last.log) && last.log.length > 1000)
    assert.match(last.text, /were dropped/)
    let kept = ''
    for (let offset = 0; offset < Buffer.byteLength(all); ) {
      const page = await job('logs', { offset })
      kept += page.log
      offset = page.next_offset
    }
    assert.ok(all.endsWith(kept) && Buffer.byteLength(kept) >= 9990)
    const path = join(cwd, '.dsh-jobs', last.job_id)
    const logs = fs.readdirSync(path).filter((name) => name.endsWith('.log'))
    assert.ok(logs.reduce((sum, name) => sum + fs.statSync(join(path, name)).size, 0) <= 20_000)
    for (let back = 1; back < 12; back++) {
      assert.ok(all.endsWith((await job('logs', { offset: last.next_offset - back })).log))
    }
  })

  test('folders of format 1 are read, and others are not guessed at', async () => {
    const status = (files) => jobsIn(folder(stored({ ...FORMAT_1, ...files }))).on(ID)('logs')
    const { state, exitCode, log } = await status({ end: 'exit 0\n' })
    assert.deepEqual([state, exitCode, log], ['completed', 0, 'built\n'])
    assert.equal((await status({ end: 'cancelled\n' })).state, 'cancelled')
    assert.equal((await status({ end: 'exit ' })).state, 'died')
    assert.equal((await status({ 'job.json': '{"format":2}', end: 'exit 0\n' })).state, 'unknown')
    assert.equal((await jobsIn(folder()).on(ID)('wait')).state, 'missing')
    for (const job_id of ['..', `${ID}/../x`, `${ID}\n`, undefined]) {
      await assert.rejects(jobsIn(folder()).call('cancel', { job_id }), { code: 'INVALID_ARGUMENT' })
    }
  })

  test('a process id in a job folder is never signalled, and links there are never followed', posix, async (t) => {
    const bystander = spawn('sleep', ['60'], { detached: true, stdio: 'ignore' })
    t.after(() => bystander.kill())
    const [cwd, outside] = [folder(stored({ ...FORMAT_1, pid: `${bystander.pid}\n` })), folder({ file: 'private' })]
    fs.symlinkSync(join(outside, 'file'), join(cwd, '.dsh-jobs', ID, 'output-000000000000006.log'))
    fs.symlinkSync(join(outside, 'ignore'), join(cwd, '.dsh-jobs/.gitignore'))
    execFileSync('mkfifo', [join(cwd, '.dsh-jobs', ID, 'end')])
    assert.equal((await jobsIn(cwd).on(ID)('cancel')).state, 'died')
    assert.equal((await jobsIn(cwd).on(ID)('logs')).log, 'built\n')

    const job = await jobsIn(cwd).start('for i in $(seq 600); do [ -e go ] && exit; sleep 0.05; done')
    const own = join(cwd, '.dsh-jobs', (await job('status')).job_id)
    for (const name of ['end', 'end.tmp']) fs.symlinkSync(join(outside, 'file'), join(own, name))
    fs.writeFileSync(join(own, 'pid'), `${bystander.pid}\n`)
    assert.equal((await job('cancel')).state, 'cancelled')

    const linked = folder()
    fs.symlinkSync(outside, join(linked, '.dsh-jobs'))
    await assert.rejects(jobsIn(linked).start('true'), { code: 'SPAWN_FAILED', message: /not a link/ })
    assert.deepEqual([fs.readdirSync(outside), fs.readFileSync(join(outside, 'file'), 'utf8')], [['file'], 'private'])
    assert.ok(isRunning(bystander.pid))
  })

  test('a long list is cut short, and says so', async () => {
    const entries = Array.from({ length: 20 }, (_, at) =>
      Object.entries(FORMAT_1).map(([name, text]) => [
        `.dsh-jobs/${ID.slice(0, -2)}${10 + at}/${name}`,
        text.replace('make', 'make '.repeat(500)),
      ]),
    )
    const { text, jobs } = await jobsIn(folder(Object.fromEntries(entries.flat()))).call('list')
    assert.equal(jobs.length, 20)
    assert.match(text, /^job-\d+-a29: died.*\nand 5 more in \.dsh-jobs$/s)
  })
})
