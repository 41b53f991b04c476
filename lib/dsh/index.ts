import { DeepResearchError } from '../errors.js'
import { PACKAGE_DIR } from '../package.js'
import { loadFault } from '../probe.js'
import { TOOLS } from '../tools/index.js'
import { contextOf } from './access.js'
import { type Host, toolValue } from './adapter.js'
import { registerAuditCommand } from './audit-command.js'
import { isStarted, renderStarted, startJob } from './jobs.js'

/** The plugin's name in DSH. */
export const name = 'deep-research'

/** The services that the plugin waits for. */
export const inject: string[] = ['tools']

let addonWorks = false

async function requireAddon(): Promise<void> {
  const fault = addonWorks ? null : await loadFault(PACKAGE_DIR)
  if (fault) throw new DeepResearchError('ADDON_UNAVAILABLE', `Nothing was checked. ${fault}`)
  addonWorks = true
}

/** Registers the tools. The addon is not touched until one is called. */
export function apply(host: Host, config?: unknown): void {
  registerAuditCommand(host, requireAddon)
  for (const tool of TOOLS) {
    host.tools.register({
      name: tool.name,
      description: tool.description,
      parameters: tool.parameters,
      output: {
        schema: { type: 'object' },
        render: (args, value) => [
          { type: 'text', text: isStarted(value) ? renderStarted(value) : tool.render(value, args) },
        ],
      },
      async execute(args, execution) {
        await requireAddon()
        const context = await contextOf(host, config, execution)
        return toolValue(startJob(host, execution, tool, args, context) ?? (await tool.run(args, context)))
      },
      isConcurrencySafe: () => tool.concurrent ?? tool.readOnly,
      presentCall: () => ({ card: 'generic', title: tool.title }),
    })
  }
}
