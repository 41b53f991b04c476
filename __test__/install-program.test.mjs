import assert from 'node:assert/strict'
import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import { requireProfileName } from '../dist/install/profile.js'
import { findProgram, invocation, runProgram } from '../dist/install/program.js'
import { folder } from './support/process.mjs'

test('on Windows the .cmd shim is found, not the POSIX script beside it', () => {
  const bin = folder({ dsh: '', 'dsh.cmd': '' }, '工具 bin')
  for (const name of ['dsh', 'dsh.cmd']) chmodSync(join(bin, name), 0o755)
  const env = { PATH: ['', folder({ 'dsh.exe/inside': '' }), `"${bin}"`].join(delimiter) }
  assert.equal(findProgram('dsh', env, 'win32'), join(bin, 'dsh.cmd'))
  assert.equal(findProgram('dsh', env, 'linux'), join(bin, 'dsh'))
  assert.equal(findProgram('pnpm', env, 'win32'), undefined)
})

test("a batch file's path never stands in the command line", () => {
  const program = 'C:\\Users\\张 三 & 100%\\dsh.CMD'
  const { args, env } = invocation(program, ['--profile', '研究 2'], 'win32')
  assert.equal(args.at(-1), '""%DDR_PROGRAM%" "--profile" "研究 2""')
  assert.deepEqual(env, { DDR_PROGRAM: program })
})

test('shell syntax is refused as an argument of a batch file, and as the name of a profile', () => {
  for (const word of ['a&b', 'a|b', 'a"b', '%PATH%', 'a^b', 'a!b', 'a\nb', 'a\n', 'a\\', '']) {
    assert.throws(() => invocation('dsh.cmd', [word], 'win32'), { code: 'INVALID_ARGUMENT' }, word)
    assert.throws(() => requireProfileName(word), { code: 'INVALID_ARGUMENT' }, word)
  }
  for (const name of ['..', 'a/b', '--help', 'node_modules', 'web.', 'web ']) {
    assert.throws(() => requireProfileName(name), { code: 'INVALID_ARGUMENT' }, name)
  }
})

test('any other program gets its arguments untouched, and a failure keeps its last words', async () => {
  const words = '$HOME & "中文" %PATH%'
  const echoed = await runProgram(process.execPath, ['-p', 'process.argv[1]', words])
  assert.deepEqual([echoed.stdout.trim(), echoed.fault], [words, null])
  const failed = await runProgram(process.execPath, ['-e', 'console.error("no room"); process.exit(3)'])
  assert.equal(failed.fault, 'ended with 3:\nno room')
  const crashed = await runProgram(process.execPath, ['-e', 'throw new Error("no row", { cause: new Error() })'])
  assert.equal(crashed.fault, 'ended with 1:\nError: no row')
  assert.match((await runProgram(join(folder(), 'absent'), [])).fault, /could not be started/)
})
