import type { Config } from '../config/types.js'
import { askService, serviceBase } from '../fetch/service.js'
import { PACKAGE_NAME, packageVersion } from '../package.js'
import { at, plain } from '../scholar/wire.js'
import { leadOf } from './leads.js'
import { isTraditional, keywords, primaryLanguage, strictThenLoose } from './query.js'
import { type Found, foundIn, loosening, NOT_UNDERSTOOD, nothing, type ServiceSearch } from './service.js'

const MAX_RESULTS = 50
/** Wikimedia counts requests by the minute, and the wait that it asks for has to fit. */
const TIMEOUT_MS = 75_000
const HINTS = { 429: 'it allows more requests when contactEmail is set' }
/** The editions whose name is not their language's tag. */
const EDITIONS = new Map(Object.entries({ nb: 'no', cmn: 'zh', yue: 'zh-yue', fil: 'tl', und: 'en', mul: 'en' }))

/** Chinese articles mix both scripts, and the server converts one to the variant that is asked for. */
function variantOf(query: string, language: string): string {
  if (!isTraditional(query, language)) return 'zh-cn'
  return /[-_](?:hk|mo)\b/i.test(language) ? 'zh-hk' : 'zh-tw'
}

/** A title as MediaWiki spells it in a path. */
function pathOf(title: string): string {
  return encodeURI(title.replace(/\p{Cs}/gu, '').replaceAll(' ', '_')).replace(/[?#&+=]/g, encodeURIComponent)
}

/** Wikimedia wants a program's user agent to say how to reach its operator, and gives few requests to one that does not. */
function politely(config: Config): Config {
  const contact = config.contactEmail?.match(/^[!-~]+$/)?.[0]
  const userAgent = `${PACKAGE_NAME}/${packageVersion()}${contact ? ` (${contact})` : ''}`
  return { userAgent, timeoutMs: TIMEOUT_MS, ...config }
}

/** Searches the Wikipedia of the query's language. It wants every word in a match, so the query is loosened. */
export const searchWikipedia: ServiceSearch = ({ query, language, limit, signal }, config) => {
  const edition = EDITIONS.get(primaryLanguage(language)) ?? primaryLanguage(language)
  const base = serviceBase('wikipedia', config, edition)
  const variant = edition === 'zh' ? `?variant=${variantOf(query, language)}` : ''

  function read(answer: unknown): Found {
    const [hits, error] = [at(answer, 'query', 'search'), plain(at(answer, 'error', 'info'))]
    if (!Array.isArray(hits)) return nothing(error ? `it reported: ${error}` : NOT_UNDERSTOOD)
    const leads = hits.flatMap((hit) => {
      const title = at(hit, 'title')
      return typeof title === 'string'
        ? leadOf(`${base}/wiki/${pathOf(title)}${variant}`, title, at(hit, 'snippet'))
        : []
    })
    return { leads }
  }

  return loosening(strictThenLoose(keywords(query, language)), limit, async (words) => {
    const parameters = new URLSearchParams({
      action: 'query',
      list: 'search',
      srsearch: words,
      srnamespace: '0',
      srlimit: `${Math.min(limit, MAX_RESULTS)}`,
      srprop: 'snippet',
      format: 'json',
      formatversion: '2',
    })
    const path = (): string => `/w/api.php?${parameters}`
    return foundIn(
      await askService('wikipedia', { config: politely(config), signal }, path, { language: edition }),
      read,
      HINTS,
    )
  })
}
