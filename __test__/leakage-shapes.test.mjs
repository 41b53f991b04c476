import assert from 'node:assert/strict'
import { test } from 'node:test'
import { seeded } from '../benches/support.mjs'
import { checkLeakage } from '../dist/index.js'
import { plainValue } from '../dist/leakage/values.js'
import { folder } from './support/process.mjs'

const jsonl = (rows) => rows.map((row) => JSON.stringify(row)).join('\n')
const csv = (rows) => rows.map((row) => row.join(',')).join('\n')
const random = seeded(5)
const draw = (length, make) => Array.from({ length }, (_, at) => make(at))
const word = () => draw(5, () => String.fromCharCode(97 + Math.floor(random() * 26))).join('')
const sentence = () => draw(6, word).join(' ')
const TEXTS = draw(60, sentence)
/** They share three rows. */
const [TRAIN, TEST] = [TEXTS.slice(0, 40), TEXTS.slice(37)]

function check(files) {
  const [train, test] = Object.keys(files)
  return checkLeakage({ train, test, baseDir: folder(files) })
}

async function assertShared(expected, files) {
  const { exact, near, contained, unread } = await check(files)
  assert.deepEqual(
    [exact, near, contained, unread],
    [expected, 0, 0, []],
    String(Object.values(files)[1]).slice(0, 200),
  )
}

test('the part of a row that is its own is compared, whatever stands around it', async () => {
  const chat = (system, user) => ({
    messages: Object.entries({ system, user, assistant: sentence() }).map(([role, content]) => ({ role, content })),
  })
  const template = (statement) => ({ instruction: 'Is it true?', statement, output: word() })
  for (const [train, test = train] of [
    [template],
    [(text) => chat('Be brief.', text), (text) => chat('Be thorough.', text)],
    [(text) => chat(text, 'Summarise.')],
    [(text) => chat('Be brief.', text), (question) => ({ question })],
    [(text) => ({ text }), (text) => ({ title: sentence(), text })],
  ]) {
    await assertShared(3, { 'a.jsonl': jsonl(TRAIN.map(train)), 'b.jsonl': jsonl(TEST.map(test)) })
  }
})

test('a file of many rows is never taken for one', async () => {
  for (const form of [
    (texts) => ({ title: 'A data set', data: texts.map((text) => ({ text })) }),
    (texts) => ({ text: texts, label: texts.map(word) }),
    (texts) => ({ text: { ...texts }, label: { ...texts.map(word) } }),
    (texts) => Object.fromEntries(texts.map((text) => [word(), { text }])),
  ]) {
    await assertShared(3, { 'a.json': JSON.stringify(form(TRAIN)), 'b.json': JSON.stringify(form(TEST)) })
  }
  await assertShared(3, { 'train.nl': TRAIN.join('\n'), test: TEST.join('\n') })
})

test('a table without a header keeps its first row, and is paired with the other', async () => {
  await assertShared(1, { 'a.csv': 'good film,pos\nso dull,neg', 'b.csv': 'so dull,neg\nfine cast,pos' })
  const numbered = (texts) => csv(texts.map((text, at) => [at, text, word()]))
  await assertShared(3, { 'a.csv': numbered(TRAIN), 'b.csv': numbered(TEST) })
  const answered = (texts) => csv(texts.map((text) => [text, sentence()]))
  await assertShared(3, { 'a.csv': `question,answer\n${answered(TRAIN)}`, 'b.csv': answered(TEST) })
  const { ok, unread } = await check({ 'a.csv': 'w,h,d\n1,2,3', 'b.csv': '1,2,3,4' })
  assert.deepEqual([ok, unread[0].file], [false, 'the columns'])
})

test('rows of a few values leak only if they are the same, in the columns that both sets have', async () => {
  const rows = draw(400, () => draw(20, () => Math.floor(random() * 5)))
  const names = draw(20, (at) => (at === 0 ? 'Title' : `q${at}`))
  const train = csv([['PersonId', ...names, 'Survived'], ...rows.slice(0, 300).map((row, at) => [at, ...row, at % 2])])
  const from = (first) => csv([['PersonId', ...names], ...rows.slice(first).map((row, at) => [at + 900, ...row])])
  await assertShared(3, { 'a.csv': train, 'b.csv': from(297) })
  assert.match((await check({ 'a.csv': train, 'b.csv': from(300) })).summary, /^No leak found.*no exact duplicate/)
})

test('a spreadsheet of any locale gives the same rows', async () => {
  const train = 'day,amount,units,paid\n2024-01-05,1234.5,12000,true\n2024-02-13 14:30:00,-0.125,7,false'
  for (const saved of [
    'day;amount;units;paid\n05.01.2024;1.234,50 €;12.000;WAHR\n13.02.2024 14:30;-0,125;7;FALSCH',
    'day,amount,units,paid\n2024/1/5,"￥1,234.50","12,000",TRUE\n2024年2月13日 14:30,-0.125,7,FALSE',
    'day,amount,units,paid\n1/5/2024,"$1,234.50","12,000",TRUE\n2/13/2024 2:30 PM,-0.125,7,FALSE',
    'day,amount,units,paid\n05/01/2024,1234.5,12000,TRUE\n13/02/2024 14:30,-0.125,7,FALSE',
    'day,amount,units,paid\n45296,1.2345E+03,１２０００,\n45335.6,-0.12500000000001,7,',
  ]) {
    await assertShared(2, { 'a.csv': train, 'b.csv': saved })
  }
  for (const value of ['1.234', '10.0.0.1', '1.2.3', '12 34', '1e5', '3 cats']) assert.equal(plainValue(value), value)
  await assertShared(1, { 'a.txt': '你好', 'b.txt': Buffer.from('c4e3bac3', 'hex') })
})
