// A row that stands in for AgentTeams: its one tool starts several members in a single call.
export const inject = ['tools', 'subagents']

export function apply(ctx) {
  ctx.tools.register({
    name: 'agent_teams_create',
    description: 'Start a team.',
    parameters: { type: 'object', properties: { task: { type: 'string' }, size: { type: 'integer' } } },
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
    async execute({ task, size }, { agent, signal }) {
      const request = { prompt: [{ type: 'text', text: task }], parent: agent, signal }
      const runs = await Promise.all(Array.from({ length: size }, () => ctx.subagents.start('spawn', request)))
      const results = await Promise.all(runs.map((run) => run.result))
      await Promise.all(runs.map((run) => run.dispose()))
      return `${results.filter(({ stopReason }) => stopReason === 'completed').length} finished`
    },
  })
}
