import { DeepResearchError } from '../errors.js'
import { PACKAGE_DIR } from '../package.js'
import { loadFault } from '../probe.js'
import type { Tool } from '../tools/tool.js'
import { contextOf } from './access.js'
import { type Host, type HostTool, toolValue } from './adapter.js'
import { cardOf } from './cards/index.js'
import { isStarted, renderStarted, startJob } from './jobs.js'
import type { Runs } from './rpc/runs.js'

let addonWorks = false

/** Throws `ADDON_UNAVAILABLE` unless the addon loads. */
export async function requireAddon(): Promise<void> {
  const fault = addonWorks ? null : await loadFault(PACKAGE_DIR)
  if (fault) throw new DeepResearchError('ADDON_UNAVAILABLE', `Nothing was checked. ${fault}`)
  addonWorks = true
}

/** A tool as DSH takes it, under the `config` of the row that registers it. With `runs`, the web client gets its card and progress. */
export function hostTool(host: Host, config: unknown, tool: Tool, runs?: Runs): HostTool {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters,
    output: {
      schema: { type: 'object' },
      render: (args, value) => [
        { type: 'text', text: isStarted(value) ? renderStarted(value) : tool.render(value, args) },
      ],
      ...(runs && { presentationMeta: (args, value) => toolValue(cardOf(tool.name, args, value)) }),
    },
    async execute(args, execution) {
      await requireAddon()
      const context = await contextOf(host, config, execution)
      const watched = runs?.watched(tool, execution) ?? tool
      return toolValue(startJob(host, execution, watched, args, context) ?? (await watched.run(args, context)))
    },
    isConcurrencySafe: () => tool.concurrent ?? tool.readOnly,
    presentCall: () => ({ card: 'generic', title: tool.title }),
  }
}
