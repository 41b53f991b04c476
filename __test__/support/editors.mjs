import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { folder, mustRun, start } from './process.mjs'

const IMPORT = `import { applyEdit } from '${new URL('../../dist/workspace/edit.js', import.meta.url)}'`
const script = (source, ...args) => ['--input-type=module', '-e', `${IMPORT}\n${source}`, ...args.map(String)]

const RACER = `
const [workspace, first, count, startAt] = process.argv.slice(1)
await new Promise((done) => setTimeout(done, startAt - Date.now()))
const slots = Array.from({ length: count }, (_, at) => Number(first) + at)
const edits = slots.map((slot) => applyEdit({ workspace, path: 'file', oldString: '<' + slot + '>', newString: '[' + slot + ']' }))
console.log((await Promise.all(edits)).filter((result) => result.applied).length)`

/** Makes 64 edits of one file at once, shared among processes. Gives how many were reported and how many are there. */
export async function race(processes) {
  const workspace = folder({ file: Array.from({ length: 64 }, (_, slot) => `<${slot}>\n`).join('') })
  const [share, startAt] = [64 / processes, Date.now() + 100 * processes]
  const racer = (_, at) => mustRun(process.execPath, script(RACER, workspace, at * share, share, startAt))
  const outputs = await Promise.all(Array.from({ length: processes }, racer))
  return {
    reported: outputs.reduce((sum, { stdout }) => sum + Number(stdout), 0),
    landed: readFileSync(join(workspace, 'file'), 'utf8').split('[').length - 1,
    files: readdirSync(workspace),
  }
}

const LINES = 4000
const version = (number) => `version ${number};\n`.repeat(LINES)
const WRITER = `
import { writeSync } from 'node:fs'
const [workspace, first] = process.argv.slice(1)
for (let at = Number(first); ; at++) {
  const change = { oldString: ' ' + at + ';', newString: ' ' + (at + 1) + ';', replaceAll: true }
  const { status } = await applyEdit({ workspace, path: 'file', ...change })
  if (status !== 'applied') throw new Error(status)
  writeSync(1, at + 1 + '\\n')
}`

/**
 * Kills, `kills` times, a process that rewrites every line of one file without pause. Counts the files that were
 * neither old nor new, the reported edits that were lost, and the kills after which another file lay beside it.
 */
export async function killMidEdit(kills, random) {
  const workspace = folder({ file: version(0) })
  const counts = { mixed: 0, lost: 0, leftovers: 0, mostFiles: 1 }
  for (let round = 0, current = 0; round < kills; round++) {
    const { child, done } = start(process.execPath, script(WRITER, workspace, current))
    await Promise.race([once(child.stdout, 'data'), done])
    await sleep(random() * 15)
    child.kill('SIGKILL')
    const { status, stdout, stderr } = await done
    if (status !== 'SIGKILL') throw new Error(`The editor ended by itself: ${stderr}`)
    const text = readFileSync(join(workspace, 'file'), 'utf8')
    current = Number(/\d+/.exec(text)?.[0])
    const files = readdirSync(workspace).length
    counts.mixed += text !== version(current)
    counts.lost += current < Number(stdout.trim().split('\n').at(-1))
    counts.leftovers += files > 1
    counts.mostFiles = Math.max(counts.mostFiles, files)
  }
  return counts
}
