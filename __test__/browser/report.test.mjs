import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { after, before, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { extractDocument, renderReport } from '../../dist/index.js'
import { launch } from '../support/browser.mjs'
import { chineseFindings, DRAFT, findingsOf, QUOTES, researchOf } from '../support/findings.mjs'
import { folder } from '../support/process.mjs'

let browser
before(async () => {
  browser = await launch()
})
after(() => browser?.close())

/** Opens a report. `faults` gathers errors, breaches of the policy, and requests for anything else. */
async function open(t, research, options) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options })
  t.after(() => page.close())
  const [faults, url] = [[], pathToFileURL(join(folder({ 'r.html': renderReport(research, 'html') }), 'r.html')).href]
  page.on('console', (message) => faults.push(message.text())).on('pageerror', (error) => faults.push(error.message))
  page.on('request', (request) => request.url() === url || faults.push(request.url()))
  await page.goto(url)
  return { page, faults }
}

test('a citation opens its passage and the lineage, by keyboard, and the page loads nothing', async (t) => {
  const { page, faults } = await open(t, await researchOf(findingsOf(), DRAFT))
  await page.locator('#conclusion .cite').first().press('Enter')
  const panel = page.locator('.panel[open]')
  assert.equal(await panel.locator('.context mark').innerText(), QUOTES.crossings)
  assert.match(await panel.locator('.context').innerText(), /Northwind Ferries today.*sister ships/s)
  assert.match(await panel.locator('.lineage .cited').innerText(), /Aurora completes sea trials/)
  await panel.locator('.lineage .edge').first().press('Enter')
  await panel.locator('.lineage dialog[open] button').click()
  assert.equal(await page.locator('dialog[open]').count(), 1)
  await page.keyboard.press('Escape')
  await page.locator('#lineage .lineage').waitFor()
  assert.equal(await page.evaluate(() => document.activeElement.hash), '#passage-e1')
  assert.deepEqual(faults, [])
})

test('without scripts a citation still shows its passage', async (t) => {
  const { page } = await open(t, await researchOf(), { javaScriptEnabled: false })
  await page.locator('#dissent .cite').first().click()
  assert.equal(await page.locator('.panel:target mark').innerText(), QUOTES.log)
})

test('Chinese fits a narrow dark screen, and prints dark on white', async (t) => {
  const narrow = { viewport: { width: 340, height: 700 }, colorScheme: 'dark' }
  const { page } = await open(t, await researchOf(chineseFindings()), narrow)
  const ink = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((it) => Number(getComputedStyle(it).color.match(/\d+/)))
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340)
  assert.match(await page.locator('#lineage').innerText(), /来源脉络.*源头.*转载/s)
  assert.ok((await ink('h1')) > 200)
  await page.emulateMedia({ media: 'print' })
  assert.ok((await ink('h1')) < 60 && (await ink('.lineage .name')) < 60)
})

test('the link to the live page finds the passage', async (t) => {
  const passages = [
    'The <em>well-known</em> ferry, the <a href="/a">Aurora</a>, crossed 42 times &amp; came back on one charge.',
    'Inspectors agreed.<sup>[3]</sup> They found no fault in the cells.</p><p>Its certificate is valid for five years.',
    '航行日志显示，该船每航行31次就要充电，从未超过此数，检查人员也没有发现任何故障。',
    'Fares were halved in June.',
  ]
  const filler = (n) =>
    `<p style="height:1500px">Part ${n} of this article tells of other boats, and of the weather that spring.</p>`
  const body = passages.map((passage, n) => `${filler(n)}<p id="p${n}">${passage}</p>`).join('')
  const article = `<!doctype html><meta charset="utf-8"><title>Ferry</title><article>${body}${filler(9)}</article>`
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(article))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}/ferry`
  const { text } = await extractDocument(Buffer.from(article), { url })
  const quotes = text.split(/Part \d.*/).flatMap((part) => part.replace(/^\s*Ferry\s*$/, '').trim() || [])
  assert.equal(quotes.length, passages.length)
  const claims = quotes.map((quote, n) => [`Claim ${n}.`, [[0, quote]]])
  const { page } = await open(t, await researchOf(findingsOf({ documents: [{ id: url, url, text }], claims })))
  for (const n of passages.keys()) {
    await page.locator('figure .cite').nth(n).click()
    const [live] = await Promise.all([page.context().waitForEvent('page'), page.locator('.panel[open] .live').click()])
    const inView = (id) => {
      const top = document.getElementById(id)?.getBoundingClientRect().top
      return top >= 0 && top < innerHeight
    }
    await live.waitForFunction(inView, `p${n}`, { timeout: 20_000 })
    await live.close()
    await page.keyboard.press('Escape')
  }
})
