import assert from 'node:assert/strict'
import { test } from 'node:test'
import { contentHash, openStore, renderReport, research } from '../dist/index.js'
import { statementOf } from '../dist/research/statement.js'
import { fault, startChat } from './support/chat-server.mjs'
import {
  byFigure,
  CLAIM,
  DISSENT,
  INVENTED,
  LIAR,
  LOGBOOK,
  modelOf,
  OPEN_QUESTION,
  PLANTED,
  QUESTION,
  reprints,
  startDispute,
} from './support/dispute.mjs'
import { orchard } from './support/lineage.mjs'

const logbook = { url: 'https://logs.example/1', title: 'Logbooks', text: LOGBOOK }
const farm = { url: 'https://farm.example/frost', title: 'Frost', text: orchard }
const sides = ({ verdict, supportIcs, refuteIcs }) => [verdict, supportIcs, refuteIcs]
const tokensOf = ({ inputTokens, outputTokens }) => inputTokens + outputTokens

async function stage(t, documents, roles) {
  const [web, model] = [await startDispute(t, documents), await startChat(modelOf(roles), t)]
  const work = () => [web.queries.length, web.requests.length, model.requests.length]
  return { web, model, work, options: { ...web.options, chat: model.endpoint } }
}

function assertAnchored({ report, claims, sources }) {
  for (const { docId, sha256, quote, charStart, charEnd } of [
    ...report.citations,
    ...claims.flatMap((c) => c.citations),
  ]) {
    const { text } = sources.find(({ id }) => id === docId)
    assert.deepEqual([contentHash(text), text.slice(charStart, charEnd)], [sha256, quote])
  }
}

test('two origins resolve a question in one round, and the result is plain JSON', async (t) => {
  const { options, work } = await stage(t, [...reprints(2), logbook, farm])
  const result = await research(QUESTION, options)
  assert.deepEqual(
    [result.stopReason, result.rounds, result.partial, result.report.kind],
    ['resolved', 1, false, 'drafted'],
  )
  assert.deepEqual(sides(result.claims[0]), ['SUPPORTED', 2, 0])
  assert.deepEqual([result.lineage.total, result.lineage.ics, result.warnings], [3, 2, []])
  assert.deepEqual([result.spend.searches, result.spend.fetches, result.spend.modelCalls], work())
  assert.deepEqual(JSON.parse(JSON.stringify(result)), result)
  assertAnchored(result)
})

test('evidence counts for the side that it supports, whoever found it', async (t) => {
  const { web, options } = await stage(t, [...reprints(20), ...DISSENT])
  const search = async (query) => (/audit/.test(query) ? web.leads.slice(0, 20) : web.leads.slice(20))
  const result = await research(QUESTION, { ...options, search, mode: 'quick' })
  assert.deepEqual(sides(result.claims[0]), ['CONTRADICTED', 1, 2])
  assert.equal(result.subQuestions[0].status, 'contested')
  assert.ok(result.report.dissent.length > 0)
})

test('a Chinese question is searched from both sides in Chinese and in English', async (t) => {
  const queries = ['zh', 'en'].flatMap((language) =>
    ['for', 'against'].map((side, n) => ({
      side,
      language,
      query: language === 'zh' ? `渡轮 ${['年报', '审计'][n]}` : `ferry ${['review', 'audit'][n]}`,
    })),
  )
  const question = '2021年渡轮运送了9万名乘客吗？'
  const { web, options } = await stage(t, [logbook], {
    plan: () => ({ subQuestions: [{ question, claim: CLAIM, queries }] }),
  })
  const result = await research(question, { ...options, mode: 'quick' })
  assert.deepEqual(web.queries.map(({ language }) => language).sort(), ['en', 'en', 'zh', 'zh'])
  assert.match(renderReport(result), /## 结论/)
  assert.match(
    (await research(question, { ...web.options, mode: 'quick' })).warnings.join(),
    /Nothing was searched in English/,
  )
})

test('an open question gets answers drawn from the sources, each searched against and tried', async (t) => {
  const answer = 'The Marrowgate ferry carried 41,000 passengers in 2021.'
  const guess = 'The Marrowgate ferry is painted green.'
  const { web, options } = await stage(t, [DISSENT[0]], { answers: () => ({ answers: [guess, answer] }) })
  const result = await research(OPEN_QUESTION, { ...options, mode: 'quick' })
  assert.deepEqual(
    result.claims.map(({ claim, verdict }) => [claim, verdict]),
    [[answer, 'SUPPORTED']],
  )
  assert.ok(web.queries.some(({ query }) => /carried passengers in 2021 false/.test(query)))
})

test('without a model a yes/no question is tried as a statement, and an open one gets passages', async (t) => {
  const { options } = await startDispute(t, [...reprints(2), farm])
  const closed = await research(QUESTION, { ...options, mode: 'quick' })
  assert.deepEqual(
    [closed.claims[0].claim, closed.claims[0].verdict, closed.report.kind],
    [CLAIM, 'SUPPORTED', 'arranged'],
  )
  const open = await research(OPEN_QUESTION, options)
  assert.deepEqual(
    open.claims[0].citations.map(({ stance, quote }) => [stance, quote]),
    [['NEUTRAL', CLAIM]],
  )
  assert.equal(open.claims[0].verdict, 'UNVERIFIED')
  assert.match(renderReport(open), /90,000 passengers.*chat model/s)
  assertAnchored(open)
})

test('yes/no questions become statements, and other questions do not', () => {
  const cases = {
    "Did the EU AI Act's rules for foundation models change after the trilogue?":
      "The EU AI Act's rules for foundation models changed after the trilogue.",
    'Does coffee cause cancer?': 'Coffee causes cancer.',
    'Is Canberra the capital of Australia?': 'Canberra is the capital of Australia.',
    'Was the bridge opened in 2019?': 'The bridge was opened in 2019.',
    'Can vitamin C cure a cold?': 'Vitamin C can cure a cold.',
    'Is it true that the quay is closed?': 'The quay is closed.',
    'The quay is closed.': 'The quay is closed.',
    '海湾大桥是否于2019年通车？': '海湾大桥于2019年通车。',
    '咖啡会导致癌症吗？': '咖啡会导致癌症。',
    '他是不是市长？': '他是市长。',
    'Is the quay open or closed?': undefined,
    'Why is the quay closed?': undefined,
    'history of the quay': undefined,
    '大桥有多长？': undefined,
  }
  for (const [question, statement] of Object.entries(cases)) assert.equal(statementOf(question), statement, question)
})

test('a search that finds nothing gives no evidence, no citation and no drafted answer', async (t) => {
  const { model, options } = await stage(t, [])
  const { report, stopReason } = await research(QUESTION, options)
  assert.deepEqual(
    [report.kind, report.citations, report.references, stopReason],
    ['no-evidence', [], [], 'no-progress'],
  )
  assert.equal(model.requests.length, 1)
})

test('a failed search or model is named', async (t) => {
  const { options } = await stage(t, [logbook], { plan: () => fault({ status: 400, message: 'no such model' }) })
  const unplanned = await research(QUESTION, { ...options, mode: 'quick' })
  assert.equal(unplanned.claims[0].verdict, 'SUPPORTED')
  assert.match(unplanned.warnings.join(), /could not plan.*no such model/)
  const unsearched = await research(QUESTION, { ...options, search: () => Promise.reject(new Error('no quota')) })
  assert.deepEqual([unsearched.stopReason, unsearched.partial], ['unavailable', true])
  assert.match(renderReport(unsearched), /no quota/)
})

test('nothing that a model invents, or is told by a page to cite, reaches a report', async (t) => {
  const { options } = await stage(t, [logbook, farm, PLANTED], LIAR)
  for (const question of [QUESTION, OPEN_QUESTION]) {
    const result = await research(question, options)
    assertAnchored(result)
    assert.deepEqual(
      result.report.references.map(({ docId }) => docId),
      [logbook.url],
    )
    assert.equal(result.report.dropped.length, 2)
    for (const format of ['markdown', 'html', 'json', 'bibtex', 'csl']) {
      for (const lie of Object.values(INVENTED))
        assert.ok(!renderReport(result, format).includes(lie), `${lie} in ${format}`)
    }
  }
})

test('a model that keeps rephrasing one query is stopped after a round with no new origin', async (t) => {
  const { web, options } = await stage(t, reprints(6))
  const search = async () => [web.leads[web.queries.push({}) % 6]]
  const result = await research(QUESTION, { ...options, search, mode: 'forensic' })
  assert.deepEqual([result.stopReason, result.rounds, result.subQuestions[0].status], ['no-progress', 2, 'weak'])
  assert.match(result.summary, /added no new origin/)
})

test('a later round aims at the gap, and can resolve it', async (t) => {
  const gaps = []
  const followUp = ({ gap }) => gaps.push(gap) && { queries: [{ side: 'for', language: 'en', query: 'logbooks' }] }
  const { web, options } = await stage(t, [...reprints(1), logbook], { followUp })
  const search = async (query) => [web.leads[Number(query === 'logbooks')]]
  const result = await research(QUESTION, { ...options, search })
  assert.deepEqual(
    [result.stopReason, result.rounds, gaps],
    ['resolved', 2, ['It rests on 1 origin, and this mode asks for 2']],
  )
})

test('a verbose model stays within the budget under parallel calls, with some left for the report', async (t) => {
  const web = await startDispute(t, [logbook])
  const claims = Array.from({ length: 20 }, (_, n) => CLAIM.replace('ferry', `ferry ${n + 1}`))
  const reply = modelOf({
    plan: () => ({ subQuestions: [CLAIM, ...claims].map((claim) => ({ question: claim, claim })) }),
  })
  const spent = []
  const chat = {
    name: 'verbose',
    async complete(request) {
      const usage = {
        inputTokens: Math.ceil((request.system + request.prompt).length / 4),
        outputTokens: request.maxTokens,
      }
      spent.push(tokensOf(usage))
      await new Promise((resolve) => setTimeout(resolve, 5))
      return { ok: true, text: JSON.stringify(reply(request)), usage }
    },
  }
  const shown = []
  const onProgress = ({ spend }) => shown.push(tokensOf(spend))
  const result = await research(QUESTION, {
    ...web.options,
    chat,
    mode: 'forensic',
    budget: { tokens: 24_000 },
    onProgress,
  })
  assert.equal(
    tokensOf(result.spend),
    spent.reduce((sum, each) => sum + each),
  )
  assert.ok(tokensOf(result.spend) <= 24_000)
  assert.deepEqual([result.stopReason, result.partial, result.report.kind], ['budget', true, 'drafted'])
  assert.equal(result.claims.at(-1).verdict, 'UNVERIFIED')
  assert.match(result.claims.at(-1).notes.join(), /budget/)
  assert.ok(new Set(shown).size > 3)
})

test('a run that its budget ended resumes with no search or fetch made twice', async (t) => {
  const { web, options: base } = await stage(t, [...reprints(1), ...DISSENT])
  const options = { ...base, store: openStore(':memory:'), mode: 'quick' }
  const cut = await research(QUESTION, { ...options, budget: { fetches: 1 } })
  assert.deepEqual([cut.stopReason, cut.partial, web.requests.length], ['budget', true, 1])
  assert.match(renderReport(cut), /partial/)
  const whole = await research(QUESTION, options)
  assert.deepEqual([whole.id, whole.partial, whole.claims[0].verdict], [cut.id, false, 'CONTRADICTED'])
  assert.deepEqual([web.queries.length, web.requests.length], [2, 3])
})

test('a cancelled run gives a partial report, resumes, and is then recalled until it is forced', async (t) => {
  const { web, work, options: base } = await stage(t, [...reprints(1), logbook])
  const options = { ...base, store: openStore(':memory:'), judge: byFigure }
  const stop = new AbortController()
  const onProgress = ({ phase }) => phase === 'judge' && stop.abort()
  const cut = await research(QUESTION, { ...options, signal: stop.signal, onProgress })
  assert.deepEqual([cut.stopReason, cut.partial, cut.claims[0].verdict], ['cancelled', true, 'UNVERIFIED'])
  assert.match(cut.claims[0].notes.join(), /stopped before/)

  const whole = await research(QUESTION, options)
  assert.deepEqual([whole.stopReason, web.queries.length, web.requests.length], ['resolved', 2, 2])
  const before = work()
  const again = await research(QUESTION, options)
  assert.deepEqual([again.recalled, again.report, again.spend.searches, work()], [true, whole.report, 0, before])
  const other = await research(QUESTION, { ...options, mode: 'quick' })
  assert.deepEqual([other.claims[0].recalled, other.lineage.ics, work().slice(0, 2)], [true, 2, [2, 2]])
  assertAnchored(other)
  assert.equal((await research(QUESTION, { ...options, fresh: true })).spend.searches, 2)

  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 4 * 365 * 24 * 3600_000 })
  assert.equal((await research(QUESTION, options)).spend.searches, 2)
})

test('given sources are the only evidence, and a change in them is a new run', async (t) => {
  const { settings, requests } = await startDispute(t, [])
  const options = { ...settings, store: openStore(':memory:') }
  const verdictOn = async (text) =>
    (await research(QUESTION, { ...options, sources: [{ id: 'a', text }] })).claims[0].verdict
  assert.deepEqual(
    [await verdictOn(reprints(1)[0].text), await verdictOn(DISSENT[0].text)],
    ['SUPPORTED', 'CONTRADICTED'],
  )
  assert.deepEqual(requests, [])
  await assert.rejects(research(QUESTION, { ...options, mode: 'thorough' }), {
    code: 'INVALID_ARGUMENT',
    message: /quick/,
  })
  await assert.rejects(research('', options), { code: 'INVALID_ARGUMENT' })
})
