import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { findGitBash } from '../dist/workspace/launch.js'
import { folder, posix } from './support/process.mjs'
import { eventually, isRunning, toolsIn } from './support/workspace-tools.mjs'

const bash = (command, more) => toolsIn(folder({ plain: '' })).bash({ command, ...more })

test('a failing command is a result with a class', async () => {
  assert.deepEqual(await bash('echo err >&2; printf out; cat'), { text: 'out\nerr\n', exitCode: 0, ok: true })
  const failed = { text: 'exit code: 3\nno\n', exitCode: 3, ok: false, failureClass: 'process_nonzero' }
  assert.deepEqual(await bash('echo no; exit 3'), failed)
  for (const [command, exitCode, failureClass] of [
    ['no-such-program-here', 127, 'process_not_found'],
    ['no-such-program-here; exit 1', 1, 'process_not_found'],
    ...(posix.skip
      ? []
      : [
          ['./plain', 126, 'process_permission'],
          ['kill -9 $$', null, 'process_lifecycle'],
        ]),
  ]) {
    const result = await bash(command)
    assert.deepEqual([result.exitCode, result.failureClass], [exitCode, failureClass], command)
  }
})

test('output is decoded line by line, and a flood keeps its start and its end', async () => {
  const gbk = String.raw`printf '\xbe\xdc\xbe\xf8\xb7\xc3\xce\xca\xa1\xa3\r\n完成'; exit 5`
  const { text, failureClass } = await bash(gbk)
  assert.deepEqual([text, failureClass], ['exit code: 5\n拒绝访问。\r\n完成', 'process_permission'])
  const flood = await bash('printf a; yes 🙂 | head -n 300000 | tr -d "\\n"; printf z')
  const [, head, dropped, tail] = /^(a🙂+)\n\[(\d+) characters left out\]\n(🙂+z)$/u.exec(flood.text)
  assert.equal(head.length + Number(dropped) + tail.length, 600_002)
  assert.ok(flood.text.length < 33_000)
})

test('secrets are not passed on', async (t) => {
  const variables = {
    SOME_API_KEY: 'hidden',
    db_password: 'hidden',
    GH_TOKEN: 'hidden',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_VALUE_0: 'hidden',
    ORDINARY: 'shown',
  }
  Object.assign(process.env, variables)
  t.after(() => Object.keys(variables).map((name) => delete process.env[name]))
  assert.equal(
    (
      await bash(
        `echo ${Object.keys(variables)
          .map((name) => `$${name}`)
          .join('')}`,
      )
    ).text,
    'shown\n',
  )
})

test('a background process neither holds up the call nor is ended by it', async () => {
  const cwd = folder()
  const command = '(for i in $(seq 600); do [ -e go ] && break; sleep 0.05; done; echo late; touch survived) & echo now'
  assert.match((await toolsIn(cwd).bash({ command })).text, /^now\n\[A background process is still running/)
  await toolsIn(cwd).bash({ command: 'touch go' })
  await eventually(() => existsSync(join(cwd, 'survived')))
})

test('a timeout or a cancellation throws, and ends all that the command started', posix, async () => {
  const cwd = folder()
  const controller = new AbortController()
  const command = `set -m; sleep 60 & a=$!; (trap '' TERM; exec sleep 60 >/dev/null 2>&1) & echo $$ $a $! >p; mv p pids; wait`
  const call = toolsIn(cwd, { signal: controller.signal }).bash({ command })
  await eventually(() => existsSync(join(cwd, 'pids')))
  const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split(' ')
  assert.deepEqual(pids.map(isRunning), [true, true, true])
  controller.abort()
  await assert.rejects(call, { code: 'ABORTED' })
  await eventually(() => !pids.some(isRunning))
  await assert.rejects(bash('echo so far; sleep 60', { timeoutMs: 700 }), { code: 'TIMED_OUT', message: /so far/ })
})

test('what cannot start throws, and nothing runs without the sandbox that the mode calls for', async () => {
  const cwd = folder({ 'sub/file': '' })
  assert.equal((await toolsIn(cwd).bash({ command: 'ls', workdir: 'sub' })).text, 'file\n')
  for (const [options, args, code] of [
    [{}, { workdir: 'absent' }, 'INVALID_ARGUMENT'],
    [{}, { workdir: 'sub/file' }, 'INVALID_ARGUMENT'],
    [{}, { command: ' ' }, 'INVALID_ARGUMENT'],
    [{}, { command: `touch ran # ${'x'.repeat(200_000)}` }, 'INPUT_TOO_LARGE'],
    [{ settings: { bashPath: join(cwd, 'absent') } }, {}, 'SPAWN_FAILED'],
    [{ settings: { bashPath: join(cwd, 'sub/file') } }, {}, 'SPAWN_FAILED'],
    [{ mode: 'workspace-write' }, {}, 'SPAWN_FAILED'],
    [{ signal: AbortSignal.abort() }, {}, 'ABORTED'],
  ]) {
    const tools = toolsIn(cwd, options)
    await assert.rejects(tools.bash({ command: 'touch ran', ...args }), { code })
    await assert.rejects(tools.bash_job({ action: 'start', command: 'touch ran', ...args }), { code })
  }
  assert.ok(!existsSync(join(cwd, 'ran')))
  assert.deepEqual((await toolsIn(cwd).bash_job({ action: 'list' })).jobs, [])
})

test("Git Bash is found beside git or in its usual places, and WSL's bash is never taken", () => {
  const wsl = 'C:\\Windows\\System32\\bash.exe'
  const find = (env, ...files) => findGitBash(env, (path) => [wsl, ...files].includes(path))
  const [portable, usual] = ['D:\\工具\\Git\\bin\\bash.exe', 'C:\\Program Files\\Git\\bin\\bash.exe']
  for (const below of ['cmd', 'mingw64\\bin']) {
    const env = { PATH: `C:\\Windows\\System32;"D:\\工具\\Git\\${below}"`, ProgramFiles: 'C:\\Program Files' }
    assert.equal(find(env, `D:\\工具\\Git\\${below}\\git.exe`, portable, usual), portable)
    assert.equal(find(env, usual), usual)
    assert.equal(find(env), undefined)
  }
})
