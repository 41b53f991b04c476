import assert from 'node:assert/strict'
import fs from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { presetFormOf } from '../dist/install/dsh.js'
import { checkBash, checkStore } from '../dist/install/machine.js'
import { judgeAnswer } from '../dist/install/mount.js'
import { inspectPreset, parseSummaryModel, planPreset, presetDir } from '../dist/install/preset.js'
import { transact } from '../dist/install/transaction.js'
import { uninstall } from '../dist/install/uninstall.js'
import { renderRemoval } from '../dist/render/install.js'
import { configured, folder, posix, root, run, start } from './support/process.mjs'
import { treeOf } from './support/tree.mjs'

const ROWS = '.agent-presets/deep-performance/agent.cordis.yml'
const BIN = join(root, 'dist/cli/bin.js')

function useHome(files) {
  process.env.DSH_HOME = folder(files, '主目录 & co')
  return process.env.DSH_HOME
}

async function place({ upgrade = false, summaryModel, form = 'directory', after = [] } = {}) {
  const { result, steps } = planPreset(await inspectPreset(form, summaryModel), upgrade)
  const outcome = await transact([...steps, ...after])
  return { ...result, ...outcome }
}

function failing(paths, change = () => {}) {
  async function run() {
    change()
    throw new Error('disk full')
  }
  return { paths, run, lost() {} }
}

/** An environment whose programs are these shell scripts. */
function withPrograms(scripts) {
  const bin = folder()
  for (const [name, body] of Object.entries(scripts)) {
    fs.writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  }
  return { ...process.env, ...configured(), PATH: [bin, process.env.PATH].join(delimiter) }
}

/** Packing is slow, and what is packed does not matter to a run that never installs it. */
const QUICK = {
  npm: `: > "$npm_config_pack_destination/a.tgz"; echo '[{"version":"1.0.0","filename":"a.tgz","files":[]}]'`,
  pnpm: 'echo 10.0.0',
}

test("the preset's form follows the version of DSH", () => {
  for (const version of ['0.1.0-rc.8', '0.1.6', '0.0.99']) assert.equal(presetFormOf(version), 'directory', version)
  for (const version of ['0.1.7-rc.1', '0.1.7', '0.1.10', '1.0.0'])
    assert.equal(presetFormOf(version), 'bundle', version)
})

test('an identical preset is unchanged however it was saved, and keeps its summary model', async () => {
  const rows = join(useHome(), ROWS)
  assert.equal((await place({ summaryModel: 'hub/组织/"small"' })).status, 'installed')
  const text = `\ufeff${fs.readFileSync(rows, 'utf8').replaceAll('\n', '\r\n')}`
  for (const encoding of ['utf8', 'utf16le']) {
    fs.writeFileSync(rows, text, encoding)
    const { status, summaryModel } = await place({ upgrade: true })
    assert.deepEqual([status, summaryModel], ['unchanged', 'hub/组织/"small"'])
  }
  assert.equal((await place({ summaryModel: 'none' })).status, 'kept')
  assert.equal((await place({ summaryModel: 'none', upgrade: true })).status, 'replaced')
  assert.doesNotMatch(fs.readFileSync(rows, 'utf8'), /summarization/)
  for (const bad of ['', 'flash', '/flash', 'a/', 'a/b\nc']) {
    assert.throws(() => parseSummaryModel(bad), { code: 'INVALID_ARGUMENT' }, bad)
  }
})

test("another's preset is replaced only on request, each into an archive of its own, and never removed", async () => {
  const home = useHome({ [ROWS]: '- name: other\n', '.agent-presets/deep-performance/skills/a.md': 'mine' })
  const [before, theirs] = [treeOf(home), treeOf(presetDir('directory'))]
  assert.match((await place()).reason, /not this package's.*--upgrade/s)
  assert.equal((await uninstall([])).preset.status, 'kept')
  const undone = await place({ upgrade: true, after: [failing([])] })
  assert.deepEqual([undone.status, undone.archive, undone.rollback.ok], ['rolled_back', null, true])
  assert.deepEqual(treeOf(home), before)

  const first = await place({ upgrade: true })
  const second = await place({ upgrade: true, summaryModel: 'a/b' })
  assert.notEqual(first.archive, second.archive)
  assert.deepEqual(treeOf(first.archive), theirs)
  assert.deepEqual(fs.readdirSync(join(home, '.agent-presets')), ['deep-performance'])
})

test('the preset stays while any profile has the package, and a dry run removes nothing', async () => {
  const manifest = JSON.stringify({ dependencies: { 'dsh-deep-research': '1' } })
  const home = useHome({ 'profiles/其他/package.json': manifest, 'settings.yaml': '# default: deep-performance\n' })
  await place()
  assert.match((await uninstall(['web'])).preset.reason, /still in: 其他/)
  fs.writeFileSync(join(home, 'profiles/其他/package.json'), '{ not JSON')
  fs.cpSync(folder({ 'dsh-deep-research/package.json': '{"version":"1"}' }), join(home, 'profiles/其他/node_modules'), {
    recursive: true,
  })
  assert.equal((await uninstall(['web'])).preset.status, 'kept')
  fs.rmSync(join(home, 'profiles'), { recursive: true })
  const before = treeOf(home)
  const plan = await uninstall([], { dryRun: true })
  assert.match(renderRemoval(plan), /would be removed.*cannot be continued.*nothing was changed/s)
  assert.equal(plan.warnings.length, 1)
  assert.deepEqual(treeOf(home), before)
})

test('a rollback puts back files, folders and links, and removes what is new', posix, async () => {
  const home = useHome({ 'p/package.json': 'old', 'p/node_modules/a/index.js': 'a', 'p/node_modules/b/lib/b.js': 'b' })
  const at = (name) => join(home, 'p', name)
  fs.symlinkSync('a', at('node_modules/link'))
  const before = treeOf(home)
  const step = failing([at(''), join(home, 'new/deep')], () => {
    fs.writeFileSync(at('package.json'), 'new')
    for (const name of ['a/index.js', 'b', 'link']) fs.rmSync(at(`node_modules/${name}`), { recursive: true })
    fs.writeFileSync(at('node_modules/a/index.js'), 'A')
    fs.symlinkSync('a', at('node_modules/b'))
    for (const path of [at('node_modules/link/x'), join(home, 'new/deep/x')]) fs.mkdirSync(path, { recursive: true })
  })
  assert.deepEqual(await transact([step]), { error: 'disk full', rollback: { ok: true, faults: [] } })
  assert.deepEqual(treeOf(home), before)
})

test('a rollback that does not work says so, and keeps its copies', async () => {
  const home = useHome({ 'p/package.json': 'old', 'p/node_modules/a/index.js': 'a' })
  // Writing into a file changes its hard-linked copy too.
  const step = failing([join(home, 'p')], () => fs.appendFileSync(join(home, 'p/node_modules/a/index.js'), '!'))
  const result = await place({ after: [step] })
  const [fault] = result.rollback.faults
  assert.deepEqual([result.rollback.ok, fault.path], [false, join(home, 'p')])
  assert.equal(fs.readFileSync(join(fault.backup, 'package.json'), 'utf8'), 'old')
  const text = renderRemoval({ ...result, profiles: [], preset: result, warnings: [] })
  assert.match(text, /rollback FAILED.*index\.js is not as it was/s)
  assert.doesNotMatch(text, /Rolled back/)
})

test('a dry run changes nothing, a second installer is refused, and Ctrl-C rolls back', posix, async () => {
  const home = useHome({ 'profiles/web/package.json': '{"dsh":{"profile":{"bundles":["@deepseek-ai/dsh-web-app"]}}}' })
  const marker = join(folder(), 'started')
  const hang = `echo half > "$DSH_HOME/profiles/web/package.json"; : > '${marker}'; sleep 600`
  const env = withPrograms({ ...QUICK, dsh: `[ "$1" = --version ] && echo 0.1.0-rc.8 && exit\n${hang}` })
  const install = (...args) => start(process.execPath, [BIN, 'install', ...args], { env })
  const before = treeOf(home)
  assert.match((await install('--dry-run').done).stdout, /web: would install.*would be installed.*dry run/s)
  assert.deepEqual(treeOf(home), before)

  const { child, done } = install()
  while (!fs.existsSync(marker) && child.exitCode === null) await sleep(20)
  await assert.rejects(place(), { code: 'INSTALL_FAILED', message: /another installer/ })
  child.kill('SIGINT')
  const { status, stdout } = await done
  assert.match(stdout, /interrupted.*Rolled back/s)
  assert.equal(status, 1)
  assert.deepEqual(treeOf(home), before)
})

test('the doctor passes no check that it could not make, and says what to do about each', posix, async () => {
  const home = useHome()
  const env = { ...withPrograms({ ...QUICK, dsh: 'exit 1', node: 'echo v20.1.0' }), ...configured({ noSuchKey: 1 }) }
  const { status, stdout } = await run(process.execPath, [BIN, 'doctor', '--json'], { env })
  const { checks } = JSON.parse(stdout)
  const named = (wanted) => checks.filter((each) => each.status === wanted).map(({ check }) => check)
  assert.deepEqual([status, named('failed')], [1, ['node', 'dsh', 'configuration', 'profile']])
  assert.deepEqual(named('not_run'), ['store', 'preset', 'mount'])
  for (const { status, fix } of checks) assert.equal(fix === null, status === 'passed')
  assert.deepEqual(treeOf(home), {})
})

test('a damaged store, a missing bash and a session on another preset are no passes', async () => {
  const data = folder({ 'store.db': 'not a database, but long enough to be taken for the start of one' })
  assert.equal((await checkStore(join(data, 'store.db'))).status, 'failed')
  assert.equal((await checkStore(join(data, 'store.db/below.db'))).status, 'failed')
  assert.equal((await checkBash(join(data, 'bash'))).status, 'failed')
  for (const result of [{ ok: true, value: { agentPreset: 'standard' } }, { error: { code: 'internal' } }, undefined]) {
    assert.equal(judgeAnswer({ result }, '').status, 'not_run')
  }
})
