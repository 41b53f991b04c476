/** One question to a chat model. */
export interface ChatRequest {
  system: string
  prompt: string
  maxTokens: number
  /** The reply should be one JSON object. A model may ignore this, so the caller validates. */
  json?: boolean
  signal?: AbortSignal
}

/** The tokens of one call. */
export interface ChatUsage {
  /** Cached ones among them. */
  inputTokens: number
  outputTokens: number
  /** True when the server gave no count, and this one is worked out from the length of the text. */
  estimated: boolean
}

/** Why a call gave no reply to rely on. Later releases add codes and never change one. */
export type ChatFailureCode =
  'BUDGET' | 'CANCELLED' | 'CUT_OFF' | 'MALFORMED' | 'RATE_LIMITED' | 'REFUSED' | 'UNAVAILABLE'

/** A whole reply, or the reason why there is none. Part of a reply is never given. */
export type ChatReply =
  | { ok: true; text: string; usage: ChatUsage }
  | { ok: false; failure: { code: ChatFailureCode; reason: string }; usage: ChatUsage }

/** A chat model. `complete` gives every failure as a value, cancellation too. */
export interface ChatModel {
  readonly name: string
  complete(request: ChatRequest): Promise<ChatReply>
}

/** An OpenAI-compatible server, such as DeepSeek's, Ollama or llama.cpp. */
export interface ChatEndpoint {
  /** The address to which `/chat/completions` is added. It may be private. */
  baseUrl: string
  model: string
  apiKey?: string
  /** The time for one reply, with its retries. Default: 300,000. */
  timeoutMs?: number
  /** More fields for each request, such as `{ reasoning_effort: 'low' }`. They outrank ours; `null` leaves one out. */
  extraBody?: Readonly<Record<string, unknown>>
}
