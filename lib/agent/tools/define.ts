import { type HostTool, toolValue } from '../../dsh/adapter.js'
import { DeepResearchError } from '../../errors.js'
import { parseValue } from '../../tools/schema.js'
import type { Tool } from '../../tools/tool.js'
import type { Agent, Call } from '../adapter.js'

/** A call that an agent made. */
export type AgentCall = Call & { agent: Agent }

interface AgentTool<Args, Result> extends Omit<Tool, 'run' | 'render'> {
  run(args: Args, call: AgentCall): Promise<Result> | Result
  render(result: Result): string
}

/** Makes a tool that works on its calling agent, and checks its arguments before it runs. */
export function agentTool<Args, Result extends object>(tool: AgentTool<Args, Result>): HostTool {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    output: {
      schema: { type: 'object' },
      render: (_args, value) => [{ type: 'text', text: tool.render(value as Result) }],
    },
    async execute(args, call) {
      if (!call.agent) throw new DeepResearchError('NO_WORKSPACE', `${tool.name} needs a session`)
      return toolValue(await tool.run(parseValue('', tool.parameters, args) as Args, call as AgentCall))
    },
    isConcurrencySafe: () => tool.readOnly,
    presentCall: () => ({ card: 'generic', title: tool.title }),
  }
}
