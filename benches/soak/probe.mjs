// A DSH plugin whose one tool sends a plan of calls through DSH's tool pipeline, and watches the process meanwhile.
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

export const inject = ['tools']

const cpuMs = () => Object.values(process.threadCpuUsage()).reduce((sum, micros) => sum + micros / 1000, 0)

/** Starts to time the turns of the event loop and a file operation. The function that it gives ends that. */
function watch() {
  const worst = { turnMs: 0, cpuMs: 0, fileMs: 0 }
  let [time, cpu, isStatting] = [performance.now(), cpuMs(), false]
  const timer = setInterval(async () => {
    const [now, spent] = [performance.now(), cpuMs()]
    worst.turnMs = Math.max(worst.turnMs, now - time)
    worst.cpuMs = Math.max(worst.cpuMs, spent - cpu)
    ;[time, cpu] = [now, spent]
    if (isStatting) return
    isStatting = true
    await stat('.')
    worst.fileMs = Math.max(worst.fileMs, performance.now() - now)
    isStatting = false
  }, 2)
  return async () => {
    await sleep(5)
    clearInterval(timer)
    return worst
  }
}

/** What the process holds once idle connections and threads have had `restMs` to end. */
async function holdings(restMs) {
  setFlagsFromString('--expose-gc')
  // An ordinary collection spares what V8's own caches refer to.
  const collect = () => runInNewContext('gc')({ type: 'major', execution: 'sync', flavor: 'last-resort' })
  for (const ms of [restMs, 100, 100]) await sleep(ms).then(collect)
  const { rss, heapUsed, external } = process.memoryUsage()
  return {
    rss: rss / 2 ** 20,
    heap: (heapUsed + external) / 2 ** 20,
    files: readdirSync('/proc/self/fd').length,
    threads: readdirSync('/proc/self/task').length,
    children: readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ').length - 1,
    handles: process.getActiveResourcesInfo().length,
  }
}

export function apply(host, { planPath, resultPath }) {
  async function send({ name, args, cancelMs }, agent, turn) {
    const stop = new AbortController()
    const timer = cancelMs === undefined ? undefined : setTimeout(() => stop.abort(), cancelMs)
    // As in an agent's turn, most calls share one signal, so a listener that is left on it stays.
    const signal = timer ? stop.signal : turn
    const execute = (given) => host.tools.execute({ callId: randomUUID(), name, arguments: given, agent, signal })
    let result = await execute(args)
    const id = name === 'bash_job' && /^job-[^:]+/.exec(result.content[0].text)?.[0]
    if (id) result = await execute({ action: 'wait', job_id: id })
    clearTimeout(timer)
    const outcome = signal.aborted ? 'cancelled' : result.isError ? 'failed' : 'done'
    return { name, outcome, text: result.content[0]?.text.slice(0, 300) }
  }

  async function execute(_args, { agent, signal }) {
    const results = {}
    for (const { name, groups, restMs } of JSON.parse(readFileSync(planPath, 'utf8'))) {
      const watched = []
      for (const group of groups) {
        const end = watch()
        const calls = await Promise.all(group.map((call) => send(call, agent, signal)))
        watched.push({ calls, ...(await end()) })
      }
      results[name] = { groups: watched, held: restMs && (await holdings(restMs)) }
      writeFileSync(resultPath, JSON.stringify(results))
    }
    return 'Done.'
  }

  host.tools.register({
    name: 'soak_probe',
    description: 'Runs the plan.',
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    execute,
  })
}
