import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { workspaceTools } from '../../dist/agent/tools/workspace.js'

/** The workspace tools as a session in `cwd` calls them. Without a `mode`, the host has no sandbox. */
export function toolsIn(cwd, { mode, settings, signal } = {}) {
  const services = { sandboxPolicy: mode && { resolve: () => ({ mode, workspaceRoot: cwd }) } }
  const execution = { agent: { session: { header: { cwd } } }, signal }
  const tools = workspaceTools({ get: (name) => services[name], emit() {} }, settings)
  return Object.fromEntries(tools.map((tool) => [tool.name, (args) => tool.execute(args, execution)]))
}

/** Whether a process runs. A zombie does not. */
export function isRunning(pid) {
  try {
    return !execFileSync('ps', ['-o', 'state=', '-p', String(pid)], { encoding: 'utf8' }).includes('Z')
  } catch (error) {
    if (error.status === 1) return false
    throw error
  }
}

/** The first truthy value of `probe`. */
export async function eventually(probe) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
    const value = await probe()
    if (value) return value
  }
  throw new Error(`Gave up waiting for ${probe}`)
}
