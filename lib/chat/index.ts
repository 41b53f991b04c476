import { chatEndpoint } from '../config/research.js'
import type { Config } from '../config/types.js'
import { messageOf } from '../errors.js'
import { unlessAborted } from '../fetch/abort.js'
import { clip } from '../render/text.js'
import { requireString } from '../validate.js'
import { EndpointModel } from './endpoint.js'
import { cancelled, failed, usageOf } from './reply.js'
import type { ChatEndpoint, ChatModel, ChatReply, ChatRequest } from './types.js'

function isModel(value: unknown): value is ChatModel {
  return typeof (value as Partial<ChatModel> | null | undefined)?.complete === 'function'
}

/** Whether a value is meant as a chat endpoint or model. It may still fail the checks of {@link resolveChat}. */
export function isChatOption(value: unknown): value is ChatEndpoint | ChatModel {
  return typeof value === 'object' && value !== null && (isModel(value) || 'baseUrl' in value || 'model' in value)
}

/** A reply that keeps the contract of {@link ChatModel}, whatever the model does. */
async function replyOf(model: ChatModel, request: ChatRequest): Promise<ChatReply> {
  if (request.signal?.aborted) return cancelled()
  try {
    const reply = await unlessAborted(Promise.resolve(model.complete(request)), request.signal)
    const text = reply?.ok === true && typeof reply.text === 'string' ? reply.text : undefined
    const isCounted = [reply?.usage?.inputTokens, reply?.usage?.outputTokens].every((count) => count >= 0)
    const usage = isCounted ? reply.usage : usageOf(request, text ?? '')
    if (text !== undefined) return { ok: true, text, usage }
    if (reply?.ok === false && typeof reply.failure?.reason === 'string') return { ...reply, usage }
    return failed('MALFORMED', 'the model gave neither { ok, text } nor { ok, failure }', usage)
  } catch (error) {
    if (request.signal?.aborted) return cancelled(usageOf(request, ''))
    return failed('UNAVAILABLE', clip(messageOf(error), 400))
  }
}

/**
 * The model that an option names. Its `complete` never throws, and ends as soon as it is cancelled. `config` gives the
 * proxy, the certificate authorities and the retries; `name` is the option's name in an error.
 * @throws `INVALID_ARGUMENT`
 */
export function resolveChat(option: ChatEndpoint | ChatModel, config: Config, name = 'options.chat'): ChatModel {
  const model = isModel(option) ? option : new EndpointModel(chatEndpoint(name, option), config)
  return { name: requireString(`${name}.name`, model.name), complete: (request) => replyOf(model, request) }
}
