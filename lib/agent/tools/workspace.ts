import type { HostTool } from '../../dsh/adapter.js'
import { requireAddon } from '../../dsh/serve.js'
import { bashTool } from './bash.js'
import { editTool } from './edit.js'
import { jobTool } from './job.js'
import type { WorkspaceHost } from './workspace-host.js'

/** The user's settings for the workspace tools. Each is checked when a tool uses it. */
export interface WorkspaceSettings {
  /** Lets `edit_apply` write wherever the sandbox mode does. Default: false. */
  allowOutsideWorkspace?: boolean
  /** The largest file that `edit_apply` takes. Default: 16 MiB. */
  maxFileBytes?: number
  /** Default: `bash` on the PATH, or Git Bash on Windows. */
  bashPath?: string
  /** How long one call of `bash` may run. Default: 300,000. */
  bashTimeoutMs?: number
  /** How much of a job's output is kept. Default: 16 MiB. */
  maxLogBytes?: number
}

/** `edit_apply`, `bash` and `bash_job`. The addon is not touched until one is called. */
export function workspaceTools(host: WorkspaceHost, settings: WorkspaceSettings = {}): HostTool[] {
  return [editTool(host, settings), bashTool(host, settings), jobTool(host, settings)].map((tool) => ({
    ...tool,
    execute: (args, execution) => requireAddon().then(() => tool.execute(args, execution)),
  }))
}
