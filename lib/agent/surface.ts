import { type Agent, codeLanguage, isCodeGuide, isMember, type PresetHost, type Section } from './adapter.js'
import { BASIC_TOOLS, stateOf } from './state.js'
import { isTeamTool } from './team.js'

/** Parts of the system prompt that are not named `tool:NAME`, and a tool that each is about. */
const GUIDES: Record<string, string> = {
  'tool:goal': 'update_goal',
  'agent-teams:usage': 'agent_teams_create',
}

/** These would send the model to DSH's tools where `edit_apply` and `bash_job` are meant. */
const MISLEADING = ['tool:edit', 'tool:write', 'tool:jobs']

/** DSH's own guide declares every tool a second time, which would double the cost of the list. */
const CODE_GUIDE =
  'To batch independent calls, or to filter a large result, use run_code. Its code is the body of an async TypeScript ' +
  'function, in which every tool is `await tools.NAME(arguments)`; use Promise.all for independent reads. Only what ' +
  'you return or console.log comes back. A call gives a JSON value (bash: {text, exitCode, ok}; edit_apply: {status, ' +
  'applied}; for another tool, return the value once to see its shape) and throws if the tool fails. Touch files and ' +
  'processes only through tools. For a single action, call the tool directly.'

interface Shown {
  hidden: string[]
  restore?: () => void
  /** Whether Code Mode was added here, and not by DSH's settings. */
  addedCode: boolean
}

/** Decides which tools each agent is shown. The list only ever grows, since each change empties the prefix cache. */
export class Surface {
  readonly #host: PresetHost
  readonly #codeMode: unknown
  readonly #shown = new WeakMap<Agent, Shown>()

  /** `codeMode` is the row's setting. */
  constructor(host: PresetHost, codeMode: unknown) {
    this.#host = host
    this.#codeMode = codeMode
  }

  /** The names of the tools that are kept from an agent. */
  hidden(agent: Agent): readonly string[] {
    return this.#shown.get(agent)?.hidden ?? []
  }

  /** Whether an agent has Code Mode only because of this preset. */
  addedCode(agent: Agent): boolean {
    return this.#shown.get(agent)?.addedCode ?? false
  }

  /**
   * DSH runs a program outside its sandbox, and its Standard preset has none. So the preset offers programs only where
   * there is no sandbox to leave, unless the user has set `codeMode`, and never in a read-only session.
   */
  mayRunCode({ session }: Agent): boolean {
    const mode = this.#host.get('sandboxPolicy')?.resolve({ session }).mode
    return this.#codeMode === undefined
      ? mode === 'danger-full-access'
      : this.#codeMode === true && mode !== 'read-only'
  }

  /** Brings an agent's tools in line with its state. */
  update(agent: Agent): void {
    const { allTools, lanes } = stateOf(agent)
    const shown = this.#shown.get(agent) ?? { hidden: [], addedCode: false }
    this.#shown.set(agent, shown)
    const visible = this.#host.tools.schemas(agent).map(({ name }) => name)
    const hides = (name: string): boolean => {
      if (isTeamTool(name)) return isMember(agent) || !lanes.ever.collaboration
      return name === 'skill' || !(allTools || BASIC_TOOLS.includes(name))
    }
    const hidden = [...new Set([...shown.hidden, ...visible])].filter(hides)
    if (hidden.join() !== shown.hidden.join()) {
      shown.restore?.()
      shown.hidden = hidden
      shown.restore = restrict(agent, hidden)
    }
    if (allTools && !visible.includes('run_code') && codeLanguage(this.#host) && this.mayRunCode(agent)) {
      agent.ctx.tools.presentAs('both')
      shown.addedCode = true
    }
  }

  /** The system prompt without the guides to hidden tools. */
  sections(agent: Agent, sections: readonly Section[]): Section[] {
    const hidden = this.hidden(agent)
    const shorten = this.addedCode(agent) && codeLanguage(this.#host) === 'typescript'
    return sections
      .filter(({ name }) => !MISLEADING.includes(name))
      .filter(({ name }) => !hidden.includes(GUIDES[name] ?? /^tool:(.+)/.exec(name)?.[1] ?? ''))
      .map((section) => (shorten && isCodeGuide(section) ? { ...section, text: CODE_GUIDE } : section))
  }
}

/** Hides tools, and gives the way to show them again. */
function restrict(agent: Agent, names: readonly string[]): () => void {
  const undo = names.flatMap((name) => {
    try {
      return [agent.ctx.tools.restrict({ deny: [name] })]
    } catch {
      // DSH cannot hide a tool that has since been removed, or one that was given to this agent alone.
      return []
    }
  })
  return () => {
    for (const each of undo) each()
  }
}
