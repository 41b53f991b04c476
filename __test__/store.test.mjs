import assert from 'node:assert/strict'
import { test } from 'node:test'
import { contentHash, extractDocument, openStore } from '../dist/index.js'

const DAY = 86_400_000
const PAGE = 'https://gazette.example/ferry'

function memoryStore(t) {
  const store = openStore(':memory:')
  t.after(() => store.close())
  return store
}

const sourceOf = (text) => extractDocument(Buffer.from(text), { url: PAGE })

test('a text comes back by its hash, whatever it holds', async (t) => {
  const store = memoryStore(t)
  for (const text of ['', 'nul \0 inside', '\ufeffline\r\nends\r', '港口 🚢 𠮷', 'x'.repeat(2_000_000)]) {
    const { stored } = await store.add([{ text, fullText: `menu ${text}` }])
    assert.deepEqual(stored, [{ docId: contentHash(text), sha256: contentHash(text) }])
    assert.equal(await store.getText(contentHash(text).toUpperCase()), text)
    assert.equal(await store.getText(contentHash(`menu ${text}`)), `menu ${text}`)
  }
  assert.equal(await store.getText(contentHash('never stored')), null)
})

test('a lone surrogate keeps the hash and every offset', async (t) => {
  const store = memoryStore(t)
  const text = 'Cut \ud83d here \udea2\udea2. The ferry sails at noon.'
  await store.add([{ id: 'a', text }])
  const [hit] = await store.search('ferry \ud83d')
  assert.equal(text.slice(hit.charStart, hit.charEnd), 'The ferry sails at noon.')
  assert.equal(hit.sha256, contentHash(text))
  assert.equal(await store.getText(hit.sha256), text.toWellFormed())
  await assert.rejects(store.add([{ id: '\ud83d', text }]), { code: 'INVALID_ARGUMENT' })
})

test('a changed document is found as it is now, and its earlier text stays', async (t) => {
  const store = memoryStore(t)
  await store.add([{ id: 'a', title: 'Harbour', text: 'The ferry is diesel.' }])
  await store.add([{ id: 'a', title: 'Harbour', text: 'The ferry is electric.' }])
  await store.add(['Quay', 'Port'].map((title) => ({ id: 'a', title, text: 'The ferry is electric.' })))
  assert.deepEqual(await store.search('diesel harbour quay'), [])
  assert.equal((await store.search('ferry port')).length, 1)
  assert.equal(await store.getText(contentHash('The ferry is diesel.')), 'The ferry is diesel.')
  const { documents, texts } = await store.stats()
  assert.deepEqual({ documents, texts }, { documents: 1, texts: 2 })
  await store.verify()
})

test('a source comes back whole, under any spelling of its address', async (t) => {
  const store = memoryStore(t)
  const source = { ...(await sourceOf('# Ferry\n\nIt sails.')), fullText: 'Menu. It sails.', extra: { pages: [0, 9] } }
  const facts = { fetchedAt: 5000, etag: 'W/"1"', lastModified: 'Mon, 02 Mar 2026 10:00:00 GMT' }
  assert.equal(await store.putSource(PAGE, source, facts), true)
  assert.deepEqual(await store.getSource('HTTPS://Gazette.example:443/ferry#top'), { source, ...facts })
  for (const other of [`${PAGE}?page=2`, PAGE.replace('ferry', 'Ferry')])
    assert.equal(await store.getSource(other), null)
  assert.equal((await store.search('sails'))[0].docId, PAGE)

  await store.putSource('10.5555/Demo<1>', source)
  for (const doi of ['doi:10.5555/demo<1>', 'http://dx.doi.org/10.5555%2FDEMO%3C1%3E']) {
    assert.equal((await store.getSource(doi)).etag, null)
  }
})

test('neither a failure nor an earlier fetch replaces a source', async (t) => {
  const store = memoryStore(t)
  const blocked = { ...(await sourceOf('Just a moment')), failure: { code: 'BLOCKED', reason: 'a challenge' } }
  await store.putSource(PAGE, await sourceOf('Second version.'), { fetchedAt: 2000 })
  assert.equal(await store.putSource(PAGE, blocked), false)
  assert.equal(await store.putSource(PAGE, await sourceOf('First version.'), { fetchedAt: 1000 }), false)
  assert.deepEqual(await store.add([blocked]), { stored: [], skipped: [0] })
  assert.equal((await store.getSource(PAGE)).source.text, 'Second version.')
  assert.equal(await store.getText(blocked.sha256), null)
  assert.equal(await store.getText(contentHash('First version.')), 'First version.')
})

test('a fetch dated by a wrong clock does not block later ones', async (t) => {
  const store = memoryStore(t)
  await store.putSource(PAGE, await sourceOf('Future.'), { fetchedAt: Date.now() + DAY })
  assert.equal(await store.putSource(PAGE, await sourceOf('Now.')), true)
})

test('records have a kind, a key and an age', async (t) => {
  const store = memoryStore(t)
  let now = 1000
  t.mock.method(Date, 'now', () => now)
  await store.putRecord('crossref', 'k', { title: '港\ud83d' })
  await store.putRecord('wayback', 'k', null)
  now = 3000
  assert.deepEqual(await store.getRecord('crossref', 'k'), { value: { title: '港\ud83d' }, storedAt: 1000 })
  assert.deepEqual(await store.getRecord('wayback', 'k', { maxAgeMs: 2001 }), { value: null, storedAt: 1000 })
  assert.equal(await store.getRecord('wayback', 'k', { maxAgeMs: 1999 }), null)
  assert.equal(await store.getRecord('wayback', 'other'), null)
})

test('calls run in order without being awaited, on their arguments as they were', async () => {
  const store = openStore(':memory:')
  const documents = Array.from({ length: 2500 }, (_, at) => ({ id: `${at}`, text: `ferry number${at}` }))
  const calls = [store.search('ferry'), store.add(documents), store.search('number2499'), store.close()]
  documents[2499].text = 'changed'
  const [before, , after] = await Promise.all(calls)
  assert.deepEqual([before, after.map(({ docId }) => docId)], [[], ['2499']])
  await assert.rejects(store.stats(), { code: 'STORE_CLOSED' })
  await store.close()
})

test('a cancelled add keeps nothing, and the calls after it still run', async (t) => {
  const store = memoryStore(t)
  const controller = new AbortController()
  const documents = Array.from({ length: 20_000 }, (_, at) => ({ text: `ferry ${at}` }))
  const calls = [store.add(documents, controller), store.putRecord('a', 'b', 1, controller)]
  setImmediate(() => controller.abort())
  await Promise.all(calls.map((call) => assert.rejects(call, { code: 'ABORTED' })))
  const { texts, records } = await store.stats()
  assert.deepEqual([texts, records], [0, 0])
})

test('prune removes by age, and keeps each text that is still in use', async (t) => {
  const store = memoryStore(t)
  await store.putSource(`${PAGE}/old`, await sourceOf('Only old.'), { fetchedAt: Date.now() - 40 * DAY })
  await store.putSource(`${PAGE}/twin`, await sourceOf('Shared.'), { fetchedAt: Date.now() - 40 * DAY })
  await store.add([{ id: 'new', text: 'Replaced today.' }])
  await store.add([{ id: 'new', text: 'Shared.' }])
  await store.putRecord('a', 'b', 1)
  const expected = { documents: 2, sources: 2, texts: 1, records: 0, claims: 0 }
  assert.deepEqual((await store.prune({ olderThan: '30d', dryRun: true })).removed, expected)
  assert.deepEqual((await store.prune({ olderThan: new Date(Date.now() - 30 * DAY) })).removed, expected)
  assert.deepEqual(
    (await store.search('old shared')).map(({ docId }) => docId),
    ['new'],
  )
  assert.equal(await store.getText(contentHash('Only old.')), null)
  assert.equal(await store.getText(contentHash('Replaced today.')), 'Replaced today.')
  assert.deepEqual((await store.prune({ oldVersions: true })).removed, {
    documents: 0,
    sources: 0,
    texts: 1,
    records: 0,
    claims: 0,
  })
  await store.verify()
  assert.deepEqual((await store.prune({ all: true })).removed, {
    documents: 1,
    sources: 0,
    texts: 1,
    records: 1,
    claims: 0,
  })
})

test('misuse is named, and changes nothing', async (t) => {
  const store = memoryStore(t)
  const rows = [
    [() => store.add([{ text: 'a' }, { text: 1 }]), 'INVALID_ARGUMENT', /documents\[1\]\.text/],
    [() => store.add(['a', 'b'].map((text) => ({ id: 'same', text }))), 'DUPLICATE_ID', /"same"/],
    [() => store.search('a', { limit: -1 }), 'INVALID_ARGUMENT', /limit/],
    [() => store.search('a'.repeat(100_001)), 'INPUT_TOO_LARGE', /query/],
    [() => store.getText('abc'), 'INVALID_ARGUMENT', /64 hex/],
    [() => store.getSource('notes.md'), 'INVALID_ARGUMENT', /URL or a DOI/],
    [() => store.putRecord('a', 'b', 1n), 'INVALID_ARGUMENT', /JSON/],
    [() => store.prune({}), 'INVALID_ARGUMENT', /olderThan/],
    [() => store.prune({ olderThan: '30' }), 'INVALID_ARGUMENT', /an age/],
  ]
  for (const [call, code, message] of rows) await assert.rejects(call, { code, message })
  for (const path of ['', undefined]) assert.throws(() => openStore(path), { code: 'INVALID_ARGUMENT' })
  assert.equal((await store.stats()).texts, 0)
})
