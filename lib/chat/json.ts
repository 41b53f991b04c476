import { parseJson } from '../fetch/service.js'
import { withoutReasoning } from './reply.js'
import type { ChatFailureCode, ChatModel, ChatRequest } from './types.js'

/** What was read from a model's reply, or why nothing was. */
export type JsonReply<T> = { ok: true; value: T } | { ok: false; failure: { code: ChatFailureCode; reason: string } }

const REMINDER =
  'Your last reply could not be used. Reply with one JSON object in the form asked for, and nothing else.'

/** The end of the object or list that opens at `start`, or -1 if it is never closed. */
function endOf(text: string, start: number): number {
  let depth = 0
  let inString = false
  for (let at = start; at < text.length; at++) {
    const char = text[at]
    if (char === '"') inString = !inString
    else if (inString) at += char === '\\' ? 1 : 0
    else if (char === '{' || char === '[') depth++
    else if ((char === '}' || char === ']') && --depth === 0) return at + 1
  }
  return -1
}

/** JSON as it is, or with the two slips that change no value: a line break in a string, and a last comma. */
function parseLeniently(json: string): unknown {
  const mend = (part: string): string =>
    part === ',' ? '' : part.replace(/[\n\r\t]/g, (space) => JSON.stringify(space).slice(1, -1))
  return parseJson(json) ?? parseJson(json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|,(?=\s*[}\]])/gs, mend))
}

/** The outermost JSON values in a reply. If one is left open there are none, since the reply is not whole. */
function valuesIn(reply: string): unknown[] {
  const text = withoutReasoning(reply)
  const whole = parseJson(reply) ?? parseJson(text)
  if (whole !== undefined) return [whole]
  const values = new Map<string, unknown>()
  const opening = /\{|\[\s*[{"\]]/g
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = endOf(text, found.index)
    if (end < 0) return []
    const value = parseLeniently(text.slice(found.index, end))
    if (value !== undefined) values.set(JSON.stringify(value), value)
    opening.lastIndex = end
  }
  return [...values.values()]
}

function readAll<T>(reply: string, read: (value: unknown) => T | undefined): T[] {
  return valuesIn(reply).flatMap((value) => {
    try {
      const result = read(value)
      return result === undefined ? [] : [result]
    } catch {
      // A reader that trips over a value has met one of another form.
      return []
    }
  })
}

/**
 * Asks for JSON, and gives what `read` makes of it; `read` gives `undefined` for a value of the wrong form. Code
 * fences, reasoning and prose round the JSON are passed over. A malformed reply is asked for once more. So is one with
 * two different answers, of which one may be an echo of a source.
 */
export async function askJson<T>(
  model: ChatModel,
  request: ChatRequest,
  read: (value: unknown) => T | undefined,
): Promise<JsonReply<T>> {
  let reason = ''
  for (const prompt of [request.prompt, `${request.prompt}\n\n${REMINDER}`]) {
    const reply = await model.complete({ ...request, prompt, json: true })
    if (!reply.ok && reply.failure.code !== 'MALFORMED') return { ok: false, failure: reply.failure }
    const answers = reply.ok ? readAll(reply.text, read) : []
    if (answers.length === 1) return { ok: true, value: answers[0] as T }
    const fault = answers.length > 1 ? 'more than one answer' : 'no JSON of the form asked for'
    reason = reply.ok ? `the model was asked twice, and gave ${fault}` : reply.failure.reason
  }
  return { ok: false, failure: { code: 'MALFORMED', reason } }
}
