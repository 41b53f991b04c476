import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { configured, folder, mustRun, start } from './process.mjs'
import { startModel } from './scripted-model.mjs'
import { environment, hostPath } from './toolchain.mjs'

async function until(describe, probe) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    const value = await probe()
    if (value) return value
  }
  throw new Error(`Gave up waiting for ${describe}`)
}

async function startWeb(model, env) {
  const args = ['web', '--port', '0', '--no-open']
  const { child, output, done } = start('dsh', args, { cwd: folder(), env, timeout: 900_000 })
  const stop = () => {
    child.kill()
    return done
  }
  const url = await until('the web profile', () => {
    if (child.exitCode !== null || child.signalCode) throw new Error(`DSH ended:\n${output.stdout}\n${output.stderr}`)
    return /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout)?.[0]
  }).catch(async (error) => {
    await stop()
    throw error
  })

  async function rpc(method, payload) {
    const response = await fetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    const { result } = await response.json()
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  /** Runs one turn, in a new session unless `sessionId` is given. Gives the script, the id and the session's events. */
  async function turn(steps, { cwd, agentPreset, prompt, sessionId: known } = {}) {
    const sessionId = known ?? (await rpc('session.create', { cwd: cwd ?? folder(), agentPreset })).sessionId
    const history = async () => (await rpc('session.history', { sessionId })).events.map((entry) => entry.event)
    const before = (await history()).at(-1)?.seq ?? -1
    const script = model.script(steps, prompt)
    await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: script.prompt }] })
    const events = await until('the end of the turn', async () => {
      const all = await history()
      return all.some((event) => event.type === 'turn/end' && event.seq > before) && all
    })
    return { ...script, sessionId, events }
  }

  return { url, rpc, turn, stop }
}

/** The real DSH in a new home, with chat and search served by a scripted model. The options are `startModel`'s. */
export async function createDsh(modelOptions) {
  const model = await startModel(modelOptions)
  const home = folder({}, 'dsh 主目录 & co')
  const inherited = Object.entries(environment(24, hostPath('.bin')))
  const env = {
    ...Object.fromEntries(inherited.filter(([name]) => !/^(DSH|DEEPSEEK)_/.test(name))),
    // pnpm's store: without this, each build under test would stay in the developer's own.
    npm_config_store_dir: folder(),
    ...configured(),
    DSH_HOME: home,
    DSH_AGENTS_HOME: folder(),
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'test-key',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: `${model.url}/anthropic/v1`,
  }

  return {
    model,
    home,
    env,
    profileDir: (profile) => join(home, 'profiles', profile),
    /** Runs `dsh plugin` on a profile. */
    plugin: (profile, ...args) => mustRun('dsh', ['plugin', '--profile', profile, ...args], { cwd: home, env }),
    /** Runs one turn in the headless profile. `patch` is a list of patch rows. Gives the script and the output. */
    async headless(steps, { cwd = folder(), env: more, patch, prompt, timeout = 180_000 } = {}) {
      const script = model.script(steps, prompt)
      const overlay = patch ? ['--patch', join(folder({ 'patch.yml': JSON.stringify(patch) }), 'patch.yml')] : []
      const args = ['--profile', 'headless', ...overlay, script.prompt]
      const output = await mustRun('dsh', args, { cwd, env: { ...env, ...more }, timeout })
      return { ...script, ...output }
    },
    /** Boots the web profile. The caller must `stop()` it. */
    web: (more) => startWeb(model, { ...env, ...more }),
  }
}
