import { configOf, SERVICE_URLS } from '../config/fields.js'
import type { Config, ServiceUrls } from '../config/types.js'
import { throwIfAborted } from '../errors.js'
import { optionalSignal } from '../validate.js'
import { send } from './index.js'
import { Lane } from './lane.js'
import { hostAndPort, requestOf } from './request.js'
import type { FetchResult } from './types.js'

type Service = keyof ServiceUrls

/** Validated options of a look-up. */
export interface Context {
  config: Config
  signal: AbortSignal | undefined
}

/** What a service said. A 404 is an answer, with its body; `fault` says why there is none. */
export type Reply = { status: number; body: string; fault?: undefined } | { fault: string; status?: number }

/** What a search adds to a request. */
export interface ServiceCall {
  /** Fills `{language}` in the base URL. */
  language?: string
  headers?: Record<string, string>
  /** Makes it a POST. */
  json?: unknown
  /** Requests with one label share their waits and outages, apart from the service's other requests. */
  label?: string
}

/** The name of each service in a sentence. */
export const SERVICE_NAMES: Record<Service, string> = {
  crossref: 'Crossref',
  openalex: 'OpenAlex',
  arxiv: 'arXiv',
  doi: 'doi.org',
  wayback: 'the Wayback Machine',
  wikipedia: 'Wikipedia',
  searxng: 'SearXNG',
  tavily: 'Tavily',
  brave: 'Brave Search',
}

/** Requests at a time, and milliseconds between their starts. */
type Pace = readonly [width: number, intervalMs: number]

const PACES: Record<Service, Pace> = {
  crossref: [1, 200],
  openalex: [4, 100],
  arxiv: [1, 3000],
  doi: [4, 100],
  wayback: [1, 1000],
  wikipedia: [2, 300],
  searxng: [2, 500],
  tavily: [4, 600],
  brave: [1, 1000],
}
const POLITE_CROSSREF: Pace = [3, 100]
const FAULTS_BEFORE_REST = 3
const REST_MS = 30_000
const DAY_MS = 86_400_000

interface State {
  lane: Lane
  /** The pace that the service announced in its last answer. */
  intervalMs: number
  faultsInARow: number
  rest: { until: number; fault: string }
}

const states = new Map<string, State>()

/** Validates the options of a look-up. */
export function contextOf(options: Config & { signal?: AbortSignal }): Context {
  const context = { config: configOf(options), signal: optionalSignal('options.signal', options.signal) }
  throwIfAborted(context.signal)
  return context
}

function stateOf(...identity: unknown[]): State {
  const key = JSON.stringify(identity)
  const state = states.get(key) ?? { lane: new Lane(), intervalMs: 0, faultsInARow: 0, rest: { until: 0, fault: '' } }
  states.set(key, state)
  return state
}

function requestedWaitMs({ 'retry-after': wait = '', date = '' }: FetchResult['headers']): number {
  const waitMs = /^\d+$/.test(wait) ? Number(wait) * 1000 : Date.parse(wait) - (Date.parse(date) || Date.now())
  return Math.min(Math.max(waitMs || 0, 0), DAY_MS)
}

/** Turns a result into a reply, and keeps what it shows of the service's health and pace. */
function replyOf(result: FetchResult, state: State): Reply {
  const { 'x-rate-limit-interval': seconds = '', 'x-rate-limit-limit': limit } = result.headers
  const intervalMs = Math.ceil((1000 * Number.parseFloat(seconds)) / Number(limit))
  if (intervalMs > 0) state.intervalMs = Math.min(intervalMs, REST_MS)
  if (result.ok || (result.status === 404 && result.failure.code === 'HTTP_STATUS')) {
    state.faultsInARow = 0
    const body = new TextDecoder().decode(result.ok ? result.bytes : result.errorBody)
    return { status: result.status ?? 404, body }
  }
  const { status, failure } = result
  const isOutage = ['TIMEOUT', 'CONNECTION'].includes(failure.code) || status === 429 || (status ?? 0) >= 500
  if (isOutage) {
    const restMs = Math.max(requestedWaitMs(result.headers), ++state.faultsInARow >= FAULTS_BEFORE_REST ? REST_MS : 0)
    state.rest = { until: Math.max(state.rest.until, Date.now() + restMs), fault: failure.reason }
  }
  return { fault: failure.reason, status: status ?? undefined }
}

/** The base URL of a service, for a language if it has one for each. */
export function serviceBase(service: Service, { services }: Config, language = 'en'): string {
  return (services?.[service] ?? SERVICE_URLS[service]).replaceAll('{language}', language)
}

/**
 * Asks a service, at its pace. `path` is called when the turn has come. A service that asked for a wait, or failed
 * three times in a row, is left alone for a while, so an outage costs a long list of references little time.
 */
export function askService(
  service: Service,
  { config, signal }: Context,
  path: () => string,
  call: ServiceCall = {},
): Promise<Reply> {
  const base = serviceBase(service, config, call.language)
  const { hostname } = new URL(base)
  const [width, intervalMs] = service === 'crossref' && config.contactEmail ? POLITE_CROSSREF : PACES[service]
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname)
  const state = stateOf(service, base, config.proxy, config.openalexApiKey, call.headers, call.label)
  return state.lane.run(width, signal, async () => {
    const url = base + path()
    if (Date.now() < state.rest.until) return { fault: `it was not asked again so soon: ${state.rest.fault}` }
    const request = await requestOf(url, config)
    if (base !== serviceBase(service, {}, call.language)) request.allowHosts.push(hostAndPort(base))
    request.headers = call.headers
    request.json = JSON.stringify(call.json)
    request.accept = service === 'arxiv' ? 'application/atom+xml' : 'application/json'
    request.intervalMs = Math.max(isLocal ? 0 : intervalMs, state.intervalMs)
    return replyOf(await send(request, signal), state)
  })
}

/** The value of a JSON text, or `undefined` if it is none. */
export function parseJson(body: string): unknown {
  try {
    return JSON.parse(body)
  } catch {
    // A captive portal or a gateway answers with HTML.
    return undefined
  }
}
