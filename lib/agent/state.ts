import { type FailureFamily, FailureTracker, type FinishedCall, fieldsOf } from '../failures/index.js'
import { routePrompt } from '../routing/index.js'
import { type Agent, callReader, eventsOf, isMember, type Message, type SessionEvent, textOf } from './adapter.js'
import { Gate } from './audit/gate.js'
import { handleOf } from './handles.js'
import { Lanes, parseLaneCommand } from './lanes.js'
import { Team } from './team.js'

const MAX_HANDLES = 12

/** A page or a paper, which none of the basic tools can read. */
const SOURCE = /https?:\/\/|\b10\.\d{4,9}\/|\barxiv\b|\.(?:pdf|docx)\b/i

/** The tools of a trivial request. */
export const BASIC_TOOLS: readonly string[] = [
  'bash',
  'edit_apply',
  'read',
  'web_search',
  'skill_search',
  'skill_load',
  'lane',
  'run_code',
]

/** What the preset knows of one agent. All but the last audit follows from the session's log. */
export class AgentState {
  readonly lanes: Lanes = new Lanes()
  readonly team: Team = new Team()
  readonly gate: Gate = new Gate()
  /** Job ids and report paths that must stay in the model's sight, the latest last. */
  handles: string[] = []
  /** Whether compaction or pruning may have taken something out of the model's sight. */
  shortened = true
  readonly #failures: FailureTracker
  readonly #member: boolean
  #allTools: boolean
  #hasGoal = false
  #eventsRead = 0

  constructor(agent: Agent) {
    this.#failures = new FailureTracker(agent.session.header.cwd)
    this.#member = isMember(agent)
    this.#allTools = this.#member
    this.gate.began = eventsOf(agent)[0]?.time ?? Date.now()
    const callOf = callReader()
    for (const event of eventsOf(agent)) {
      const call = callOf(event)
      if (call) this.observe(call)
      else if (event.type === 'user/message') this.hear(event.data as unknown as Message)
      else this.#follow(event)
      this.#eventsRead += 1
    }
  }

  /** Whether the model is shown more than {@link BASIC_TOOLS}. Once true, it stays so. */
  get allTools(): boolean {
    return this.#allTools || this.lanes.ever.lane || this.lanes.ever.collaboration
  }

  /** Shows all tools from now on. */
  widen(): void {
    this.#allTools = true
  }

  /** Reads what has been logged of commands, Goals and compaction. Messages and calls come through hooks. */
  catchUp(agent: Agent): void {
    const events = eventsOf(agent)
    for (const event of events.slice(this.#eventsRead)) this.#follow(event)
    this.#eventsRead = events.length
  }

  /** Takes a message to the agent. `working` are the ids of its live members. */
  hear({ source, content }: Message, working?: readonly string[]): void {
    if (this.#member) {
      if (source.kind === 'user' || source.kind === 'coordinator') this.#openFor(textOf(content))
    } else if (source.kind === 'user') {
      if (!this.#hasGoal) this.lanes.release()
      const text = textOf(content)
      if (SOURCE.test(text)) this.widen()
      if (this.lanes.hear(text)) this.team.renew(working)
    }
  }

  /** Takes a finished call. Gives its family if it has failed like this before. */
  observe(call: FinishedCall): FailureFamily | undefined {
    const args = fieldsOf(call.arguments)
    if (!call.isError) {
      if (!BASIC_TOOLS.includes(call.name)) this.widen()
      const names = (list: unknown): string[] => (Array.isArray(list) ? list : [])
      if (call.name === 'lane') this.lanes.change({ open: names(args.open), close: names(args.close) }, 'model')
      this.gate.observe(call.name, args, call.text)
      const found = handleOf(call)
      if (found) this.handles = [...this.handles.filter((handle) => handle !== found), found].slice(-MAX_HANDLES)
    }
    this.team.observe(call)
    const family = this.#failures.record(call)
    if (!family || family.count < 2) return undefined
    this.lanes.change({ open: ['execution'], close: [] }, 'model')
    return family
  }

  /** Routes words that need not be the user's. */
  #openFor(task: string): void {
    this.lanes.change({ open: routePrompt(task).lanes, close: [] }, 'model')
  }

  #follow({ type, data, time }: SessionEvent): void {
    if (type.startsWith('compaction/')) this.shortened = true
    if (type === 'plan/mode' || type === 'goal/change') this.widen()
    if (type === 'command/run') this.#command(data.name, String(data.args ?? ''))
    if (type !== 'goal/change') return
    const { objective, phase } = fieldsOf(data.goal)
    this.#hasGoal = phase !== undefined && phase !== 'complete'
    if (data.operation === 'create' || data.operation === 'edit') {
      this.#openFor(String(objective))
      this.gate.changed('the Goal')
    }
    if (this.#hasGoal) return
    this.lanes.endGoal()
    this.gate.reset(time)
  }

  #command(name: unknown, input: string): void {
    if ((name === 'goal' || name === 'plan') && this.lanes.hear(input)) this.team.renew()
    if (name !== 'lane') return
    try {
      const change = parseLaneCommand(input)
      this.lanes.change(change, 'user')
      if (change.open.includes('collaboration')) this.team.renew()
    } catch {
      // The command has told the user what was wrong with it.
    }
  }
}

const states = new WeakMap<Agent, AgentState>()

/** An agent's state, up to date. It is rebuilt from the log for a resumed or forked session, and goes with the agent. */
export function stateOf(agent: Agent): AgentState {
  const state = states.get(agent) ?? new AgentState(agent)
  states.set(agent, state)
  state.catchUp(agent)
  return state
}
