import { askService } from '../fetch/service.js'
import { at, items, plain, webUrl } from '../scholar/wire.js'
import { leadOf } from './leads.js'
import { isTraditional, plainWords, primaryLanguage } from './query.js'
import { type Found, foundIn, NOT_UNDERSTOOD, nothing, type ServiceSearch } from './service.js'

const MAX_RESULTS = 20
/** Brave refuses a language that it does not list. */
const BRAVE_LANGUAGES = new Set(
  'ar bg bn ca cs da de en es et eu fi fr gl gu he hi hr hu is it kn ko lt lv ml mr ms nb nl pa pl ro ru sk sl sr sv ta te th tr uk vi'.split(
    ' ',
  ),
)

function pages(results: unknown, snippet: string): Found {
  if (!Array.isArray(results)) return nothing(NOT_UNDERSTOOD)
  const leads = results.flatMap((result) => {
    const url = webUrl(at(result, 'url'))
    return url ? leadOf(url, at(result, 'title'), at(result, snippet)) : []
  })
  return { leads }
}

function readSearxng(answer: unknown): Found {
  const found = pages(at(answer, 'results'), 'content')
  const silent = items(at(answer, 'unresponsive_engines')).map((engine) => items(engine).map(plain).join(': '))
  // Some engine is nearly always silent, which matters only when the others found nothing.
  return found.leads.length > 0 || silent.length === 0 ? found : nothing(`its engines failed (${silent.join('; ')})`)
}

/** Searches the user's SearXNG server. */
export const searchSearxng: ServiceSearch = async ({ query, language, signal }, config) => {
  if (!config.services?.searxng) return nothing('the setting services.searxng names no server')
  const primary = primaryLanguage(language)
  const locale = primary !== 'zh' ? primary : isTraditional(query, language) ? 'zh-TW' : 'zh-CN'
  const parameters = new URLSearchParams({ q: plainWords(query), format: 'json', language: locale })
  return foundIn(await askService('searxng', { config, signal }, () => `/search?${parameters}`), readSearxng, {
    403: 'add json to search.formats in its settings.yml',
    429: 'its limiter may be keeping programs out',
  })
}

/** Searches Tavily, at one credit a search. */
export const searchTavily: ServiceSearch = async ({ query, limit, signal }, config) => {
  if (!config.tavilyApiKey) return nothing('the setting tavilyApiKey is missing')
  const reply = await askService('tavily', { config, signal }, () => '/search', {
    headers: { authorization: `Bearer ${config.tavilyApiKey}` },
    json: { query: plainWords(query), search_depth: 'basic', max_results: Math.min(limit, MAX_RESULTS) },
  })
  return foundIn(reply, (answer) => pages(at(answer, 'results'), 'content'), {
    401: 'check tavilyApiKey',
    432: "the plan's credits are used up",
    433: 'the spending limit is reached',
  })
}

function braveLanguage(query: string, language: string): string | undefined {
  const primary = primaryLanguage(language)
  if (primary === 'zh') return isTraditional(query, language) ? 'zh-hant' : 'zh-hans'
  return BRAVE_LANGUAGES.has(primary) ? primary : { ja: 'jp', pt: 'pt-br', no: 'nb' }[primary]
}

/** Searches Brave. */
export const searchBrave: ServiceSearch = async ({ query, language, limit, signal }, config) => {
  if (!config.braveApiKey) return nothing('the setting braveApiKey is missing')
  const own = braveLanguage(query, language)
  const parameters = new URLSearchParams({
    q: plainWords(query),
    count: `${Math.min(limit, MAX_RESULTS)}`,
    text_decorations: 'false',
    spellcheck: 'false',
    ...(own && { search_lang: own }),
  })
  const headers = { 'x-subscription-token': config.braveApiKey }
  const reply = await askService('brave', { config, signal }, () => `/res/v1/web/search?${parameters}`, { headers })
  // An answer without results has no `web`.
  const read = (answer: unknown): Found =>
    pages(at(answer, 'web', 'results') ?? (at(answer, 'type') === 'search' ? [] : undefined), 'description')
  return foundIn(reply, read, { 401: 'check braveApiKey', 422: 'check braveApiKey' })
}
