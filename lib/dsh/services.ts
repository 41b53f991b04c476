import { setTimeout as sleep } from 'node:timers/promises'
import { resolveChat } from '../chat/index.js'
import { addUsage, failed, NO_USAGE, usageOf, withoutReasoning } from '../chat/reply.js'
import type { ChatFailureCode, ChatModel, ChatReply, ChatRequest } from '../chat/types.js'
import type { Config } from '../config/types.js'
import { messageOf } from '../errors.js'
import { clip } from '../render/text.js'
import { guarded } from '../search/custom.js'
import { DEFAULT_SEARCH, resolveSearch } from '../search/index.js'
import { plainWords } from '../search/query.js'
import type { SearchAnswer, SearchProvider, SearchRequest } from '../search/types.js'
import { withAccess } from '../sources/access.js'
import {
  type Chunk,
  type Execution,
  type Finish,
  type Host,
  type Llm,
  type Route,
  routeOf,
  userMessage,
} from './adapter.js'

const SEARCH_NAME = 'dsh'
const MAX_WAIT_MS = 60_000
/** The efforts that reason least, the least first. */
const EFFORTS = ['off', 'none', 'minimal', 'low']
const PASSING = ['RATE_LIMIT', 'SERVER', 'TIMEOUT', 'TRANSPORT']
const FAILURES = new Map<string, ChatFailureCode>([
  ['RATE_LIMIT', 'RATE_LIMITED'],
  ['CONTENT_FILTER', 'REFUSED'],
  ['CONTEXT_WINDOW_EXCEEDED', 'CUT_OFF'],
  ['EMPTY_RESPONSE', 'MALFORMED'],
])
/** The codes of a search that is not set up, as opposed to one that failed. */
const NOT_SET_UP = /^WEB_PROVIDER_(?:UNAVAILABLE|AMBIGUOUS|CREDENTIAL_MISSING|CONFIGURED_)/

/** The reply in a stream. Only one that ends with `stop` is whole. */
async function read(
  chunks: AsyncIterable<Chunk>,
  request: ChatRequest,
): Promise<{ reply: ChatReply; finish?: Finish }> {
  let [written, reasoning] = ['', '']
  let counts: Chunk['usage']
  let finish: Finish | undefined
  for await (const chunk of chunks) {
    if (chunk.type === 'text-delta') written += chunk.text
    else if (chunk.type === 'reasoning-delta') reasoning += chunk.text
    else if (chunk.type === 'usage') counts = chunk.usage
    else if (chunk.type === 'finish') finish = chunk.reason
  }
  const input = counts && counts.inputTokens + (counts.cacheReadTokens ?? 0) + (counts.cacheWriteTokens ?? 0)
  const usage =
    counts || written || reasoning ? usageOf(request, reasoning + written, [input, counts?.outputTokens]) : NO_USAGE
  const text = withoutReasoning(written)
  const failure = (code: ChatFailureCode, reason: string): { reply: ChatReply; finish?: Finish } => ({
    reply: failed(code, reason, usage),
    finish,
  })
  if (finish?.kind === 'stop')
    return text ? { reply: { ok: true, text, usage } } : failure('MALFORMED', 'the model gave an empty reply')
  if (finish?.kind === 'aborted') return failure('CANCELLED', 'the call of the model was cancelled')
  if (finish?.kind === 'max-tokens') return failure('CUT_OFF', 'the reply was cut off at the token limit')
  if (!finish?.failure) return failure('CUT_OFF', `the reply ended early (${finish?.kind ?? 'no reason given'})`)
  return failure(FAILURES.get(finish.failure.code) ?? 'UNAVAILABLE', clip(finish.failure.message, 400))
}

async function complete(llm: Llm, route: Route, request: ChatRequest, retries: number): Promise<ChatReply> {
  const { system, prompt, maxTokens, signal } = request
  const { reasoning } = await llm.resolveModelInfo(route.provider, route.model, signal)
  const reasoningEffort = EFFORTS.find((effort) => reasoning?.efforts.some(({ id }) => id === effort))
  const options = { ...route, system, maxTokens, signal, ...(reasoningEffort && { reasoningEffort }) }
  let usage = NO_USAGE
  for (let attempt = 0; ; attempt++) {
    const { reply, finish } = await read(llm.stream({ ...options, messages: [userMessage(prompt)] }), request)
    usage = addUsage(usage, reply.usage)
    const waitMs = Math.max(finish?.failure?.providerRetryAfterMs ?? 0, 500 * 2 ** attempt)
    if (!PASSING.includes(finish?.failure?.code ?? '') || attempt === retries || waitMs > MAX_WAIT_MS)
      return { ...reply, usage }
    await sleep(waitMs, undefined, { signal })
  }
}

/** The calling session's model, with as little reasoning as it allows; `undefined` if DSH has none. */
export async function hostChat(host: Host, execution: Execution, config: Config): Promise<ChatModel | undefined> {
  const llm = host.get('llm')
  const route = llm && (await routeOf(host, execution))
  if (!llm || !route) return undefined
  return resolveChat(
    { name: route.model, complete: (request) => complete(llm, route, request, config.retries ?? 2) },
    config,
  )
}

/** The answer of the services that need no key, with the reason why they were asked. */
function searchInstead(request: SearchRequest, config: Config, why: string): Promise<SearchAnswer> {
  return withAccess(config, async (access) => {
    const { leads = [], faults = [] } = (await resolveSearch(DEFAULT_SEARCH, access)?.search(request)) ?? {}
    const reason = `it is not set up (${clip(why, 200)}), so Wikipedia, OpenAlex and arXiv were asked in its place`
    return { leads, faults: [{ provider: SEARCH_NAME, reason }, ...faults] }
  })
}

/** DSH's own search; `undefined` if it has no such service. While that has no provider or key, the default stands in. */
export function hostSearch(host: Host, config: Config): SearchProvider | undefined {
  const web = host.get('web')
  if (!web) return undefined
  return guarded({
    name: SEARCH_NAME,
    async search(request) {
      const query = plainWords(request.query)
      try {
        const { sources } = query
          ? await web.search({ query, maxResults: request.limit }, request.signal)
          : { sources: [] }
        return {
          leads: sources.map(({ url, title = null, snippet = null }) => ({ address: url, title, snippet })),
          faults: [],
        }
      } catch (error) {
        if (!NOT_SET_UP.test((error as { code?: string } | null)?.code ?? '')) throw error
        return searchInstead(request, config, messageOf(error))
      }
    },
  })
}
