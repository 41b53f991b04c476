import { TOOLS } from '../tools/index.js'
import type { Host } from './adapter.js'
import { registerAuditCommand } from './audit-command.js'
import { hostTool, requireAddon } from './serve.js'

/** The plugin's name in DSH. */
export const name = 'deep-research'

/** The services that the plugin waits for. */
export const inject: string[] = ['tools']

/** Registers the tools. The addon is not touched until one is called. */
export function apply(host: Host, config?: unknown): void {
  registerAuditCommand(host, requireAddon)
  for (const tool of TOOLS) host.tools.register(hostTool(host, config, tool))
}
