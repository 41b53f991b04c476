import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { test } from 'node:test'
import { COMMANDS } from '../dist/cli/commands.js'
import { exampleFolder, startExampleWorld } from './support/example-world.mjs'
import { anchorsOf, commandsOf, linksOf, PAGES, readPage } from './support/manual.mjs'
import { folder, mustRun, root } from './support/process.mjs'

/** Every example is run, but for those that match here. Their npm scripts, commands and flags must still exist. */
const NOT_RUN = [
  [/^(npm|pip|git|cd) /, 'it builds, installs or measures, as .ci/run and the package tests do'],
  [/^dsh-deep-research (install|uninstall|doctor)\b/, 'it needs DSH, as in the host tests'],
  [/^dsh-deep-research mcp\b/, 'it serves until its client leaves, as in mcp.test.mjs'],
  [/^dsh-deep-research .* \[[A-Z-]/, 'it is a synopsis'],
  [/\bcreateDsh\(/, 'it is a part of a host test'],
]
const LANGUAGES = ['js', 'sh', 'json', 'text', 'csv', 'yaml', 'mermaid', '']
const UNKNOWN_FLAG = '--no-such-flag'

const isRun = (code) => !NOT_RUN.some(([pattern]) => pattern.test(code))
const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--?[a-z][a-z\d-]*/g))]
const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const helps = {}
for (const [name, { load }] of Object.entries(COMMANDS)) helps[name] = (await load()).help

/** A line such as `anchor.kind // 'ALTERED'` shows a value, and becomes an assertion of it. */
function asserting(code) {
  const shown = /^(?!const |let |import )(\w.*?) \/\/ ('[^']*'|[[{].*[\]}]|\d+(?:\.\d+)?|true|false|null)(?:[ ,].*)?$/gm
  return `import shown from 'node:assert/strict';${code.replace(shown, ';shown.deepEqual($1, $2)')}`
}

/** The jobs that run a block. What can be told without running it is asserted at once. */
function jobsOf({ language, code, place }, cwd) {
  assert.ok(LANGUAGES.includes(language), `${place}: write an example as js or sh`)
  if (language === 'json') assert.doesNotThrow(() => JSON.parse(code), place)
  if (language === 'js' && isRun(code)) {
    const file = join(cwd(), `${place.replace(/\W/g, '-')}.mjs`)
    writeFileSync(file, asserting(code))
    return [{ place, cwd: cwd(), file }]
  }
  if (language !== 'sh') return []
  const commands = commandsOf(code)
  // Variables on lines of their own are read together, as a configuration.
  const settings = Object.assign({}, ...commands.filter(({ words }) => words.length === 0).map(({ env }) => env))
  return commands.flatMap(({ env, words }) => {
    const [program, ...args] = words[0] === 'npx' ? words.slice(words.indexOf('dsh-deep-research')) : words
    const line = [program, ...args].join(' ')
    const where = `${place}: ${line}`
    if (isRun(line)) {
      assert.ok(!program || program === 'dsh-deep-research', `${where} cannot be run here; add a rule to NOT_RUN`)
      return { place: where, cwd: cwd(), env: { ...settings, ...env }, args: program && args }
    }
    if (line.startsWith('npm run ')) assert.ok(args[1] in scripts, `${where} names no script`)
    if (program !== 'dsh-deep-research') return []
    assert.ok(args[0] in helps, `${where} names no command`)
    for (const flag of flagsIn(line)) assert.ok(flagsIn(helps[args[0]]).includes(flag), `${where} has no ${flag}`)
    return []
  })
}

async function runJobs(jobs, { env, network }) {
  const cwd = folder({ 'plan.json': JSON.stringify({ jobs, network }) })
  const runner = join(root, '__test__/support/example-runner.mjs')
  await mustRun(process.execPath, [runner, 'plan.json', join(cwd, 'result.json')], { cwd, env })
  return JSON.parse(readFileSync(join(cwd, 'result.json'), 'utf8')).map((result, at) => ({ ...jobs[at], ...result }))
}

test('the examples run, and show the values that they give', async (t) => {
  const jobs = PAGES.flatMap(({ blocks }) => {
    let cwd
    return blocks.flatMap((block) => jobsOf(block, () => (cwd ??= exampleFolder())))
  })
  const wrong = ['js', 'sh'].flatMap((language) => {
    const code = language === 'js' ? 'Math.min(1, 2) // 2' : 'dsh-deep-research check absent.md'
    return jobsOf({ language, code, place: 'wrong on purpose' }, () => jobs[0].cwd)
  })
  const world = await startExampleWorld(t)
  const results = await runJobs([...jobs, ...wrong], world)
  const faults = (some) => some.filter(({ status }) => status === 2).map(({ place, output }) => `${place}\n${output}`)
  assert.equal(faults(results.splice(jobs.length)).length, wrong.length)
  assert.equal(faults(results).join('\n\n'), '')
  assert.ok(jobs.some(({ file }) => file) && jobs.some(({ args }) => args))
  assert.ok(world.requests.some(({ url }) => url.includes('wikipedia.org')))
  t.diagnostic(`${jobs.length} examples`)
})

test('each flag in the help of a command is one that it takes', async (t) => {
  const cwd = folder()
  // Flags are read in order, so the fault is about the last one only if the first is known.
  const jobs = Object.entries(helps).flatMap(([name, help]) => {
    const listed = help.match(/^ +-.*?(?= {2}|$)/gm).flatMap(flagsIn)
    return listed.map((flag) => ({ cwd, args: [name, flag, 'value', UNKNOWN_FLAG] }))
  })
  for (const { args, output } of await runJobs(jobs, await startExampleWorld(t))) {
    assert.match(output, new RegExp(`Unknown option '${UNKNOWN_FLAG}'|Unexpected argument 'value'`), args.join(' '))
  }
})

test('docs/cli.md has a section for each command, and names only real flags', () => {
  const { prose } = readPage('docs/cli.md')
  const headed = prose.match(/^## .*/gm).flatMap((heading) => heading.split(/\W+/))
  const unheaded = Object.keys(COMMANDS).filter((name) => !headed.includes(name))
  assert.deepEqual(unheaded, [])
  const real = flagsIn(`${Object.values(helps).join('\n')} --help --version`)
  const unreal = flagsIn(prose.match(/`[^`\n]+`/g).join(' ')).filter((flag) => !real.includes(flag))
  assert.deepEqual(unreal, [])
})

test('every relative link and anchor resolves', () => {
  const broken = PAGES.flatMap((page) => {
    const isBroken = (link) => {
      const [path, anchor] = decodeURI(link).split('#')
      const target = path ? posix.join(posix.dirname(page.name), path) : page.name
      return !existsSync(join(root, target)) || (anchor && !anchorsOf(readPage(target)).includes(anchor))
    }
    const relative = linksOf(page).filter((link) => !URL.canParse(link))
    return relative.filter(isBroken).map((link) => `${page.name}: ${link}`)
  })
  assert.deepEqual(broken, [])
})
