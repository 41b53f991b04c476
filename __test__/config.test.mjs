import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { defaultPaths } from '../dist/config/folders.js'
import { fetchUrl, loadConfig } from '../dist/index.js'
import { startSite } from './support/pages.mjs'
import { folder } from './support/process.mjs'

const FILE = 'config/dsh-deep-research/config.json'

function userWith(content, variables) {
  const home = folder(content === undefined ? {} : { [FILE]: content })
  const env = { XDG_CONFIG_HOME: join(home, 'config'), XDG_DATA_HOME: join(home, 'data'), ...variables }
  return { home, env, load: () => loadConfig({ env }) }
}

test('without a file there is only the default store path', async () => {
  const { home, load } = userWith()
  assert.deepEqual(await load(), { storePath: join(home, 'data/dsh-deep-research/store.sqlite') })
})

test('a file reads the same however it was saved, and its paths start from its folder', async () => {
  const allowHosts = [' Wiki.Example. ', '例子.example:08080', '::1', '*.corp.example', '0x7f.1:80']
  const text = JSON.stringify(
    { allowHosts, ratings: ['评级.csv'], storePath: 'a.db', proxy: 'proxy.example:7890' },
    null,
    2,
  )
  const marked = `\ufeff${text.replaceAll('\n', '\r\n')}`
  for (const content of [text, marked, Buffer.from(marked, 'utf16le'), Buffer.from(marked, 'utf16le').swap16()]) {
    const { home, load } = userWith(content)
    assert.deepEqual(await load(), {
      allowHosts: ['wiki.example', 'xn--fsqu00a.example:8080', '[::1]', '*.corp.example', '127.0.0.1:80'],
      proxy: 'http://proxy.example:7890',
      ratings: [join(home, FILE, '../评级.csv')],
      storePath: join(home, FILE, '../a.db'),
    })
  }
})

test('variables outrank the file, and name themselves in errors', async () => {
  const { env, load } = userWith('{ "allowHosts": ["a.example"], "wayback": true, "retries": 1 }', {
    DSH_DEEP_RESEARCH_ALLOW_HOSTS: 'b.example, localhost:80',
    DSH_DEEP_RESEARCH_WAYBACK: 'off',
    DSH_DEEP_RESEARCH_ALLOW_FAKE_IP: '1',
    DSH_DEEP_RESEARCH_RETRIES: ' ',
    DSH_DEEP_RESEARCH_STORE_PATH: ':memory:',
    DSH_DEEP_RESEARCH_CROSSREF_URL: 'https://mirror.example/',
  })
  assert.deepEqual(await load(), {
    allowHosts: ['b.example', 'localhost:80'],
    wayback: false,
    allowFakeIp: true,
    retries: 1,
    storePath: ':memory:',
    services: { crossref: 'https://mirror.example' },
  })
  env.DSH_DEEP_RESEARCH_TIMEOUT_MS = '5s'
  await assert.rejects(load(), { code: 'INVALID_CONFIG', message: /^DSH_DEEP_RESEARCH_TIMEOUT_MS must be a whole/ })
})

test('a bad file is refused with its path and the cause, and without its secrets', async () => {
  const cases = [
    ['{ "allow_host": [] }', /"allow_host" is not a setting; did you mean "allowHosts"/],
    ['{ "__proto__": {} }', /"__proto__" is not a setting/],
    [
      '{ "services": { "pubmed": "https://a.example" } }',
      /"services.pubmed" is not a setting; the settings are crossref/,
    ],
    ['{ "services": { "doi": "https://u:secret@a.example" } }', /services.doi must be/],
    ['{ "proxy": "ftp://u:secret@a.example" }', /proxy must be/],
    ['{ "openalexApiKey": secret }', /not valid JSON/],
    ['{\n"wayback": true,\n}', /not valid JSON \(line 3\)/],
    ['[]', /must be an object/],
    ['{ "allowHosts": "a.example" }', /allowHosts must be an array/],
    ...['*', 'https://a.example', 'a.example/b', 'a.example:0', '.example', ''].map((host) => [
      JSON.stringify({ allowHosts: [host] }),
      /allowHosts\[0\] must be a host/,
    ]),
    ['{ "hosts": { "a.example": ["b.example"] } }', /must be an IP address/],
  ]
  for (const [content, cause] of cases) {
    const { home, load } = userWith(content)
    const { code, message } = await load().catch((error) => error)
    assert.match(message ?? content, cause)
    assert.deepEqual(
      [code, message.startsWith(join(home, FILE)), message.includes('secret')],
      ['INVALID_CONFIG', true, false],
    )
  }
})

test('a file that is named must exist, and the library reads none by itself', async (t) => {
  const site = await startSite(t, { '/': 'private' })
  const path = join(userWith(JSON.stringify(site.options)).home, FILE)
  await assert.rejects(loadConfig({ path: `${path}x`, env: {} }), { code: 'INVALID_CONFIG', message: /no such file/ })
  process.env.DSH_DEEP_RESEARCH_CONFIG = path
  t.after(() => delete process.env.DSH_DEEP_RESEARCH_CONFIG)
  assert.equal((await fetchUrl(site.url('/'))).failure.code, 'REFUSED_ADDRESS')
  assert.equal((await fetchUrl(site.url('/'), await loadConfig({ env: { DSH_DEEP_RESEARCH_CONFIG: path } }))).ok, true)
})

test("each system has its own folders, and none is taken from the working directory's", () => {
  const relative = { XDG_CONFIG_HOME: '.', XDG_DATA_HOME: 'data', APPDATA: '.' }
  assert.deepEqual(defaultPaths({ ...relative, HOME: '/home/u' }, 'linux'), {
    config: '/home/u/.config/dsh-deep-research/config.json',
    store: '/home/u/.local/share/dsh-deep-research/store.sqlite',
  })
  assert.match(defaultPaths({ HOME: '/Users/u' }, 'darwin').store, /^\/Users\/u\/Library\/Application Support\//)
  assert.deepEqual(defaultPaths({ ...relative, USERPROFILE: 'C:\\Users\\李', LOCALAPPDATA: 'D:\\Local' }, 'win32'), {
    config: 'C:\\Users\\李\\AppData\\Roaming\\dsh-deep-research\\config.json',
    store: 'D:\\Local\\dsh-deep-research\\store.sqlite',
  })
})
