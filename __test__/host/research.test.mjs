import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { CLAIM, DISSENT, modelOf, QUESTION, reprints, startDispute } from '../support/dispute.mjs'
import { createDsh } from '../support/dsh.mjs'
import { configured, folder } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { pack } from '../support/toolchain.mjs'

const documents = [...reprints(4), ...DISSENT]
const queries = []
const dsh = await createDsh({
  ask: modelOf(),
  find: (query) => queries.push(query) && documents.map(({ url, title }) => ({ url, title, text: 'A snippet.' })),
})
await dsh.plugin('headless', 'add', await pack())

const output = (id) => call('job_output', { job_id: id, wait: true, timeout_ms: 120_000 })

test("the tools check, research and recall through DSH's own model, search and jobs", async (t) => {
  const { settings, requests } = await startDispute(t, documents)
  const cwd = folder({}, '工作区')
  const work = []
  const counting = (step) => () => work.push([queries.length, requests.length]) && step
  const quick = call('deep_research', { question: QUESTION, mode: 'quick' })
  const steps = [
    call('verify_text', { text: CLAIM }),
    quick,
    counting(quick),
    counting(call('research_recall', { query: 'Marrowgate ferry passengers' })),
    call('deep_research', { question: QUESTION, mode: 'deep' }),
    output('research-1'),
  ]
  const { results } = await dsh.headless(steps, { cwd, env: configured(settings) })
  const [checked, researched, again, recalled, started, finished] = results
  assert.match(
    checked,
    /CONTRADICTED \(contested\).*1 independent origin \(4 documents\) for, 2 independent origins against/s,
  )
  assert.match(researched, /Search: dsh\. Cost: .* 2 searches, 6 fetches, \d+ tokens/)
  assert.match(researched, /Conclusion: .*41,000 passengers.*auditor\.example/s)
  const report = readFileSync(join(cwd, /The whole report: (\S+\.md)/.exec(researched)[1]), 'utf8')
  assert.match(report, /## References.*https:\/\/college\.example\/count/s)
  assert.match(again, /0 searches, 0 fetches.*CONTRADICTED/s)
  assert.deepEqual(work[1], work[0])
  assert.match(recalled, /CONTRADICTED.*41,000/s)
  assert.match(started, /Started background job research-1/)
  assert.match(finished, /in 2 rounds.*CONTRADICTED.*status: completed/s)
})

test('a job that is killed leaves a partial report, and read-only mode writes no file', async (t) => {
  const { settings, pages } = await startDispute(t, documents)
  const cwd = folder()
  const isHeld = new Promise((resolve) => {
    pages[DISSENT[1].url] = () => resolve()
  })
  const steps = [
    call('deep_research', { question: QUESTION, background: true }),
    () => isHeld.then(() => call('job_kill', { job_id: 'research-1' })),
    output('research-1'),
    call('verify_text', { text: CLAIM, sources: [DISSENT[0].url] }),
  ]
  const env = { ...configured(settings), DSH_PERMISSION_MODE: 'read-only' }
  const { results } = await dsh.headless(steps, { cwd, env })
  assert.match(results[2], /^Partial: .*cancelled.*UNVERIFIED.*status: killed/s)
  assert.match(results[3], /CONTRADICTED/)
  assert.deepEqual(readdirSync(cwd), [])
})
