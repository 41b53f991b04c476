import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { pdf, text } from '../support/pdf.mjs'
import { folder, mustRun, root, run } from '../support/process.mjs'
import { STORY } from '../support/story.mjs'
import { environment, pack, projectWith } from '../support/toolchain.mjs'

const SNIPPET = `
const sourceText = ${JSON.stringify(STORY['sources/notice.txt'])}
const documents = [{ id: 'a', text: sourceText }, { id: 'b', text: sourceText }]
const { ok, reason, charStart, charEnd } = anchorQuote('revenue reached 42 million dollars', sourceText)
const { ics, total, roots } = analyzeLineage(documents)
console.log(JSON.stringify([process.versions.node.split('.')[0], ok, sourceText.slice(charStart, charEnd), ics, total, roots]))
`
const IMPORT = "import { anchorQuote, analyzeLineage } from 'dsh-deep-research'"
const FILES = {
  ...STORY,
  'paper.pdf': pdf([text(72, 700, 'Its revenue reached 42 million dollars in the past year.')]),
  'use.mjs': IMPORT + SNIPPET,
  'use.cjs': `const { anchorQuote, analyzeLineage } = require('dsh-deep-research')${SNIPPET}`,
  'use.mts': `${IMPORT}${SNIPPET}// @ts-expect-error A quote is a string.\nanchorQuote(42, sourceText)\n`,
}

const manifestIn = (dir) => JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'))
const copyIn = (project) => join(project, 'node_modules/dsh-deep-research')
const addonsIn = (dir) => readdirSync(dir).filter((name) => name.endsWith('.node'))

async function assertWorks(cwd) {
  cpSync(folder(FILES), cwd, { recursive: true })
  for (const major of [20, 24]) {
    const options = { cwd, env: environment(major) }
    for (const script of ['use.mjs', 'use.cjs']) {
      const { stdout } = await mustRun('node', [script], options)
      assert.deepEqual(JSON.parse(stdout), [`${major}`, true, 'revenue reached 42 million dollars', 1, 2, ['a']])
    }
    const check = (report) =>
      run('npx', ['--no', 'dsh-deep-research', 'check', report, '--sources', 'sources'], options)
    const [passed, failed] = [await check('true.md'), await check('mixed.md')]
    assert.deepEqual([passed.status, failed.status], [0, 1], passed.stderr + failed.stderr)
    assert.match(failed.stdout, /mixed\.md:3.*42 million/s)
    await mustRun('npx', ['--no', 'dsh-deep-research', 'check', 'true.md', '--sources', 'paper.pdf'], options)
  }
}

const tarball = await pack()

test('the tarball installs alone, runs no script, and works on Node 20 and 24', async () => {
  const scriptsFail = { ...environment(20), npm_config_script_shell: '/usr/bin/false', npm_config_offline: 'true' }
  const project = await projectWith(tarball, scriptsFail, '空 folder')
  const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))
  assert.deepEqual(installed, ['dsh-deep-research'])
  const { scripts, exports } = manifestIn(copyIn(project))
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name)),
    [],
  )
  for (const path of Object.values(exports).flatMap((entry) => (entry.default ? Object.values(entry) : entry))) {
    assert.ok(existsSync(join(copyIn(project), path)), path)
  }
  assert.equal(addonsIn(copyIn(project)).length, 1)
  await assertWorks(project)
  await mustRun('npx', ['--no', 'dsh-deep-research', 'demo'], { cwd: project, env: environment(20) })
})

test("a consumer's strict compiler accepts index.d.ts by itself", async () => {
  const cwd = await projectWith(tarball)
  cpSync(folder(FILES), cwd, { recursive: true })
  renameSync(join(copyIn(cwd), 'dist'), join(cwd, 'unused'))
  const types = ['--types', 'node', '--typeRoots', join(root, 'node_modules/@types'), '--lib', 'es2022']
  const flags = ['--noEmit', '--strict', '--exactOptionalPropertyTypes', '--module', 'nodenext']
  await mustRun(join(root, 'node_modules/.bin/tsc'), [...flags, ...types, 'use.mts'], { cwd })
})

test('the sources install from a git URL, and work on Node 20 and 24', async () => {
  // A commit of the files as they stand, so that the shared target folder never holds a build of other code.
  const repository = folder()
  const large = ['.git', '.cache', 'node_modules', 'target']
  cpSync(root, repository, { recursive: true, filter: (path) => !large.includes(relative(root, path)) })
  // Only the way of installing is under test, so the project's own crates are built without optimisation.
  const crates = ['dsh-deep-research', ...readdirSync(join(root, 'crates')).map((name) => `ddr-${name}`)]
  const quick = crates.map((name) => `[profile.release.package.${name}]\nopt-level = 0\n`).join('')
  cpSync(folder({ '.cargo/config.toml': quick }), repository, { recursive: true })
  const git = (...args) => mustRun('git', args, { cwd: repository })
  await git('init')
  await git('add', '--all')
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Snapshot')

  const env = { ...environment(20), CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? 'target') }
  await assertWorks(await projectWith(`git+${pathToFileURL(repository)}`, env))
})
