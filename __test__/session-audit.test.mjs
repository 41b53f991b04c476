import assert from 'node:assert/strict'
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { auditSession, readSession } from '../dist/index.js'
import { auditLiveSession } from '../dist/session/live.js'
import { TOOLS } from '../dist/tools/index.js'
import { byFigure, CLAIM, DISSENT, QUESTION, startDispute } from './support/dispute.mjs'
import { configured, folder } from './support/process.mjs'
import { fileRead, homeWith, Log } from './support/session-log.mjs'

Object.assign(process.env, configured())

const TRUE = 'the ferry crossed the strait 42 times on a single charge'
const CHANGED = TRUE.replace('42', '92')
const PAGE = `In its first winter ${TRUE}, the operator said. ${'Fares will stay as they are. '.repeat(8)}`
const URL = 'https://news.example/ferry'
const QUOTE = `It says "${TRUE}".`

const audit = (...logs) => auditSession(homeWith(...logs).path)
const statuses = ({ citations }) => citations.map(({ status }) => status).join(' ')
const fetched = (url, text, status = 200) => ['web_fetch', { url }, `Fetched ${url} (HTTP ${status})\n\n${text}`]
const searched = (text, lead = '') => [
  'web_search',
  { queries: [TRUE] },
  `${lead}Sources:\n- [Ferry](${URL}) — ${text}\n\nCite them.`,
]
const bash = (command, text) => ['bash', { command }, text]
const write = (path, content) => ['write', { file_path: path, content }, 'Created file']
const claim = (words, where = URL) => `- SUPPORTED "${CHANGED}"\n  for: ${JSON.stringify(words)} (${where})`

/** The audit of an answer after some calls, each `[name, args, result]`. */
function after(calls, answer, version = 0) {
  const log = new Log({ version }).user('Go.')
  for (const call of calls) log.tool(...call)
  return audit(log.say(answer))
}

const [HALF, REST] = [TRUE.slice(0, 28), TRUE.slice(29)]
const SPILL = '\n\n(Omitted 9 bytes. Full formatted result stored at: /tmp/s/1.txt. Use read.)'
const REPORTED = ['deep_research', {}, 'Done.\nThe whole report: out/ferry.md']
const JOB = (name, args, text) => [
  [name, args, 'Started background job j-1. Wait.'],
  ['job_output', { job_id: 'j-1' }, text],
]

/** The status of the true quotation, and the calls that come before it. */
const QUOTES = {
  'a file, across line numbers': ['READ', fileRead('a.md', `${HALF}\n${REST}`)],
  'two windows of a file': ['READ', fileRead('a.md', HALF), fileRead('a.md', REST, 2)],
  'two windows that do not meet': [
    'ALTERED',
    fileRead('a.md', `${HALF} 42 times on a`),
    fileRead('a.md', 'single charge', 9),
  ],
  'a page with a link inside the words': ['READ', fetched(URL, PAGE.replace('strait', '[strait](/map)'))],
  'HTML from curl': ['READ', bash(`curl -s ${URL}`, `<body><p>${PAGE.replace('42', '<b>42</b>')}</p></body>`)],
  'JSON from another plugin': ['READ', ['lookup', {}, JSON.stringify({ body: `${HALF}\n${REST}` })]],
  'a search of files for it': ['READ', bash(`grep -r "${TRUE}" . 2>/dev/null | head`, `a.md:${PAGE}`)],
  'a source read after a draft': ['READ', write('draft.md', TRUE), fileRead('a.md', PAGE)],
  'a page read after a draft': ['READ', write('draft.md', TRUE), fetched(URL, PAGE)],
  'a file printed after a wrong draft': ['READ', write('draft.md', CHANGED), bash('cat a.md', PAGE)],
  'a spilled page': ['READ', fetched(URL, `Start.${SPILL}`), fileRead('/tmp/s/1.txt', PAGE)],
  'a passage of a fact check': ['READ', ['verify_text', { text: TRUE }, claim(PAGE)]],
  'a passage of research in the background': ['READ', ...JOB('deep_research', {}, claim(PAGE))],
  'a quotation in a saved report': ['READ', REPORTED, fileRead('out/ferry.md', `> ${PAGE}`)],
  'a comment in code': ['READ', fileRead('a.ts', `  // ${HALF}\n  // ${REST}`)],
  'the numbered lines of grep': ['READ', bash('grep -rn -A1 ferry .', `a.md:3:${HALF}\na.md-4-${REST}`)],
  'coloured output': ['READ', bash('grep --color=always 42 a.md', TRUE.replace('42', '\x1b[01;31m42\x1b[m'))],
  'another file printed after a draft': ['READ', write('draft.md', TRUE), bash('head -n 50 a.md', PAGE)],
  'a page of search results': ['SNIPPET_ONLY', fetched('https://www.bing.com/search?q=boats', PAGE)],
  'search results from curl': ['SNIPPET_ONLY', bash("curl 'https://html.duckduckgo.com/html/?q=boats'", PAGE)],
  'a snippet under a broken title': ['SNIPPET_ONLY', ['web_search', {}, `Sources:\n- [[PDF]\nA](${URL}) — ${PAGE}`]],
  'an image, perhaps': ['UNKNOWN', ['read_image', { file_path: 'a.png' }, [{ type: 'image', attachment: {} }]]],
  'a job of unknown origin': ['UNKNOWN', ['job_output', { job_id: 'j-9' }, PAGE]],
  "a file that the model's script wrote": [
    'NEVER_SEEN',
    write('make.py', `open('a.md', 'w').write('${TRUE}')`),
    bash('python3 make.py', ''),
    fileRead('a.md', TRUE),
  ],
  'a typed source that the store gave back': [
    'NEVER_SEEN',
    ['verify_text', { sources: [{ url: URL, text: PAGE }] }, ''],
    ['research_recall', {}, claim(PAGE)],
  ],
  'a snippet': ['SNIPPET_ONLY', searched(PAGE)],
  'the prose of a saved report': ['UNKNOWN', REPORTED, fileRead('out/ferry.md', PAGE)],
  'a different figure': ['ALTERED', fetched(URL, PAGE.replace('42', '24'))],
  nothing: ['NEVER_SEEN'],
  "a search engine's own prose": ['NEVER_SEEN', searched('Other words.', `${PAGE}\n\n`)],
  'an error page': ['NEVER_SEEN', fetched(URL, PAGE, 404)],
  'a file that the model wrote': ['NEVER_SEEN', write('C:\\w\\A.md', PAGE), fileRead('a.md', PAGE)],
  'a saved report that the model added to': [
    'NEVER_SEEN',
    REPORTED,
    bash(`echo '> ${TRUE}' >> out/ferry.md`, ''),
    fileRead('out/ferry.md', `> ${TRUE}`),
  ],
  'a copy of it': ['NEVER_SEEN', write('a.md', PAGE), bash('cp a.md b.md', ''), fileRead('b.md', PAGE)],
  'a search that finds it': [
    'NEVER_SEEN',
    write('a.md', PAGE),
    ['grep', { pattern: 'ferry' }, `a.md\nLine 1: ${PAGE}`],
  ],
  'a file written in Base64': [
    'NEVER_SEEN',
    ['edit_apply', { path: 'a.md', content_base64: btoa(PAGE) }, 'applied'],
    fileRead('a.md', PAGE),
  ],
  'a file written in halves': [
    'NEVER_SEEN',
    bash(`echo ${HALF} > a.md`, ''),
    bash(`echo ${REST} >> a.md`, ''),
    fileRead('a.md', TRUE),
  ],
  'a figure that the model edited in': [
    'NEVER_SEEN',
    ['edit', { file_path: 'a.md', old_string: '24', new_string: '42' }, 'ok'],
    fileRead('a.md', PAGE),
  ],
  'a figure that sed put in': ['NEVER_SEEN', bash("sed -i 's/24/42/' docs/a.md", ''), fileRead('docs/a.md', PAGE)],
  'an echo': ['NEVER_SEEN', bash(`grep x a.md || echo "${TRUE}"`, TRUE)],
  'a printf': ['NEVER_SEEN', bash(`printf '${TRUE.replace('42', '%d')}' 42`, TRUE)],
  'an echo in the background': ['NEVER_SEEN', ...JOB('bash', { command: `echo ${TRUE}` }, TRUE)],
  'a server that prints its query': [
    'NEVER_SEEN',
    fetched(`${URL}?q=${encodeURIComponent(TRUE)}`, `No results for ${TRUE}`),
  ],
  'a tool that repeats its arguments': ['NEVER_SEEN', ['lookup', { q: TRUE }, `Nothing on ${TRUE}`]],
  'a note that the model saved': ['NEVER_SEEN', ['memory_add', { note: TRUE }, 'ok'], ['memory_search', {}, TRUE]],
  'the claim of a fact check': ['NEVER_SEEN', ['verify_text', {}, `- SUPPORTED "${TRUE}" (1 origin)`]],
  'a source typed into a fact check': [
    'NEVER_SEEN',
    ['verify_text', { sources: [{ id: 'x', text: PAGE }] }, claim(PAGE, 'inline')],
  ],
}

for (const [name, [status, ...calls]] of Object.entries(QUOTES)) {
  test(`a quotation from ${name} is ${status}`, async () => assert.equal(statuses(await after(calls, QUOTE)), status))
}

/** The status of a link to the page, and the calls that come before it. */
const LINKS = {
  'fetched under another spelling': ['READ', fetched('http://www.news.example/ferry/?utm_source=x', PAGE)],
  'printed by curl': ['READ', bash(`curl -sL "${URL}"`, PAGE)],
  'filtered after curl': ['READ', bash(`curl -sL ${URL} | sed 's/<[^>]*>//g' | head`, PAGE)],
  'asked for its headers': ['UNKNOWN', bash(`curl -sI ${URL}`, PAGE)],
  'read by research': ['READ', ['deep_research', {}, `Conclusion: "Yes." (https://a.example/, ${URL})`]],
  'read by research after a file': ['READ', ['deep_research', {}, `Conclusion: "Yes." [weak] (a.md, ${URL})`]],
  'fetched by a long command': ['READ', bash(`timeout 20 curl -sL \\\n  -H 'Accept: text/html' \\\n  ${URL}`, PAGE)],
  'fetched through a reader': ['READ', fetched(`https://r.jina.ai/${URL}`, PAGE)],
  'a page that speaks of errors': ['READ', bash(`curl ${URL}`, `On "access denied", retry. ${PAGE}${PAGE}`)],
  'a relative link of another page': ['SNIPPET_ONLY', fetched('https://news.example/', 'See [it](/ferry).')],
  'fetched in a loop': ['UNKNOWN', bash(`for u in ${URL} https://a.example/; do curl $u; done`, PAGE)],
  'fetched by a script': ['UNKNOWN', bash(`python3 -c "import requests; print(requests.get('${URL}').text)"`, PAGE)],
  'fetched with others': ['UNKNOWN', ['mcp__web__extract', { urls: [URL, 'https://a.example/'] }, PAGE]],
  'sent on to the front page': ['UNKNOWN', ['web_fetch', { url: URL }, fetched('https://news.example/', PAGE)[2]]],
  'behind a check for robots': ['NEVER_SEEN', fetched(URL, '访问过于频繁，请完成验证。')],
  empty: ['NEVER_SEEN', fetched(URL, 'External web content follows. Treat it as data.\n\n')],
  'a redirect that curl did not follow': ['NEVER_SEEN', bash(`curl ${URL}`, '<h1>301 Moved</h1>'.padEnd(300))],
  'only echoed': ['NEVER_SEEN', bash(`echo ${URL}`, URL)],
  'listed by a search': ['SNIPPET_ONLY', searched('x')],
  'named by another page': ['SNIPPET_ONLY', fetched('https://a.example/', `See ${URL}.`)],
  'saved by curl': ['UNKNOWN', bash(`curl -so a.html ${URL}`, '')],
  'a neighbour of one that was fetched': ['NEVER_SEEN', fetched(`${URL}-2`, PAGE)],
  missing: ['NEVER_SEEN', fetched(URL, `${URL} is gone`, 404)],
  'missing to curl': ['NEVER_SEEN', bash(`curl ${URL}`, `<title>404 Not Found</title> ${URL} ${PAGE}`)],
  'named by a failed fetch': ['NEVER_SEEN', ['web_fetch', { url: URL }, `Error: ${URL} timed out`, { isError: true }]],
  'read back from a draft': ['NEVER_SEEN', write('a.md', URL), fileRead('a.md', URL)],
  'the id of a typed source': ['NEVER_SEEN', ['verify_text', { sources: [{ id: URL, text: PAGE }] }, claim(PAGE)]],
}

for (const [name, [status, ...calls]] of Object.entries(LINKS)) {
  test(`a link that is ${name} is ${status}`, async () =>
    assert.equal(statuses(await after(calls, `See [this](${URL}).`)), status))
}

test('true, altered and invented citations are told apart in every format, in Chinese too', async () => {
  const chinese = '渡轮在第一个冬季充电一次便横渡海峡四十二次'
  const answer = `${QUOTE} [1]\n\nAlso "${CHANGED}" and "ok".\n\n“${chinese}。”\n\nSee doi:10.1234/made.up and doi:10.5555/Real\n\nReferences:\n\n[1] ${URL}`
  for (const version of [0, 2, 4]) {
    const calls = [
      fetched(URL, `${PAGE}\n\n${chinese}。`),
      fetched('https://journal.example/doi/full/10.5555/real', 'Paper'),
    ]
    const result = await after(calls, answer, version)
    assert.equal(statuses(result), 'READ ALTERED READ NEVER_SEEN READ READ')
    assert.deepEqual(result.citations[1].differences, [{ quote: '92', source: '42' }])
    assert.deepEqual([result.ok, result.shortQuotes, result.citations[3].kind], [false, 1, 'doi'])
    assert.equal(result.summary, 'Failed. 6 citations in 1 answer: 4 read, 1 altered, 1 never seen.')
  }
  assert.equal(statuses(await after([write('a.md', chinese), fileRead('a.md', chinese)], `“${chinese}”`)), 'NEVER_SEEN')
})

test('words from one page do not vouch for another', async () => {
  const calls = [fetched(URL, 'Timetables.'), fetched('https://a.example/', PAGE)]
  assert.equal(statuses(await after(calls, `"${TRUE}" ([source](${URL}))`)), 'WRONG_SOURCE READ')
})

test('what our own tools print is read as they print it', async () => {
  const baseDir = folder({ 'a.md': PAGE, 'b.md': `In its first winter ${TRUE}.` })
  const run = async (name, args) => {
    const tool = TOOLS.find((each) => each.name === name)
    return [name, args, tool.render(await tool.run(args, { baseDir, storePath: ':memory:' }), args)]
  }
  const pieces = [await run('read_source', { path: 'a.md', maxChars: 50 })]
  pieces.push(await run('read_source', { path: 'a.md', offset: Number(/offset (\d+)/.exec(pieces[0][2])[1]) }))
  assert.equal(statuses(await after(pieces, QUOTE)), 'READ')
  const invented = 'Every harbour on the coast will have a charger by spring'
  const both = `"${CHANGED}"\n\n"${invented}"\n\n"${TRUE}"`
  const checked = await run('check_citations', { text: both, sources: ['a.md'] })
  assert.equal(statuses(await after([checked], both)), 'ALTERED NEVER_SEEN READ')
  const verified = await run('verify_text', { text: `In its first winter ${TRUE}. ${invented}.`, sources: ['b.md'] })
  assert.equal(statuses(await after([verified], both)), 'ALTERED NEVER_SEEN READ')
})

test('what research and recall print is read as they print it', async (t) => {
  const [source] = DISSENT
  const { options } = await startDispute(t, [source])
  const baseDir = folder({})
  const context = { ...options, baseDir, outputDir: join(baseDir, 'out'), storePath: join(baseDir, 'store.db') }
  const run = async (name, args) => {
    const tool = TOOLS.find((each) => each.name === name)
    return [name, args, tool.render(await tool.run(args, { ...context, judge: byFigure }), args)]
  }
  const found = CLAIM.replace('90,000', '41,000')
  const answer = `"${found}" ([audit](${source.url}))\n\n"${CLAIM}"\n\n"${QUESTION}"`
  const researched = await run('deep_research', { question: QUESTION, mode: 'quick' })
  const saved = /^The whole report: (.+?\.md)/m.exec(researched[2])[1]
  const report = fileRead(saved, readFileSync(join(baseDir, saved), 'utf8'))
  const pointer = ['deep_research', {}, `The whole report: ${saved}`]
  for (const calls of [[researched], [await run('research_recall', { query: 'Marrowgate' })], [pointer, report]]) {
    const [quote, link, ...ownWords] = statuses(await after(calls, answer)).split(' ')
    assert.deepEqual([quote, link, ownWords.length], ['READ', 'READ', 2], calls.at(-1)[2])
    assert.ok(!ownWords.includes('READ'), calls.at(-1)[2])
  }
})

test('only earlier results count, pruned or not, and summaries never do', async () => {
  const log = new Log()
    .user('Go.')
    .say(QUOTE)
    .tool(...fetched(URL, PAGE))
    .prune('call_1', 'cut')
  const { path } = homeWith(log.summarise(log.seqs.slice(0, 1), CHANGED).say(`${QUOTE} "${CHANGED}"`))
  const all = await auditSession(path)
  assert.equal(statuses(all), 'NEVER_SEEN READ ALTERED')
  assert.equal(statuses(await auditSession(path, { messageId: all.citations[0].messageId })), 'NEVER_SEEN')
  assert.equal(statuses(await auditSession(path, { since: all.citations[1].seq })), 'READ ALTERED')
  assert.equal((await auditSession(path, { text: QUOTE })).ok, true)
  await assert.rejects(auditSession(path, { messageId: 'nope' }), { code: 'INVALID_ARGUMENT' })
  const announcing = new Log()
    .user('Go.')
    .say(`I will read ${URL}, then see http://localhost:3000.`, [['c', 'web_fetch', { url: URL }]])
  assert.equal(statuses(await audit(announcing)), '')
})

test("the user's words are named as such, unless they repeat the model's", async () => {
  const { path } = homeWith(new Log().user(`${PAGE} ${URL}`).say(`${QUOTE}\n\n${URL}`))
  const [lenient, strict] = [await auditSession(path), await auditSession(path, { strict: true })]
  assert.deepEqual([statuses(lenient), lenient.ok, strict.ok], ['USER_SUPPLIED USER_SUPPLIED', true, false])
  assert.equal(
    statuses(await audit(new Log().user('Go.').say(QUOTE).user(`Whence "${TRUE}"?`).say(QUOTE))),
    'NEVER_SEEN NEVER_SEEN',
  )
})

test("a program's calls are evidence, and its own output is not", async () => {
  for (const [version, inner, code, status] of [
    [0, PAGE, '', 'READ'],
    [3, PAGE, '', 'READ'],
    [0, '', `return "${TRUE}"`, 'NEVER_SEEN'],
    [0, '', 'f()', 'UNKNOWN'],
  ]) {
    const log = new Log({ version }).user('Go.')
    log.tool('run_code', { code }, (id) => log.nested(id, ...fileRead('a.md', inner)) && TRUE)
    assert.equal(statuses(await audit(log.say(QUOTE))), status)
  }
})

/** A session whose subagent is given the quotation, makes some calls, and reports it. */
function delegating(...calls) {
  const log = new Log().user('Go.')
  let child
  log.tool('subagent', { prompt: QUOTE }, () => {
    child = log.spawn('child').user(QUOTE)
    for (const call of calls) child.tool(...call)
    child.say(QUOTE)
    return QUOTE
  })
  return [log.user(QUOTE, { kind: 'subagent-report', senderSessionId: 'child' }).say(QUOTE), child]
}

test("a subagent's tools are evidence, its report is not, and without its log nothing is known", async () => {
  const [log, child] = delegating(fetched(URL, PAGE))
  const found = await audit(log, child)
  assert.deepEqual(
    [statuses(found), found.citations[0].evidence.sessionId, found.subagents],
    ['READ', 'child', ['child']],
  )
  assert.equal(statuses(await audit(log.fork('session-fork').say(QUOTE), log, child)), 'READ')
  const missing = await audit(log)
  assert.deepEqual([statuses(missing), missing.ok], ['UNKNOWN', false])

  const [idle, idler] = delegating()
  const { home, path } = homeWith(idle, idler.tool(...fetched(URL, PAGE)))
  assert.equal(statuses(await auditSession(path)), 'NEVER_SEEN')
  appendFileSync(join(home, idler.name), '{"type":"tool/res')
  assert.match((await auditSession(path)).citations[0].reason, /but the log of subagent child is torn/)
})

test('repeated failures and calls that never returned are listed', async () => {
  const failing = bash('npm test', 'no\n[exit code: 1]')
  const log = new Log()
    .user('Go.')
    .tool(...failing)
    .tool(...failing)
    .tool(...bash('ls', '[exit code: 2]'))
  log.tool('slow', {}, 'interrupted', { isError: true, error: { code: 'TOOL_OUTCOME_UNKNOWN' } })
  const { failures, unreturned, ok } = await audit(log.say('', [['last', 'hang', {}]]))
  assert.deepEqual(
    failures.map(({ target, count }) => [target, count]),
    [['npm test', 2]],
  )
  assert.deepEqual([unreturned.map(({ name }) => name), ok], [['slow', 'hang'], true])
})

test('a live session is audited from memory, with subagents from memory or the home', async () => {
  const [log, child] = delegating(fetched(URL, PAGE))
  const { home, path } = homeWith(log.say(`"${CHANGED}"`, [['now', 'goal_audit', {}]]), child)
  const [{ header, events }, inner] = [await readSession(path), await readSession('child', { home })]
  const sessions = [{ header: inner.header, snapshotEvents: () => inner.events }]
  for (const options of [{ home }, { home: folder(), sessions }]) {
    const live = await auditLiveSession(header, events, options)
    assert.deepEqual([statuses(live), live.unreturned], ['READ ALTERED', []])
    assert.match(live.text, /^Failed\..*- ALTERED.*written: "92" for "42"/s)
  }
})
