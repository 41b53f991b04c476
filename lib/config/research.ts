import type { ChatEndpoint } from '../chat/types.js'
import type { SearchService } from '../search/types.js'
import { toJson } from '../store/input.js'
import { invalid, requireArray, requireInteger, requireObject, requireString } from '../validate.js'
import { configOf, FIELDS, invalidSecret, path, refuseUnknownKeys, secret, serviceUrl } from './fields.js'
import type { ResearchConfig, Settings } from './types.js'

/** The services that can be searched. */
export const SEARCH_SERVICES: readonly SearchService[] = [
  'wikipedia',
  'openalex',
  'arxiv',
  'searxng',
  'tavily',
  'brave',
]

/** The keys that a configuration file may have. */
export const SETTING_NAMES: readonly string[] = [...Object.keys(FIELDS), 'chat', 'judge', 'search']

/** A validated endpoint. A base URL that was written with `/chat/completions` loses that ending. */
export function chatEndpoint(name: string, value: unknown): ChatEndpoint {
  if (typeof value === 'string') throw invalidSecret(name, 'an object with baseUrl and model')
  const given = requireObject(name, value) as Partial<ChatEndpoint>
  refuseUnknownKeys(`${name}.`, given, ['baseUrl', 'model', 'apiKey', 'timeoutMs', 'extraBody'])
  const { apiKey, timeoutMs, extraBody } = given
  const baseUrl = serviceUrl(`${name}.baseUrl`, given.baseUrl).replace(/\/chat\/completions$/, '')
  const model = requireString(`${name}.model`, given.model).trim()
  if (model === '') throw invalid(`${name}.model`, 'the name of a model', given.model)
  const fields = `${name}.extraBody`
  return {
    baseUrl,
    model,
    ...(apiKey !== undefined && apiKey !== '' && { apiKey: secret(`${name}.apiKey`, apiKey) }),
    ...(timeoutMs !== undefined && { timeoutMs: requireInteger(`${name}.timeoutMs`, timeoutMs, 1, 3_600_000) }),
    ...(extraBody !== undefined && { extraBody: JSON.parse(toJson(fields, requireObject(fields, extraBody))) }),
  }
}

/** Returns `value` if it names a judge. */
export function judgeName(name: string, value: unknown): NonNullable<ResearchConfig['judge']> {
  if (value === 'rules' || value === 'local' || value === 'chat') return value
  throw invalid(name, '"rules", "local" or "chat"', value)
}

/** Returns `value` if it names a service or a folder. */
export function searchPlace(name: string, value: unknown): SearchService | { folder: string } {
  if (SEARCH_SERVICES.includes(value as SearchService)) return value as SearchService
  if (typeof value === 'object' && value !== null && 'folder' in value) {
    refuseUnknownKeys(`${name}.`, value, ['folder'])
    return { folder: path(`${name}.folder`, value.folder) }
  }
  throw invalid(name, `one of ${SEARCH_SERVICES.join(', ')}, or { "folder": PATH }`, value)
}

/** One place or several, as a list; `false` for none. */
export function searchPlaces(name: string, value: unknown): NonNullable<ResearchConfig['search']> {
  if (value === false) return value
  return Array.isArray(value) ? requireArray(name, value, searchPlace) : [searchPlace(name, value)]
}

/** The settings of a file or of the plugin, validated. `prefix` goes before a name in an error. */
export function settingsOf(given: Settings, prefix: string): Settings {
  const { chat, judge, search } = given
  return {
    ...configOf(given, prefix),
    ...(chat !== undefined && { chat: chatEndpoint(`${prefix}chat`, chat) }),
    ...(judge !== undefined && { judge: judgeName(`${prefix}judge`, judge) }),
    ...(search !== undefined && { search: searchPlaces(`${prefix}search`, search) }),
  }
}

/** Settings as options, where a chat model is the judge unless another is named. */
export function withJudge<T extends Settings>({ judge, ...rest }: T): Omit<T, 'judge'> & { judge?: 'rules' | 'local' } {
  return judge === 'rules' || judge === 'local' ? { ...rest, judge } : rest
}
