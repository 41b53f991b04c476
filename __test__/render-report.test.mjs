import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { checkCitations, extractDocument, renderReport } from '../dist/index.js'
import { passageLink } from '../dist/report/links.js'
import { plain, plainMessage } from '../dist/report/plain.js'
import {
  chineseFindings,
  DOCUMENTS,
  DRAFT,
  findingsOf,
  QUOTES,
  researchOf,
  verificationOf,
} from './support/findings.mjs'

const AWKWARD = [
  'The *ferry* crossed <script>alert(1)</script> the `strait` &amp; back_again_ for $5 | $6 ~twice~.',
  'The ferry crossed the strait[12] in March,[^a] and again[3][4] in April of that year.',
  '# The ferry [crossed](javascript:alert(1)) the strait ![twice](x.png) in March \\ April.',
  '1. The ferry crossed the strait in March.\n\n- It came back in April.\n> Twice.',
  'Holm said "the ferry crossed the strait in March and came back in April',
  'The timetable at https://ferry.example/times shows that it crossed the strait in March.',
  'Note: the ferry crossed the strait in March (Holm, 2025), as log.pdf shows.',
  '— The ferry crossed the strait in March and came back in April, said Holm.',
  '该船在三月“一次充电”往返海峡42次【3】，四月又往返两次。',
]

async function check(result) {
  const sources = result.sources.map(({ id, url, text }) => ({ id, url, text }))
  return checkCitations(renderReport(result), { sources })
}

function awkward() {
  const documents = AWKWARD.map((text, at) => ({
    ...(at % 2 ? { id: `notes/a_${at}.md` } : { id: `d${at}`, url: `https://site${at}.example/a_(b)?c=1&d` }),
    ...{ title: text, author: text, text: `Before it. ${text} After it.` },
  }))
  const claims = AWKWARD.map((text, at) => [text, [[at, text]]])
  return findingsOf({
    documents,
    claims,
    question: 'Did Holm say "the ferry never crossed the strait at all" [9]?',
    warnings: AWKWARD,
  })
}

test('our own check passes on the Markdown, with every passage verified', async () => {
  const research = await researchOf(findingsOf(), DRAFT)
  for (const [result, quotes] of [
    [research, 7],
    [await researchOf(chineseFindings()), 2],
    [verificationOf(), 6],
  ]) {
    const { ok, totals, dangling, warnings } = await check(result)
    assert.deepEqual([ok, totals.verified, dangling, warnings], [true, quotes, [], []])
  }
})

test('it passes whatever the sources, claims and warnings hold', async () => {
  const { ok, quotes, dangling, warnings } = await check(await researchOf(awkward()))
  assert.deepEqual(
    quotes.filter(({ status }) => status !== 'VERIFIED').map(({ quote, status }) => [quote, status]),
    [],
  )
  assert.deepEqual([ok, dangling, quotes.length], [true, [], AWKWARD.length - 1])
  assert.match(JSON.stringify(warnings), /reads as a note/, 'the one passage that the check passes over')
})

test('source text stays text in Markdown and HTML', async () => {
  const research = await researchOf(awkward())
  const markdown = await extractDocument(Buffer.from(renderReport(research)), { contentType: 'text/markdown' })
  assert.ok(
    markdown.outboundUrls.every((url) => /^https:\/\/site\d\.example/.test(url)),
    markdown.outboundUrls.join(),
  )
  assert.deepEqual(markdown.linkedPaths, [])
  assert.doesNotMatch(renderReport(research), /(?<!\\)<script|^#+ The|^> [#>-]/m)
  const page = renderReport(research, 'html')
  assert.equal(page.match(/<script/g).length, 1)
  for (const [, href] of page.matchAll(/href="([^"]*)"/g)) assert.match(href, /^(?:#|https:\/\/site\d\.example\/)/)
})

test('BibTeX and CSL-JSON list the cited sources, and no field can break out', async () => {
  const documents = [
    {
      ...DOCUMENTS[5],
      title: 'A}} \\input{x} 100% & $5 #1 @misc{y,',
      url: 'https://me:secret@gazette.example/a?{b}',
      doi: '10.5555/a}b',
    },
    DOCUMENTS[6],
    DOCUMENTS[0],
  ]
  const research = await researchOf(
    findingsOf({
      documents,
      claims: [
        [
          'It sails.',
          [
            [0, QUOTES.crew],
            [1, QUOTES.noise],
          ],
        ],
      ],
    }),
  )
  const bibtex = renderReport(research, 'bibtex')
  assert.deepEqual(bibtex.match(/@\w+\{.*/g), ['@misc{ref1,', '@article{ref2,'])
  assert.equal(bibtex.split('{').length, bibtex.split('}').length)
  assert.doesNotMatch(bibtex, /\\input|secret|[^\\][&$#]|100%/)
  assert.match(bibtex, /author = \{\{Mara Lind\} and \{Tom Ek\}\}/)
  const [news, paper, ...rest] = JSON.parse(renderReport(research, 'csl'))
  assert.deepEqual(
    [news.type, news.DOI, news.issued, rest],
    ['webpage', undefined, { 'date-parts': [[2025, 5, 20]] }, []],
  )
  assert.deepEqual([paper.type, paper.DOI, paper.note], ['article-journal', '10.5555/demo.7', 'retracted'])
})

test('a fact check names what failed first, and only what is supported is green', () => {
  const verification = verificationOf()
  assert.match(renderReport(verification), /1 of 3 claims supported\.\n- Contradicted/)
  assert.equal(renderReport(verification, 'html').match(/badge good/g).length, 1)
  assert.match(renderReport(verification, 'markdown', { language: 'zh-CN' }), /^# 事实核查/)
  verification.claims[1].cited = [{ marker: '[1]', docId: null, verdict: 'NEUTRAL' }]
  assert.match(renderReport(verification), /- Supported .*not by the source that the text cites/)
})

test('a link leads to the passage or its page, and only on the web', () => {
  const link = (url, quote, page) => passageLink({ url, quote, page })
  assert.equal(
    link('https://a.example/x#top', 'Well-known, & more.'),
    'https://a.example/x#:~:text=Well%2Dknown%2C%20%26%20more.',
  )
  assert.equal(link('https://a.example/x.pdf', QUOTES.log, 4), 'https://a.example/x.pdf#page=4')
  for (const url of ['javascript:alert(1)', 'file:///etc/hosts', 'data:text/html,x', 'a.md', null])
    assert.equal(link(url, QUOTES.log), null)
})

test('JSON is the result itself, and bad arguments are named', async () => {
  const research = await researchOf()
  assert.deepEqual(JSON.parse(renderReport(research, 'json')), research)
  assert.throws(() => renderReport(research, 'pdf'), { code: 'INVALID_ARGUMENT', message: /one of markdown/ })
  assert.throws(() => renderReport({ ok: true }), { code: 'INVALID_ARGUMENT', message: /result of research/ })
  assert.throws(() => renderReport({ ...research, sources: [{}] }), { message: /result\.sources\[0\]\.id/ })
})

test('cleaning leaves ordinary words alone, and cannot be made to assemble an address', () => {
  for (const text of ["Holm's ferry isn't 5\" wide [sic], in the U.S. or on Node.js.", '该船载客 1,200 人（10.5%）。'])
    assert.equal(plain(text), text)
  for (const text of ['ht[1]tps:/[2]/a.example', 'https:/"/"a.example', '[[1]2]', '["7"]']) {
    assert.doesNotMatch(plain(text) + plainMessage(text, new Set()), /:\/\/|\[\d/)
  }
})

test('the views import nothing of Node or the addon', () => {
  const seen = new Set()
  const visit = (url) => {
    if (seen.has(url.href)) return
    seen.add(url.href)
    for (const [, name] of readFileSync(url, 'utf8').matchAll(/^(?:import|export) .* from '(.*)'/gm)) {
      assert.match(name, /^\./, `${url} imports ${name}`)
      visit(new URL(name, url))
    }
  }
  for (const name of ['views/claim', 'views/passage', 'views/lineage', 'views/style', 'wording']) {
    visit(new URL(`../dist/report/${name}.js`, import.meta.url))
  }
  assert.ok(seen.size > 15)
})
