import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { contextAt, exportSession, listSessions, readSession, sessionCost } from '../dist/index.js'
import { frame, homeWith, Log, logFile, USAGE } from './support/session-log.mjs'

const FORMATS = [0, 1, 2, 3, 4]
const read = (...logs) => readSession(homeWith(...logs).path)
const texts = (messages) => messages.map(({ text }) => text).filter(Boolean)
const times = (n) => ({
  inputTokens: 100 * n,
  outputTokens: 10 * n,
  cacheReadTokens: 1000 * n,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
})

/** Two tools, a failed try with usage and one without, a pruned result, a summary and an answer. */
function story(version) {
  const log = new Log({ version }).user('收入 first').tool('bash', { command: 'ls' }, 'x'.repeat(1000))
  const early = log.seqs
  log
    .attempt(USAGE)
    .attempt()
    .tool('read', { file_path: 'a' }, 'gone', { isError: true, error: { code: 'FS_NOT_FOUND' } })
  log.prune('call_0', 'short').summarise([...early.slice(0, 2), log.seqs.at(-1)], 'summary')
  return log
    .add('acme/note', { a: 1 })
    .user('second')
    .say('done', [], { replayState: { response: { responseId: 'resp-1' } } })
}

test('one conversation gives the same calls, results, usage and context in every format and framing', async () => {
  let first
  for (const version of FORMATS) {
    const log = story(version)
    const session = await readSession(logFile(log.lines.join('')))
    assert.deepEqual(
      { ...(await readSession(logFile(Buffer.concat(log.lines.map(frame))))), path: session.path },
      session,
    )
    assert.deepEqual(
      session.events.map(({ seq }) => seq),
      [...Array(log.seq).keys()],
    )
    assert.deepEqual(session.events.find(({ type }) => type === 'acme/note').data, { a: 1 })
    assert.deepEqual([session.usage, session.torn, session.notices, session.parent], [times(5), false, [], null])
    assert.deepEqual(
      session.toolCalls.map(({ id, name, arguments: args, result }) => [
        id,
        name,
        args,
        result.text.length,
        result.isError,
      ]),
      [
        ['call_0', 'bash', '{"command":"ls"}', 1000, false],
        ['call_1', 'read', '{"file_path":"a"}', 4, true],
      ],
    )
    assert.deepEqual(texts(session.context), ['summary', 'gone', 'second', 'done'])
    assert.deepEqual(
      session.context.map(({ author }) => author),
      ['summary', 'model', 'tool', 'user', 'model'],
    )
    assert.deepEqual(texts(contextAt(session.messages, session.context[0].seq)), ['收入 first', 'short', 'gone'])
    const calls = session.modelCalls.map(({ id, kind, model, usage }) => [id, kind, model, usage !== null])
    first ??= calls
    assert.deepEqual(calls, first)
  }
  assert.deepEqual(
    first.map(([, kind]) => kind),
    ['answer', 'attempt', 'attempt', 'answer', 'summary', 'answer'],
  )
  assert.equal(new Set(first.map(([id]) => id)).size, 6)
  assert.equal(first.at(-1)[0], 'resp-1')
})

test('a torn end gives what was committed, and damage is named', async () => {
  const { lines } = story(0)
  const frames = lines.map(frame)
  const torn = await readSession(logFile(Buffer.concat(frames).subarray(0, -1)))
  assert.deepEqual([torn.torn, torn.messages.at(-1).text], [true, 'second'])
  assert.match(torn.notices[0], /try again/)
  frames[2][20] ^= 1
  const message = new RegExp(`byte ${frames[0].length + frames[1].length} is damaged: its checksum`)
  await assert.rejects(readSession(logFile(Buffer.concat(frames))), { code: 'SESSION_DAMAGED', message })
  for (const bad of ['oops\n', '{"type":"turn/start",}\n', '{"type":"text-chunks","data":{}}\n']) {
    await assert.rejects(readSession(logFile(lines.with(2, bad).join(''))), {
      code: 'SESSION_DAMAGED',
      message: /line 3 /,
    })
  }
  assert.match((await readSession(logFile(lines.toSpliced(2, 1).join('')))).notices[0], /missing or out of order/)
  await assert.rejects(read(new Log({ version: 5 })), { code: 'SESSION_TOO_NEW', message: /format 5.*Update/ })
  await assert.rejects(readSession(logFile('# Notes\n')), { code: 'SESSION_FOREIGN' })
  await assert.rejects(readSession(logFile('')), { code: 'SESSION_DAMAGED', message: /before its header/ })
  await assert.rejects(readSession(logFile(lines.join('')), { signal: AbortSignal.abort() }), { code: 'ABORTED' })
})

test('a log that an editor or PowerShell saved reads alike', async () => {
  const text = story(3).lines.join('')
  const { events, usage } = await readSession(logFile(text))
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`
  for (const saved of [windows, Buffer.from(windows, 'utf16le'), text.trimEnd(), `${text}\n\n`]) {
    const session = await readSession(logFile(saved))
    assert.deepEqual([session.events, session.usage, session.torn], [events, usage, false])
  }
})

test('the earliest logs read too, as do snapshots without positions', async () => {
  const rows = [
    { type: 'session', version: 0, id: 'old', seedLength: 3 },
    { type: 'text-chunks', data: { texts: ['a', 'b', 'c'] } },
    {
      type: 'assistant/message',
      data: { content: [{ type: 'tool-call', id: 'c' }], provenance: { model: 'm' }, usage: USAGE },
    },
    { type: 'tool/result', data: { callId: 'c', content: [{ type: 'text', text: 'out' }], isError: false } },
  ]
  const { messages, toolCalls, usage } = await readSession(
    logFile(rows.map((row) => `${JSON.stringify(row)}\n`).join('')),
  )
  assert.deepEqual(
    [messages.map(({ author }) => author), toolCalls[0].result.text, usage],
    [['model', 'tool'], 'out', times(1)],
  )
})

test('a result joins only the one call that it can mean', async () => {
  const log = new Log()
    .user('go')
    .say('', [['same', 'a', {}]])
    .result('same', 'one')
    .say('', [['same', 'b', {}]])
    .result('same', 'two')
  log
    .say('', [
      ['twin', 'c', {}],
      ['twin', 'd', {}],
    ])
    .result('twin', 'three')
    .result('nobody', 'four')
  const { toolCalls, notices } = await read(log)
  assert.deepEqual(
    toolCalls.map(({ result, ambiguous }) => [result?.text, ambiguous]),
    [
      ['one', false],
      ['two', false],
      [undefined, true],
      [undefined, true],
    ],
  )
  assert.match(notices[0], /2 tool results could not be joined/)
})

test('only format 0 ties a replacement to its neighbour, and an unknown extent stays unknown', async () => {
  for (const [version, known] of [
    [0, true],
    [2, false],
  ]) {
    const log = new Log({ version }).user('old')
    const [old] = log.seqs
    log.add('compaction/summary', { shadowedSeqs: [old] }).add('user/message', { content: [] }, log.replacing(90, 91))
    const { messages, context, notices } = await read(log)
    assert.deepEqual(
      messages[1].replaces,
      known ? { seqs: [old], compactionSeq: old + 1 } : { seqs: null, compactionSeq: null },
    )
    assert.deepEqual([context?.length, notices.length], known ? [1, 0] : [undefined, 1])
  }
})

test('ancestry, senders and inherited usage rest on the logs at hand', async () => {
  for (const version of [0, 4]) {
    const parent = new Log({ version }).user('go').say('one')
    const child = parent.spawn('child').user('task').say('report')
    parent.user('report', { kind: 'subagent-settled', senderSessionId: 'child' })
    const fork = parent.fork('session-fork').user('on').say('two')
    const together = await read(fork, parent, child)
    assert.deepEqual([together.usage, together.inheritedEvents, together.notices], [times(1), parent.seq, []])
    assert.deepEqual([together.parent.relation, together.parent.prefixLinked], ['fork', true])
    assert.deepEqual(
      together.messages.map(({ author, sender }) => sender ?? author),
      ['user', 'model', 'child', 'user', 'model'],
    )
    const alone = await read(fork)
    assert.deepEqual(alone.parent, { id: 'session-main', relation: 'fork', path: null, prefixLinked: false })
    assert.deepEqual([alone.messages[2].author, alone.messages[2].sender, alone.usage], ['subagent', null, times(1)])
    assert.equal((await read(fork, new Log({ version }).user('another'))).parent.prefixLinked, false)
    assert.equal((await read(child)).messages[0].author, 'coordinator')

    const { home } = homeWith(
      parent,
      child,
      fork,
      new Log({ id: 'later', version: 9 }),
      new Log({ id: 'loop', parentSession: 'loop' }),
    )
    const { sessions, unreadable } = await listSessions({ home })
    assert.deepEqual(
      sessions.map(({ id, children }) => [id, ...children.map(({ relation }) => relation)]),
      [['loop'], ['session-main', 'subagent', 'fork']],
    )
    assert.deepEqual(
      unreadable.map(({ code }) => code),
      ['SESSION_TOO_NEW'],
    )
  }
})

test("a message between agents is the parent's or another agent's, by its sender", async () => {
  const child = new Log({ version: 4 }).spawn('child')
  for (const senderSessionId of ['session-main', 'grandchild'])
    child.user('Hi.', { kind: 'agent-message', senderSessionId })
  const { messages } = await readSession(homeWith(child).path)
  assert.deepEqual(
    messages.map(({ author }) => author),
    ['coordinator', 'subagent'],
  )
})

test('a fork stays linked when an upgrade gave its system messages ids of their own', async () => {
  const parent = new Log({ version: 3 }).add('system/message', { message: { id: 'a', content: [] } }).user('Go.')
  const fork = parent.fork('session-fork')
  fork.rows[1] = { ...fork.rows[1], data: { message: { id: 'b', content: [] } } }
  assert.equal((await readSession(homeWith(fork, parent).path)).parent.prefixLinked, true)
})

test('a session is named by its folder or the start of its id, and its highest format is read', async () => {
  const { home, path } = homeWith(story(0), story(2), new Log({ id: 'session-mate' }))
  writeFileSync(join(dirname(path), 'session.v4.jsonl.zstd'), Buffer.concat(story(4).lines.map(frame)))
  for (const name of [dirname(path), 'mai', 'session-main'])
    assert.equal((await readSession(name, { home })).header.version, 4)
  await assert.rejects(readSession('ma', { home }), { code: 'INVALID_ARGUMENT', message: /names 2 sessions/ })
  await assert.rejects(readSession('zz', { home }), { code: 'FILE_NOT_FOUND' })
})

test('cost is split by turn, model and subagent, and results are weighted by their sends', async () => {
  for (const version of FORMATS) {
    const log = story(version)
    const child = log.fork('child', { origin: 'subagent' }).user('task').say('report')
    const { path } = homeWith(
      log,
      child,
      child.spawn('grandchild').user('task').say('x'),
      log.fork('session-fork').say('x'),
    )
    const cost = await sessionCost(path)
    assert.deepEqual(cost.own, { ...times(5), calls: 6, failedCalls: 2, unmeteredCalls: 1, money: null })
    assert.deepEqual([cost.total.inputTokens, cost.ok], [700, true])
    assert.deepEqual(
      cost.byTurn.map(({ turn, calls }) => [turn, calls]),
      [
        [1, 5],
        [2, 1],
      ],
    )
    assert.deepEqual(
      cost.byModel.map(({ model, calls }) => [model, calls]),
      [
        ['m', 7],
        ['small', 1],
      ],
    )
    assert.deepEqual(
      cost.bySubagent.map(({ sessionId, calls }) => [sessionId, calls]),
      [
        ['child', 1],
        ['grandchild', 1],
      ],
    )
    const [{ name, bytes, sends, sentBytes }] = cost.toolResults
    assert.deepEqual([name, bytes, sends, sentBytes], ['bash', 1027, 3, 3081])
    assert.deepEqual([cost.compactions.map(({ kind }) => kind), cost.context.peak], [['prune', 'summary'], 1100])
  }
})

test("cost says when a subagent's log is missing", async () => {
  for (const version of [0, 4]) {
    const log = new Log({ version }).user('Go.')
    const children = ['a', 'b', 'c'].map((id) => log.spawn(id).user('Task.').say('Done.'))
    if (version === 4) for (const childId of ['a', 'b', 'c']) log.add('subagent/catalog', { childId })
    log.tool('subagent', {}, 'Done.').tool('subagent_fork', {}, 'started subagent b')
    log.tool('subagent', {}, 'Too deep.', { isError: true })
    log.tool('run_code', {}, (id) => log.nested(id, 'subagent', {}, 'Done.') && 'Done.')
    assert.deepEqual((await sessionCost(homeWith(log, ...children).path)).warnings, [])
    assert.deepEqual((await sessionCost(homeWith(log.fork('session-fork').say('Hi.')).path)).warnings, [])
    const { ok, warnings } = await sessionCost(homeWith(log, children[0]).path)
    const which = version === 4 ? ' (b, c)' : ''
    assert.deepEqual([ok, warnings], [false, [`No log was found for 2 subagents${which}, so the total is too low.`]])
  }
})

test('money comes only from given prices, and summaries in trouble are warned of', async () => {
  const { path } = homeWith(story(0))
  const m = { input: 1000, output: 10_000, cacheRead: 100 }
  const partly = await sessionCost(path, { prices: { m, small: { input: 1, output: 1 } } })
  assert.deepEqual([partly.total.money, partly.byModel[0].money.toFixed(6)], [null, '1.200000'])
  assert.match(partly.warnings[0], /prices do not cover.*"small"/)
  assert.equal((await sessionCost(path, { prices: { '*': m } })).total.money.toFixed(6), '1.500000')
  await assert.rejects(sessionCost(path, { prices: { m: { input: -1, output: 1 } } }), { code: 'INVALID_ARGUMENT' })

  const log = new Log().user('go')
  for (const outputTokens of [90, 91]) log.summarise(log.seqs.slice(-1), 's', { usage: { outputTokens } })
  const { ok, warnings } = await sessionCost(homeWith(log.add('compaction/end', { error: 'truncated' })).path)
  assert.equal(ok, false)
  assert.match(warnings.join('\n'), /^1 compaction failed.*truncated\n1 compaction passed 90%.*91 of 100/)
})

const OWN = '_com.deepseek.harness/'

/** An event from its record, as docs/session-export.md tells. */
function rebuild({ seq, time, native, content, [`${OWN}messageSource`]: source }) {
  const event = { seq, time, ...structuredClone(native) }
  const message = event.data.message ?? event.data
  if (source) message.source = source
  if (content) (message.content?.[0] ?? message).content = content
  return event
}

test('an export loses nothing, and needs a namespace', async () => {
  for (const version of [0, 3, 4]) {
    const log = story(version)
      .add('approval/asked', { id: 'a' })
      .add('todo/write', { todos: [] })
      .add('hook/result', {})
    log.tool(
      'run_code',
      {},
      (id) => log.nested(id, 'read', {}, 'inner') && [{ type: 'image', attachment: { attachmentId: 'sha256:1' } }],
      { meta: { diffs: [] } },
    )
    const { path } = homeWith(log)
    const before = readFileSync(path)
    await assert.rejects(exportSession(path).next(), { code: 'INVALID_ARGUMENT', message: /namespace/ })
    const records = []
    for await (const record of exportSession(path, { namespace: 'laptop' }))
      records.push(JSON.parse(JSON.stringify(record)))
    const [{ format, agent, namespace, native }, ...rest] = records
    assert.deepEqual(
      [format, agent.id, namespace, native],
      ['deepseek-harness-session-jsonl', 'com.deepseek.harness', 'laptop', log.header],
    )
    assert.deepEqual(rest.filter((record) => record.native).map(rebuild), (await readSession(path)).events)
    const of = (type) => rest.filter((record) => record.type === type)
    assert.deepEqual(
      of('toolResult')
        .map(({ toolCallId }) => toolCallId)
        .sort(),
      of('toolCall')
        .map(({ id }) => id)
        .sort(),
    )
    assert.deepEqual(
      of('modelCall').map((call) => call[`${OWN}usage`]),
      [USAGE, USAGE, undefined, USAGE, USAGE, USAGE, USAGE],
    )
    const names = new Set(rest.flatMap(Object.keys).filter((name) => name.startsWith(OWN)))
    assert.deepEqual(
      [...names].sort(),
      ['attachment', 'diff', 'error', 'messageSource', 'replacementMeter', 'usage'].map((name) => OWN + name),
    )
    assert.deepEqual(readFileSync(path), before)
  }
})
