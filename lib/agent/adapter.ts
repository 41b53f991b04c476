// All that the preset's hooks know of DSH's interfaces, and the one place for what differs between its versions.
// No DSH package is imported: a row that fails to import leaves the session on another preset, without a word.
import { randomUUID } from 'node:crypto'
import type { Execution, HostTool } from '../dsh/adapter.js'
import { type FinishedCall, fieldsOf } from '../failures/index.js'
import { PACKAGE_NAME } from '../package.js'
import { clip } from '../render/text.js'
import { type LiveSession, eventsOf as liveEvents } from '../session/live.js'
import { messageIn } from '../session/messages.js'

interface Block {
  type: string
  text?: string
  content?: Block[]
  isError?: boolean
}

/** A message in a session. */
export interface Message {
  content: Block[]
  source: { kind: string; plugin?: string; callId?: string }
  /** On a tool result, from format 4 on. */
  toolCallId?: string
  isError?: boolean
}

/** An entry of a session's log. */
export interface SessionEvent {
  type: string
  seq: number
  time: number
  data: Record<string, unknown>
}

interface Session extends LiveSession {
  header: { id: string; version?: number; cwd?: string; parentSession?: string; delegationDepth?: number }
  deriveMessages(): Message[]
}

/** A live agent. What is registered through its `ctx` holds for it alone. */
export interface Agent {
  id: string
  session: Session
  ctx: { tools: { restrict(filter: { deny: string[] }): () => void; presentAs(mode: 'both'): unknown } }
}

/** One call of a tool, as hooks see it. */
export interface Call extends Execution {
  name: string
  arguments: unknown
  agent?: Agent
}

interface Result {
  content: Block[]
  isError: boolean
  value?: unknown
}

/** A part of the system prompt. */
export interface Section {
  name: string
  text: string
}

/** A skill as the registry lists it. Only `get` gives its `content`. */
export interface Skill {
  name: string
  description: string
  whenToUse?: string
  invocation: { modelInvocable: boolean }
  resourceBase?: { path?: string; url?: string; description?: string }
  content?: string
}

type Next<T> = () => Promise<T>
type Admission = { kind: 'allow' } | { kind: 'deny' | 'ask'; reason?: string }
type Step = { kind: 'enter'; messages: Message[] } | { kind: 'reject' }
type Review = { kind: string; additionalContexts?: Message[] }
type Assembly = { sections: Section[] }

interface Hooks {
  'agent/inbox/claimed'(event: { agent: Agent; message: Message }): void
  'agent/pre-step'(event: { agent: Agent; step: number }, next: Next<Step>): Promise<Step>
  'system-prompt/assemble'(draft: Assembly, context: { agent?: Agent }, next: Next<Assembly>): Promise<Assembly>
  'tools/pre-execute'(call: Call, next: Next<Admission>): Promise<Admission>
  'tools/post-execute'(call: Call, result: Result, next: Next<Review>): Promise<Review>
  'tools/result'(call: Call): void
}

interface Command {
  name: string
  description: string
  input: { hint: string }
  handler(request: { agent: Agent; rawInput: string }): { kind: 'success' | 'error'; text: string }
}

interface Services {
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  codeRuntime: { language: string }
  jobs: { list(caller: Agent): { id: string; ownerSession?: string; finishedAt?: number }[] }
  ptcRuntime: { language: string }
  sandboxPolicy: { resolve(request: { session: object }): { mode: string } }
  sessions: { list(): Session[] }
  shell: {
    resolve(request: object): object
    run(spec: object): Promise<{ exitCode: number | null; stdout: { text: string }; stderr: { text: string } }>
  }
  skills: { list(lookup: object): Promise<Skill[]>; get(name: string, lookup: object): Promise<Skill | undefined> }
}

/** The preset row's Cordis context. One serves all of the preset's sessions. */
export interface PresetHost {
  tools: {
    register(tool: HostTool): unknown
    get(name: string, agent?: Agent): HostTool | undefined
    schemas(agent?: Agent): { name: string }[]
  }
  get<Name extends keyof Services>(service: Name): Services[Name] | undefined
  on<Name extends keyof Hooks>(hook: Name, listener: Hooks[Name]): unknown
  inject(services: ['commands'], use: (host: { commands: { register(command: Command): unknown } }) => void): unknown
}

/** A session's whole log. */
export function eventsOf({ session }: Agent): readonly SessionEvent[] {
  return liveEvents(session) as readonly SessionEvent[]
}

/** The text of some content, that of a tool result included. */
export function textOf(content: readonly Block[] = []): string {
  return content.map((block) => block.text ?? textOf(block.content)).join('\n')
}

/** What the model said to the user in the message that is logged at `seq`. */
export function answerAt(events: readonly SessionEvent[], seq: number): string {
  const event = events.find((each) => each.seq === seq)
  const { content = [] } = (event ? messageIn(event) : {}) as Partial<Message>
  return textOf(content.filter(({ type }) => type === 'text'))
}

/** The language in which Code Mode programs are written, if this DSH can run them. */
export function codeLanguage(host: PresetHost): string | undefined {
  return (host.get('codeRuntime') ?? host.get('ptcRuntime'))?.language
}

/** Whether a part of the system prompt is the one that declares the tools to Code Mode. */
export function isCodeGuide({ name }: Section): boolean {
  return name === 'tools:sdk'
}

/** Whether another agent started this one. */
export function isMember({ session }: Agent): boolean {
  return (session.header.delegationDepth ?? 0) > 0
}

/** The live agents that one has started, oldest first. */
export function membersOf(host: PresetHost, leadId: string | undefined): Agent[] {
  const all = host.get('agents')?.list() ?? []
  return all.filter((agent) => isMember(agent) && agent.session.header.parentSession === leadId)
}

/** A message from this package. The user sees `summary`. Format 4 refuses the source kind that earlier ones need. */
export function notice({ session }: Agent, summary: string, text: string): Message {
  const origin =
    (session.header.version ?? 0) >= 4 ? { kind: `plugin:${PACKAGE_NAME}` } : { kind: 'plugin', plugin: PACKAGE_NAME }
  const source = { ...origin, form: 'notice', summary: clip(summary, 120) }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source } as Message
}

/** Whether {@link notice} made a message. */
export function isNotice({ source }: Message): boolean {
  return source.plugin === PACKAGE_NAME || source.kind === `plugin:${PACKAGE_NAME}`
}

/** Makes a reader that is given a log's events in order, and gives each tool call at the event that finishes it. */
export function callReader(): (event: SessionEvent) => FinishedCall | undefined {
  const started = new Map<unknown, SessionEvent['data']>()
  const finished = ({ name, arguments: args }: SessionEvent['data'], result: Partial<Result>): FinishedCall => ({
    name: String(name),
    arguments: fieldsOf(args),
    text: textOf(result.content),
    isError: !!(result.isError ?? result.content?.[0]?.isError),
  })
  return ({ type, data }) => {
    if (type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch') return finished(data, data)
    if (type === 'tool/call') started.set(data.callId, data)
    if (type !== 'tool/result') return undefined
    const message = data.message as Message
    const id = message.toolCallId ?? message.source.callId
    const call = started.get(id)
    // Pruning logs a second result for the same call.
    started.delete(id)
    return call && finished(call, message)
  }
}
