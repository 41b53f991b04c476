import type { Host, HostTool } from '../dsh/adapter.js'

/** The preset row's name in DSH. */
export const name = 'deep-performance'

/** The services that the row waits for. */
export const inject: string[] = ['tools']

/** Registers the preset's own tools. */
export function apply(host: Host, _config?: unknown): void {
  const tools: HostTool[] = []
  for (const tool of tools) host.tools.register(tool)
}
