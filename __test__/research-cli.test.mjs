import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { TOOLS } from '../dist/tools/index.js'
import { startChat } from './support/chat-server.mjs'
import { AUDIT, CLAIM, DISSENT, modelOf, QUESTION, RELEASE, reprints, startDispute } from './support/dispute.mjs'
import { json } from './support/pages.mjs'
import { configured, folder, root, start } from './support/process.mjs'

const FILES = { 'draft.md': `# Draft\n\n${CLAIM}\n`, 'for/release.txt': RELEASE, 'against/审计.txt': AUDIT }

function cli(args, { cwd = folder(FILES), env = configured(), input } = {}) {
  const options = { cwd, env: { ...process.env, NO_COLOR: '1', ...env }, stdio: 'pipe' }
  const running = start(process.execPath, [join(root, 'dist/cli/bin.js'), ...args], options)
  running.child.stdin.end(input)
  return running
}

test('verify prints each verdict at its place, and its exit code tells the outcome', async () => {
  const env = configured({ search: ['wikipedia'] })
  const [against, piped] = await Promise.all([
    cli(['verify', 'draft.md', '--sources', 'against'], { env }).done,
    cli(['verify', '-', '--search', 'for', '--json', '-q'], { input: CLAIM }).done,
  ])
  assert.equal(against.status, 1)
  assert.match(against.stdout, /^draft\.md:3:1: CONTRADICTED: The Marrowgate.*41,000.*against\/审计\.txt.*no search/s)
  assert.deepEqual([piped.status, JSON.parse(piped.stdout).totals.supported, piped.stderr], [0, 1, ''])
})

test('research writes each format that is named, and refuses to overwrite what it reads', async (t) => {
  const { baseUrl } = await startChat(modelOf(), t)
  const cwd = folder(FILES)
  const chat = ['--chat-url', baseUrl, '--chat-model', 'scripted']
  const [written, refused] = await Promise.all([
    cli(['research', QUESTION, ...chat, '-o', 'r.html', '-o', 'r.json', '-s', 'for'], { cwd }).done,
    cli(['research', QUESTION, '-o', 'for/release.txt', '-s', 'for'], { cwd }).done,
  ])
  assert.equal(written.status, 0, written.stderr)
  assert.match(written.stderr, /tokens in \d calls?\] judging/)
  assert.match(readFileSync(join(cwd, 'r.html'), 'utf8'), /^<!doctype html>/i)
  assert.equal(JSON.parse(readFileSync(join(cwd, 'r.json'))).report.kind, 'drafted')
  assert.deepEqual([refused.status, readFileSync(join(cwd, 'for/release.txt'), 'utf8')], [2, RELEASE])
})

for (const signal of ['SIGINT', 'SIGKILL']) {
  const skip = process.platform === 'win32' && signal === 'SIGINT'
  test(`research that gets ${signal} resumes with no search or fetch made twice`, { skip }, async (t) => {
    const web = await startDispute(t, [...reprints(1), ...DISSENT])
    web.pages['http://searx.example/search'] = json({ results: web.leads })
    const env = configured({ ...web.settings, search: ['searxng'], services: { searxng: 'http://searx.example' } })
    let running
    const judge = () => {
      running.child.kill(signal)
      return { hang: true }
    }
    const ask = async (roles, ...more) => {
      const { baseUrl } = await startChat(modelOf(roles), t)
      running = cli(['research', QUESTION, '-m', 'quick', '--chat-url', baseUrl, '--chat-model', 'm', ...more], { env })
      return running.done
    }
    const stopped = await ask({ judge })
    assert.equal(stopped.status, signal === 'SIGINT' ? 1 : signal)
    if (signal === 'SIGINT') assert.match(stopped.stdout, /partial.*cancelled.*Not verified/s)
    assert.equal(web.requests.length, 5)
    const resumed = JSON.parse((await ask({}, '--json')).stdout)
    assert.deepEqual([resumed.claims[0].verdict, resumed.partial, web.requests.length], ['CONTRADICTED', false, 5])
  })
}

async function use(name, args, more) {
  const tool = TOOLS.find((each) => each.name === name)
  const baseDir = more?.baseDir ?? folder(FILES)
  const value = await tool.run(args, { baseDir, allowedRoots: [baseDir], proxy: false, hosts: { '*': [] }, ...more })
  return { baseDir, value, text: tool.render(JSON.parse(JSON.stringify(value)), args) }
}

test('the tools give short text and no source in full, and write a report only where the host allows', async () => {
  const search = () => assert.fail('Nothing is searched beside given sources')
  const checked = await use('verify_text', { path: 'draft.md', sources: ['for', 'against'] }, { search })
  assert.match(checked.text, /PARTIAL \(contested\).*for: "The Marrowgate.*against: ".*41,000.*审计\.txt/s)
  assert.deepEqual([checked.value.files, checked.value.warnings], [[], []])
  assert.ok(!JSON.stringify(checked.value).includes('electric vessels'))

  const baseDir = folder(FILES)
  const outputDir = join(baseDir, '.reports')
  const { value, text } = await use('deep_research', { question: QUESTION, sources: ['for'] }, { baseDir, outputDir })
  assert.match(text, /The whole report: \.reports\/.*\.md.*Conclusion: "Supported.*for\/release\.txt/s)
  assert.ok(value.files.length === 2 && value.files.every((file) => existsSync(join(baseDir, file))))
  await assert.rejects(use('deep_research', { question: QUESTION, mode: 'long' }), /mode must be one of quick/)
})

test('a report is not written through a link that leads out of the workspace', async () => {
  const [baseDir, elsewhere] = [folder(FILES), folder()]
  const outputDir = join(baseDir, '.reports')
  symlinkSync(elsewhere, outputDir, 'junction')
  const { text } = await use('verify_text', { text: CLAIM, sources: ['for'] }, { baseDir, outputDir })
  assert.match(text, /could not be written.*SUPPORTED/s)
  assert.deepEqual(readdirSync(elsewhere), [])
})
