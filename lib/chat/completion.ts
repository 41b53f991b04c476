import { parseJson } from '../fetch/service.js'
import { at, items } from '../scholar/wire.js'
import { failed, usageOf, withoutReasoning } from './reply.js'
import type { ChatReply, ChatRequest } from './types.js'

/** The reasons for which servers end a reply that is whole. */
const WHOLE = ['stop', 'eos', 'eos_token', 'end_turn', 'stop_sequence']

/** A message's content, which is a string or a list of parts. */
function textOf(content: unknown): string {
  const parts = items(content).map((part) => (at(part, 'type') === 'text' ? at(part, 'text') : part))
  return parts.filter((part) => typeof part === 'string').join('')
}

/** The server's own words for an error, in any of the usual shapes; empty if it gave none. */
export function complaintIn(body: string): string {
  const answer = parseJson(body)
  if (answer === undefined) return /^\s*</.test(body) ? '' : body.trim()
  const [first] = items(answer)
  const said = at(first, 'error', 'message') ?? at(first, 'error') ?? at(first, 'message') ?? at(first, 'detail') ?? ''
  return typeof said === 'string' ? said : JSON.stringify(said)
}

/**
 * The reply in a body of `/chat/completions`. `onlyReasoned` marks a failure in which the model spent its turn on
 * reasoning. `quote` makes the server's words fit for a reason.
 */
export function readCompletion(
  body: string,
  request: ChatRequest,
  quote: (words: string) => string,
): { reply: ChatReply; onlyReasoned?: boolean } {
  const answer = parseJson(body)
  const [choice, counts] = [at(answer, 'choices', 0), at(answer, 'usage')]
  const message = at(choice, 'message')
  if (!message) {
    const said = answer === undefined ? '' : complaintIn(body)
    const reason = said ? `the server reported: ${quote(said)}` : 'the answer is no chat completion; check chat.baseUrl'
    return { reply: failed('UNAVAILABLE', reason) }
  }
  const content = textOf(at(message, 'content'))
  const reasoning = textOf(at(message, 'reasoning_content') ?? at(message, 'reasoning'))
  const text = withoutReasoning(content)
  const reasoned = reasoning !== '' || text !== content.trim()
  const usage = usageOf(request, reasoning + content, [at(counts, 'prompt_tokens'), at(counts, 'completion_tokens')])
  // A server that names no reason has cut the reply off if it used all the tokens allowed.
  const isFull = !usage.estimated && usage.outputTokens >= request.maxTokens
  const finish = String(at(choice, 'finish_reason') || (isFull ? 'length' : 'stop')).toLowerCase()
  if (finish === 'content_filter' || finish === 'sensitive' || textOf(at(message, 'refusal'))) {
    return { reply: failed('REFUSED', 'the model or its content filter refused to reply', usage) }
  }
  if (/length|max_tokens/.test(finish)) {
    const reason = `the reply was cut off at the token limit${reasoned ? ', which reasoning counts toward' : ''}`
    return { reply: failed('CUT_OFF', reason, usage), onlyReasoned: reasoned }
  }
  if (!WHOLE.includes(finish)) return { reply: failed('CUT_OFF', `the reply ended early (${quote(finish)})`, usage) }
  if (text !== '') return { reply: { ok: true, text, usage } }
  const reason = reasoned ? 'the model gave its reasoning and no answer' : 'the model gave an empty reply'
  return { reply: failed('MALFORMED', reason, usage), onlyReasoned: reasoned }
}
