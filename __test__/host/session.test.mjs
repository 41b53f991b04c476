import assert from 'node:assert/strict'
import { test } from 'node:test'
import { auditSession, readSession, sessionCost } from '../../dist/index.js'
import { createDsh } from '../support/dsh.mjs'
import { folder } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { pack } from '../support/toolchain.mjs'

const FILES = {
  'log.md':
    'In March the ferry crossed the strait\n42 times on a single charge. The fare will rise to nine euros in the autumn.',
  'crew.md': 'The crew asked for a heated cabin before the next winter.',
}
const INVENTED = 'every harbour on the coast will have a charger by spring'
const ANSWER = `The log says "the ferry crossed the strait 42 times on a single charge".

It adds that "The fare will rise to twelve euros in the autumn".

The minister said "${INVENTED}".

Elsewhere: "The crew asked for a heated cabin before the next winter".`

test('a session in the real DSH is audited alike by the slash command and from the log that DSH wrote', async (t) => {
  const dsh = await createDsh()
  await dsh.plugin('web', 'add', await pack())
  const web = await dsh.web()
  t.after(web.stop)
  const delegated = dsh.model.script([call('read', { file_path: 'crew.md' }), { text: `I read "${INVENTED}".` }])
  const steps = [
    call('read', { file_path: 'log.md' }),
    call('write', { file_path: 'notes.md', content: INVENTED }),
    call('read', { file_path: 'notes.md' }),
    call('check_citations', { text: ANSWER, sources: ['log.md'] }),
    call('subagent', { description: 'Read', prompt: delegated.prompt, run_in_background: false }),
    { text: ANSWER },
  ]
  const { sessionId, results } = await web.turn(steps, { cwd: folder(FILES), agentPreset: 'standard' })
  for (const echo of results.slice(2)) assert.ok(echo.includes(INVENTED), echo)

  const summary = 'Failed. 4 citations in 1 answer: 2 read, 1 altered, 1 never seen.'
  const command = async (agentId, line) =>
    (await web.rpc('commands/execute', { args: { agentId, line, images: [] } })).result
  const live = await command(sessionId, '/audit-citations')
  assert.equal(live.text.split('\n')[0], summary)
  assert.match(live.text, /written: "twelve" for "nine"/)
  const minimal = await web.turn([{ text: `"${INVENTED}"` }], { agentPreset: 'minimal' })
  await web.turn([{ text: 'No sources.' }], { sessionId: minimal.sessionId })
  assert.match((await command(minimal.sessionId, '/audit-citations')).text, /1 never seen/)
  assert.match((await command(minimal.sessionId, '/audit-citations last')).text, /^No quotations or links in 1 answer/)
  await web.stop()

  const options = { home: dsh.home }
  const audit = await auditSession(sessionId, options)
  assert.equal(audit.summary, summary)
  assert.deepEqual(
    audit.citations.map(({ status }) => status),
    ['READ', 'ALTERED', 'NEVER_SEEN', 'READ'],
  )
  assert.deepEqual([[audit.citations[3].evidence.sessionId], audit.notices], [audit.subagents, []])
  const session = await readSession(sessionId, options)
  assert.match(session.path, /\.zstd$/)
  assert.deepEqual([session.toolCalls.map(({ result }) => result.text), session.notices], [results, []])
  const { own, total } = await sessionCost(sessionId, options)
  assert.deepEqual([own.inputTokens, own.outputTokens, total.calls], [60, 30, 8])
})
