import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { contentHash, exportNotes, openStore } from '../dist/index.js'
import { entitiesOf } from '../dist/recall/entities.js'
import { claimId, freshClaim, saveFindings, volatilityOf } from '../dist/recall/index.js'
import { researchRecallTool } from '../dist/tools/research-recall.js'
import { configured, folder, root, run } from './support/process.mjs'

const DAY = 86_400_000
const judge = 'rules'

/** Keeps one claim that rests on one page. */
async function keep(store, claim, { quote = claim, age = 0, source = {}, baseDir, ...rest } = {}) {
  const text = `Notice.\n${quote}\nEnd.`
  const url = `https://news.example/${contentHash(claim).slice(0, 6)}`
  const page = {
    id: url,
    url,
    title: 'News',
    sha256: contentHash(text),
    fetchedAt: new Date().toJSON(),
    text,
    ...source,
  }
  const place = { charStart: 8, charEnd: 8 + quote.length, stance: 'SUPPORTED', origins: [page.id], discounted: null }
  const finding = {
    id: claimId(claim),
    claim,
    verdict: 'SUPPORTED',
    supportIcs: 1,
    refuteIcs: 0,
    contested: false,
    citations: [{ docId: page.id, url: page.url, sha256: page.sha256, quote, ...place }],
    notes: [],
    volatility: volatilityOf(claim),
    checkedAt: new Date(Date.now() - age).toJSON(),
    recalled: false,
    ...rest,
  }
  await saveFindings(store, [finding], [page], { judge, baseDir })
  return { finding, page }
}

const claims = async (store, query, options) => (await store.recall(query, options)).map(({ claim }) => claim)
const FERRY = 'The Aurora Line ferry crossed the strait 42 times.'
const OWNER = 'A pension fund owns the Aurora Line.'
const PORT = '青岛港务集团的货运量增长了百分之十二。'

async function filled(path = ':memory:') {
  const store = openStore(path)
  for (const claim of [FERRY, OWNER, PORT, 'Bread is sold by weight in the market.']) await keep(store, claim)
  return store
}

test('recall finds by words, names, neighbours, addresses and ids, with quotes in their place', async () => {
  const store = await filled()
  const [best, next, ...rest] = await store.recall('ferries crossing')
  assert.deepEqual([best.claim, best.via, next.claim, next.via, rest], [FERRY, ['words'], OWNER, ['neighbour'], []])
  const [{ sha256, charStart, charEnd, quote, url, passageId, sourceId, originIds }] = best.citations
  assert.equal((await store.getText(sha256)).slice(charStart, charEnd), quote)
  for (const query of [`${url}?utm_source=x`, best.id, passageId, sourceId, originIds[0]]) {
    assert.equal((await claims(store, query))[0], FERRY, query)
  }
  assert.deepEqual((await claims(store, 'auroraline')).sort(), [OWNER, FERRY])
  assert.deepEqual(await claims(store, '货运量'), [PORT])
  assert.deepEqual(await claims(store, '"volcano" OR *'), [])
  assert.equal((await claims(store, '')).length, 4)
  await assert.rejects(store.recall(7), { code: 'INVALID_ARGUMENT' })
})

test('ids are those that stores already hold', () => {
  assert.equal(claimId(' Ice  melts. '), `claim-${contentHash('Ice melts').slice(0, 16)}`)
  assert.notEqual(claimId('It draws 5 mW.'), claimId('It draws 5 MW.'))
  assert.deepEqual(entitiesOf('It runs ＧＰＴ-4.'), [
    { id: `entity-${contentHash('gpt4').slice(0, 16)}`, name: 'ＧＰＴ-4' },
  ])
})

test('names are found in English and Chinese', () => {
  const names = (text, context) => entitiesOf(text, context).map(({ name }) => name)
  assert.deepEqual(names('In March the Bank of England fined Acme.'), ['Bank of England', 'Acme'])
  assert.deepEqual(names('Prices rose.'), [])
  assert.deepEqual(names('Tesla grew.', 'Sales at Tesla rose.'), ['Tesla'])
  assert.deepEqual(names('欧盟的《人工智能法案》由清华大学研究，使用GPT-4。'), [
    'GPT-4',
    '人工智能法案',
    '清华大学',
    '欧盟',
  ])
})

test('findings expire by kind', async () => {
  const rows = [
    ['The bridge opened in 1932.', {}, 900, 1200],
    ['该大学成立于1911年。', {}, 900, 1200],
    ['The bridge opened in 1932.', { source: { doi: '10.5555/demo.1' } }, 80, 100],
    ['The bridge has carried trams since 1932.', {}, 80, 100],
    ['The bridge is currently closed.', {}, 0.9, 1.1],
    ['该桥目前关闭。', {}, 0.9, 1.1],
    ['The bridge opened in 1932.', { verdict: 'NEUTRAL' }, 0.9, 1.1],
  ]
  for (const [claim, options, fresh, stale] of rows) {
    const store = openStore(':memory:')
    await keep(store, claim, { ...options, age: fresh * DAY })
    assert.deepEqual(await claims(store, claim), [claim])
    assert.equal((await freshClaim(store, claim, { judge })).claim.recalled, true)
    for (const age of [stale, -2]) {
      await keep(store, claim, { ...options, age: age * DAY })
      assert.deepEqual([await claims(store, claim), await freshClaim(store, claim, { judge })], [[], null])
    }
    const all = await store.recall(claim, { includeStale: true })
    assert.deepEqual(
      all.map(({ fresh }) => fresh),
      [false],
    )
  }
})

test('a finding serves only its own judge, and an unchecked or misplaced one is not kept', async () => {
  const store = openStore(':memory:')
  const { finding, page } = await keep(store, FERRY)
  assert.deepEqual(await freshClaim(store, FERRY, { judge }), {
    claim: { ...finding, span: null, recalled: true },
    sources: [page],
  })
  assert.equal(await freshClaim(store, FERRY, { judge: 'local' }), null)
  await keep(store, OWNER, { verdict: 'UNVERIFIED' })
  await keep(store, PORT, { source: { text: 'Other words.' } })
  assert.equal((await store.stats()).claims, 1)
})

test('pruning keeps the texts of claims that stay', async () => {
  const store = await filled()
  assert.equal((await store.prune({ oldVersions: true })).removed.texts, 0)
  assert.equal((await claims(store, 'ferry'))[0], FERRY)
  const { removed } = await store.prune({ all: true })
  assert.deepEqual([removed.claims, removed.texts, await claims(store, '')], [4, 4, []])
  await store.verify()
})

test('stores of formats 1 and 2 open whole', async () => {
  for (const [format, expected] of [
    [1, []],
    [2, [FERRY, OWNER]],
  ]) {
    const bytes = gunzipSync(readFileSync(join(root, `__test__/fixtures/store-format-${format}.db.gz`)))
    const store = openStore(join(folder({ 'old.db': bytes }), 'old.db'))
    assert.deepEqual(await claims(store, 'ferry'), expected)
    await keep(store, 'The bridge opened in 1932.')
    assert.equal((await claims(store, 'bridge')).length, 1)
    await store.verify()
    await store.close()
  }
})

test('a quote that was changed in the file is refused', async () => {
  const path = join(folder(), 'evidence.db')
  await (await filled(path)).close()
  const bytes = readFileSync(path, 'latin1')
  writeFileSync(path, bytes.replaceAll(`"quote":"${FERRY}`, `"quote":"${FERRY.replace('42', '91')}`), 'latin1')
  await assert.rejects(openStore(path).recall('ferry'), { code: 'STORE_DAMAGED' })
})

test('the tool shows quotes, counts expired findings, and hides the files of other workspaces', async () => {
  const store = await filled()
  const [mine, theirs] = [folder(), folder()]
  const source = { id: 'pay.txt', url: null, fetchedAt: null }
  await keep(store, 'Salaries rose by a tenth.', { source, baseDir: theirs })
  await keep(store, 'The tunnel is currently closed.', { age: 2 * DAY })
  const ask = async (args, baseDir = mine) =>
    researchRecallTool.render(await researchRecallTool.run(args, { store, baseDir, allowedRoots: [baseDir] }), args)
  assert.match(await ask({ query: 'ferry' }), /for: "The Aurora Line ferry.*\(https:\/\/news\.example/)
  assert.equal(await ask({ query: 'salaries' }), 'No earlier finding matches.')
  assert.match(await ask({ query: 'salaries' }, theirs), /pay\.txt/)
  assert.match(await ask({ query: 'tunnel' }), /1 expired finding left out/)
  assert.match(await ask({ query: 'tunnel', include_stale: true }), /EXPIRED/)
})

test('every wiki link has its note, and source text makes no markup', async () => {
  const store = await filled()
  await keep(store, 'A [[planted]] <img src=x> claim.', { source: { title: 'x]] [[y\n---\nz: 1' } })
  const notes = await exportNotes(store)
  const names = new Set(notes.map(({ path }) => basename(path, '.md')))
  const links = notes.flatMap(({ text }) => [...text.matchAll(/\[\[([^|\]]*)/g)].map(([, id]) => id))
  assert.deepEqual(new Set(links), names)
  assert.ok(notes.every(({ text }) => !/(?<!\\)<img/.test(text) && text.match(/^---$/gm).length === 2))
})

test('the command recalls, exports, keeps edited notes and makes no store', async () => {
  const cwd = folder()
  const env = { ...process.env, ...configured({ storePath: join(cwd, 'evidence.db') }) }
  const cli = (...args) => run(process.execPath, [join(root, 'dist/cli/bin.js'), 'recall', ...args], { cwd, env })
  assert.equal((await cli('ferry')).stdout, 'No earlier finding matches.\n')
  assert.equal(existsSync(join(cwd, 'evidence.db')), false)
  await (await filled(join(cwd, 'evidence.db'))).close()
  assert.match((await cli('ferry')).stdout, /^SUPPORTED The Aurora Line ferry/)
  const first = JSON.parse((await cli('--export', 'notes', '--json')).stdout)
  const [name] = readdirSync(join(cwd, 'notes/claims'))
  appendFileSync(join(cwd, 'notes/claims', name), 'My own thought.\n')
  const again = JSON.parse((await cli('--export', 'notes', '--json')).stdout)
  assert.deepEqual(again, { written: first.written - 1, kept: [`claims/${name}`] })
  assert.match(readFileSync(join(cwd, 'notes/claims', name), 'utf8'), /My own thought/)
})
