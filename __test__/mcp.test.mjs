import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { TOOLS } from '../dist/tools/index.js'
import { configured, folder, root, run } from './support/process.mjs'

const bin = join(root, 'dist/cli/bin.js')
const FACT = 'The night ferry crossed the strait 42 times on a single charge.'
const workspace = folder({ 'sources/log.txt': `Harbour log.\n\n${FACT}\n` })
const outside = join(folder({ 'secret.txt': FACT }), 'secret.txt')

/** A page that never answers. */
const slow = createServer()
await new Promise((listening) => slow.listen(0, '127.0.0.1', listening))
const host = `127.0.0.1:${slow.address().port}`
after(() => slow.close())

async function connect(...args) {
  const client = new Client({ name: 'test', version: '1.0.0' })
  const env = configured({ allowHosts: [host], search: false })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp', ...args], env, cwd: workspace }),
  )
  after(() => client.close())
  return client
}

const client = await connect(workspace, '--out', join(workspace, '.reports'))
const call = (name, args, options) => client.callTool({ name, arguments: args }, options)

test('the tools are those of DSH, with their schemas', async () => {
  const { tools } = await client.listTools()
  assert.deepEqual(
    tools.map(({ name, inputSchema }) => [name, inputSchema]),
    TOOLS.map(({ name, parameters }) => [name, parameters]),
  )
})

test('a result is both text and structure', async () => {
  const text = `"${FACT.replace('42', '91')}"`
  const { content, structuredContent } = await call('check_citations', { text, sources: ['sources'] })
  assert.match(content[0].text, /ALTERED.*42 times/s)
  assert.deepEqual([structuredContent.ok, structuredContent.quotes[0].status], [false, 'ALTERED'])
})

test('a fact check reports its progress, writes its report and can be recalled', async () => {
  const steps = []
  const onprogress = ({ progress }) => steps.push(progress)
  const { structuredContent } = await call('verify_text', { text: FACT, sources: ['sources'] }, { onprogress })
  assert.equal(structuredContent.claims[0].verdict, 'SUPPORTED')
  assert.ok(steps.length > 0 && steps.every((step, at) => step === at + 1), `${steps}`)
  assert.ok(existsSync(join(workspace, structuredContent.files[0])))
  assert.match((await call('research_recall', { query: 'ferry' })).content[0].text, /SUPPORTED.*log\.txt/s)
})

test('bad arguments are an error that names them', async () => {
  const { isError, content } = await call('read_source', { paht: 'x' })
  assert.deepEqual([isError, /INVALID_ARGUMENT: "paht" is not a parameter/.test(content[0].text)], [true, true])
})

test('files are read only under the folders named', async () => {
  const read = (from, path) => from.callTool({ name: 'read_source', arguments: { path } })
  assert.match((await read(client, 'sources/log.txt')).content[0].text, /night ferry/)
  assert.match((await read(client, outside)).content[0].text, /^OUTSIDE_WORKSPACE/)
  assert.match((await read(await connect(), 'sources/log.txt')).content[0].text, /^OUTSIDE_WORKSPACE/)
  const { status, stderr } = await run(process.execPath, [bin, 'mcp', join(workspace, 'gone')])
  assert.deepEqual([status, /no folder/.test(stderr)], [2, true])
})

test('cancelling a call ends its fetch, and the server goes on', async () => {
  const stop = new AbortController()
  const closed = new Promise((resolve) => {
    slow.once('request', ({ socket }) => {
      socket.once('close', resolve)
      stop.abort()
    })
  })
  await assert.rejects(call('read_source', { url: `http://${host}/page` }, { signal: stop.signal }))
  await closed
  assert.equal((await call('read_source', { path: 'sources/log.txt' })).isError, undefined)
})

test('the built server needs no other package', () => {
  assert.doesNotMatch(readFileSync(join(root, 'dist/mcp/sdk.js'), 'utf8'), /from ?['"](?!node:)[@a-z]+\//)
})
