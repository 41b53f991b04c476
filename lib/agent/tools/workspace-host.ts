// What the workspace tools know of DSH's interfaces. No DSH package is imported.

import { type Execution, type HostTool, workspaceOf } from '../../dsh/adapter.js'
import { DeepResearchError } from '../../errors.js'

/** The sandbox that a session's commands and edits are held to. */
export interface Policy {
  /** `read-only`, `workspace-write` or `danger-full-access`. */
  mode: string
  workspaceRoot: string
}

/** A command line that runs inside the sandbox, and how to read its failures. */
export interface Confined {
  argv: string[]
  denialSignatures?: string[]
  runnerFailureRules?: { allowedExitCodes?: number[]; fatalSignatures: string[]; informationalLines?: string[] }[]
}

interface Services {
  sandboxPolicy: { resolve(request: { session: unknown }): Policy }
  sandbox: { confine(argv: string[], policy: Policy): Confined }
  shellEnv: { collect(execution: Execution): Record<string, string> }
  fs: {
    sandboxMode?: string
    resolve(path: string): Promise<object>
    stat(target: object): Promise<{ version: unknown } | undefined>
  }
}

/** A plugin's Cordis context, as far as these tools use it. */
export interface WorkspaceHost {
  get(service: string): unknown
  emit(event: string, ...details: unknown[]): unknown
}

/** A finished call, as DSH hands it to a presenter. */
export interface Finished {
  isError?: boolean
  content: { type: string; text?: string }[]
  meta?: Record<string, unknown>
}

/** A tool with cards of its own in DSH's web app. */
export interface CardTool extends HostTool {
  output: HostTool['output'] & { presentationMeta?(args: unknown, value: unknown): object }
  presentResult?(args: unknown, result: Finished): object | undefined
}

/** One of DSH's services, if it is mounted. */
export function service<Name extends keyof Services>(host: WorkspaceHost, name: Name): Services[Name] | undefined {
  return host.get(name) as Services[Name] | undefined
}

/** The calling session's sandbox as it is now. A DSH that is set up without one allows everything. */
export function policyOf(host: WorkspaceHost, execution: Execution): Policy {
  const workspaceRoot = workspaceOf(execution)
  if (!workspaceRoot) throw new DeepResearchError('NO_WORKSPACE', 'This session has no workspace')
  const policy = service(host, 'sandboxPolicy')?.resolve({ session: execution.agent?.session })
  if (policy) return policy
  if (service(host, 'sandbox') || service(host, 'fs')?.sandboxMode) {
    throw new DeepResearchError('READ_ONLY', "DSH has a sandbox, but this session's mode cannot be read")
  }
  return { mode: 'danger-full-access', workspaceRoot }
}

/** Throws `READ_ONLY` unless the mode is one that is known to allow writing. */
export function requireWritable({ mode }: Policy, what: string): void {
  if (mode === 'workspace-write' || mode === 'danger-full-access') return
  throw new DeepResearchError(
    'READ_ONLY',
    `This session is in ${mode} mode, so ${what}. Only the user can change that.`,
  )
}

/** Tells DSH that the session knows the file as it is now, so that its own editor does not take it for stale. */
export async function markObserved(host: WorkspaceHost, execution: Execution, path: string): Promise<void> {
  const files = service(host, 'fs')
  try {
    const target = await files?.resolve(path)
    const status = target && (await files?.stat(target))
    if (status) host.emit('fs/observed', target, { kind: 'present', version: status.version }, execution)
  } catch {
    // The edit has landed, and must not be reported as failed. DSH's editor will ask for the file to be read.
  }
}
