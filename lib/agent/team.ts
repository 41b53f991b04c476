import { type FinishedCall, fieldsOf } from '../failures/index.js'

/** How many members a team may have. */
export const MAX_MEMBERS = 3

const STARTS_MEMBER = /^(?:subagent(?:_\w+)?|agent_teams_add_member)$/
const STARTS_MANY = /^(?:workflow|ralph|agent_teams_create)$/
const NAMED = 'agent_teams:'

/** Whether a tool is for working with other agents: DSH's own, or AgentTeams'. */
export function isTeamTool(name: string): boolean {
  return /^(?:subagent(?:_\w+)?|send_message|interrupt_agent|list_agents|workflow|ralph|agent_teams_\w+)$/.test(name)
}

/** Whether a tool sets other agents to work. The rest only watch or stop them. */
export function givesWork(name: string): boolean {
  return STARTS_MEMBER.test(name) || STARTS_MANY.test(name) || name === 'send_message'
}

/** The members that one agent has enlisted since the user last asked for collaboration. */
export class Team {
  #members = new Set<unknown>()
  /** Calls that hold a place and have not returned. Calls run side by side, so a place is taken before the start. */
  readonly #starting = new Set<object>()

  /** Starts a new team, to which members who are still at work belong. */
  renew(working: readonly string[] = []): void {
    this.#members = new Set(working)
  }

  /** Takes a place for a call that needs one. False if there is none. */
  admit(call: { name: string; arguments: unknown }): boolean {
    const recalls = call.name === 'send_message' && !this.#members.has(fieldsOf(call.arguments).subagent_id)
    if (!STARTS_MEMBER.test(call.name) && !recalls) return true
    if (this.#members.size + this.#starting.size >= MAX_MEMBERS) return false
    this.#starting.add(call)
    return true
  }

  /** Gives back the place that {@link admit} took. */
  settle(call: object): void {
    this.#starting.delete(call)
  }

  /** Takes note of who joined or left. */
  observe({ name, arguments: given, text, isError }: FinishedCall): void {
    if (isError) return
    const args = fieldsOf(given)
    if (name === 'send_message') this.#members.add(args.subagent_id)
    else if (name === 'agent_teams_add_member') this.#members.add(NAMED + args.name)
    else if (name === 'agent_teams_remove_member') this.#members.delete(NAMED + args.name)
    else if (name === 'agent_teams_delete') {
      for (const member of this.#members) if (String(member).startsWith(NAMED)) this.#members.delete(member)
    } else if (STARTS_MEMBER.test(name)) this.#members.add(/^started subagent (\S+)$/.exec(text)?.[1] ?? Symbol())
  }
}
