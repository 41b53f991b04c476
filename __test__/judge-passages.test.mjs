import assert from 'node:assert/strict'
import { test } from 'node:test'
import { seeded } from '../benches/support.mjs'
import { prepareText, sentencesOf } from '../dist/judge/passages.js'

const textsOf = (passages) => passages.map(({ text }) => text)

test('sentences end where a reader would end them', () => {
  const cases = [
    ['Dr. Smith of the U.S. Army paid $3.50 (see Fig. 2).', ' ', 'J. K. Rowling did not.'],
    ['It began in the U.S.', ' ', 'The rest followed.[3]', ' ', 'p53 was lost.'],
    ['E. coli grew, e.g. In Vitro.', ' ', '"Why?" she asked.', ' ', 'Nobody knew!'],
    [
      'Results',
      '\n',
      'The treatment was given to all of the patients in\r\nNew York and Boston who had first asked Professor\r\nJones for it.',
    ],
    ['There is no evidence that\n\nvaccines cause autism.'],
    ['# Title', '\n', '- one item', '\n', '- another item', '\n\n', '1. A numbered item.'],
    [
      '他说：“今天下雨。”',
      '',
      '增长了3.5%！',
      '',
      '这是一行很长很长很长很长很长很长很长的文\n字被排版折成了两行很长很长很长很长的文字。',
    ],
  ]
  for (const parts of cases) {
    const expected = parts.filter((_, at) => at % 2 === 0)
    assert.deepEqual(textsOf(sentencesOf(parts.join(''))), expected)
  }
})

test('sentences keep their offsets and lose no letter, whatever the text', () => {
  const random = seeded(1)
  const pieces = [
    'a',
    'Word',
    ' ',
    '. ',
    '\n',
    '\r\n',
    '。',
    '字',
    '😀',
    '"',
    'Dr.',
    '[1]',
    '\ufeff',
    '3.5',
    'x'.repeat(900),
  ]
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '')
  for (let round = 0; round < 300; round++) {
    const text = Array.from({ length: 30 }, () => pieces[Math.floor(random() * pieces.length)]).join('')
    const sentences = sentencesOf(text)
    for (const { text: words, charStart, charEnd } of sentences) {
      assert.equal(text.slice(charStart, charEnd), words)
      assert.ok(words.isWellFormed() && words.length <= 2000)
    }
    assert.equal(letters(textsOf(sentences).join('')), letters(text))
  }
})

test('the best passage is found at the end of a long text, by stems and by Chinese pairs', async () => {
  const text = `${'The committee met again and discussed the budget. '.repeat(5000)}Emissions rose sharply. 碳排放量大幅上升。`
  let turns = 0
  const timer = setInterval(() => turns++, 1)
  const prepared = await prepareText(text).finally(() => clearInterval(timer))
  assert.ok(turns > 0, 'the event loop ran meanwhile')
  assert.equal(prepared.best('Is the emission budget rising?', 3)[0].text, 'Emissions rose sharply.')
  assert.deepEqual(textsOf(prepared.best('排放上升了吗', 3)), ['碳排放量大幅上升。'])
  assert.deepEqual(prepared.best('penguins', 3), [])
  await assert.rejects(prepareText(`${text}.`, AbortSignal.abort()), { code: 'ABORTED' })
})
