import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { modelOf } from '../../__test__/support/dispute.mjs'
import { createDsh } from '../../__test__/support/dsh.mjs'
import { startWeb } from '../../__test__/support/pages.mjs'
import { configured, folder, root } from '../../__test__/support/process.mjs'
import { call } from '../../__test__/support/scripted-model.mjs'
import { addressOf, mixed, OURS, oneOfEach, pageAt, STOCK, workspaceFiles } from '../soak/workload.mjs'
import { seeded } from '../support.mjs'

const QUARTERS = ['first', 'second', 'third', 'last']
/** Longer than the fetcher keeps an idle connection or thread. */
const REST_MS = 32_000
/** What is held, its unit, and by how much it may end above its level after the warm-up. */
const HELD = {
  heap: ['heap and buffers after collection', ' MiB', (start) => 0.1 * start],
  rss: ['resident memory', ' MiB', (start) => 0.2 * start],
  files: ['open files and sockets', '', () => 4],
  threads: ['threads', '', () => 2],
  children: ['child processes', '', () => 0],
  handles: ['active handles', '', () => 4],
}

function planOf(count) {
  const random = seeded(7)
  const alone = (tools) => oneOfEach(tools).map((each) => [each])
  const part = (name) => ({ name, groups: mixed(OURS, Math.ceil(count / 4), random), restMs: REST_MS })
  return [
    { name: 'stock', groups: [...alone(STOCK), ...mixed(STOCK, count, random)] },
    { name: 'alone', groups: alone(OURS) },
    ...['warm-up', ...QUARTERS].map(part),
  ]
}

/** Runs a plan in one headless DSH, and gives what the probe saw in each of its phases. */
async function soak(plan) {
  const closers = []
  let found = 1_000_000
  const find = () => Array.from({ length: 8 }, () => ({ url: addressOf(found++), title: 'Ferry', text: 'A snippet.' }))
  const dsh = await createDsh({ ask: modelOf(), find })
  const web = await startWeb({ after: (close) => closers.push(close) }, { '*': pageAt })
  const files = folder({ 'plan.json': JSON.stringify(plan) })
  const config = { planPath: join(files, 'plan.json'), resultPath: join(files, 'result.json') }
  const insert = [
    { id: 'deep-research', name: join(root, 'dist/dsh/index.js') },
    { id: 'deep-performance', name: join(root, 'dist/agent/index.js') },
    { id: 'soak', name: join(root, 'benches/soak/probe.mjs'), config },
  ]
  try {
    const { results } = await dsh.headless([call('soak_probe', {})], {
      cwd: folder(workspaceFiles()),
      env: configured({ ...web.options, retries: 0 }),
      patch: [{ id: 'tool-bash', disabled: true }, { insert }],
      prompt: 'Call soak_probe.',
      timeout: 3_600_000,
    })
    if (results[0] !== 'Done.') throw new Error(`The probe failed: ${results[0]}`)
    return JSON.parse(readFileSync(config.resultPath, 'utf8'))
  } finally {
    for (const close of [...closers, dsh.model.close]) close()
  }
}

const worstOf = (groups, key) => groups.reduce((worst, group) => (group[key] > worst[key] ? group : worst))
const namesOf = ({ calls }) => [...new Set(calls.map(({ name }) => name))].join(', ')

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run(_dataDir, { sample = 200 } = {}) {
  if (process.platform !== 'linux' || !existsSync(join(root, '.cache/host/node_modules'))) {
    return [{ what: 'not run', value: 'it needs Linux and "npm run setup:host"' }]
  }
  const { stock, ...phases } = await soak(planOf(Number(sample)))
  const ours = Object.values(phases).flatMap(({ groups }) => groups)
  const calls = QUARTERS.flatMap((name) => phases[name].groups).flatMap((group) => group.calls)
  const failed = [...stock.groups, ...ours].flatMap((group) => group.calls).filter((each) => each.outcome === 'failed')
  const cancelled = calls.filter(({ outcome }) => outcome === 'cancelled')

  const longest = (what, key) => {
    const [own, peer] = [ours, stock.groups].map((groups) => worstOf(groups, key))
    const value = `${own[key].toFixed(0)} ms (${namesOf(own)}); DSH's own tools ${peer[key].toFixed(0)} ms`
    return { what, value, target: '100 ms', met: own[key] <= 100 }
  }
  const held = Object.entries(HELD).map(([key, [what, unit, slack]]) => {
    const levels = ['warm-up', ...QUARTERS].map((name) => phases[name].held[key])
    const limit = levels[0] + slack(levels[0])
    const value = levels.map((level) => level.toFixed(0)).join(', ') + unit
    return { what, value, target: `ends at ${limit.toFixed(0)} or less`, met: levels.at(-1) <= limit }
  })
  return [
    {
      what: `${calls.length} calls after the warm-up`,
      value: `${cancelled.length} cancelled; ${failed.length} failed${failed[0] ? `, as ${failed[0].name}: ${failed[0].text}` : ''}`,
      target: 'none fails',
      met: failed.length === 0,
    },
    ...held,
    longest('longest turn of the event loop', 'turnMs'),
    longest('most CPU time of the main thread in one turn', 'cpuMs'),
    longest('longest wait for a file operation', 'fileMs'),
    {
      what: "most CPU time in one turn of each tool's first call, alone",
      value: phases.alone.groups.map((group) => `${namesOf(group)} ${group.cpuMs.toFixed(0)} ms`).join(', '),
    },
  ]
}
