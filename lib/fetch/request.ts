import type { FetchRequest } from '../binding.js'
import { MAX_BODY_BYTES } from '../config/fields.js'
import { readUserFile } from '../config/load.js'
import type { Config } from '../config/types.js'
import { DeepResearchError, messageOf } from '../errors.js'
import { PACKAGE_NAME, packageVersion } from '../package.js'

const ACCEPT = 'text/html,application/xhtml+xml,application/pdf;q=0.9,*/*;q=0.8'
function userAgent(): string {
  return `Mozilla/5.0 (compatible; ${PACKAGE_NAME}/${packageVersion()})`
}

/** Lower case wins, as in curl. */
function variable(name: string): string | undefined {
  return process.env[name]?.trim() || process.env[name.toUpperCase()]?.trim() || undefined
}

function proxies({
  proxy,
  noProxy,
}: Config): Pick<FetchRequest, 'httpProxy' | 'httpsProxy' | 'noProxy' | 'systemProxy'> {
  const of = (scheme: string): string | undefined =>
    (proxy ?? variable(`${scheme}_proxy`) ?? variable('all_proxy')) || undefined
  const [httpProxy, httpsProxy] = [of('http'), of('https')]
  return {
    httpProxy,
    httpsProxy,
    noProxy: [...(noProxy ?? variable('no_proxy')?.split(/[\s,;]+/) ?? [])],
    systemProxy: proxy === undefined && !httpProxy && !httpsProxy && ['win32', 'darwin'].includes(process.platform),
  }
}

async function extraRoots({ caFile }: Config): Promise<string> {
  const inherited = process.env.NODE_EXTRA_CA_CERTS
  // Node has already warned of a file named there that cannot be read.
  if (caFile === undefined) return inherited ? readUserFile(inherited).catch(() => '') : ''
  try {
    const pem = await readUserFile(caFile)
    if (!pem.includes('-----BEGIN CERTIFICATE-----')) throw new Error('it holds no PEM certificate')
    return pem
  } catch (cause) {
    throw new DeepResearchError('INVALID_CONFIG', `caFile ${caFile}: ${messageOf(cause)}`, { cause })
  }
}

/** The request for `url` under a validated configuration, with the defaults filled in. */
export async function requestOf(url: string, config: Config): Promise<FetchRequest> {
  const maxBytes = config.maxBytes ?? 32 * 2 ** 20
  return {
    url,
    userAgent: config.userAgent ?? userAgent(),
    accept: ACCEPT,
    allowHosts: [...(config.allowHosts ?? [])],
    allowFakeIp: config.allowFakeIp ?? false,
    hosts: (config.hosts ?? {}) as FetchRequest['hosts'],
    ...proxies(config),
    extraRoots: await extraRoots(config),
    timeoutMs: config.timeoutMs ?? 30_000,
    maxRedirects: config.maxRedirects ?? 10,
    retries: config.retries ?? 2,
    maxBytes,
    maxDecompressedBytes: config.maxDecompressedBytes ?? Math.min(2 * maxBytes, MAX_BODY_BYTES),
    maxPerHost: config.maxPerHost ?? 4,
    intervalMs: 0,
  }
}

/** The entry of `allowHosts` that opens the server of a URL which the user configured, and no other. */
export function hostAndPort(url: string): string {
  const { hostname, port, protocol } = new URL(url)
  return `${hostname.replace(/\.$/, '')}:${port || (protocol === 'https:' ? 443 : 80)}`
}
