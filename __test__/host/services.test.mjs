import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { createDsh } from '../support/dsh.mjs'
import { folder } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'

const FAULTS = {
  long: { finish_reason: 'length', content: '{"verdict":"SUPP' },
  filtered: { finish_reason: 'content_filter', content: 'Half' },
  limited: { status: 429, headers: { 'retry-after': '3600' } },
  hang: { hang: true },
}
const asked = []
const dsh = await createDsh({
  ask({ prompt, body }) {
    asked.push({ prompt, body })
    if (prompt === 'busy' && asked.filter((earlier) => earlier.prompt === prompt).length === 1) return { status: 503 }
    return FAULTS[prompt] ?? `${prompt} 答`
  },
  find(query) {
    if (query === 'broken') throw new Error('The search is down')
    return [1, 2, 3].map((n) => ({ url: `https://news.example/${n}`, title: `Story ${n}`, text: query }))
  },
})
const probe = { id: 'probe', name: new URL('../support/services-probe.mjs', import.meta.url).href }
writeFileSync(join(dsh.home, 'cordis.patch.yml'), JSON.stringify([{ insert: [probe] }]))
const web = await dsh.web()
after(web.stop)

test("a tool gets the session's model, without reasoning, and DSH's search", async () => {
  const prompts = ['hello', 'busy', ...Object.keys(FAULTS)]
  const turn = await web.turn([call('probe', { prompts, queries: ['ferry site:x.example', 'broken'], abortMs: 300 })])
  const { model, replies, answers } = JSON.parse(turn.results[0])
  assert.equal(model, turn.requests[0].model)
  assert.deepEqual(replies[0], {
    ok: true,
    text: 'hello 答',
    usage: { inputTokens: 10, outputTokens: 5, estimated: false },
  })
  const outcomes = replies.slice(1).map(({ text, failure }) => text ?? failure.code)
  assert.deepEqual(outcomes, ['busy 答', 'CUT_OFF', 'REFUSED', 'RATE_LIMITED', 'CANCELLED'])
  const { body } = asked.find(({ prompt }) => prompt === 'hello')
  assert.deepEqual(
    [body.model, body.thinking, body.max_tokens, body.tools],
    [model, { type: 'disabled' }, 50, undefined],
  )

  const lead = (n) => ({ address: `https://news.example/${n}`, title: `Story ${n}`, snippet: 'ferry site x.example' })
  assert.deepEqual(answers[0], { leads: [lead(1), lead(2)], faults: [] })
  assert.deepEqual(answers[1].leads, [])
  assert.match(answers[1].faults[0].reason, /The search is down/)
})

test('a command gets the model that the page shows, before any turn and after a switch', async () => {
  const { sessionId } = await web.rpc('session.create', { cwd: folder() })
  async function used() {
    const args = { agentId: sessionId, line: '/probe {"prompts":["which"]}', images: [] }
    const { model } = JSON.parse((await web.rpc('commands/execute', { args })).result.text)
    assert.equal(asked.at(-1).body.model, model)
    return model
  }
  const { current, groups } = await web.rpc('session.models', { sessionId })
  assert.equal(await used(), current.model)
  await web.turn([], { sessionId })
  const other = groups.find(({ id }) => id === current.provider).models.find(({ id }) => id !== current.model).id
  await web.rpc('session.selectModel', { sessionId, provider: current.provider, model: other })
  assert.equal(await used(), other)
})
