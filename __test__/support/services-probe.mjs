// A DSH plugin that lets a test call the model and the search that our tools are given.
import { contextOf } from '../../dist/dsh/access.js'

export const inject = ['tools']

export function apply(host, config) {
  async function run({ prompts = [], queries = [], abortMs }, execution) {
    const { chat, search } = await contextOf(host, config, execution)
    const signal = (text) => (text === 'hang' ? AbortSignal.timeout(abortMs) : execution.signal)
    const replies = prompts.map((prompt) =>
      chat.complete({ system: 'Be brief.', prompt, maxTokens: 50, signal: signal(prompt) }),
    )
    const answers = queries.map((query) => search.search({ query, language: 'en', limit: 2, signal: execution.signal }))
    return JSON.stringify({
      model: chat.name,
      replies: await Promise.all(replies),
      answers: await Promise.all(answers),
    })
  }
  host.tools.register({
    name: 'probe',
    description: 'Calls the services.',
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    execute: run,
  })
  host.inject(['commands'], ({ commands }) => {
    const handler = async ({ agent, rawInput, signal }) => ({
      kind: 'success',
      text: await run(JSON.parse(rawInput), { agent, signal }),
    })
    commands.register({ name: 'probe', description: 'Calls the services.', input: { hint: 'JSON' }, handler })
  })
}
