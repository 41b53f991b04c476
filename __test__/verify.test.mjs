import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { test } from 'node:test'
import { contentHash, openStore, renderReport, verifyClaim, verifyText } from '../dist/index.js'
import { fault, startChat } from './support/chat-server.mjs'
import {
  AUDIT,
  byFigure,
  CLAIM,
  DISSENT,
  LOGBOOK,
  modelOf,
  RELEASE,
  reprints,
  startDispute,
} from './support/dispute.mjs'
import { orchard } from './support/lineage.mjs'
import { startNewsroom } from './support/newsroom.mjs'
import { silent } from './support/pages.mjs'
import { folder } from './support/process.mjs'

const closed = { proxy: false, hosts: { '*': [] } }
const given = (sources, more) => ({ ...closed, sources, ...more })
const release = { id: 'release', text: RELEASE }
const logbook = { id: 'logbook', url: 'https://logs.example/1', title: 'Logbooks', text: LOGBOOK }
const sides = ({ verdict, supportIcs, refuteIcs }) => [verdict, supportIcs, refuteIcs]
const said = ({ notes }) => notes.join('\n')

test('one source that states a claim supports it, with its own words under their hash', async () => {
  const claim = await verifyClaim(CLAIM, given([release, { id: 'other', text: orchard }]))
  assert.deepEqual([claim.verdict, claim.ics, claim.sourceCount, claim.contested], ['SUPPORTED', 1, 1, false])
  const [{ docId, sha256, quote, charStart, charEnd }] = claim.citations
  assert.deepEqual([docId, sha256, quote], ['release', contentHash(RELEASE), CLAIM])
  assert.equal(RELEASE.slice(charStart, charEnd), quote)
})

test('a changed figure is contradicted, silence is neutral, and no readable source is unverified', async () => {
  assert.deepEqual(sides(await verifyClaim(CLAIM, given([{ text: AUDIT }]))), ['CONTRADICTED', 0, 1])
  assert.equal((await verifyClaim(CLAIM, given([{ text: orchard }]))).verdict, 'NEUTRAL')
  const unread = await verifyClaim(CLAIM, given(['missing.md'], { baseDir: folder() }))
  assert.equal(unread.verdict, 'UNVERIFIED')
  assert.match(said(unread), /missing\.md could not be read/)
  const inPart = await verifyText(CLAIM, given([release, 'missing.md'], { baseDir: folder() }))
  assert.deepEqual([inPart.totals.supported, inPart.ok], [1, false])
})

test('confidence rises with origins and not with reprints, and a contradiction caps it', async () => {
  const check = (sources) => verifyClaim(CLAIM, given(sources, { judge: byFigure }))
  const [one, copied, two] = await Promise.all([reprints(1), reprints(9), [release, logbook]].map(check))
  assert.deepEqual([copied.confidence, copied.ics, copied.sourceCount, two.ics], [one.confidence, 1, 9, 2])
  assert.ok(two.confidence > one.confidence)
  const disputed = await check([release, logbook, DISSENT[0]])
  assert.deepEqual([...sides(disputed), disputed.contested], ['PARTIAL', 2, 1, true])
  assert.ok(disputed.confidence <= 0.4)
  assert.equal(disputed.citations.find(({ stance }) => stance === 'CONTRADICTED').docId, 'audit')
})

test('different reports that rest on one sentence are one witness', async () => {
  const claim = await verifyClaim(CLAIM, given([release, { id: 'farm', text: `${orchard} ${CLAIM}` }]))
  assert.deepEqual([claim.sourceCount, claim.ics], [2, 1])
})

test('twenty reprints for and two reports against are one origin against two', async (t) => {
  const documents = [...reprints(20), ...DISSENT]
  const { endpoint } = await startChat(modelOf(), t)
  const web = await startDispute(t, documents)
  const ways = {
    given: given(documents, { judge: byFigure }),
    'given, with few seats': given(documents, { judge: endpoint }),
    'among more reprints than are ranked at first': given([...reprints(130), ...DISSENT], { judge: endpoint }),
    'found last': { ...web.options, judge: endpoint },
  }
  for (const [way, options] of Object.entries(ways)) {
    assert.deepEqual(sides(await verifyClaim(CLAIM, options)), ['CONTRADICTED', 1, 2], way)
  }
  assert.deepEqual(
    web.queries.map(({ query }) => /90,000/.test(query)),
    [true, false],
  )
})

test('a retracted paper and its reprints give no support, and a preprint only provisional support', async () => {
  for (const mark of [{ title: 'RETRACTED: Ferry traffic' }, { retracted: true }, { articleType: 'Retraction' }]) {
    const claim = await verifyClaim(CLAIM, given([{ ...release, ...mark }, ...reprints(1)]))
    assert.deepEqual(sides(claim), ['UNVERIFIED', 0, 0])
    assert.ok(claim.citations.length === 2 && claim.citations.every(({ discounted }) => /retracted/.test(discounted)))
  }
  const preprint = { ...release, url: 'https://arxiv.org/abs/2101.00001' }
  const alone = await verifyClaim(CLAIM, given([preprint]))
  assert.equal(alone.verdict, 'PARTIAL')
  assert.match(said(alone), /Provisional/)
  assert.equal((await verifyClaim(CLAIM, given([preprint, logbook], { judge: byFigure }))).verdict, 'SUPPORTED')
})

test('a fetched paper that only its registry knows to be retracted gives no support', async (t) => {
  const { options } = await startNewsroom(t)
  const text = 'Prices at the wholesale market have already begun to climb ahead of the harvest.'
  assert.equal((await verifyClaim(text, { ...options, sources: ['doi:10.5555/demo.2'] })).verdict, 'SUPPORTED')
  const claim = await verifyClaim(text, { ...options, sources: ['doi:10.5555/demo.3'] })
  assert.equal(claim.verdict, 'UNVERIFIED')
  assert.match(said(claim), /was retracted/)
})

test('a snippet is no evidence, and what failed is named', async (t) => {
  const { settings } = await startDispute(t, [])
  const lead = async () => [{ url: 'https://gone.example/a', snippet: CLAIM }]
  const claim = await verifyClaim(CLAIM, { ...settings, search: lead })
  assert.deepEqual([claim.verdict, claim.citations], ['UNVERIFIED', []])
  assert.match(said(claim), /gone\.example\/a could not be read/)
  const broken = () => Promise.reject(new Error('no quota'))
  assert.match(said(await verifyClaim(CLAIM, { ...settings, search: broken })), /failed: no quota/)
  const { endpoint } = await startChat(() => fault({ status: 401 }), t)
  const unjudged = await verifyClaim(CLAIM, given([release], { judge: endpoint }))
  assert.equal(unjudged.verdict, 'UNVERIFIED')
  assert.match(said(unjudged), /401/)
})

test('the result says when the cited source does not bear a claim out, though another does', async (t) => {
  const farm = { url: 'https://farm.example/frost', title: 'Frost', text: orchard }
  const web = await startDispute(t, [...reprints(1), farm])
  const cite = (url) => `# Notes\n\n${CLAIM.slice(0, -1)} [1].\n\n## References\n\n1. A page. ${url}\n`
  const wrong = await verifyText(cite(farm.url), web.options)
  assert.equal(web.requests[0].url, farm.url)
  const [claim] = wrong.claims
  assert.deepEqual([wrong.ok, wrong.totals.total, wrong.totals.miscited, claim.verdict], [false, 1, 1, 'SUPPORTED'])
  assert.deepEqual(claim.cited, [{ marker: '[1]', docId: farm.url, verdict: 'NEUTRAL' }])
  assert.match(cite(farm.url).slice(claim.span.charStart, claim.span.charEnd), /^The Marrowgate.*\[1\]\.$/)
  assert.equal((await verifyText(cite('https://outlet0.example/ferry'), web.options)).ok, true)

  const before = web.requests.length
  const confined = await verifyText(cite(farm.url), { ...web.settings, sources: [release] })
  assert.match(said(confined.claims[0]), /\[1\] was not shown to bear it out \(it is not among the sources\)/)
  assert.equal(web.requests.length, before)
})

test('an article is no evidence for itself, nor are its copies', async (t) => {
  const text = `${RELEASE} ${orchard}`
  const baseDir = folder({ 'draft.md': text, 'copy.txt': `From our archive.\n\n${text}`, 'audit.txt': AUDIT })
  const local = await verifyText(text, given(['.'], { baseDir, reportPath: 'draft.md' }))
  assert.deepEqual([local.totals.supported, local.totals.contradicted], [0, 1])
  assert.match(local.warnings.join('\n'), /copy\.txt is a copy of the text/)

  const web = await startDispute(t, [{ url: 'https://mirror.example/1', title: 'Half of it', text: RELEASE }])
  const found = await verifyText(text, web.options)
  assert.equal(found.totals.supported, 0)
  assert.match(found.warnings.join('\n'), /mirror\.example\/1 is largely the same text/)
})

test('a report of our own is no evidence for the claims that it repeats', async () => {
  const earlier = await verifyText(CLAIM, given([release]))
  const baseDir = folder({ 'report.md': renderReport(earlier), 'report.html': renderReport(earlier, 'html') })
  const claim = await verifyClaim(CLAIM, given(['.'], { baseDir }))
  assert.deepEqual([claim.verdict, claim.citations], ['UNVERIFIED', []])
  assert.match(said(claim), /report of this tool/)
})

test('Chinese claims keep their places, and opinions are set aside', async () => {
  const text = '海湾大桥于2019年建成通车。我觉得它非常漂亮。该市图书馆藏书91万册。'
  const sources = [{ text: '据市政府通报。海湾大桥于2019年建成通车。该市图书馆藏书42万册。' }]
  const { claims, setAside } = await verifyText(text, given(sources))
  assert.deepEqual(
    claims.map(({ verdict, span }) => [verdict, text.slice(span.charStart, span.charEnd)]),
    [
      ['SUPPORTED', '海湾大桥于2019年建成通车。'],
      ['CONTRADICTED', '该市图书馆藏书91万册。'],
    ],
  )
  assert.equal(setAside.length, 1)
})

test('a fresh finding saves the search, but only for the same evidence', async (t) => {
  const web = await startDispute(t, DISSENT)
  const store = openStore(':memory:')
  const options = { ...web.options, store, judge: byFigure }
  const planted = { url: DISSENT[0].url, text: RELEASE }
  assert.equal((await verifyClaim(CLAIM, given([planted], { store, judge: byFigure }))).verdict, 'SUPPORTED')
  const first = await verifyClaim(CLAIM, options)
  assert.deepEqual([first.verdict, first.recalled], ['CONTRADICTED', false])

  const work = () => [web.queries.length, web.requests.length]
  const before = work()
  const again = await verifyText(CLAIM, options)
  assert.deepEqual([again.claims[0].recalled, again.claims[0].citations, work()], [true, first.citations, before])
  assert.equal(again.sources.filter(({ text }) => text).length, 2)
  assert.equal((await verifyClaim(CLAIM, given([{ text: orchard }], { store, judge: byFigure }))).verdict, 'NEUTRAL')
  assert.equal((await verifyClaim(CLAIM, { ...options, fresh: true })).recalled, false)
})

test('a finding that the budget cut short says so, and is not used again', async (t) => {
  const web = await startDispute(t, [...reprints(1), ...DISSENT])
  const options = { ...web.options, store: openStore(':memory:'), judge: byFigure }
  const cut = await verifyClaim(CLAIM, { ...options, budget: { searches: 1, fetches: 1 } })
  assert.deepEqual([web.queries.length, web.requests.length], [1, 1])
  assert.match(said(cut), /before a search for evidence against it/)
  assert.equal((await verifyClaim(CLAIM, options)).verdict, 'CONTRADICTED')
})

test('running out of time is an outcome, a cancel is an error, and nothing is written', async (t) => {
  const web = await startDispute(t, reprints(1))
  web.pages[web.leads[0].url] = silent
  const baseDir = folder()
  const late = await verifyClaim(CLAIM, { ...web.options, baseDir, budget: { timeMs: 100 } })
  assert.equal(late.verdict, 'UNVERIFIED')
  assert.match(said(late), /budget of time/)
  await assert.rejects(verifyText(CLAIM, { ...web.options, signal: AbortSignal.timeout(50) }), { code: 'ABORTED' })
  assert.deepEqual(readdirSync(baseDir), [])
})

test('bad arguments are named', async () => {
  const cases = [
    [() => verifyClaim(' ', given([])), /claim must be/],
    [() => verifyText(7, given([])), /text must be/],
    [() => verifyClaim(CLAIM, given('a.md')), /options\.sources must be/],
    [() => verifyClaim(CLAIM, given([], { judge: 'oracle' })), /options\.judge/],
    [() => verifyClaim(CLAIM, given([], { budget: { tokens: -1 } })), /options\.budget\.tokens/],
    [() => verifyClaim(CLAIM, given([], { budget: { money: 1 } })), /money/],
  ]
  for (const [call, message] of cases) await assert.rejects(call, { code: 'INVALID_ARGUMENT', message })
})
