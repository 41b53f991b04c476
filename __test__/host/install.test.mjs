// One project and one DSH home serve all the cases, which follow a user from the first install to the removal.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { test } from 'node:test'
import { createDsh } from '../support/dsh.mjs'
import { folder, mustRun, root, run } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { STORY } from '../support/story.mjs'
import { hostPath, pack, projectWith } from '../support/toolchain.mjs'
import { treeOf } from '../support/tree.mjs'

const tarball = await pack()
const dsh = await createDsh()
const cwd = await projectWith(tarball, dsh.env, '项目 (a & b)')
const manifestOf = (dir) => JSON.parse(fs.readFileSync(join(dir, 'package.json'), 'utf8'))
const { version } = manifestOf(root)
const copyIn = (dir, ...parts) => join(dir, 'node_modules/dsh-deep-research', ...parts)
const web = dsh.profileDir('web')
const rows = join(dsh.home, '.agent-presets/deep-performance/agent.cordis.yml')
const statuses = ({ profiles, preset }) => [...profiles, preset].map(({ status }) => status)
const script = (name, ...args) => run('npm', ['run', '-s', name, '--', ...args], { cwd: copyIn(cwd), env: dsh.env })

async function cli(args, env) {
  const bin = copyIn(cwd, 'dist/cli/bin.js')
  const { status, stdout } = await run('node', [bin, ...args, '--json'], { cwd, env: { ...dsh.env, ...env } })
  return { status, ...JSON.parse(stdout) }
}

/** An environment in which a program is this shell script. `$real` is the real one. */
function withProgram(name, body) {
  const bin = folder({ [name]: `#!/bin/sh\nreal='${hostPath('.bin', name)}'\n${body}\n` })
  fs.chmodSync(join(bin, name), 0o755)
  return { PATH: [bin, dsh.env.PATH].join(delimiter) }
}

test('npx replaces a copy added by hand, and puts the preset in place', async () => {
  const byHand = join(folder(), 'by-hand.tgz')
  fs.copyFileSync(tarball, byHand)
  await dsh.plugin('web', 'add', byHand)
  fs.rmSync(byHand)
  const args = ['--no', 'dsh-deep-research', 'install', 'web', 'headless', '--summary-model', 'deepseek-official/cheap']
  const { stdout } = await mustRun('npx', args, { cwd, env: dsh.env })
  assert.match(
    stdout,
    /^web: replaced another .*^headless: installed .*new profile: .*^preset \S+ installed.*Restart/ms,
  )
  assert.doesNotMatch(stdout, /warning/)
  assert.match(fs.readFileSync(rows, 'utf8'), /summarizationModel: "cheap"/)
})

test('verify:dsh sees the preset mount, and leaves no trace in the home or at the model', async () => {
  const sessions = join(dsh.home, 'elsewhere')
  const patch = [{ id: 'session-persistence-jsonl', config: { root: sessions } }]
  fs.writeFileSync(join(web, 'cordis.patch.yml'), JSON.stringify(patch))
  const before = treeOf(dsh.home)
  const { status, stdout } = await script('verify:dsh', 'web', '--json')
  const { checks } = JSON.parse(stdout)
  const names = ['node', 'addon', 'dsh', 'pnpm', 'configuration', 'store', 'profile', 'bash', 'preset', 'mount']
  assert.deepEqual(
    checks.map((each) => `${each.check} ${each.status}`),
    names.map((name) => `${name} passed`),
    stdout,
  )
  assert.equal(status, 0)
  assert.deepEqual(treeOf(dsh.home), before)
  assert.deepEqual(dsh.model.requests, [])
})

test('the doctor fails a preset that DSH lists but cannot mount', async () => {
  fs.appendFileSync(rows, '- { id: waiting, name: ./waiting.mjs }\n')
  fs.writeFileSync(join(dirname(rows), 'waiting.mjs'), "export const inject = ['absent']\nexport function apply() {}\n")
  const { status, checks } = await cli(['doctor', 'web'])
  const [preset, mount] = checks.slice(-2)
  assert.deepEqual([status, preset.status, mount.status], [1, 'warning', 'failed'])
  assert.match(mount.detail, /waiting.*absent/s)
  assert.match(mount.fix, /install --upgrade/)
})

test('install:dsh without --upgrade says that it left the edited preset, and changes nothing', async () => {
  const before = treeOf(dsh.home)
  const { status, stdout } = await script('install:dsh')
  assert.match(stdout, /^web: .* already installed.*^preset \S+ NOT replaced.*--upgrade/ms)
  assert.equal(status, 1)
  assert.deepEqual(treeOf(dsh.home), before)
})

test('damage is repaired, --upgrade archives the edited preset, and the profile needs only its own tarball', async () => {
  const headless = dsh.profileDir('headless')
  const manifest = manifestOf(headless)
  const bundles = manifest.dsh.profile.bundles.slice(0, -1)
  fs.writeFileSync(join(headless, 'package.json'), JSON.stringify({ ...manifest, dsh: { profile: { bundles } } }))
  fs.rmSync(join(headless, '.dsh-deep-research'), { recursive: true })
  fs.rmSync(copyIn(web, 'dist/native.js'))
  fs.writeFileSync(join(web, 'cordis.patch.yml'), '- id: deep-research\n  disabled: true\n')
  const result = await cli(['install', 'web', '--profile', 'headless', '--upgrade'])
  assert.deepEqual([result.status, ...statuses(result)], [0, 'repaired', 'repaired', 'replaced'], result.error)
  assert.ok(fs.existsSync(copyIn(web, 'dist/native.js')) && fs.existsSync(join(result.preset.archive, 'waiting.mjs')))
  assert.deepEqual(manifestOf(headless), manifest)
  assert.equal(result.preset.summaryModel, 'deepseek-official/cheap')
  assert.match(result.profiles[0].warnings[0], /disables the plugin/)
  fs.writeFileSync(join(web, 'cordis.patch.yml'), '[]\n')

  assert.match(manifest.dependencies['dsh-deep-research'], /^file:\.dsh-deep-research\//)
  fs.rmSync(join(headless, 'node_modules'), { recursive: true })
  await dsh.plugin('headless', 'install', '--store-dir', dsh.env.npm_config_store_dir)
  const { results } = await dsh.headless([call('compare_sources', { sources: ['sources'] })], { cwd: folder(STORY) })
  assert.match(results[0], /2 independent origins/)
})

test('a pnpm that claims success and does nothing in a later profile rolls back a rebuild in the first', async () => {
  fs.appendFileSync(copyIn(cwd, 'dist/index.js'), '// rebuilt\n')
  const before = treeOf(dsh.home)
  const env = withProgram('pnpm', 'case "$PWD" in */web) exec "$real" "$@";; esac')
  const result = await cli(['install', 'web', '研究 2', 'headless'], env)
  assert.deepEqual([result.status, ...statuses(result)], [1, 'rolled_back', 'failed', 'skipped', 'unchanged'])
  assert.match(result.profiles[1].error, /does not depend on this build/)
  assert.deepEqual([result.rollback.ok, result.profiles[1].created], [true, false])
  assert.deepEqual(treeOf(dsh.home), before)
})

test('a new version replaces the old, and a DSH that says it is 0.1.7 gets the preset as a bundle', async () => {
  fs.writeFileSync(copyIn(cwd, 'package.json'), JSON.stringify({ ...manifestOf(copyIn(cwd)), version: '99.0.0' }))
  const env = withProgram('dsh', '[ "$1" = --version ] && echo 0.1.7 || exec "$real" "$@"')
  const { profiles, preset, error } = await cli(['install'], env)
  const [{ status, previousVersion, version: now, tarball: kept }] = profiles
  assert.deepEqual([status, previousVersion, now, preset.form], ['replaced', version, '99.0.0', 'bundle'], error)
  assert.equal(fs.readdirSync(dirname(kept)).length, 1)
  const { stdout } = await mustRun('dsh', ['web', '--dump-config'], { env: dsh.env })
  assert.match(stdout, /id: preset-deep-performance/)
})

test('after "dsh plugin remove" the doctor fails the profile and the mount', async () => {
  await dsh.plugin('web', 'remove', 'dsh-deep-research', 'dsh-deep-research-preset')
  const { status, checks } = await cli(['doctor'])
  const failed = checks.filter((each) => each.status === 'failed')
  assert.deepEqual([status, ...failed.map((each) => `${each.check} ${each.profile}`)], [1, 'profile web', 'mount web'])
  assert.match(failed[1].detail, /dsh-deep-research/)
})

test('uninstall:dsh empties every profile, archives the preset, and leaves the default to the user', async () => {
  const settings = join(dsh.home, 'settings.yaml')
  fs.writeFileSync(settings, 'agent-presets:\n  default: deep-performance\n')
  const { status, stdout } = await script('uninstall:dsh')
  assert.match(stdout, /^headless: removed .*^preset \S+ removed.*cannot be continued.*default preset/ms)
  assert.equal(status, 0)
  const headless = dsh.profileDir('headless')
  assert.doesNotMatch(JSON.stringify(manifestOf(headless)), /deep-research/)
  for (const path of [copyIn(headless), dirname(rows)]) assert.ok(!fs.existsSync(path), path)
  assert.equal(fs.readdirSync(join(dsh.home, 'preset-backups')).length, 3)
  assert.match(fs.readFileSync(settings, 'utf8'), /default: deep-performance/)
})

test('without dsh, pnpm, an addon or a plain profile name, nothing is changed and the exit code is 2', async () => {
  const home = folder()
  function pathWith(program) {
    const bin = folder()
    fs.symlinkSync(hostPath('.bin', program), join(bin, program))
    return { PATH: [dsh.env.PATH.split(delimiter)[0], bin].join(delimiter) }
  }
  async function assertRefused(args, env, code, message) {
    const { status, error } = await cli(['install', ...args], { ...env, DSH_HOME: home })
    assert.deepEqual([status, error.code], [2, code])
    assert.match(error.message, message)
    assert.deepEqual(fs.readdirSync(home), [])
  }
  await assertRefused([], pathWith('pnpm'), 'PROGRAM_NOT_FOUND', /dsh is not on the PATH/)
  await assertRefused([], pathWith('dsh'), 'PROGRAM_NOT_FOUND', /pnpm is not on the PATH/)
  await assertRefused(['web', '../web'], {}, 'INVALID_ARGUMENT', /A profile must be a name/)
  await assertRefused(['headless', '--summary-model', 'a/b'], {}, 'INVALID_ARGUMENT', /serves the web app/)
  for (const name of fs.readdirSync(copyIn(cwd))) if (name.endsWith('.node')) fs.rmSync(copyIn(cwd, name))
  await assertRefused([], {}, 'ADDON_UNAVAILABLE', /is missing/)
})
