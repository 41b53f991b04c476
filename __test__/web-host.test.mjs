import assert from 'node:assert/strict'
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setImmediate as tick } from 'node:timers/promises'
import { MAX_CARD_BYTES } from '../dist/dsh/cards/frame.js'
import { cardOf } from '../dist/dsh/cards/index.js'
import { Runs } from '../dist/dsh/rpc/runs.js'
import { SETTINGS_CALLS } from '../dist/dsh/rpc/settings.js'
import { checkCitations, compareSources } from '../dist/index.js'
import { verificationOf } from './support/findings.mjs'
import { filler } from './support/lineage.mjs'
import { folder, posix } from './support/process.mjs'

const bytesOf = (card) => Buffer.byteLength(JSON.stringify(card))

test('a card that has no room keeps the whole counts, both sides, and the claims that fail', () => {
  const result = verificationOf()
  const [model] = result.claims
  const cite = (n, stance) => ({
    ...model.citations[0],
    docId: `d${n}`,
    quote: '渡'.repeat(3000),
    stance,
    discounted: null,
  })
  const citations = [...Array.from({ length: 50 }, (_, n) => cite(n, 'SUPPORTED')), cite(50, 'CONTRADICTED')]
  const claims = Array.from({ length: 200 }, (_, n) => {
    return { ...model, citations, supportIcs: 7, refuteIcs: 1, verdict: 'SUPPORTED', contested: n === 199 }
  })
  const card = cardOf('verify_text', {}, { ...result, claims, files: [] })
  assert.ok(bytesOf(card) <= MAX_CARD_BYTES)
  assert.deepEqual([card.total, card.supported], [200, 199])
  const last = card.claims.at(-1)
  assert.equal(last.contested, true)
  assert.deepEqual(last.tallies, [
    { side: 'for', sources: 50, origins: 7 },
    { side: 'against', sources: 1, origins: 1 },
  ])
  assert.deepEqual(
    last.citations.map(({ stance }) => stance),
    ['SUPPORTED', 'CONTRADICTED'],
  )
  assert.equal(last.moreCitations, 49)
})

test('a long check shows the wrong quotation first, and a large comparison has no picture', async () => {
  const sources = Array.from({ length: 70 }, (_, n) => ({ id: `s${n}`, text: `${filler(n, 30)} It held 40 seats.` }))
  const quotes = [...sources.map(({ text }) => text), sources[0].text.replace('40', '90')]
  const check = cardOf(
    'check_citations',
    { sources },
    await checkCitations(quotes.map((quote) => `"${quote}"`).join('\n\n'), { sources }),
  )
  assert.ok(bytesOf(check) <= MAX_CARD_BYTES)
  assert.deepEqual([check.total, check.wrong, check.inline], [71, 1, 70])
  const changed = (pieces) => pieces.flatMap(([text, isChanged]) => (isChanged ? text : []))
  assert.deepEqual([changed(check.quotes[0].words), changed(check.quotes[0].original)], [['90'], ['40']])
  assert.equal(cardOf('compare_sources', {}, await compareSources(sources)).lineage, 'too-large')
})

test('runs are bounded, belong to their session, and stop with the plugin', async () => {
  const runs = new Runs()
  const start = (subject, work) => runs.start('a', { kind: 'research', subject }, work)
  for (let n = 0; n < 25; n++) {
    start(`ended ${n}`, async () => ({ card: null }))
    await tick()
  }
  assert.deepEqual([runs.list('a').length, runs.list('a')[0].subject, runs.list('b')], [20, 'ended 5', []])
  const endless = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))
  const going = ['x', 'y', 'z'].map((subject) => start(subject, endless))
  assert.equal(start('x', endless).id, going[0].id)
  assert.throws(() => start('w', endless), /3 runs are going/)
  assert.throws(() => runs.cancel('b', going[0].id), /no longer kept/)
  runs.close()
  await tick()
  assert.deepEqual(
    runs
      .list('a')
      .slice(-3)
      .map(({ status }) => status),
    ['cancelled', 'cancelled', 'cancelled'],
  )
})

/** The settings calls on a file, under some variables. */
function settingsOn(t, path, variables = {}) {
  const all = Object.entries({ CONFIG: path, ...variables }).map(([name, value]) => [
    `DSH_DEEP_RESEARCH_${name}`,
    value,
  ])
  Object.assign(process.env, Object.fromEntries(all))
  t.after(() => {
    for (const [name] of all) delete process.env[name]
  })
  return {
    read: (config) => SETTINGS_CALLS.settings({}, { config }),
    save: (changes) => SETTINGS_CALLS.save({ changes }),
    content: () => JSON.parse(readFileSync(path, 'utf8')),
  }
}

const fileWith = (content) => join(folder({ 'config.json': content }), 'config.json')

test('saves at once all reach a UTF-16 file behind a link, and lose no other key', async (t) => {
  const kept = { ratings: ['评级.csv'], services: { doi: 'http://127.0.0.1:1' } }
  const real = fileWith(Buffer.from(`\ufeff${JSON.stringify({ ...kept, wayback: true })}\r\n`, 'utf16le'))
  const link = join(folder(), 'link.json')
  symlinkSync(real, link)
  const { save, content } = settingsOn(t, link)
  await Promise.all([
    save({ judge: 'rules' }),
    save({ 'services.searxng': 'http://127.0.0.1:2' }),
    save({ wayback: null }),
  ])
  assert.deepEqual(content(), {
    ...kept,
    judge: 'rules',
    services: { ...kept.services, searxng: 'http://127.0.0.1:2' },
  })
  assert.ok(lstatSync(link).isSymbolicLink())
  assert.deepEqual(readdirSync(join(real, '..')), ['config.json'])
  if (!posix.skip) assert.equal(statSync(real).mode & 0o777, 0o600)
})

test('a missing file is made, and one that is not JSON is left alone', async (t) => {
  const fresh = settingsOn(t, join(folder(), 'new', 'config.json'))
  await fresh.save({ allowHosts: ['wiki.example'] })
  assert.deepEqual(fresh.content(), { allowHosts: ['wiki.example'] })
  const broken = fileWith('{ "braveApiKey": "hush", }')
  const { read, save } = settingsOn(t, broken)
  const { fields, fault } = await read()
  assert.ok(fields === null && /not valid JSON/.test(fault) && !fault.includes('hush'))
  await assert.rejects(save({ judge: 'rules' }), { code: 'INVALID_CONFIG' })
  assert.equal(readFileSync(broken, 'utf8'), '{ "braveApiKey": "hush", }')
})

test("a proxy's password stays on the host, and what outranks a value is named", async (t) => {
  const chat = { baseUrl: 'http://127.0.0.1:1', model: 'm', apiKey: 'hush' }
  const file = fileWith(JSON.stringify({ proxy: 'http://me:hush@127.0.0.1:3', chat }))
  const { read } = settingsOn(t, file, { CHAT_BASE_URL: 'http://127.0.0.1:2', CHAT_MODEL: 'n', ALLOW_FAKE_IP: '1' })
  const state = await read({ judge: 'rules' })
  assert.ok(state.fields.proxy.hidden && !JSON.stringify(state).includes('hush'))
  assert.deepEqual(
    ['judge', 'allowFakeIp', 'chat.apiKey', 'proxy'].map((name) => state.fields[name].outrankedBy),
    ['plugin', 'DSH_DEEP_RESEARCH_ALLOW_FAKE_IP', 'DSH_DEEP_RESEARCH_CHAT_BASE_URL', null],
  )
})

test("a variable's key does not follow a changed address either", async (t) => {
  const file = fileWith(JSON.stringify({ chat: { baseUrl: 'http://127.0.0.1:1/v1', model: 'm' } }))
  const { save, content } = settingsOn(t, file, { CHAT_API_KEY: 'hush' })
  assert.deepEqual(await save({ 'chat.baseUrl': 'http://127.0.0.1:1/v1/' }), [])
  const [refusal] = await save({ 'chat.baseUrl': 'http://127.0.0.1:2/v1', 'chat.apiKey': 'other' })
  assert.deepEqual([refusal.why, content().chat.baseUrl], ['variableKey', 'http://127.0.0.1:1/v1/'])
})
