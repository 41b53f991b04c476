import { routePrompt } from '../routing/index.js'
import { LANES, type Lane } from '../routing/types.js'
import { invalid } from '../validate.js'
import { type Protocol, protocolsOf } from './protocols.js'

/** A request to open or close lanes. */
export interface LaneChange {
  open: string[]
  close: string[]
}

const RESET =
  /^\s*(?:(?:ok|okay|now|好的?)[\s,，]*)?(?:(?:new|next|different) (?:task|topic)|(?:back to |switch to )?normal mode|新的?任务|换个?(?:话题|任务)|(?:回到|恢复|切换到)?普通模式)\s*(?:$|[:：,，.。!！;；\n-])/i

/** Reads the words after `/lane`. Throws if they make no sense. */
export function parseLaneCommand(input: string): LaneChange {
  const words = input.toLowerCase().match(/[^\s,，]+/g) ?? []
  const [verb, ...rest] = words
  const closes = verb === 'close' || verb === 'off'
  const names = closes || verb === 'open' ? rest : words
  const known = [...LANES, 'collaboration']
  if (closes && (names.length === 0 || names.includes('all'))) return { open: [], close: known }
  const stray = names.find((name) => !known.includes(name))
  if (stray) throw invalid('A lane', `one of ${known.join(', ')}`, stray)
  return closes ? { open: [], close: names } : { open: names, close: [] }
}

/** The lanes of one agent. They stay open until someone closes them. */
export class Lanes {
  readonly #open = new Set<Lane>()
  /** Lanes that the model closed. They still count for the gate. */
  readonly #left = new Set<Lane>()
  /** Lanes that the user opened, under which no Goal has ended since. */
  readonly #owed = new Set<Lane>()
  /** Whether the user has asked for collaboration. */
  collaboration = false
  /** Whether any lane, and whether collaboration, was ever open. Tools that were shown are never taken back. */
  readonly ever = { lane: false, collaboration: false }

  /** Takes the user's words, and says whether they ask for collaboration. */
  hear(prompt: string): boolean {
    const reset = RESET.exec(prompt.slice(0, 80))
    if (reset) this.change(parseLaneCommand('off'), 'user')
    const { lanes, collaboration } = routePrompt(prompt.slice(reset?.[0].length))
    this.change({ open: [...lanes, ...(collaboration ? ['collaboration'] : [])], close: [] }, 'user')
    return collaboration
  }

  /** Only the user can open collaboration, or take a lane out of the gate's sight. */
  change({ open, close }: LaneChange, by: 'user' | 'model'): void {
    for (const lane of LANES) {
      if (close.includes(lane) && this.#open.delete(lane)) this.#left.add(lane)
      if (close.includes(lane) && by === 'user') this.#left.delete(lane)
      if (open.includes(lane)) this.#open.add(lane)
      if (by === 'user' && close.includes(lane)) this.#owed.delete(lane)
      if (by === 'user' && open.includes(lane)) this.#owed.add(lane)
    }
    if (close.includes('collaboration')) this.collaboration = false
    if (open.includes('collaboration') && by === 'user') this.collaboration = true
    this.ever.lane ||= this.#open.size > 0
    this.ever.collaboration ||= this.collaboration
  }

  /** Lets go of the lanes that the model closed, but for those that the user opened and no Goal has yet ended under. */
  release(): void {
    for (const lane of this.#left) if (!this.#owed.has(lane)) this.#left.delete(lane)
  }

  /** A Goal is over. The gate lasts until the next {@link release}, so a token Goal does not lift it within a turn. */
  endGoal(): void {
    this.#owed.clear()
  }

  /** The open lanes, without those that they imply. */
  list(): Lane[] {
    return LANES.filter((lane) => this.#open.has(lane))
  }

  /** The lanes under which a Goal needs an audit. */
  gating(): Lane[] {
    const held = LANES.filter((lane) => this.#open.has(lane) || this.#left.has(lane))
    return held.filter((lane) => protocolsOf([lane]).includes('verification'))
  }

  /** The protocols in force. */
  protocols(): Protocol[] {
    return protocolsOf(this.#open, this.collaboration)
  }

  /** The state in a sentence or two. */
  describe(): string {
    const open = [...this.list(), ...(this.collaboration ? ['collaboration'] : [])]
    const gate = this.gating().length > 0 ? ' A Goal needs goal_audit before it is completed.' : ''
    return `Open lanes: ${open.join(', ') || 'none'}.${gate}`
  }
}
