import assert from 'node:assert/strict'
import { test } from 'node:test'
import { resolveChat } from '../dist/chat/index.js'
import { splitClaims } from '../dist/claims/index.js'
import { languageOf } from '../dist/claims/language.js'
import { loadConfig } from '../dist/index.js'
import { dataIn, fault, startChat } from './support/chat-server.mjs'

const config = await loadConfig({ retries: 0 })
const textsOf = (claims) => claims.map(({ text }) => text)
const claimsOf = async (text) => textsOf((await splitClaims(text)).claims)
const placed = async (input) =>
  (await splitClaims(input)).claims.map(({ text, charStart, charEnd }) => [
    text,
    input.slice(charStart, charEnd).trim(),
  ])

const REPORT = `---
title: The title is long.
---
# Bridges

The **bridge** opened in 1932.[1] Tolls doubled (Smith, 2020). Exports fell 3% [1], but imports rose 2% [2].
[The Times](https://t.example/a_(b)) counted 5 deaths ([source](https://x.example/a)). 大桥全长55公里【2】。

The winners were:

- Ann Lee [2]
- Sales rose sharply

| City | Population |
|---|---|
| Paris | 2.1 million [1] |

\`\`\`
The sky is green.
\`\`\`

## References

[1] Smith, J. (2020). Tolls are rising. https://a.example
[2] b.md
`

test('a claim has no Markdown or citation mark, and its span has its own citation', async () => {
  assert.deepEqual(await placed(REPORT), [
    ['The bridge opened in 1932.', 'The **bridge** opened in 1932.[1]'],
    ['Tolls doubled.', 'Tolls doubled (Smith, 2020).'],
    ['Exports fell 3%.', 'Exports fell 3% [1]'],
    ['Imports rose 2%.', ', but imports rose 2% [2].'],
    [
      'The Times counted 5 deaths.',
      '[The Times](https://t.example/a_(b)) counted 5 deaths ([source](https://x.example/a)).',
    ],
    ['大桥全长55公里。', '大桥全长55公里【2】。'],
    ['The winners were: Ann Lee', 'Ann Lee [2]'],
    ['Sales rose sharply', 'Sales rose sharply'],
    ['City: Paris; Population: 2.1 million', 'Paris | 2.1 million [1]'],
  ])
  assert.deepEqual(await placed(`\ufeff${REPORT.replaceAll('\n', '\r\n')}`), await placed(REPORT))
})

test('opinions, questions and instructions are set aside, and a fact among them is not', async () => {
  const input =
    '# The bridge is sinking\n\nI think it is ugly. Is it safe? Click the link below. I hope this helps! 我认为它很好。你去过吗？' +
    'I think the tower is 330 m tall. Adults should sleep 7 hours. The mayor said it was ugly.\n\n\tVaccines cause autism'
  const { claims, setAside } = await splitClaims(input)
  assert.deepEqual(textsOf(claims), [
    'The tower is 330 m tall.',
    'Adults should sleep 7 hours.',
    'The mayor said it was ugly.',
    'Vaccines cause autism',
  ])
  assert.deepEqual(
    setAside.map(({ reason }) => reason.split(' ')[3].replace('.', '')),
    ['heading', 'opinion', 'question', 'instruction', 'remark', 'opinion', 'question'],
  )
  for (const { text, charStart, charEnd } of setAside) assert.equal(input.slice(charStart, charEnd), text)
})

test('clauses are split only where no part loses a speaker, condition or voice', async () => {
  assert.deepEqual(await claimsOf('Acme was founded in 2010 and employs 500 people.'), [
    'Acme was founded in 2010.',
    'Acme employs 500 people.',
  ])
  assert.deepEqual(await claimsOf('华星公司成立于2010年，总部位于深圳。'), [
    '华星公司成立于2010年。',
    '华星公司总部位于深圳。',
  ])
  for (const sentence of [
    'Smith said turnout was low, and the vote was rigged.',
    'If talks failed, the plant closed, and jobs were lost.',
    'In 2019, exports fell, and imports rose.',
    'Smith was attacked and killed in Rome.',
    'Tom and Jerry were created in 1940.',
  ])
    assert.deepEqual(await claimsOf(sentence), [sentence])
})

test('a pronoun is resolved where it has one reading, and flagged where it has more', async () => {
  const { claims } = await splitClaims(
    'Marie Curie was born in Warsaw. She met Eve. She died in 1934. It is true that radium glows.',
  )
  assert.deepEqual(textsOf(claims).slice(1, 3), ['Marie Curie met Eve.', 'She died in 1934.'])
  assert.match(claims[1].note, /“She” was read as “Marie Curie”/)
  assert.match(claims[2].note, /“She” points to something outside/)
  assert.equal(claims[3].note, undefined)
  assert.equal((await claimsOf('华星公司位于深圳。该公司有500名员工。'))[1], '华星公司有500名员工。')
})

async function withModel(t, text, answer) {
  const { endpoint } = await startChat(({ prompt }) => answer(dataIn(prompt)[0].sentences), t)
  return splitClaims(text, { chat: resolveChat(endpoint, config) })
}

test("a model's claims take the place of their sentence", async (t) => {
  const text = 'Ann Lee met Eve Ray. She won 3 medals in Rome [1]. What a day that was.'
  const { claims, setAside, warnings } = await withModel(t, text, () => ({
    sentences: [
      { id: 's2', kind: 'fact', claims: ['Ann Lee won three medals.', 'Ann Lee won medals in Rome.'] },
      { id: 's1', kind: 'fact', claims: ['Ann Lee met Eve Ray.'] },
      { id: 's3', kind: 'opinion', claims: [] },
    ],
  }))
  assert.deepEqual(claims[1], { text: 'Ann Lee won three medals.', charStart: 21, charEnd: 50 })
  assert.deepEqual([claims.length, textsOf(setAside), warnings], [3, ['What a day that was.'], []])
})

test('a model can add, change or lose nothing', async (t) => {
  const text = 'The drug may not have cured 40 patients at the clinic in Rome.'
  const saying = (...claims) => ({ sentences: [{ id: 's1', kind: 'fact', claims }] })
  for (const [reply, why] of [
    [saying(text.replace('40', '41')), /added a figure/],
    [saying(text.replace('40 ', '')), /left out a figure/],
    [saying(text.replace('The drug', 'Aspirin')), /added a name/],
    [saying(text.replace('may not have', 'has not')), /negation or a hedge/],
    [saying(text.replace('not ', '')), /changed/],
    [saying(text, 'The drug is cheap, tasty and popular.'), /words of its own/],
    [saying('…'), /left out/],
    [saying(7), /malformed/],
    [{ sentences: [{ id: 's1', kind: 'opinion', claims: [] }] }, /set a figure aside/],
    [{ sentences: [{ id: 's7', claims: [text] }] }, /no answer/],
    ['No.', /no JSON/],
    [fault({ status: 429 }), /429/],
  ]) {
    const { claims, warnings } = await withModel(t, text, () => reply)
    assert.deepEqual(textsOf(claims), [text])
    assert.match(warnings[0], why)
  }
  const { warnings } = await withModel(t, '这家公司去年在深圳开设了新工厂。', () =>
    saying('华为公司去年在深圳开设了新工厂。'),
  )
  assert.match(warnings[0], /words of its own/)
})

test('bad input is refused, and empty input has no claims', async () => {
  await assert.rejects(splitClaims(7), { code: 'INVALID_ARGUMENT' })
  await assert.rejects(splitClaims('a'.repeat(4_000_001)), { code: 'INPUT_TOO_LARGE' })
  await assert.rejects(splitClaims('It rained.', { signal: AbortSignal.abort() }), { code: 'ABORTED' })
  assert.deepEqual(await splitClaims(' \n'), { claims: [], setAside: [], warnings: [] })
})

test('languageOf goes by script, then by common words', () => {
  const texts = {
    en: 'Did Le Monde open an office in Los Angeles?',
    zh: 'OpenAI 的 GPT-4 是何时发布的？',
    ja: '東京は日本の首都です。',
    ko: '서울은 한국의 수도이다.',
    de: 'Wann wurde die Brücke eröffnet?',
    fr: 'Le pont est ouvert depuis 1932.',
    es: '¿Cuál es la capital del país?',
    ru: 'Когда открыли мост?',
    uk: 'Коли відкрили міст?',
    ar: 'متى افتتح الجسر؟',
  }
  assert.deepEqual(Object.values(texts).map(languageOf), Object.keys(texts))
  assert.equal(languageOf('42'), 'en')
})
