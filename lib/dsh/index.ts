import { TOOLS } from '../tools/index.js'
import type { Host } from './adapter.js'
import { registerAuditCommand } from './audit-command.js'
import { serveClient } from './rpc/index.js'
import { Runs } from './rpc/runs.js'
import { hostTool, requireAddon } from './serve.js'

/** The plugin's name in DSH. */
export const name = 'deep-research'

export { inject } from './entry.js'

/** Registers the tools and the web client's calls. The addon is not touched until one is called. */
export function apply(host: Host, config?: unknown): void {
  registerAuditCommand(host, requireAddon)
  const runs = new Runs()
  serveClient(host, config, runs)
  for (const tool of TOOLS) host.tools.register(hostTool(host, config, tool, runs))
}
