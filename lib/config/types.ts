import type { ChatEndpoint } from '../chat/types.js'
import type { SearchService } from '../search/types.js'

/** The base URLs of the services that are searched, or asked about papers and dates. */
export interface ServiceUrls {
  /** Default: `https://api.crossref.org`. */
  crossref?: string
  /** Default: `https://api.openalex.org`. */
  openalex?: string
  /** Default: `https://export.arxiv.org`. */
  arxiv?: string
  /** Default: `https://doi.org`. */
  doi?: string
  /** Default: `https://web.archive.org`. */
  wayback?: string
  /** `{language}` stands for the language of the query. Default: `https://{language}.wikipedia.org`. */
  wikipedia?: string
  /** Your SearXNG server. There is no default. */
  searxng?: string
  /** Default: `https://api.tavily.com`. */
  tavily?: string
  /** Default: `https://api.search.brave.com`. */
  brave?: string
}

/** The user's settings. They open the address guard, so never fill them from a model's or a stranger's input. */
export interface Config {
  /** Hosts that may be fetched although they are not public: `host`, `host:port`, `*.domain` or `[::1]:port`. */
  allowHosts?: readonly string[]
  /** Accept the placeholder addresses with which a fake-IP proxy, such as Clash, answers for names. Default: false. */
  allowFakeIp?: boolean
  /** An `http`, `https`, `socks5` or `socks5h` URL, or `false` for none. Default: the environment's or system's. */
  proxy?: string | false
  /** Hosts that are reached without the proxy, written as in `NO_PROXY`. Default: that variable. */
  noProxy?: readonly string[]
  /** Addresses to use for a name in place of DNS; `*` stands for every other name. The guard checks them too. */
  hosts?: Readonly<Record<string, readonly string[]>>
  /** A PEM file of certificate authorities to trust beside the system's. Default: `NODE_EXTRA_CA_CERTS`. */
  caFile?: string
  /** The time for one fetch, with its redirects and retries. Default: 30,000. */
  timeoutMs?: number
  /** Default: 10. */
  maxRedirects?: number
  /** The largest body as it is sent. Default: 32 MiB. */
  maxBytes?: number
  /** The largest body after decompression. Default: twice `maxBytes`. */
  maxDecompressedBytes?: number
  /** Requests under way to one host. Default: 4. */
  maxPerHost?: number
  /** Further attempts after a passing fault, such as status 429 or 503. Default: 2. */
  retries?: number
  /** Default: one that names this package and its version. */
  userAgent?: string
  /** Sent to Crossref, OpenAlex and Wikipedia's search, which ask for it, and to nobody else. */
  contactEmail?: string
  /** Sent to OpenAlex alone. */
  openalexApiKey?: string
  /** Sent to Tavily alone. */
  tavilyApiKey?: string
  /** Sent to Brave Search alone. */
  braveApiKey?: string
  /** A URL given here may be private. It is then open to that service's look-ups, and to no other fetch. */
  services?: ServiceUrls
  /** Ask Crossref, OpenAlex, arXiv and doi.org about papers. Default: true. */
  scholarly?: boolean
  /** Ask the Wayback Machine when it first saw a page. Default: false. */
  wayback?: boolean
  /** The SQLite file of the store. */
  storePath?: string
  /** The model of the `local` judge: the name of a known one, or a folder. Default: one for each language. */
  localModel?: string
  /** Where downloaded models are kept. Default: `models` in the user's data folder. */
  modelsDir?: string
  /** The Hugging Face hub or a mirror of it. Default: `HF_ENDPOINT`, else `https://huggingface.co`. */
  modelHub?: string
  /** CSV or JSON Lines files of the user's own ratings of sites. */
  ratings?: readonly string[]
}

/** What checks claims, and where evidence is looked for. As options, these three take functions and objects too. */
export interface ResearchConfig {
  /** An OpenAI-compatible server. */
  chat?: ChatEndpoint
  /** Default: `'chat'` if there is a chat model, else `'rules'`. */
  judge?: 'rules' | 'local' | 'chat'
  /** `false` for nowhere. Default: DSH's own search in DSH; else Wikipedia, OpenAlex and arXiv. */
  search?: readonly (SearchService | { folder: string })[] | false
}

/** All that a configuration file may hold. */
export interface Settings extends Config, ResearchConfig {}

/** The result of `loadConfig()`. Its paths are absolute. */
export interface LoadedConfig extends Settings {
  /** `'chat'` is given as no value: that is the default wherever there is a chat model. */
  judge?: 'rules' | 'local'
  /** Default: a file in the user's data folder. */
  storePath: string
}

/** Where `loadConfig()` looks. */
export interface LoadConfigOptions {
  /** A file that must exist. Default: `DSH_DEEP_RESEARCH_CONFIG`, else `config.json` in the user's config folder. */
  path?: string
  /** Default: `process.env`. */
  env?: Readonly<Record<string, string | undefined>>
}
