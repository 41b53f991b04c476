import type { Host, HostTool } from '../dsh/adapter.js'
import { hostTool } from '../dsh/serve.js'
import { checkLeakageTool } from '../tools/check-leakage.js'
import type { PresetHost } from './adapter.js'
import { hookCalls, hookSteps } from './hooks.js'
import { Surface } from './surface.js'
import { goalAuditTool } from './tools/goal-audit.js'
import { laneTool, registerLaneCommand } from './tools/lane.js'
import { skillTools } from './tools/skills.js'
import { type WorkspaceSettings, workspaceTools } from './tools/workspace.js'
import type { WorkspaceHost } from './tools/workspace-host.js'

/** The row's `config`. A fault in it is reported by the tool that meets it, so that the preset still mounts. */
interface PresetConfig extends WorkspaceSettings {
  /** Whether `run_code` comes with the full list of tools. Default: only in a session with full access. */
  codeMode?: boolean
  /** More folders that `check_leakage` may read. */
  readRoots?: string[]
}

/** The preset row's name in DSH. */
export const name = 'deep-performance'

/** The services that the row waits for. */
export const inject: string[] = ['tools']

/** Registers the preset's own tools, its command and its hooks. */
export function apply(host: PresetHost & Host & WorkspaceHost, config?: PresetConfig | null): void {
  const settings = config ?? {}
  const tools: HostTool[] = [...workspaceTools(host, settings), laneTool, goalAuditTool(host), ...skillTools(host)]
  tools.push(hostTool(host, { readRoots: settings.readRoots }, checkLeakageTool))
  for (const tool of tools) host.tools.register(tool)
  registerLaneCommand(host)
  const surface = new Surface(host, settings.codeMode ?? undefined)
  hookSteps(host, surface)
  hookCalls(host, surface)
}
