import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const FAULT = Symbol('fault')

/**
 * A reply that goes wrong: `{ status, headers?, message? }` for an HTTP error, `{ hang: true }` for no answer, or any of
 * `finish_reason`, `content`, `reasoning_content` and `usage` (`null` for none) in place of a good reply's.
 */
export const fault = (how) => ({ ...how, [FAULT]: true })

/** Whether a handler's reply is a {@link fault}. */
export const isFault = (reply) =>
  reply?.[FAULT] || typeof reply?.status === 'number' || reply?.hang === true || reply?.finish_reason !== undefined

/** The values that `asData` put into a prompt, in order. */
export const dataIn = (prompt) => [...prompt.matchAll(/<data>(.*?)<\/data>/g)].map(([, data]) => JSON.parse(data))

/** The system prompt and the prompt of a request's body. */
export function promptsOf({ messages }) {
  const textOf = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content)
  const said = (role) =>
    messages
      .filter((message) => message.role === role)
      .map(textOf)
      .join('\n')
  return { system: said('system'), prompt: said('user') }
}

function answer(response, reply, { system, prompt, body }) {
  const how = isFault(reply) ? reply : { content: reply }
  if (how.hang) return
  const send = (status, value) =>
    response.writeHead(status, { 'content-type': 'application/json', ...how.headers }).end(JSON.stringify(value))
  if (how.status) return send(how.status, { error: { message: how.message ?? 'A scripted fault.' } })
  const { finish_reason = 'stop', content: given = '', reasoning_content } = how
  const content = typeof given === 'string' || given === null ? given : JSON.stringify(given)
  const [prompt_tokens, completion_tokens] = [system + prompt, content ?? ''].map((text) => Math.ceil(text.length / 4))
  const { usage = { prompt_tokens, completion_tokens } } = how
  const message = { role: 'assistant', content, reasoning_content }
  send(200, { object: 'chat.completion', model: body.model, choices: [{ index: 0, message, finish_reason }], usage })
}

/**
 * An OpenAI-compatible server on loopback. `handler({ system, prompt, body, headers })` gives a string, a value to send
 * as JSON, or a {@link fault}. Pass `endpoint` as `chat` or `judge`. Given a test's `t`, it closes with the test.
 */
export async function startChat(handler, t) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    try {
      if (incoming.method !== 'POST' || incoming.url !== '/v1/chat/completions') return response.writeHead(404).end()
      const body = await json(incoming)
      const request = { ...promptsOf(body), body, headers: incoming.headers, closed: once(response, 'close') }
      requests.push(request)
      answer(response, await handler(request), request)
    } catch (error) {
      response.writeHead(418).end(JSON.stringify({ error: { message: error.stack } }))
    }
  })
  server.on('connection', (socket) => socket.unref())
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const close = () => {
    server.closeAllConnections()
    server.close()
  }
  t?.after(close)
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`
  return { baseUrl, endpoint: { baseUrl, model: 'scripted' }, requests, close }
}
