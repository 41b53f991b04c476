import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { isFault, promptsOf } from './chat-server.mjs'

const TITLE = /^Create a concise title/
const MARK = /\[script (\d+)\]/

/** A step in which the model calls one tool. */
export const call = (name, args) => ({ calls: [{ name, args }] })

const textOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content)

/** A reply of a `startChat` handler, as a step. */
function stepOf(reply) {
  const { content = '', ...how } = isFault(reply) ? reply : { content: reply }
  return { ...how, text: typeof content === 'string' ? content : JSON.stringify(content) }
}

/** Results `{ url, title, text }` as the content blocks of a search. */
const blocksOf = (results) => [
  {
    type: 'web_search_tool_result',
    content: results.map(({ url, title }) => ({ type: 'web_search_result', url, title })),
  },
  { type: 'text', text: 'Found.', citations: results.map(({ url, text }) => ({ url, cited_text: text })) },
]

function stream(response, { text, calls, finish_reason, hang, status, headers, message }, idPrefix) {
  if (hang) return
  if (status) return response.writeHead(status, headers).end(JSON.stringify({ error: { message } }))
  const delta = { role: 'assistant', content: text }
  delta.tool_calls = calls?.map(({ name, args }, index) => ({
    index,
    id: `${idPrefix}_${index}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  }))
  const chunks = [
    { choices: [{ index: 0, delta }] },
    {
      choices: [{ index: 0, delta: {}, finish_reason: finish_reason ?? (calls ? 'tool_calls' : 'stop') }],
      usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
    },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`)
}

/**
 * A DeepSeek-style chat and search server on loopback.
 *
 * A step is `{ text }`, `{ calls: [{ name, args }] }`, or a function from the request to one of those. The prompt
 * names its script, and the step is chosen by the replies that follow the prompt, so requests may come in any order.
 * `reply(request)` answers chat outside any script (titles, summaries, a tool's own calls), and `search(request)`
 * gives the content blocks of a search.
 *
 * For the plugin's own calls there are two simpler handlers. `ask({ system, prompt, body })` is one of `startChat`, and
 * gets every chat outside a script but a session's title. `find(query)` gives a search's results as `{ url, title, text }`.
 */
export async function startModel({ reply = () => ({ text: 'Untitled' }), search = () => [], ask, find } = {}) {
  const scripts = []
  const requests = []

  async function chat(request, response) {
    const { messages, tools } = request
    const at = messages.findLastIndex((message) => message.role === 'user' && MARK.test(textOf(message)))
    const isScripted = at >= 0 && tools?.length > 0
    if (!isScripted && ask && !TITLE.test(promptsOf(request).system)) {
      return stream(response, stepOf(await ask({ ...promptsOf(request), body: request })))
    }
    if (!isScripted) return stream(response, await reply(request), `call_${requests.length}`)
    const id = MARK.exec(textOf(messages[at]))[1]
    const script = scripts[id]
    const since = messages.slice(at + 1)
    script.requests.push(request)
    script.results = since.filter((message) => message.role === 'tool').map(textOf)
    const index = since.filter((message) => message.role === 'assistant').length
    const step = script.steps[index] ?? { text: 'Done.' }
    stream(response, typeof step === 'function' ? await step(request) : step, `call_${id}_${index}`)
  }

  const server = createServer(async (incoming, response) => {
    try {
      const request = await json(incoming)
      requests.push({ url: incoming.url, headers: incoming.headers, body: request })
      // A request for a summary repeats the conversation, with its tools and the mark of its script.
      if (incoming.headers['x-deepseek-harness-compact']) return stream(response, await reply(request), 'summary')
      if (incoming.url === '/chat/completions') return await chat(request, response)
      if (incoming.url !== '/anthropic/v1/messages') throw new Error(`Nothing is scripted for ${incoming.url}`)
      const query = promptsOf(request).prompt.replace('Perform a web search for the query: ', '')
      const body = JSON.stringify({ content: find ? blocksOf(await find(query)) : await search(request) })
      response.writeHead(200, { 'content-type': 'application/json' }).end(body)
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: error.stack } }))
    }
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Every request so far. */
    requests,
    /** Adds a script. Its `requests` and `results` (each tool result as the model saw it) fill as `prompt` is run. */
    script(steps, words = 'Go on.') {
      const script = { steps, prompt: `${words} [script ${scripts.length}]`, requests: [], results: [] }
      scripts.push(script)
      return script
    },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
