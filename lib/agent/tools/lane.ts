import type { HostTool } from '../../dsh/adapter.js'
import { messageOf } from '../../errors.js'
import { LANES } from '../../routing/types.js'
import { invalid } from '../../validate.js'
import type { PresetHost } from '../adapter.js'
import { type LaneChange, parseLaneCommand } from '../lanes.js'
import { stateOf } from '../state.js'
import { agentTool } from './define.js'

/** `lane`: the model's way to the protocols, and to the tools that a trivial request is not shown. */
export const laneTool: HostTool = agentTool({
  name: 'lane',
  title: 'Lanes',
  description:
    'Open or close lanes. Opening any gives you its method and all other tools: file search, images, long jobs, Goals, ' +
    'questions to the user, source and citation checks, plugins. Lanes: execution (build, debug, or just more tools), ' +
    'reasoning (explain a result), evidence (literature, facts), transfer (ideas across fields), reproduction ' +
    '(experiments, leakage, statistics), audit (review).',
  parameters: {
    type: 'object',
    properties: {
      open: { type: 'array', items: { type: 'string' } },
      close: { type: 'array', items: { type: 'string' } },
    },
    required: [],
    additionalProperties: false,
  },
  readOnly: false,
  run({ open = [], close = [] }: Partial<LaneChange>, { agent }) {
    const known: readonly string[] = LANES
    const stray = [...open, ...close.filter((name) => name !== 'collaboration')].find((name) => !known.includes(name))
    if (stray !== undefined) throw invalid('A lane', `one of ${LANES.join(', ')} (the user opens collaboration)`, stray)
    const { lanes } = stateOf(agent)
    lanes.change({ open, close }, 'model')
    return { lanes: lanes.list(), text: lanes.describe() }
  },
  render: ({ text }) => text,
})

/** Registers `/lane`, where DSH has commands. */
export function registerLaneCommand(host: PresetHost): void {
  host.inject(['commands'], ({ commands }) => {
    commands.register({
      name: 'lane',
      description: 'Show, open or close lanes',
      input: { hint: `[open|close] ${LANES.join('|')}|collaboration, or off` },
      handler({ agent, rawInput }) {
        try {
          parseLaneCommand(rawInput)
        } catch (error) {
          return { kind: 'error', text: messageOf(error) }
        }
        // DSH has logged the command, and the state follows the log.
        return { kind: 'success', text: stateOf(agent).lanes.describe() }
      },
    })
  })
}
