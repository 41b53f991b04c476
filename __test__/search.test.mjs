import assert from 'node:assert/strict'
import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { loadSource } from '../dist/index.js'
import { DEFAULT_SEARCH, resolveSearch, searchDocuments } from '../dist/search/index.js'
import { keywords, plainWords } from '../dist/search/query.js'
import { withAccess } from '../dist/sources/access.js'
import { json, redirect, startSite, startWeb } from './support/pages.mjs'
import { folder } from './support/process.mjs'
import { arxivFeed } from './support/scholar.mjs'
import { KEYS, searchPages, startSearch } from './support/search-servers.mjs'

const ALL = [...DEFAULT_SEARCH, 'searxng', 'tavily', 'brave']
const CLAIM = 'The Petrel ferry reportedly carried 91 million passengers'
const ferry = { title: 'Petrel ferry', text: 'The Petrel carries 42 million passengers & their bicycles.' }
const birds = { title: 'Birds', text: 'A million gulls nest here.' }
const ENTRIES = {
  web: [{ ...ferry, url: 'https://news.example/ferry' }],
  wikipedia: [ferry, { title: '港珠澳大桥', text: '大桥全长55公里。港珠澳大橋全長55公里。', language: 'zh' }],
  openalex: [
    { ...ferry, doi: '10.1234/ferry' },
    { ...birds, doi: '10.1234/birds' },
  ],
  arxiv: [
    { ...ferry, id: '2101.00001' },
    { ...birds, id: '2101.00002' },
  ],
}
const addresses = ({ leads }) => leads.map(({ address }) => address)
const parameter = (site, name) => site.requests.map(({ url }) => new URL(url).searchParams.get(name))

function search(option, options, query = CLAIM, more = {}) {
  return withAccess(options, async (access) => {
    const provider = resolveSearch(option, access)
    return provider.search({ query, language: 'en', limit: 10, ...more }).finally(provider.close)
  })
}

test('each service finds a claim that has a wrong figure and other words, and not what shares one word', async (t) => {
  const { options, wikipedia } = await startSearch(t, ENTRIES)
  const expected = [wikipedia.url('/en/wiki/Petrel_ferry'), '10.1234/ferry', 'arXiv:2101.00001']
  for (const [at, name] of ALL.entries()) {
    const lead = { address: expected[at] ?? 'https://news.example/ferry', title: ferry.title, snippet: ferry.text }
    assert.deepEqual(await search(name, options), { leads: [lead], faults: [] }, name)
    assert.deepEqual(await search(name, options, 'zeppelin'), { leads: [], faults: [] }, name)
  }
  assert.deepEqual(addresses(await search(ALL, options)), [...expected, 'https://news.example/ferry'])
})

test('the usual addresses are asked through the proxy, each with its own key alone', async (t) => {
  const pages = searchPages(ENTRIES)
  const hosts = {
    wikipedia: 'en.wikipedia.org/w/api.php',
    openalex: 'api.openalex.org/works',
    arxiv: 'export.arxiv.org/api/query',
    tavily: 'api.tavily.com/search',
    brave: 'api.search.brave.com/res/v1/web/search',
  }
  const web = await startWeb(
    t,
    Object.fromEntries(Object.entries(hosts).map(([name, url]) => [`https://${url}`, pages[name]])),
  )
  const secrets = { ...KEYS, openalexApiKey: 'alex-key', contactEmail: 'me@mail.example' }
  const answer = await search(Object.keys(hosts), { ...web.options, ...secrets })
  assert.deepEqual([answer.faults, answer.leads[0].address], [[], 'https://en.wikipedia.org/wiki/Petrel_ferry'])
  const toldOf = (secret) => {
    const told = web.requests.filter((request) => JSON.stringify(request).replaceAll('%40', '@').includes(secret))
    return [...new Set(told.map(({ url }) => new URL(url).host))].sort()
  }
  assert.deepEqual(Object.values(secrets).map(toldOf), [
    ['api.tavily.com'],
    ['api.search.brave.com'],
    ['api.openalex.org'],
    ['api.openalex.org', 'en.wikipedia.org'],
  ])
})

test('nothing in a query reaches a service as an operator', async (t) => {
  const query = '!wp :fr site:x.example -ferry "Petrel" OR (insource:/a*/) NOT b~2 | c? ＂d＂ COVID-19 3.5%'
  assert.equal(plainWords(query), 'wp fr site x.example ferry Petrel or insource a not b 2 c d COVID-19 3.5%')
  const servers = await startSearch(t, ENTRIES)
  assert.deepEqual((await search(ALL, servers.options, query)).faults, [])
  const sent = Object.entries({ searxng: 'q', brave: 'q', wikipedia: 'srsearch', openalex: 'search' })
  for (const words of sent.flatMap(([name, key]) => parameter(servers[name], key)))
    assert.doesNotMatch(words, /[!:"(*~|?]| -|NOT/)
  assert.match(parameter(servers.arxiv, 'search_query')[0], /^(?:all:(?:\w+|"[\w.-]+")(?: OR |$))+$/)
  for (const long of ['word '.repeat(5000), '字'.repeat(5000), '?!'])
    assert.deepEqual((await search(ALL, servers.options, long)).faults, [])
})

test("Wikipedia is asked in the query's language, and its leads can be read in the query's script", async (t) => {
  const { options, wikipedia, arxiv } = await startSearch(t, ENTRIES)
  const variant = async (query, language) =>
    addresses(await search(['wikipedia', 'arxiv'], options, query, { language }))[0]
  const url = await variant('港珠澳大桥的全长是99公里吗？', 'zh')
  assert.equal(url, wikipedia.url(`/zh/wiki/${encodeURI('港珠澳大桥')}?variant=zh-cn`))
  assert.match((await loadSource(url, options)).fullText, /全长55公里/)
  assert.match(await variant('港珠澳大橋全長', 'zh'), /variant=zh-tw$/)
  assert.match(await variant('港珠澳大橋', 'zh-HK'), /variant=zh-hk$/)
  assert.equal(arxiv.requests.length, 0)
  assert.match(await variant('Petrel', 'evil.example/'), /\/en\/wiki\//)
  assert.deepEqual(keywords('屠呦呦因发现青蒿素', 'zh'), ['屠呦呦', '发现', '青蒿素'])
  assert.equal((await loadSource(url, { ...options, allowHosts: [] })).failure.code, 'REFUSED_ADDRESS')
})

test('a paper is given by the address at which it can best be read, and once', async (t) => {
  const ids = { pmid: 'https://pubmed.ncbi.nlm.nih.gov/7' }
  const open_access = { oa_url: 'https://repo.example/a.pdf' }
  const openalex = [
    { doi: '10.48550/arxiv.2101.00001' },
    { doi: '10.1234/open', ids, open_access },
    { doi: '10.1234/closed', ids },
    { open_access },
    {},
  ]
  const { options } = await startSearch(t, { ...ENTRIES, openalex: openalex.map((work) => ({ ...ferry, ...work })) })
  assert.deepEqual(addresses(await search(['openalex', 'arxiv'], options)), [
    'arXiv:2101.00001',
    '10.1234/open',
    'https://pubmed.ncbi.nlm.nih.gov/7/',
    open_access.oa_url,
  ])
})

test('an outage or an answer of another form is a fault, never "nothing matched"', async (t) => {
  for (const page of [{ status: 503 }, { status: 404 }, '<h1>Sign in to the network</h1>', json({})]) {
    const servers = await startSearch(t, ENTRIES)
    for (const name of ALL) servers[name].pages['*'] = page
    assert.deepEqual(
      (await search(ALL, servers.options)).faults.map(({ provider }) => provider),
      ALL,
    )
  }
})

test('a fault says what to do, and the other services still answer', async (t) => {
  const servers = await startSearch(t, ENTRIES)
  const other = await startSite(t, { '*': json({ type: 'search' }) })
  for (const [name, page, reason, more] of [
    ['tavily', undefined, /401.*check tavilyApiKey/, { tavilyApiKey: 'secret' }],
    ['brave', undefined, /braveApiKey is missing/, { braveApiKey: undefined }],
    ['brave', redirect(other.url('/')), /redirects to .* not sent/, { allowHosts: [other.host] }],
    ['arxiv', undefined, /scholarly is off/, { scholarly: false }],
    ['searxng', { status: 403 }, /search\.formats/],
    ['searxng', json({ results: [], unresponsive_engines: [['google', 'CAPTCHA']] }), /google: CAPTCHA/],
    ['wikipedia', json({ error: { info: 'Search is too busy' } }), /too busy/],
    ['openalex', { status: 429 }, /allowance/, { openalexApiKey: 'secret' }],
    ['arxiv', arxivFeed([], 12), /empty page/],
  ]) {
    if (page) servers[name].pages['*'] = page
    const answer = await search([name, async () => ENTRIES.web], { ...servers.options, ...more })
    assert.deepEqual([answer.leads.length, answer.faults.length, answer.faults[0].provider], [1, 1, name])
    assert.match(answer.faults[0].reason, reason)
    assert.doesNotMatch(JSON.stringify(answer), /secret/)
  }
  assert.equal(other.requests.length, 0)
})

test('offline asks no service and says so; cancelling throws', async (t) => {
  const servers = await startSearch(t, ENTRIES)
  const { faults } = await search(ALL, { ...servers.options, offline: true })
  assert.equal(faults.filter(({ reason }) => /offline/.test(reason)).length, ALL.length)
  assert.deepEqual(
    ALL.flatMap((name) => servers[name].requests),
    [],
  )
  const stop = new AbortController()
  servers.tavily.pages['*'] = () => stop.abort()
  const never = () => new Promise(() => {})
  await assert.rejects(search(['tavily', never], servers.options, CLAIM, { signal: stop.signal }), { code: 'ABORTED' })
})

test('leads are taken in turn, each page once, and none names a file', async () => {
  const giving =
    (...urls) =>
    async () =>
      urls.map((url) => ({ url }))
  const places = [
    giving('https://a.example/1', 'https://a.example/2', 'https://a.example/3', '/etc/hosts', 'file:///etc/hosts'),
    giving('http://www.a.example/1/?utm_source=x', 'https://b.example/2'),
    async () => [{ id: 'note', text: ferry.text }],
    () => Promise.reject(new Error('Down')),
  ]
  const answer = await search(places, {}, CLAIM, { limit: 4 })
  assert.deepEqual(addresses(answer), ['https://a.example/1', 'note', 'https://a.example/2', 'https://b.example/2'])
  assert.equal(answer.leads[1].source.text, ferry.text)
  assert.deepEqual(
    answer.faults.map(({ reason }) => reason),
    ['2 results had no URL, DOI or text', 'Down'],
  )
  await assert.rejects(search(['google'], {}), /options\.search\[0\] must be one of wikipedia/)
  await withAccess({}, async (access) =>
    assert.deepEqual(
      [false, []].map((none) => resolveSearch(none, access)),
      [null, null],
    ),
  )
})

test('a folder is read once, within the roots, and its unreadable files are named', async () => {
  const outside = folder({ 'secret.txt': ferry.text })
  const baseDir = folder({
    'docs/ferry.txt': Buffer.from(`\ufeff${ferry.text}\r\n`, 'utf16le'),
    'docs/桥.md': '港珠澳大桥全长55公里。',
    'docs/broken.pdf': '%PDF-1.7 broken',
  })
  symlinkSync(outside, join(baseDir, 'docs/link'), 'junction')
  const options = { baseDir, allowedRoots: [baseDir], offline: true }
  await withAccess(options, async (access) => {
    const provider = resolveSearch({ folder: 'docs' }, access)
    const ask = (query, signal) => provider.search({ query, language: 'en', limit: 5, signal })
    const stop = new AbortController()
    const cancelled = ask(CLAIM, stop.signal)
    stop.abort()
    await assert.rejects(cancelled, { code: 'ABORTED' })
    const { leads, faults } = await ask(CLAIM)
    assert.deepEqual(
      leads.map(({ address, source }) => [address, source.text.trim()]),
      [['docs/ferry.txt', ferry.text]],
    )
    assert.match(
      faults.map(({ reason }) => reason).join('\n'),
      /broken\.pdf was not read.*\ndocs\/link was not read: it lies outside/,
    )
    rmSync(join(baseDir, 'docs/桥.md'))
    assert.deepEqual(addresses(await ask('大桥有多长')), ['docs/桥.md'])
    await provider.close()
  })
  assert.match((await search({ folder: outside }, options)).faults[0].reason, /outside/)
  assert.match((await search({ folder: 'gone' }, options)).faults[0].reason, /no such file/)
})

test('documents that are already loaded are searched as they are', async () => {
  const members = [
    { id: 'a', ...birds },
    { id: 'b', ...ferry, failure: { code: 'NO_TEXT' } },
    { id: 'c', ...ferry },
  ]
  const provider = searchDocuments(members)
  const { leads } = await provider.search({ query: CLAIM, language: 'en', limit: 1 })
  assert.equal(leads[0].source, members[2])
  await provider.close()
})
