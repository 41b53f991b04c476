import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { hostSearch } from '../dist/dsh/services.js'
import { loadConfig } from '../dist/index.js'
import { folder as newFolder } from './support/process.mjs'
import { startSearch } from './support/search-servers.mjs'

const chat = { baseUrl: 'https://llm.example/v1', model: 'big', apiKey: 'secret' }

function load(settings, variables = {}) {
  const folder = newFolder({ 'config.json': JSON.stringify(settings) })
  const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [`DSH_DEEP_RESEARCH_${name}`, value]))
  return loadConfig({ path: join(folder, 'config.json'), env }).then((config) => ({ folder, ...config }))
}

test('the file gives the model, the judge and the places to search', async () => {
  const services = { wikipedia: 'https://mirror.example/{language}' }
  const config = await load({ chat, judge: 'local', search: ['brave', { folder: 'papers' }], services })
  assert.deepEqual([config.chat, config.judge, config.services], [chat, 'local', services])
  assert.deepEqual(config.search, ['brave', { folder: join(config.folder, 'papers') }])
  assert.deepEqual((await load({ search: 'arxiv' })).search, ['arxiv'])
})

test("variables outrank the file, whose key stays with the file's server", async () => {
  const variables = {
    CHAT_MODEL: 'small',
    JUDGE: 'chat',
    SEARCH: 'searxng, tavily',
    SEARXNG_URL: 'http://localhost:8888/',
    TAVILY_API_KEY: 'k',
  }
  const config = await load({ chat, judge: 'rules' }, variables)
  assert.deepEqual(
    [config.chat, config.judge, config.search],
    [{ ...chat, model: 'small' }, undefined, ['searxng', 'tavily']],
  )
  assert.deepEqual([config.services.searxng, config.tavilyApiKey], ['http://localhost:8888', 'k'])
  const moved = await load({ chat }, { CHAT_BASE_URL: 'http://localhost:11434/v1', CHAT_MODEL: 'small', SEARCH: 'off' })
  assert.deepEqual([moved.chat, moved.search], [{ baseUrl: 'http://localhost:11434/v1', model: 'small' }, false])
})

test('a bad setting is named, and a key is not', async () => {
  for (const [settings, variables, message] of [
    [{ judge: 'nli' }, {}, /judge must be "rules", "local" or "chat"/],
    [{ search: ['google'] }, {}, /search\[0\] must be one of/],
    [{ chat: { ...chat, model: '' } }, {}, /chat\.model/],
    [{ braveApiKey: 'a secret' }, {}, /braveApiKey must be a key/],
    [{}, { CHAT_API_KEY: 'secret' }, /CHAT_BASE_URL must be set too/],
  ]) {
    const isNamed = (error) =>
      error.code === 'INVALID_CONFIG' && message.test(error.message) && !/secret/.test(error.message)
    await assert.rejects(load(settings, variables), isNamed)
  }
})

test("while DSH's search is not set up, the default stands in and says so", async (t) => {
  const { options } = await startSearch(t, { arxiv: [{ id: '2101.00001', title: 'Battery ferries', text: 'Trials.' }] })
  const failing = (code) => ({
    get: () => ({ search: () => Promise.reject(Object.assign(new Error('No key'), { code })) }),
  })
  const ask = (code) =>
    hostSearch(failing(code), options).search({ query: 'battery ferries', language: 'en', limit: 3 })
  const { leads, faults } = await ask('WEB_PROVIDER_CREDENTIAL_MISSING')
  assert.equal(leads[0].address, 'arXiv:2101.00001')
  assert.match(faults[0].reason, /not set up \(No key\).*in its place/)
  assert.deepEqual(await ask('WEB_PROVIDER_ERROR'), { leads: [], faults: [{ provider: 'dsh', reason: 'No key' }] })
})
