import { isIP } from 'node:net'
import { DeepResearchError } from '../errors.js'
import { invalid, requireArray, requireBoolean, requireInteger, requireObject, requireString } from '../validate.js'
import type { Config, ServiceUrls } from './types.js'

/** Where each service is, unless the user says otherwise. */
export const SERVICE_URLS: Required<ServiceUrls> = {
  crossref: 'https://api.crossref.org',
  openalex: 'https://api.openalex.org',
  arxiv: 'https://export.arxiv.org',
  doi: 'https://doi.org',
  wayback: 'https://web.archive.org',
  wikipedia: 'https://{language}.wikipedia.org',
  // Each user has their own.
  searxng: '',
  tavily: 'https://api.tavily.com',
  brave: 'https://api.search.brave.com',
}

/** The greatest value of `maxBytes` and `maxDecompressedBytes`. */
export const MAX_BODY_BYTES: number = 2 ** 30

type Field<T> = (name: string, value: unknown) => T

function integer(min: number, max: number): Field<number> {
  return (name, value) => requireInteger(name, value, min, max)
}

function list<T>(each: Field<T>): Field<T[]> {
  return (name, value) => requireArray(name, value as unknown[], each)
}

function matching(form: RegExp, expected: string): Field<string> {
  return (name, value) => {
    if (!form.test(requireString(name, value))) throw invalid(name, expected, value)
    return value as string
  }
}

/** An error that leaves out the value, which may hold a password. */
export function invalidSecret(name: string, expected: string): DeepResearchError {
  return new DeepResearchError('INVALID_ARGUMENT', `${name} must be ${expected}`)
}

/** A host as a URL's `hostname` spells it, without a last dot. */
function hostname(written: string): string | undefined {
  if (!/^(?:\[[\da-f:.]+\]|[^\s/\\?#@:*,]+)$/i.test(written) || !URL.canParse(`http://${written}`)) return undefined
  return new URL(`http://${written}`).hostname.replace(/\.$/, '')
}

function allowedHost(name: string, value: unknown): string {
  const written = requireString(name, value).trim()
  const [, wildcard = '', host = '', port] =
    /^(\*\.)?(.*?)(?::(\d{1,5}))?$/.exec(isIP(written) === 6 ? `[${written}]` : written) ?? []
  const canonical = hostname(host)
  const isLiteral = isIP(canonical?.replace(/[[\]]/g, '') ?? '') !== 0
  if (!canonical || canonical.startsWith('.') || (wildcard && isLiteral) || Number(port) < 1 || Number(port) > 65535) {
    throw invalid(name, 'a host such as "wiki.example", "localhost:8080" or "*.corp.example"', value)
  }
  return `${wildcard}${canonical}${port ? `:${Number(port)}` : ''}`
}

function address(name: string, value: unknown): string {
  const written = requireString(name, value)
  if (isIP(written) === 0 || written.includes('%')) throw invalid(name, 'an IP address', value)
  return written
}

function hosts(name: string, value: unknown): Record<string, string[]> {
  const entries = Object.entries(requireObject(name, value)).map(([written, addresses]) => {
    const host = written === '*' ? written : hostname(written)
    if (!host) throw invalid(`each key of ${name}`, 'a host name or "*"', written)
    return [host, list(address)(`${name}[${JSON.stringify(written)}]`, addresses)]
  })
  return Object.fromEntries(entries)
}

function proxy(name: string, value: unknown): string | false {
  if (value === false) return value
  const written = typeof value === 'string' ? value.trim().replace(/^(?!.*:\/\/)/, 'http://') : ''
  if (/^(?:https?|socks5h?):\/\/[^/]/i.test(written) && URL.canParse(written)) return written
  throw invalidSecret(name, 'false, or an http, https, socks5 or socks5h URL such as "http://127.0.0.1:7890"')
}

/** A key, which no error repeats. */
export function secret(name: string, value: unknown): string {
  if (typeof value === 'string' && /^[!-~]{1,4096}$/.test(value)) return value
  throw invalidSecret(name, 'a key without spaces')
}

/** A service's base URL, without a last slash. */
export function serviceUrl(name: string, value: unknown): string {
  const written = requireString(name, value)
  if (/^https?:\/\/[^@?#]+$/i.test(written) && URL.canParse(written)) {
    return new URL(written).href.replace(/\/+$/, '').replaceAll('%7Blanguage%7D', '{language}')
  }
  throw invalidSecret(name, 'an http or https URL without a password, query or fragment')
}

/** Throws if `value` has a key that is not in `known`. */
export function refuseUnknownKeys(prefix: string, value: object, known: readonly string[]): void {
  const unknown = Object.keys(value).find((key) => !known.includes(key))
  if (unknown === undefined) return
  const letters = (key: string): string => key.toLowerCase().replace(/[^a-z]|s$/g, '')
  const meant = known.find((key) => letters(unknown).length > 3 && letters(key).startsWith(letters(unknown)))
  const hint = meant ? `did you mean "${prefix}${meant}"?` : `the settings are ${known.join(', ')}`
  throw new DeepResearchError('INVALID_ARGUMENT', `${JSON.stringify(prefix + unknown)} is not a setting; ${hint}`)
}

function services(name: string, value: unknown): ServiceUrls {
  const urls = requireObject(name, value)
  refuseUnknownKeys(`${name}.`, urls, Object.keys(SERVICE_URLS))
  const given = Object.entries(urls).filter(([, url]) => url !== undefined)
  return Object.fromEntries(given.map(([service, url]) => [service, serviceUrl(`${name}.${service}`, url)]))
}

/** A path as it is written. */
export const path: Field<string> = matching(/^[^\0]+$/, 'a path')

/** For each setting, the function that validates it and gives it in its usual spelling. */
export const FIELDS: { [Key in keyof Config]-?: Field<NonNullable<Config[Key]>> } = {
  allowHosts: list(allowedHost),
  allowFakeIp: requireBoolean,
  proxy,
  noProxy: list(requireString),
  hosts,
  caFile: path,
  timeoutMs: integer(1, 3_600_000),
  maxRedirects: integer(0, 50),
  maxBytes: integer(1, MAX_BODY_BYTES),
  maxDecompressedBytes: integer(1, MAX_BODY_BYTES),
  maxPerHost: integer(1, 64),
  retries: integer(0, 10),
  userAgent: matching(/^[ -~]{1,512}$/, 'a line of ASCII text'),
  contactEmail: matching(/^[^\s@]{1,64}@[^\s@]{1,255}$/, 'an email address'),
  openalexApiKey: secret,
  tavilyApiKey: secret,
  braveApiKey: secret,
  services,
  scholarly: requireBoolean,
  wayback: requireBoolean,
  storePath: path,
  localModel: path,
  modelsDir: path,
  modelHub: serviceUrl,
  ratings: list(path),
}

/** The settings among `options`, validated. Other keys are left out. `prefix` goes before a name in an error. */
export function configOf(options: Config, prefix = 'options.'): Config {
  const given = requireObject('options', options) as Record<string, unknown>
  const fields = Object.entries(FIELDS).filter(([key]) => given[key] !== undefined)
  return Object.fromEntries(fields.map(([key, read]) => [key, read(prefix + key, given[key])]))
}
