import { DeepResearchError } from '../errors.js'
import { FIELDS, SERVICE_URLS, secret, serviceUrl } from './fields.js'
import type { Env } from './folders.js'
import { chatEndpoint, judgeName, searchPlaces } from './research.js'
import type { Config, ResearchConfig, ServiceUrls } from './types.js'

const PREFIX = 'DSH_DEEP_RESEARCH_'
const SWITCHES = new Map([
  ...['1', 'true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['0', 'false', 'no', 'off'].map((word) => [word, false] as const),
])

const text = (written: string): string => written
const words = (written: string): string[] => written.split(/[\s,;]+/).filter(Boolean)
const number = (written: string): unknown => (/^\d+$/.test(written) ? Number(written) : written)
const toggle = (written: string): unknown => SWITCHES.get(written.toLowerCase()) ?? written

const PARSERS: { [Key in keyof Config]?: (written: string) => unknown } = {
  allowHosts: words,
  allowFakeIp: toggle,
  proxy: toggle,
  caFile: text,
  timeoutMs: number,
  maxRedirects: number,
  maxBytes: number,
  maxDecompressedBytes: number,
  maxPerHost: number,
  retries: number,
  userAgent: text,
  contactEmail: text,
  openalexApiKey: text,
  tavilyApiKey: text,
  braveApiKey: text,
  scholarly: toggle,
  wayback: toggle,
  storePath: text,
  localModel: text,
  modelsDir: text,
  modelHub: text,
}

/** The variable of this package called `name`, unless it is unset or blank. */
export function variable(env: Env, name: string): string | undefined {
  return env[PREFIX + name]?.trim() || undefined
}

/** The settings that variables give: `DSH_DEEP_RESEARCH_ALLOW_HOSTS` for `allowHosts`, and so on. */
export function configFromEnvironment(env: Env): Config {
  const entries = Object.entries(PARSERS).flatMap(([key, parse]) => {
    const name = key.replace(/[A-Z]/g, '_$&').toUpperCase()
    const written = variable(env, name)
    return written === undefined ? [] : [[key, FIELDS[key as keyof Config](PREFIX + name, parse(written))]]
  })
  return Object.fromEntries(entries)
}

/** The base URLs that variables give: `DSH_DEEP_RESEARCH_CROSSREF_URL`, and so on. */
export function servicesFromEnvironment(env: Env): ServiceUrls {
  const entries = Object.keys(SERVICE_URLS).flatMap((service) => {
    const name = `${service.toUpperCase()}_URL`
    const written = variable(env, name)
    return written === undefined ? [] : [[service, serviceUrl(PREFIX + name, written)]]
  })
  return Object.fromEntries(entries)
}

/** The file's endpoint under the variables. Its key and other fields never go to a server that a variable names. */
function chatFromEnvironment(env: Env, file: ResearchConfig['chat']): ResearchConfig['chat'] {
  const [url, named, key] = ['BASE_URL', 'MODEL', 'API_KEY'].map((name) => variable(env, `CHAT_${name}`))
  if (!url && !named && !key) return file
  const baseUrl = url ? serviceUrl(`${PREFIX}CHAT_BASE_URL`, url) : file?.baseUrl
  const kept = baseUrl === file?.baseUrl ? file : undefined
  const model = named ?? kept?.model
  if (!baseUrl || !model) {
    throw new DeepResearchError('INVALID_ARGUMENT', `${PREFIX}CHAT_${baseUrl ? 'MODEL' : 'BASE_URL'} must be set too`)
  }
  return chatEndpoint('chat', { ...kept, baseUrl, model, ...(key && { apiKey: secret(`${PREFIX}CHAT_API_KEY`, key) }) })
}

/** The model, judge and search that variables give. */
export function researchFromEnvironment(env: Env, file: ResearchConfig): ResearchConfig {
  const [chat, judge, search] = [chatFromEnvironment(env, file.chat), variable(env, 'JUDGE'), variable(env, 'SEARCH')]
  return {
    ...(chat && { chat }),
    ...(judge && { judge: judgeName(`${PREFIX}JUDGE`, judge) }),
    ...(search && { search: searchPlaces(`${PREFIX}SEARCH`, toggle(search) === false ? false : words(search)) }),
  }
}
