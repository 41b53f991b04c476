import { json as readJson } from 'node:stream/consumers'
import { json, startSite } from './pages.mjs'
import { arxivFeed, openalexWork, servicePages } from './scholar.mjs'

/** The keys that the servers accept. */
export const KEYS = { tavilyApiKey: 'tvly-test-key', braveApiKey: 'brave-test-key' }

const termsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean)
const held = ({ title = '', text = '' }, terms) =>
  terms.filter((term) => `${title} ${text}`.toLowerCase().includes(term))
const withAll = (entries, query) =>
  entries.filter((entry) => held(entry, termsOf(query)).length === termsOf(query).length)

function withAny(entries, query) {
  const terms = termsOf(query).flatMap((term) => term.match(/\p{sc=Han}{2}|[^\p{sc=Han}]{3,}/gu) ?? [])
  const scored = entries.map((entry) => [entry, held(entry, terms).length]).filter(([, score]) => score > 0)
  return scored.sort((a, b) => b[1] - a[1]).map(([entry]) => entry)
}

const matching = (entries, query) =>
  query.includes(' OR ') ? withAny(entries, query.replaceAll(' OR ', ' ')) : withAll(entries, query)

function invertedIndex(text = '') {
  const index = Object.create(null)
  for (const [position, word] of text.split(' ').entries()) index[word] = [...(index[word] ?? []), position]
  return index
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const refusal = (status, error) => json({ detail: { error } }, status)

/**
 * The page function of each search service. Wikipedia and OpenAlex want every word unless `OR` joins them, as the real ones do.
 * - `web`: `{ url, title, text }` for SearXNG, Tavily and Brave, or a function from a query to a list of those.
 * - `wikipedia`: `{ title, text, language = 'en' }`. Its articles are served too.
 * - `openalex`: `{ doi, title, text, ...fields of a work }`. `arxiv`: `{ id, title, text }`. Both answer look-ups too.
 */
export function searchPages({ web = [], wikipedia = [], openalex = [], arxiv = [] } = {}) {
  const onWeb = async (query) => (typeof web === 'function' ? web(query) : withAny(web, query))
  const work = ({ doi, title, text, ...more }) =>
    openalexWork(doi, title, { abstract_inverted_index: invertedIndex(text), ...more })
  const paper = ({ text, ...rest }) => ({ ...rest, summary: text })
  const lookUps = servicePages({ openalex: openalex.map(work), arxiv: arxiv.map(paper) })
  return {
    async searxng(_request, _response, { pathname, searchParams }) {
      if (pathname !== '/search') return { status: 404 }
      if (searchParams.get('format') !== 'json') return '<!doctype html><title>SearXNG</title>'
      const results = (await onWeb(searchParams.get('q'))).map(({ url, title, text }) => ({
        url,
        title,
        content: text,
      }))
      return json({ query: searchParams.get('q'), results, answers: [], infoboxes: [], unresponsive_engines: [] })
    },
    async tavily(request, _response, { pathname }) {
      if (request.method !== 'POST' || pathname !== '/search') return refusal(405, 'Method Not Allowed')
      if (request.headers.authorization !== `Bearer ${KEYS.tavilyApiKey}`) return refusal(401, 'Invalid API key.')
      const { query, max_results = 5 } = await readJson(request)
      if (query.length > 400 || max_results > 20) return refusal(400, 'The query is too long, or max_results too high.')
      const results = (await onWeb(query)).slice(0, max_results)
      return json({
        query,
        results: results.map(({ url, title, text }) => ({ url, title, content: text, score: 0.5 })),
      })
    },
    async brave(request, _response, { pathname, searchParams }) {
      if (pathname !== '/res/v1/web/search') return { status: 404 }
      const [query, count] = [searchParams.get('q'), Number(searchParams.get('count') ?? 20)]
      const isValid = query.length <= 400 && termsOf(query).length <= 50 && count <= 20
      if (request.headers['x-subscription-token'] !== KEYS.braveApiKey || !isValid)
        return json({ type: 'ErrorResponse' }, 422)
      const results = (await onWeb(query))
        .slice(0, count)
        .map(({ url, title, text }) => ({ url, title, description: text }))
      return json({ type: 'search', query: { original: query }, ...(results.length > 0 && { web: { results } }) })
    },
    wikipedia(_request, _response, { hostname, pathname, searchParams }) {
      const [, prefix, path] = /^(?:\/([a-z-]{2,8})(?=\/w))?(.*)/.exec(pathname)
      const articles = wikipedia.filter(({ language = 'en' }) => language === (prefix ?? hostname.split('.')[0]))
      if (path === '/w/api.php') {
        const hits = matching(articles, searchParams.get('srsearch')).slice(
          0,
          Number(searchParams.get('srlimit') ?? 10),
        )
        const snippetOf = (text) => escaped(text.slice(0, 160)).replace(/\S+/, '<span class="searchmatch">$&</span>')
        const search = hits.map(({ title, text }) => ({ ns: 0, title, snippet: snippetOf(text) }))
        return json({ batchcomplete: true, query: { searchinfo: { totalhits: search.length }, search } })
      }
      const article = articles.find(({ title }) => decodeURIComponent(path) === `/wiki/${title.replaceAll(' ', '_')}`)
      if (!article) return { status: 404 }
      const [title, text] = [article.title, article.text].map(escaped)
      return `<!doctype html><meta charset="utf-8"><title>${title}</title><main><h1>${title}</h1><p>${text}</p></main>`
    },
    openalex(request, response, url) {
      if (url.pathname !== '/works') return lookUps.openalex(request, response, url)
      const works = matching(openalex, url.searchParams.get('search')).map(work)
      return json({
        meta: { count: works.length },
        results: works.slice(0, Number(url.searchParams.get('per_page') ?? 25)),
      })
    },
    arxiv(request, response, url) {
      if (url.pathname !== '/api/query') return { status: 404 }
      if (!url.searchParams.has('search_query')) return lookUps.arxiv(request, response, url)
      const papers = withAny(arxiv, url.searchParams.get('search_query').replace(/all:|"|\bOR\b/g, '')).map(paper)
      return arxivFeed(papers.slice(0, Number(url.searchParams.get('max_results') ?? 10)), papers.length)
    },
  }
}

/**
 * The six search services on loopback, over the entries of {@link searchPages}. Each is a site of `startSite` under its
 * name: `brave.pages['*'] = { status: 503 }` is an outage. `options` point every search here, open Wikipedia's articles
 * and resolve no name. To join them with those of a site or web, take `options.services` and {@link KEYS}.
 */
export async function startSearch(t, entries) {
  const sites = {}
  for (const [name, page] of Object.entries(searchPages(entries))) sites[name] = await startSite(t, { '*': page })
  const services = Object.fromEntries(Object.entries(sites).map(([name, site]) => [name, site.url()]))
  services.wikipedia += '/{language}'
  const options = {
    services,
    ...KEYS,
    allowHosts: [sites.wikipedia.host],
    proxy: false,
    hosts: { '*': [] },
    retries: 0,
  }
  return { ...sites, options }
}
