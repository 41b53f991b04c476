import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { createDsh } from '../support/dsh.mjs'
import { folder, mustRun, root, run, start } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { STORY } from '../support/story.mjs'
import { environment, projectWith } from '../support/toolchain.mjs'

const NAME = 'dsh-deep-research'
const release = (...flags) =>
  run('node', [join(root, 'scripts/release.mjs'), folder(), ...flags], { env: environment(24) })

/** Verdaccio on loopback, with no other registry behind it. Gives the variables that point npm and pnpm at it. */
async function startRegistry(context) {
  const probe = createServer()
  await new Promise((listening) => probe.listen(0, '127.0.0.1', listening))
  const address = `127.0.0.1:${probe.address().port}`
  await new Promise((closed) => probe.close(closed))
  const packages = { '**': { access: '$all', publish: '$all' } }
  const config = {
    storage: 'storage',
    max_body_size: '100mb',
    packages,
    web: { enable: false },
    log: { type: 'stdout', level: 'warn' },
  }
  const cwd = folder({ 'config.yaml': JSON.stringify(config), npmrc: `//${address}/:_authToken=test\n` })
  const program = join(root, '.cache/registry/node_modules/verdaccio/bin/verdaccio')
  const { child, output } = start('node', [program, '--config', 'config.yaml', '--listen', address], {
    cwd,
    env: environment(24),
    timeout: 900_000,
  })
  context.after(() => child.kill())
  while (!(await fetch(`http://${address}/-/ping`).catch(() => undefined))?.ok) {
    assert.equal(child.exitCode ?? child.signalCode, null, output.stdout + output.stderr)
    await sleep(100)
  }
  return {
    npm_config_registry: `http://${address}/`,
    npm_config_userconfig: join(cwd, 'npmrc'),
    npm_config_cache: join(cwd, 'cache'),
    npm_config_cache_dir: join(cwd, 'pnpm'),
  }
}

test('a release is refused unless every platform has its addon', async () => {
  const { status, stderr } = await release()
  assert.equal(status, 1)
  assert.match(stderr, /win32-x64-msvc\.node is missing/)
})

test('a published release installs by name with no script, imports, and works in DSH', async (context) => {
  const [registry, packed, dsh] = await Promise.all([startRegistry(context), release('--partial'), createDsh()])
  assert.equal(packed.status, 0, packed.stderr)
  const inherited = Object.entries(dsh.env).filter(([name]) => !(name.toLowerCase() in registry))
  const env = { ...Object.fromEntries(inherited), ...registry }
  for (const tarball of packed.stdout.trim().split('\n'))
    await mustRun('npm', ['publish', tarball], { cwd: folder(), env })

  const cwd = await projectWith(NAME, { ...env, npm_config_script_shell: '/usr/bin/false' })
  const modules = join(cwd, 'node_modules')
  const [entry, platform, ...others] = readdirSync(modules).filter((name) => !name.startsWith('.'))
  assert.deepEqual(
    [entry, platform.startsWith(`${NAME}-${process.platform}-${process.arch}`), others],
    [NAME, true, []],
  )
  assert.ok(!readdirSync(join(modules, entry)).some((name) => name.endsWith('.node')))
  assert.match(readFileSync(join(modules, platform, 'THIRD-PARTY-NOTICES.txt'), 'utf8'), /^rusqlite .*: MIT$/m)
  const use = (before = '') =>
    run('node', ['-e', `${before}\nimport('${NAME}').then((it) => console.log(it.contentHash('').length))`], {
      cwd,
      env,
    })
  assert.equal((await use()).stdout, '64\n')

  await mustRun('npx', ['--no', NAME, 'install', 'headless'], { cwd, env })
  const args = { path: 'mixed.md', sources: ['sources'] }
  const { results } = await dsh.headless([call('check_citations', args)], { cwd: folder(STORY) })
  assert.match(results[0], /ALTERED.*42 million/s)

  const unsupported = await use("Object.defineProperty(process, 'platform', { value: 'freebsd' })")
  assert.match(unsupported.stderr, /no ready-made addon for freebsd-.*needs Rust/)
  rmSync(join(modules, platform), { recursive: true })
  assert.match((await use()).stderr, new RegExp(`${platform}.* optional dependenc`))
})

test('no profile, log, setting, credential, cache or research data can get into the package', async () => {
  const PRIVATE = [
    '.dsh/profiles/web/package.json',
    'profiles/web/cordis.patch.yml',
    'sessions/--home--/session-1/session.jsonl.zstd',
    'session.jsonl',
    'settings.yaml',
    'config.json',
    '.env',
    '.npmrc',
    '.credentials.yaml',
    'key.pem',
    '.cache/models/model.safetensors',
    '.dsh-jobs/job-1/log',
    '.deep-research/report.md',
    'evidence.db',
    'bundle.json',
    'report.html',
    'notes/claims/claim-1.md',
  ]
  const cwd = folder()
  const large = ['.git', '.cache', 'node_modules', 'target']
  cpSync(root, cwd, { recursive: true, filter: (path) => !large.includes(relative(root, path)) })
  const listed = async () => {
    const { stdout } = await mustRun('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
      cwd,
      env: environment(24),
    })
    return Object.values(JSON.parse(stdout))[0].files.map(({ path }) => path)
  }
  const clean = await listed()
  const planted = folder(Object.fromEntries(PRIVATE.map((path) => [path, path === '.npmrc' ? '; private' : '{}'])))
  for (const place of new Set(clean.map((path) => join(cwd, path, '..')))) cpSync(planted, place, { recursive: true })
  assert.ok(existsSync(join(cwd, 'dist/cli/settings.yaml')))
  assert.deepEqual(await listed(), clean)
})
