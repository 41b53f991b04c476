import assert from 'node:assert/strict'
import { once } from 'node:events'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { test } from 'node:test'
import { CLAIM, QUESTION } from '../support/dispute.mjs'
import { root } from '../support/process.mjs'
import { call } from '../support/scripted-model.mjs'
import { ALTERED_QUOTE, INVENTED_QUOTE, TRUE_QUOTE } from '../support/story.mjs'
import { ARTICLE, DOCUMENTS, HOSTILE, ORDER_QUESTION, startWebClient } from '../support/web-client.mjs'

const KEY = 'tvly-kept-on-the-host'
const ANSWER = `It says "${TRUE_QUOTE}", "${ALTERED_QUOTE}" and "${INVENTED_QUOTE}".\n\n${CLAIM}`
const STEPS = [
  call('verify_text', { text: ARTICLE }),
  call('check_citations', { path: 'mixed.md', sources: ['sources'] }),
  call('compare_sources', {
    urls: [...DOCUMENTS.map(({ url }) => url), 'https://gone.example/'],
    sources: [{ id: HOSTILE, title: HOSTILE, text: `${HOSTILE} is all that this page says about anything.` }],
  }),
  call('check_source', { url: DOCUMENTS[3].url }),
  call('read_source', { path: 'sources/notice.txt' }),
  call('read_source', {}),
  call('research_recall', { query: 'zeppelins' }),
  call('deep_research', { question: QUESTION, background: true }),
  call('job_output', { job_id: 'research-1', wait: true, timeout_ms: 120_000 }),
  { text: ANSWER },
]

test('the web client in DSH', async (t) => {
  const { dsh, web, page, pages, cwd, workspace, configFile } = await startWebClient(t, {
    settings: { tavilyApiKey: KEY },
    env: { DSH_DEEP_RESEARCH_CONTACT_EMAIL: 'desk@example.org' },
  })
  const [errors, answers] = [[], []]
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('response', (response) => {
    // A call that the page gave up has no body.
    if (response.url().includes('/deep-research/')) answers.push(response.text().catch(() => ''))
  })
  const button = (name, within = page) => within.getByRole('button', { name, exact: typeof name === 'string' })
  const shows = (within, text) => within.getByText(text).first().waitFor()
  const press = (control) => control.press('Enter')
  const card = (tool) => page.locator(`.tool.${tool}`)
  const dialog = page.locator('dialog.modal')
  const settings = page.getByRole('dialog', { name: 'Settings' })
  /** Keeps one page from answering, so that a run stays under way. Gives the function that ends that. */
  function hold() {
    const { url } = DOCUMENTS[4]
    const served = pages[url]
    pages[url] = () => {}
    return () => Object.assign(pages, { [url]: served })
  }

  const { sessionId } = await web.rpc('session.create', { workspaceId: workspace.workspaceId })
  await Promise.all([web.turn(STEPS, { sessionId }), page.goto(web.url).then(() => button('Continue').click())])
  await page.getByRole('treeitem', { name: /Untitled/ }).click()

  await t.test('a claim has its verdict and counts, and a citation opens in its source', async () => {
    const [wrong, right] = [0, 1].map((n) => card('verify_text').locator('article').nth(n))
    assert.match(await wrong.innerText(), /^Contradicted\s+For\s+3 sources, 1 origin\s+Against\s+2 sources, 2 origins/)
    assert.equal(await wrong.locator('.good').count(), 0)
    assert.equal(await right.locator('.badge.good').innerText(), 'Supported')
    await press(button(/County audit/, wrong))
    assert.equal(await wrong.locator('mark').innerText(), 'The Marrowgate ferry carried 41,000 passengers in 2021.')
    assert.match(await wrong.locator('.context').innerText(), /^Inspectors spent.*its subsidy\.$/s)
    await press(button(/County audit/, wrong))
  })

  await t.test('an altered quote shows the changed words, and a file that has changed is not shown', async () => {
    const check = card('check_citations')
    assert.deepEqual(await check.locator('.badge').allInnerTexts(), ['Altered', 'Not found', 'Verified'])
    assert.deepEqual(await check.locator('del, ins').allInnerTexts(), ['91', '42'])
    assert.deepEqual(await check.locator('.good').allInnerTexts(), ['Verified'])
    await press(button(/notice\.txt/, check).first())
    assert.equal(await check.locator('.context mark').innerText(), TRUE_QUOTE)
    writeFileSync(join(cwd, 'sources/notice.txt'), `Withdrawn. ${TRUE_QUOTE}`)
    await press(button(/notice\.txt/, check).last())
    await shows(check, 'The file has changed since the check')
  })

  await t.test('the picture opens its evidence, and source text stays text', async () => {
    const comparison = card('compare_sources')
    for (const text of [
      '7 sources, 5 origins',
      'Could not be read: https://gone.example/',
      'wrote out the text of 1 source',
    ])
      await shows(comparison, text)
    await press(comparison.locator('.edge').first())
    await shows(comparison.locator('dialog[open]'), 'Nearly the same text')
    await page.keyboard.press('Escape')
    assert.ok((await comparison.locator('.name').allInnerTexts()).includes(HOSTILE))
    assert.equal(await page.locator('.ddr img').count(), 0)
  })

  await t.test('the other cards, a failure, an empty result and a job say what happened', async () => {
    await shows(card('check_source'), /Credibility \d+ of 100/)
    await shows(card('read_source').first(), /characters 0–\d+ of/)
    await shows(card('read_source').last(), 'Give the source as either url or path')
    await press(button(/Recall findings/))
    await shows(card('research_recall'), 'No finding was found')
    await shows(card('deep_research'), 'background job research-1')
    await shows(card('deep_research'), 'Contradicted')
  })

  await t.test('Verify audits an answer at once, and checks its facts on request', async () => {
    await press(button('Verify'))
    await shows(dialog, '1 of 3 found, 2 wrong')
    assert.deepEqual(await dialog.locator('.badge').allInnerTexts(), [
      'Altered',
      'Never seen in this session',
      'Read in this session',
    ])
    assert.deepEqual(await dialog.locator('del, ins').allInnerTexts(), ['91', '42'])
    const release = hold()
    await press(button('Check the facts'))
    await press(button('Cancel', dialog))
    await shows(dialog, 'was cancelled, and gave no verdict')
    release()
    await press(button('Check again'))
    await shows(dialog, 'Contradicted')
    await page.keyboard.press('Escape')
    await dialog.waitFor({ state: 'detached' })
    assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Verify')
  })

  await t.test('research from the composer outlives a reload, and a cancel leaves a partial report', async () => {
    const dock = page.getByRole('region', { name: 'Deep Research' })
    const draft = page.getByRole('textbox', { name: 'Message the agent' })
    async function start() {
      await draft.fill(ORDER_QUESTION)
      await press(button('Deep Research'))
      await dialog.getByRole('radio', { name: /Quick/ }).check()
      await press(button('Start'))
      await dialog.waitFor({ state: 'detached' })
      assert.equal(await draft.inputValue(), '')
    }
    const release = hold()
    await start()
    // For the next test, the page gets one card damaged and one of an unknown kind.
    await page.route('**/api/session.history', async (route) => {
      const body = (await (await route.fetch()).text())
        .replaceAll('"kind":"origins"', '"kind":"claims"')
        .replaceAll('"kind":"source"', '"kind":"other"')
      await route.fulfill({ contentType: 'application/json', body })
    })
    await page.reload()
    await shows(dock, /\d+ s · \d search.* · [1-9] fetch.* tokens in/)
    await press(button('Cancel', dock))
    await press(button('Read', dock))
    await shows(dialog, 'This report is partial')
    await page.keyboard.press('Escape')
    await press(button('Dismiss', dock))
    await dock.waitFor({ state: 'detached' })

    release()
    await start()
    await press(button('Read', dock))
    await press(dialog.locator('.conclusion .cite').first())
    assert.match(await dialog.locator('.context mark').innerText(), /^Two electric vessels are on order/)
    await press(button('Copy as Markdown'))
    await shows(dialog, 'Copied')
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^# Are electric.*## References/s)
    const [download] = await Promise.all([page.waitForEvent('download'), press(button('Save as HTML'))])
    assert.match(readFileSync(await download.path(), 'utf8'), /^<!doctype html>.*Are electric vessels/s)
    const [tab] = await Promise.all([page.context().waitForEvent('page'), press(button('Open the report', dialog))])
    assert.equal(await tab.locator('h1').innerText(), ORDER_QUESTION)
    await tab.close()
    await page.keyboard.press('Escape')
  })

  await t.test('a card that cannot be drawn gives way to its text', async () => {
    await press(button(/^Compare sources/))
    await shows(card('compare_sources').locator('pre'), 'independent origins')
    await press(button(/^Check source/))
    await card('check_source').locator('pre').waitFor()
    await page.unrouteAll()
  })

  await t.test("a tool's call shows its progress while it runs, and can be cancelled", async () => {
    const release = hold()
    const turn = web.turn([call('deep_research', { question: QUESTION, mode: 'quick', fresh: true })], { sessionId })
    const running = card('deep_research').nth(1)
    await shows(running, /[1-9] fetch/)
    await press(button('Cancel', running))
    await turn
    await shows(running, 'This report is partial')
    release()
  })

  await t.test('the settings page edits the file, names faults, and keeps keys on the host', async () => {
    const saved = () => JSON.parse(readFileSync(configFile, 'utf8'))
    const before = saved()
    await button('Settings').click()
    await button('Deep Research', settings).click()
    await shows(settings, 'DSH_DEEP_RESEARCH_CONTACT_EMAIL outranks')
    assert.equal(await settings.getByLabel('Tavily key').getAttribute('placeholder'), 'Saved, not shown')
    await settings.getByLabel('Time for one fetch').fill('soon')
    await settings.getByLabel('Chat address').fill('http://127.0.0.1:1/v1')
    await press(button('Save'))
    await shows(settings, 'timeoutMs must be a whole number')
    await shows(settings, 'This is needed with the other chat settings')
    assert.deepEqual(saved(), before)

    await settings.getByLabel('Time for one fetch').fill('9000')
    await settings.getByLabel('Chat model name').fill('small')
    await settings.getByLabel('Chat key').fill(KEY)
    await settings.getByLabel('arxiv').check()
    await press(button('Save'))
    await shows(settings, /^Saved$/)
    const chat = { baseUrl: 'http://127.0.0.1:1/v1', model: 'small', apiKey: KEY }
    assert.deepEqual(saved(), { ...before, timeoutMs: 9000, chat, search: ['arxiv'] })

    await settings.getByLabel('Chat address').fill('http://127.0.0.1:2/v1')
    await press(button('Save'))
    await shows(settings, 'Enter the key for the new address')
    assert.deepEqual(saved().chat, chat)
    await press(button('Remove', settings).first())
    await press(button('Save'))
    await shows(settings, /^Saved$/)
    assert.deepEqual(saved().chat, { baseUrl: 'http://127.0.0.1:2/v1', model: 'small' })
    const sent = (await Promise.all(answers)).join()
    assert.ok(sent.includes('tavilyApiKey') && !sent.includes(KEY))
  })

  await t.test('the store is searched, and pruned only after a preview', async () => {
    await press(button('Evidence store'))
    await settings.getByLabel('Words, a name or an address').fill('welders')
    await page.keyboard.press('Enter')
    await press(button(/^Order book/, settings))
    await shows(settings.locator('mark'), 'forty welders')
    await press(button('Whole text'))
    await shows(settings.locator('pre'), 'The yard has work')
    await press(button('Prune the store'))
    await press(button('Preview'))
    await shows(settings, 'nothing of that kind')
    await settings.getByLabel('What to remove').selectOption('all')
    await press(button('Preview'))
    await shows(settings, 'This would remove')
    await press(button('Remove for good'))
    await shows(settings, 'No document matches')
    await page.keyboard.press('Escape')
    await press(button(/County audit/, card('verify_text')))
    await shows(card('verify_text'), 'it was pruned, or never stored')
    assert.equal(await card('verify_text').locator('mark').count(), 0)
  })

  await t.test("it follows DSH's theme and language, not the system's", async () => {
    const green = () =>
      card('verify_text')
        .locator('.badge.good')
        .evaluate((badge) => getComputedStyle(badge).color)
    const light = await green()
    await button('Settings').click()
    await button('General').click()
    await button('Dark').click()
    await page.locator('body[data-ds-dark-theme]').waitFor()
    assert.notEqual(await green(), light)
    await button('Light').click()
    await page.locator('body:not([data-ds-dark-theme])').waitFor()
    await page.emulateMedia({ colorScheme: 'dark' })
    assert.equal(await green(), light)
    await button('English').click()
    await page.getByText('中文').click()
    await shows(card('verify_text'), '3 个来源，1 个')
    await shows(page.getByRole('dialog'), '深度研究')
    await shows(card('check_citations'), '给定的来源中都没有这段引文')
    await shows(card('read_source').last(), '出错：请用 url 或 path 之一给出来源')
    await page.keyboard.press('Escape')
  })

  await t.test('under the preset, an edit that did not land is told from one that did', async () => {
    cpSync(join(root, 'preset'), join(dsh.home, '.agent-presets'), { recursive: true })
    const session = await web.rpc('session.create', {
      workspaceId: workspace.workspaceId,
      agentPreset: 'deep-performance',
    })
    const calls = [
      { path: 'new.txt', content: 'one' },
      { path: 'mixed.md', old_string: 'absent', new_string: 'two' },
    ]
    await web.turn([{ calls: calls.flatMap((args) => call('edit_apply', args).calls) }], session)
    await page.getByRole('treeitem', { name: /Untitled/, selected: false }).click()
    await press(button(/已应用/))
    assert.equal(await card('edit_apply').locator('ins').innerText(), '+ one')
    assert.deepEqual(await card('edit_apply').locator('.outcome').allInnerTexts(), ['已应用', '未应用'])
    assert.equal(await page.getByText('mixed.md', { exact: true }).count(), 1)
  })

  await t.test('the host refuses other origins and bad payloads', async () => {
    async function post(method, payload, headers) {
      const sent = request(`${web.url}/deep-research/${method}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
      }).end(JSON.stringify({ type: 'client-request', rpcId: 'test', method, payload }))
      const [response] = await once(sent, 'response')
      const body = Buffer.concat(await response.toArray()).toString()
      return response.statusCode === 200 ? JSON.parse(body).result : response.statusCode
    }
    assert.equal((await post('settings', {}, { origin: web.url })).ok, true)
    assert.equal(await post('settings', {}, { origin: 'https://other.example' }), 403)
    assert.equal(await post('settings', {}, { host: 'other.example' }), 403)
    for (const [method, payload, message] of [
      ['constructor', {}, /The call must be one of/],
      ['runs', null, /The payload must be an object/],
      ['prune', { what: 'all' }, /dryRun must be true or false/],
      ['save', { changes: { hosts: {} } }, /"hosts" is not a setting/],
      ['text', { sha256: '../x', offset: 0 }, /sha256 must be 64 hex digits/],
      ['research', { sessionId, question: ' ', mode: 'quick', place: 'search' }, /question must not be empty/],
      ['audit', { sessionId: 'session-none', messageId: 'm' }, /cannot open the session/],
    ]) {
      assert.match((await post(method, payload)).error.message, message)
    }
  })

  assert.deepEqual(errors, [])
})
