// All that the plugin knows of DSH's interfaces, and the one place for what differs between its versions.
// No DSH package is imported: an import that fails would stop all of DSH from starting.

import { randomUUID } from 'node:crypto'
import { DeepResearchError } from '../errors.js'
import type { LiveSession } from '../session/live.js'

/** A model of one of DSH's providers. */
export interface Route {
  provider: string
  model: string
}

interface Session extends LiveSession {
  id?: string
  header: { cwd?: string }
  requestHeader?(): { config: Route } | undefined
}

/** One call of a tool, or of a command, which has no `callId`. */
export interface Execution {
  agent?: { session: Session; options?: Partial<Route> }
  callId?: string
  signal: AbortSignal
}

/** A tool as DSH takes it. DSH checks the returned value against `output.schema`, and does not check the arguments. */
export interface HostTool {
  name: string
  description: string
  parameters: object
  output: {
    schema: object
    render(args: unknown, value: unknown): { type: 'text'; text: string }[]
    presentationMeta?(args: unknown, value: unknown): unknown
  }
  execute(args: unknown, execution: Execution): Promise<unknown>
  isConcurrencySafe(): boolean
  presentCall(args: unknown): { card: 'generic' | 'diff' | 'terminal'; title: string }
}

interface SandboxPolicy {
  resolve(request: { session: Session }): { mode: string }
}

/** How a model's stream ended. A failure or a cancellation is not thrown, and may come after some text. */
export interface Finish {
  kind: string
  failure?: { message: string; code: string; providerRetryAfterMs?: number }
}

/** A piece of a model's stream. `inputTokens` leaves out the cached ones. */
export interface Chunk {
  type: string
  text?: string
  usage?: { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number }
  reason?: Finish
}

/** DSH's model service. It retries nothing, and refuses an effort that the model does not list. */
export interface Llm {
  resolveModelInfo(
    provider: string,
    model: string,
    signal?: AbortSignal,
  ): Promise<{ reasoning?: { efforts: { id: string }[] } }>
  stream(
    options: Route & {
      system: string
      messages: object[]
      maxTokens: number
      reasoningEffort?: string
      signal?: AbortSignal
    },
  ): AsyncIterable<Chunk>
}

/** DSH's search service. It throws errors that have a `code`. */
export interface Web {
  search(
    request: { query: string; maxResults: number },
    signal?: AbortSignal,
  ): Promise<{ sources: { url: string; title?: string; snippet?: string }[] }>
}

/** How a job ended. */
export interface JobOutcome {
  status: 'completed' | 'killed' | 'failed'
  detail?: string
}

/** DSH's job service. `start` throws if the owner has no job tools, or too many jobs. A job ends with its owner. */
export interface Jobs {
  start(job: {
    kind: string
    label: string
    owner: Execution['agent']
    run(): { cancel(): void; done: Promise<JobOutcome>; readOutput(): string }
  }): string
}

/** What the web profile's own pages call. */
interface ApiProxy {
  sessions: {
    models(request: {
      rpcId: string
      payload: { sessionId: string }
    }): Promise<{ result: { value?: { current: Route } } }>
  }
}

/** The context of a profile that has a web server. A handler's `signal` fires when the page stops waiting. */
interface WebScope {
  effect(start: () => () => void): unknown
  connection: {
    rpc: {
      handle(
        channel: string,
        handler: (endpoint: string, payload: unknown, signal: AbortSignal) => Promise<object>,
        options: { authority: 'loopback' },
      ): unknown
    }
  }
}

/** A plugin's Cordis context. What is registered through it is removed with the plugin. */
export interface Host {
  tools: { register(tool: HostTool): unknown }
  inject?(services: ['connection'], use: (scope: WebScope) => void): unknown
  get(service: 'sandboxPolicy'): SandboxPolicy | undefined
  get(service: 'agents'): { get(sessionId: string): Execution['agent'] } | undefined
  get(service: 'sessions'): { list(): LiveSession[] } | undefined
  get(service: 'llm'): Llm | undefined
  get(service: 'jobs'): Jobs | undefined
  get(service: 'web'): Web | undefined
  get(service: 'apiProxy'): ApiProxy | undefined
  get(service: 'agentDefaultModel'): { currentSelection(): Route } | undefined
}

/** The workspace of the calling session. It is not the process's folder: one DSH serves many workspaces. */
export function workspaceOf({ agent }: Execution): string | undefined {
  return agent?.session.header.cwd
}

/** {@link workspaceOf}, for a call that cannot do without one. */
export function requireWorkspace(execution: Execution): string {
  const cwd = workspaceOf(execution)
  if (!cwd) throw new DeepResearchError('NO_WORKSPACE', 'This session has no workspace')
  return cwd
}

/** Whether the user has turned the sandbox off for the calling session. */
export function hasFullAccess(host: Host, { agent }: Execution): boolean {
  return !!agent && host.get('sandboxPolicy')?.resolve({ session: agent.session }).mode === 'danger-full-access'
}

/** Whether the calling session may write in its workspace. DSH leaves that check to a tool that writes by itself. */
export function mayWrite(host: Host, { agent }: Execution): boolean {
  const mode = agent && host.get('sandboxPolicy')?.resolve({ session: agent.session }).mode
  return mode === 'workspace-write' || mode === 'danger-full-access'
}

/** The model that the web page shows for a session. It reaches the session's log only with the next turn. */
async function shownRoute(host: Host, sessionId: string): Promise<Route | undefined> {
  try {
    const answer = await host.get('apiProxy')?.sessions.models({ rpcId: randomUUID(), payload: { sessionId } })
    return answer?.result.value?.current
  } catch {
    // A version without this call leaves the choice to the session's log.
    return undefined
  }
}

/** The agent of a session that a page shows. Asking for its model makes DSH load a session that is only on disk. */
export async function agentOf(host: Host, sessionId: string): Promise<NonNullable<Execution['agent']>> {
  if (!host.get('agents')?.get(sessionId)) await shownRoute(host, sessionId)
  const agent = host.get('agents')?.get(sessionId)
  if (!agent) throw new DeepResearchError('INVALID_ARGUMENT', `DSH cannot open the session ${sessionId}`)
  return agent
}

/** The model of the calling session: that of the step which called a tool, or else the one its next step would use. */
export async function routeOf(host: Host, { agent, callId }: Execution): Promise<Route | undefined> {
  const shown = callId === undefined && agent?.session.id ? await shownRoute(host, agent.session.id) : undefined
  const known = [shown, agent?.session.requestHeader?.()?.config, agent?.options]
  const { provider, model } =
    known.find((route) => route?.provider && route.model) ?? host.get('agentDefaultModel')?.currentSelection() ?? {}
  return provider && model ? { provider, model } : undefined
}

/** A message from this plugin, as the model service takes it. */
export function userMessage(text: string): object {
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: { kind: 'plugin', plugin: 'deep-research' },
  }
}

/** A value as DSH accepts it from a tool: one `undefined` member would fail the call. */
export function toolValue(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value))
}
