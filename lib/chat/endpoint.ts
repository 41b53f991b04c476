import type { Config } from '../config/types.js'
import { send } from '../fetch/index.js'
import { hostAndPort, requestOf } from '../fetch/request.js'
import type { FetchFailed, FetchResult } from '../fetch/types.js'
import { clip } from '../render/text.js'
import { complaintIn, readCompletion } from './completion.js'
import { addUsage, failed, NO_USAGE, usageOf } from './reply.js'
import type { ChatEndpoint, ChatFailureCode, ChatModel, ChatReply, ChatRequest } from './types.js'

const TIMEOUT_MS = 300_000
const MAX_REPLY_BYTES = 4 * 2 ** 20
/** How DeepSeek, Ollama, llama.cpp with vLLM, and Qwen's service are each told to answer without reasoning. */
const NO_REASONING = {
  thinking: { type: 'disabled' },
  reasoning_effort: 'none',
  chat_template_kwargs: { enable_thinking: false },
  enable_thinking: false,
}
/** What a request can do without, and the words by which a server's complaint names it. */
const OPTIONAL = Object.entries({
  response_format: /response_format|json[_ ](?:object|mode)/i,
  temperature: /temperature/i,
  max_tokens: /max_completion_tokens/,
  system: /system (?:role|message|prompt)|role.{0,30}system|roles must alternate/i,
  ...Object.fromEntries(Object.keys(NO_REASONING).map((field) => [field, new RegExp(`\\b${field}\\b`)])),
})
const FILTERED = /content[_ ](?:filter|policy|management|exists risk)|inappropriate content|data_inspection/i
const OVERFLOW = /context[_ ](?:length|size|window)|too long/i
/** The member by which llama.cpp's answers are known. */
const LLAMA_CPP = /"timings":\s*\{/
const HINTS = new Map([
  [401, 'check chat.apiKey'],
  [404, 'check chat.model, and chat.baseUrl, which often ends in /v1'],
])

/** A prompt that does not fit counts as cut off, since a shorter one may do. */
function codeOf(status: number | null, complaint: string): ChatFailureCode {
  if (status === 429) return 'RATE_LIMITED'
  if (status === 413 || OVERFLOW.test(complaint)) return 'CUT_OFF'
  return FILTERED.test(complaint) ? 'REFUSED' : 'UNAVAILABLE'
}

/** A model behind an OpenAI-compatible server. It learns which fields the server refuses, and leaves them out. */
export class EndpointModel implements ChatModel {
  readonly name: string
  readonly #endpoint: ChatEndpoint
  readonly #config: Config
  readonly #refused = new Set<string>()
  #reasons = false
  /** llama.cpp holds a model to JSON only when it is given a schema, which other servers refuse. */
  #takesSchema = false

  constructor(endpoint: ChatEndpoint, config: Config) {
    this.name = endpoint.model
    this.#endpoint = endpoint
    this.#config = config
  }

  /** Throws when it is cancelled or `caFile` cannot be used; `resolveChat` makes values of those. */
  async complete(request: ChatRequest): Promise<ChatReply> {
    let spent = NO_USAGE
    const without = new Set(this.#refused)
    for (let quiet = this.#reasons; ; ) {
      const body = this.#bodyOf(request, without, quiet)
      const result = await this.#post(body, request.signal)
      if (!result.ok) {
        const complaint = complaintIn(new TextDecoder().decode(result.errorBody))
        const fields = this.#suspects(result, complaint, body).filter((field) => !without.has(field))
        for (const field of fields) without.add(field)
        if (fields.length > 0) continue
        const reply = this.#failure(result, complaint, request)
        return { ...reply, usage: addUsage(spent, reply.usage) }
      }
      // Only now is it known that leaving them out helps.
      for (const field of without) this.#refused.add(field)
      const quote = (words: string): string => this.#quote(words)
      const answer = new TextDecoder().decode(result.bytes)
      this.#takesSchema ||= LLAMA_CPP.test(answer)
      const { reply, onlyReasoned } = readCompletion(answer, request, quote)
      spent = addUsage(spent, reply.usage)
      if (!onlyReasoned || quiet) return { ...reply, usage: spent }
      quiet = this.#reasons = true
    }
  }

  #bodyOf({ system, prompt, maxTokens, json }: ChatRequest, without: Set<string>, quiet: boolean): object {
    // OpenAI and DeepSeek refuse JSON mode unless a message asks for JSON.
    const rules = json && !/json/i.test(system) ? `${system}\nReply in JSON.` : system
    const user = { role: 'user', content: without.has('system') ? `${rules}\n\n${prompt}` : prompt }
    const optional = {
      temperature: 0,
      [without.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      ...(json && {
        response_format: { type: 'json_object', ...(this.#takesSchema && { schema: { type: 'object' } }) },
      }),
      ...(quiet && NO_REASONING),
    }
    const fields = {
      ...Object.fromEntries(Object.entries(optional).filter(([field]) => !without.has(field))),
      ...this.#endpoint.extraBody,
      model: this.#endpoint.model,
      messages: without.has('system') ? [user] : [{ role: 'system', content: rules }, user],
      stream: false,
    }
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
  }

  async #post(body: object, signal: AbortSignal | undefined): Promise<FetchResult> {
    const { baseUrl, apiKey, timeoutMs = TIMEOUT_MS } = this.#endpoint
    const limits = { timeoutMs, maxBytes: MAX_REPLY_BYTES, maxDecompressedBytes: MAX_REPLY_BYTES }
    const request = await requestOf(`${baseUrl}/chat/completions`, { ...this.#config, ...limits })
    // A lone surrogate, as a cut passage may end in, makes strict servers refuse the whole body.
    const json = JSON.stringify(body, (_, value) =>
      typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value,
    )
    const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined
    return send({ ...request, allowHosts: [hostAndPort(baseUrl)], accept: 'application/json', headers, json }, signal)
  }

  /** The fields that a refusal may be about: those that it names, or else the least common ones. */
  #suspects({ status }: FetchFailed, complaint: string, body: object): string[] {
    if (![400, 422, 500, 501].includes(status ?? 0) || FILTERED.test(complaint)) return []
    const isOurs = (field: string): boolean =>
      field === 'system' || (field in body && !(field in (this.#endpoint.extraBody ?? {})))
    const named = OPTIONAL.filter(([field, words]) => isOurs(field) && words.test(complaint)).map(([field]) => field)
    if (named.length > 0 || status === 500 || OVERFLOW.test(complaint)) return named
    const switches = Object.keys(NO_REASONING).filter(isOurs)
    return switches.length > 0 ? switches : ['response_format'].filter(isOurs)
  }

  #failure({ status, failure }: FetchFailed, complaint: string, request: ChatRequest): ChatReply {
    const hint = HINTS.get(status ?? 0)
    const said = `${failure.reason.replace('(timeoutMs)', '(chat.timeoutMs)')}${complaint && `: ${complaint}`}`
    // A model that was still at work has read the prompt.
    const usage = ['TIMEOUT', 'TRUNCATED'].includes(failure.code) ? usageOf(request, '') : NO_USAGE
    return failed(codeOf(status, complaint), this.#quote(said) + (hint ? ` (${hint})` : ''), usage)
  }

  /** A server's words as one short line. Some repeat the key, whole or with its middle starred out. */
  #quote(words: string): string {
    const { apiKey } = this.#endpoint
    const hidden = apiKey ? words.replaceAll(apiKey, '[key]') : words
    return clip(
      hidden.slice(0, 1000).replace(/\S+/g, (word) => (word.includes('***') ? '[key]' : word)),
      400,
    )
  }
}
