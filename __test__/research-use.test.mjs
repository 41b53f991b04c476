import assert from 'node:assert/strict'
import { test } from 'node:test'
import { openStore, renderReport, research, verifyClaim, verifyText } from '../dist/index.js'
import { statementOf } from '../dist/research/statement.js'
import { borrowIndex } from '../dist/search/indexes.js'
import { researchRecallTool } from '../dist/tools/research-recall.js'
import { verifyTextTool } from '../dist/tools/verify-text.js'
import { CLAIM, DISSENT, LOGBOOK, RELEASE, reprints, startDispute } from './support/dispute.mjs'
import { orchard } from './support/lineage.mjs'
import { folder } from './support/process.mjs'

const closed = { proxy: false, hosts: { '*': [] } }

function memory(t) {
  const store = openStore(':memory:')
  t.after(() => store.close())
  return store
}

test('yes/no questions are known in their everyday forms, and requests are not taken for them', () => {
  const cases = {
    'Deep research: did the quay reopen in May?': 'The quay reopened in May.',
    'Can you check whether the quay is closed?': 'The quay is closed.',
    'The quay is closed, right?': 'The quay is closed.',
    "Didn't the council buy the ferry?": 'The council bought the ferry.',
    'Is Paris in France?': 'Paris is in France.',
    'Is Windows 11 faster than Windows 10?': 'Windows 11 is faster than Windows 10.',
    'Is nuclear power really safe or not?': 'Nuclear power is safe.',
    'Does mRNA alter DNA?': 'mRNA alters DNA.',
    'WHO declared the pandemic over.': 'WHO declared the pandemic over.',
    '深度研究：大桥通车了没有？': '大桥通车了。',
    '请帮我核实一下，大桥2019年通车是真的吗？': '大桥2019年通车。',
    'Can you explain why the quay is closed?': undefined,
    'Do you know who built the quay?': undefined,
    '你能介绍一下大桥吗？': undefined,
  }
  for (const [question, statement] of Object.entries(cases)) assert.equal(statementOf(question), statement, question)
})

test('without a model an open question gets the sentences that say most, several from one document', async () => {
  const answers = [
    'The pilings of the quay corroded because stray current from the tram depot ran through them.',
    'Warm water from the power station also made the pilings of the quay corrode faster than planned.',
  ]
  const text = `# Why the quay pilings corrode\n\n${answers.join(`\n\n${orchard}\n\n`)}`
  const sources = [{ id: 'survey', text }, ...DISSENT]
  const { report } = await research('Why did the pilings of the quay corrode?', { ...closed, sources })
  const shown = report.evidence[0].sentences.slice(1).map(({ text }) => text)
  assert.deepEqual(shown.slice(0, 2).sort(), answers)
  assert.deepEqual(
    report.references.map(({ docId }) => docId),
    ['survey'],
  )
  assert.equal((await research('Who won the cup in 1998?', { ...closed, sources })).report.kind, 'no-evidence')
})

test('the notes and limits of a Chinese report are Chinese', async () => {
  const claim = '海湾大桥于2019年通车。'
  const sources = [
    { id: '甲', text: `记者走访了两岸的居民。${claim}渡轮随后停运。` },
    { id: '乙', text: '档案馆公开了施工日志。海湾大桥于2021年通车。工期比计划多出两年。' },
    { id: '丙', text: '老司机回忆说，海湾大桥真正让车开上去，通车要等到2020年。' },
    { id: '丁', text: claim.repeat(2), retracted: true },
    { id: '戊', text: ' ' },
  ]
  const failing = () => Promise.reject(new Error('故障'))
  const results = [
    await verifyText(`${claim.slice(0, -1)}[1]。它全长九公里。\n\n[1] 乙`, { ...closed, sources }),
    await verifyText(claim, { ...closed, sources, judge: failing }),
    await verifyText(claim, { ...closed, sources: [sources[0], sources[2]] }),
    await research('海湾大桥是否于2019年通车？', { ...closed, sources }),
    await research('海湾大桥是否于2019年通车？', { ...closed, sources: sources.slice(0, 1) }),
    await research('海湾大桥何时通车？', { ...closed, search: async () => sources, budget: { searches: 1 } }),
    await research('海湾大桥何时通车？', { ...closed, search: failing, chat: { name: '模型', complete: failing } }),
  ]
  for (const result of results) assert.doesNotMatch(renderReport(result), /[a-z]{2,} [a-z]+\b/i)
})

test('a fact check has the lineage of its sources, and its page shows it', async () => {
  const result = await verifyText(CLAIM, { ...closed, sources: [...reprints(3), DISSENT[0]] })
  assert.deepEqual([result.lineage.total, result.lineage.ics], [4, 2])
  assert.match(renderReport(result, 'html'), /<section id="lineage">/)
})

test('a finding reached while a place of search was down says so, and stands in for a search only briefly', async (t) => {
  const web = await startDispute(t, [{ url: 'https://logs.example/1', title: 'Logbooks', text: RELEASE }])
  const down = { name: 'down', search: () => Promise.reject(new Error('no quota')) }
  const runs = [web.options.search, [web.options.search, down]].map((search) => ({
    ...web.settings,
    search,
    store: memory(t),
  }))
  const check = () => Promise.all(runs.map((options) => verifyText(CLAIM, options).then(({ claims }) => claims[0])))
  await check()
  const soon = await check()
  assert.deepEqual(
    soon.map(({ recalled, notes }) => [recalled, /may be missing/.test(notes)]),
    [
      [true, false],
      [true, true],
    ],
  )
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 2 * 3_600_000 })
  assert.deepEqual(
    (await check()).map(({ recalled }) => recalled),
    [true, false],
  )
})

test('an unverified claim shows its closest passage, and each source has its own reason', async () => {
  const sentence = 'Some 90,000 passengers made the crossing at Marrowgate, where the ferry ran all through 2021.'
  const sources = [
    { id: 'zh', text: '渡轮去年停运了三个月，乘客只好绕行大桥。' },
    { id: 'en', text: `${orchard} ${sentence}` },
  ]
  const { verdict, citations, notes } = await verifyClaim(CLAIM, { ...closed, sources })
  assert.deepEqual(
    [verdict, citations.map(({ stance, quote }) => [stance, quote])],
    ['UNVERIFIED', [['NEUTRAL', sentence]]],
  )
  assert.match(notes.join('\n'), /on en: .*in other words.*\n.*on zh: .*another language/)
})

test("a workspace recalls its own findings on local files and not another's, and knows text that was passed in", async (t) => {
  const store = memory(t)
  const [own, other] = [folder({ 'release.txt': RELEASE }), folder({})]
  const context = (baseDir) => ({ ...closed, store, baseDir, allowedRoots: [baseDir] })
  const recall = async (query, baseDir) =>
    researchRecallTool.render(await researchRecallTool.run({ query }, context(baseDir)), { query })
  await verifyTextTool.run({ text: `${CLAIM} Zebras graze near Quellow.`, sources: ['release.txt'] }, context(own))
  for (const query of ['Marrowgate', 'Zebras']) {
    assert.match(await recall(query, own), /^1 earlier finding/)
    assert.match(await recall(query, other), /^No earlier finding/)
  }
  const url = 'https://journal.example/ferry'
  await verifyTextTool.run({ text: CLAIM, sources: [{ url, text: RELEASE }] }, context(other))
  assert.match(await recall('Marrowgate', other), /text passed in, never read from https:\/\/journal/)
  assert.deepEqual(await store.recall(url), [])
  const result = await verifyText(CLAIM, { ...closed, sources: [{ url, text: RELEASE }] })
  assert.match(renderReport(result), /not compared with the page at its address: `https:\/\/journal/)
})

test('runs over the same documents share an index, and a changed text gets a new one', async () => {
  const { signal } = new AbortController()
  const borrow = async (text) => {
    const index = await borrowIndex([{ text: orchard }, { text }], signal)
    const hits = await index.store.search('captain')
    await index.release()
    return { store: index.store, hits: hits.length }
  }
  const [first, again, changed] = [await borrow(LOGBOOK), await borrow(LOGBOOK), await borrow(RELEASE)]
  assert.equal(again.store, first.store)
  assert.deepEqual([first.hits, again.hits, changed.hits], [1, 1, 0])
  await assert.rejects(first.store.search('captain'), { code: 'STORE_CLOSED' })
})

test("a date of the wrong form is named at once in the caller's source, and dropped from a search result", async () => {
  const documents = [{ id: 'a', text: RELEASE, publishedAt: '2 days ago', url: 5 }, ...reprints(1)]
  await assert.rejects(verifyClaim(CLAIM, { ...closed, sources: documents }), /options\.sources\[0\]\.publishedAt/)
  assert.equal((await verifyClaim(CLAIM, { ...closed, search: async () => documents })).sourceCount, 2)
})

test('the dateline and byline of a Chinese news story do not hide its first sentence', async () => {
  const claim = '海湾大桥于2019年10月24日正式通车。'
  const verdictAfter = async (lead) =>
    (await verifyClaim(claim, { ...closed, sources: [{ text: lead + claim }] })).verdict
  for (const lead of ['海湾社北港10月24日电（记者 王明）', '本报讯（记者王明）', '【海湾网讯】'])
    assert.equal(await verdictAfter(lead), 'SUPPORTED', lead)
  assert.equal(await verdictAfter('网传'), 'UNVERIFIED')
})
