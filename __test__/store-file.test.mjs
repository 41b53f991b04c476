import assert from 'node:assert/strict'
import { once } from 'node:events'
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { gunzipSync } from 'node:zlib'
import { contentHash, openStore } from '../dist/index.js'
import { folder, mustRun, root, run, start } from './support/process.mjs'

const LIBRARY = new URL('../dist/index.js', import.meta.url)
const USER_VERSION = 60
const APPLICATION_ID = 68

const newPath = () => join(folder(), '存档 100% #1', 'store.db')
const node = (path, code) => [
  '--input-type=module',
  '-e',
  `import { openStore } from '${LIBRARY}'; const path = process.argv[1]; ${code}`,
  path,
]
const cli = (args, env) =>
  run(process.execPath, [join(root, 'dist/cli/bin.js'), 'store', ...args], {
    env: { ...process.env, XDG_CONFIG_HOME: folder(), ...env },
  })

async function filled(count, path = newPath()) {
  const store = openStore(path)
  await store.add(Array.from({ length: count }, (_, at) => ({ id: `${at}`, text: `Ferry ${at} sails. `.repeat(100) })))
  await store.close()
  return path
}

async function using(path, work) {
  const store = openStore(path)
  try {
    return await work(store)
  } finally {
    await store.close()
  }
}

function change(path, edit) {
  const bytes = readFileSync(path)
  writeFileSync(path, edit(bytes) ?? bytes)
  return readFileSync(path)
}

const setHeader = (offset, value) => (bytes) => void bytes.writeUInt32BE(value, offset)
const scribble = (bytes) => bytes.fill(0x5a, bytes.length >> 1, (bytes.length >> 1) + 20_000)

test('a file written in format 1 can be read, searched and added to', async () => {
  const bytes = gunzipSync(readFileSync(new URL('fixtures/store-format-1.db.gz', import.meta.url)))
  await using(join(folder({ 'store.db': bytes }), 'store.db'), async (store) => {
    assert.equal((await store.search('ferry'))[0].passage, 'The ferries are running.')
    assert.equal((await store.search('渡轮'))[0].docId, 'https://doi.org/10.5555/demo')
    assert.equal((await store.getSource('10.5555/demo')).etag, '"1"')
    assert.deepEqual((await store.getRecord('kind', 'key')).value, [1])
    await store.add([{ id: 'en', text: 'Replaced.' }])
    assert.deepEqual(await store.search('ferry'), [])
    await store.verify()
  })
})

const REFUSED = {
  newer: ['STORE_TOO_NEW', setHeader(USER_VERSION, 99)],
  foreign: ['STORE_FOREIGN', setHeader(APPLICATION_ID, 7)],
  'plain SQLite': ['STORE_FOREIGN', (bytes) => bytes.fill(0, USER_VERSION, APPLICATION_ID + 4)],
  text: ['STORE_FOREIGN', () => 'my notes\n'.repeat(900)],
  'one-byte': ['STORE_FOREIGN', () => '\n'],
  truncated: ['STORE_DAMAGED', (bytes) => bytes.subarray(0, bytes.length / 2)],
  'partly overwritten': ['STORE_DAMAGED', scribble],
}
for (const [name, [code, edit]] of Object.entries(REFUSED)) {
  test(`a ${name} file is refused and left as it is`, async () => {
    const path = await filled(200)
    const before = change(path, edit)
    assert.throws(() => openStore(path), { code, message: /left as it is/ })
    assert.ok(readFileSync(path).equals(before))
    assert.deepEqual(readdirSync(dirname(path)), ['store.db'])
  })
}

test('a refused file does not have its log applied', async () => {
  const path = await filled(1)
  const copy = join(folder(), 'copy.db')
  await mustRun(process.execPath, node(path, `await openStore(path).putRecord('a', 'b', 1); process.exit()`))
  for (const suffix of ['', '-wal']) copyFileSync(path + suffix, copy + suffix)
  const before = change(copy, setHeader(USER_VERSION, 99))
  assert.throws(() => openStore(copy), { code: 'STORE_TOO_NEW' })
  assert.ok(readFileSync(copy).equals(before))
  assert.ok(readFileSync(`${copy}-wal`).equals(readFileSync(`${path}-wal`)))
})

test('damage in a file too large to check at once is found before the first write', async () => {
  const path = await filled(3000)
  const before = change(path, scribble)
  await using(path, async (store) => {
    await assert.rejects(store.putRecord('a', 'b', 1), { code: 'STORE_DAMAGED' })
    await assert.rejects(store.prune({ all: true }), { code: 'STORE_DAMAGED' })
  })
  assert.ok(readFileSync(path).equals(before))
})

test('a text that was changed in the file is never given out', async () => {
  const path = await filled(1)
  change(path, (bytes) => void bytes.write('9', bytes.indexOf('0 sails')))
  const sha256 = contentHash('Ferry 0 sails. '.repeat(100))
  for (const read of [(store) => store.getText(sha256), (store) => store.search('ferry'), (store) => store.verify()]) {
    await assert.rejects(using(path, read), { code: 'STORE_DAMAGED', message: new RegExp(sha256) })
  }
})

test("another connection's writes are not taken for damage", async () => {
  const path = await filled(1)
  await using(path, async (store) => {
    await store.search('ferry')
    await using(path, (other) => other.prune({ all: true }))
    await assert.doesNotReject(store.verify())
  })
})

test('a folder is not a store, and an empty file becomes one', async () => {
  const path = folder({ empty: '' })
  assert.throws(() => openStore(path), { code: 'STORE_UNAVAILABLE', message: /folder/ })
  assert.throws(() => openStore(join(path, 'empty', 'below')), { code: 'STORE_UNAVAILABLE' })
  assert.equal((await using(join(path, 'empty'), (store) => store.stats())).formatVersion, 2)
})

test('processes race to create a store, and write, search and prune at once', async () => {
  const paths = Array.from({ length: 6 }, newPath)
  const code = `console.log('ready'); await new Promise((go) => process.stdin.on('end', go).resume())
    for (const store of ${JSON.stringify(paths)}.map(openStore)) {
      for (let at = 0; at < 4; at++) {
        await store.add([{ id: process.pid + '/' + at, text: 'word' + process.pid }])
        if ((await store.search('word' + process.pid)).length !== at + 1) process.exit(3)
      }
      await store.prune({ oldVersions: true })
      await store.close()
    }`
  const racers = Array.from({ length: 5 }, () => start(process.execPath, node('', code), { stdio: 'pipe' }))
  await Promise.all(racers.map(({ child }) => once(child.stdout, 'data')))
  for (const { child } of racers) child.stdin.end()
  for (const { done } of racers) assert.deepEqual(await done, { status: 0, stdout: 'ready\n', stderr: '' })
  for (const path of paths) assert.equal((await using(path, (store) => store.stats())).documents, 20)
})

test('a killed writer loses no batch that it committed, and leaves none half done', async () => {
  const path = newPath()
  const code = `const store = openStore(path)
    for (let batch = (await store.stats()).documents / 50; ; batch++) {
      await store.add(Array.from({ length: 50 }, (_, at) => ({ text: ('batch' + batch + ' ' + at + '. ').repeat(200) })))
      console.log(batch)
    }`
  for (const delay of [0, 7, 25, 60]) {
    const { child, done } = start(process.execPath, node(path, code))
    child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), delay))
    const last = Number((await done).stdout.trim().split('\n').at(-1))
    await using(path, async (store) => {
      await store.verify()
      const { documents } = await store.stats()
      assert.ok(documents % 50 === 0 && documents >= 50 * (last + 1), `${documents} after batch ${last}`)
      assert.equal((await store.search(`batch${last}`, { limit: 99 })).length, 50)
    })
  }
})

test('a store left open lets Node finish its work and end', async () => {
  const path = newPath()
  await mustRun(process.execPath, node(path, `globalThis.kept = openStore(path); kept.add([{ text: 'ferry' }])`))
  assert.equal((await using(path, (store) => store.search('ferry'))).length, 1)
})

test('prune gives the space back while another connection is open', async () => {
  const path = await filled(1000)
  await using(path, async (other) => {
    const { bytesBefore, bytesAfter, warnings } = await using(path, (store) => store.prune({ all: true }))
    assert.ok(bytesAfter < bytesBefore / 10 && warnings.length === 0)
    assert.equal(statSync(path).size, bytesAfter)
    assert.deepEqual(await other.search('ferry'), [])
  })
  assert.doesNotMatch(readFileSync(path, 'latin1'), /ferr/i)
})

test('the command shows, verifies and prunes the store', async () => {
  const path = await filled(100)
  assert.match((await cli([], { DSH_DEEP_RESEARCH_STORE_PATH: path })).stdout, /kB, format 2: 100 documents/)
  assert.match((await cli(['verify', '--store', path])).stdout, /is sound/)
  assert.match((await cli(['prune', '--store', path, '--older-than', '1d'])).stdout, /Removed 0 documents/)
  assert.match((await cli(['prune', '--store', path, '--all', '--dry-run'])).stdout, /Would remove 100 documents/)
  assert.equal(JSON.parse((await cli(['prune', '--store', path, '--all', '--json'])).stdout).removed.texts, 100)
})

test('the command creates no store, and prunes nothing unasked', async () => {
  const env = { XDG_DATA_HOME: join(folder(), 'home'), DSH_DEEP_RESEARCH_STORE_PATH: '' }
  assert.match((await cli(['size'], env)).stdout, /Nothing has been stored/)
  for (const args of [
    ['prune'],
    ['--all'],
    ['prune', '--older-than', '30'],
    ['--store', env.XDG_DATA_HOME],
    ['wipe'],
  ]) {
    assert.equal((await cli(args, env)).status, 2, args.join(' '))
  }
  assert.equal(existsSync(env.XDG_DATA_HOME), false)
})
