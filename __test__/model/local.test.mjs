import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { judgeAll, resolveJudge } from '../../dist/judge/index.js'
import { runNative } from '../../dist/native.js'
import { root } from '../support/process.mjs'

const config = { localModel: 'cross-encoder/nli-deberta-v3-xsmall', modelsDir: join(root, '.cache/models') }
const TEXT = `The harbour board met on Monday. Ferries carried 42 million passengers in 2023. The old bridge was closed to
all traffic in June. Rain fell for most of the week. The mayor opened a new library near the market. Ticket prices rose.`
const LONG = Array.from(
  { length: 34 },
  (_, at) => `In year ${1900 + at} the harbour of Tallinn handled ${at * 37} ships.`,
).join(' ')
/** Premise, hypothesis, and the logits that transformers gives under PyTorch for that pair alone. */
const REFERENCE = [
  ['The ferry carried 42 million passengers in 2023.', 'The ferry carried passengers.', [-4.04377, 3.87041, -1.5848]],
  ['The bridge was closed to all traffic on Monday.', 'The bridge was open on Monday.', [4.84335, -2.66373, -2.53045]],
  [
    '  The ﬁrst café\u00a0opened in Zürich — “twice”…\r\nIt sold ２０ cups of cafe\u0301 au lait at 37 °C 🙂🫨🫨.',
    'The owner was born in Bern.',
    [-0.10091, -3.67973, 3.62979],
  ],
  [LONG, 'Tallinn has a harbour.', [-3.23518, 2.66523, -0.64614]],
]

const judge = (claims, options) =>
  judgeAll(
    resolveJudge('local', { config }),
    claims.map((claim) => ({ claim, document: { id: 'news', text: TEXT } })),
    options,
  )

test('the real model is downloaded, and judges claims in other words than the source', async () => {
  const rulings = await judge([
    'Millions of people travelled by ferry in 2023.',
    'The old bridge stayed open to traffic in June.',
    'The mayor opened a new library and gave a speech about poetry.',
    'The harbour board has nine members.',
    '渡轮在2023年运送了乘客。',
  ])
  const verdicts = rulings.map(({ verdict }) => verdict)
  assert.deepEqual(verdicts, ['SUPPORTED', 'CONTRADICTED', 'PARTIAL', 'NEUTRAL', 'UNVERIFIED'], rulings[0].reason)
  assert.deepEqual(
    rulings[0].passages.map(({ text }) => text),
    ['Ferries carried 42 million passengers in 2023.'],
  )
})

test('a batch of short and long pairs gives the logits of the reference implementation', async () => {
  const folder = join(config.modelsDir, config.localModel)
  const model = await runNative(undefined, (addon, token) => addon.loadNliModel(folder, token))
  const pairs = [[LONG + LONG, 'It is too long.'], ...REFERENCE].map(([premise, hypothesis]) => ({
    premise,
    hypothesis,
  }))
  const [tooLong, ...logits] = await runNative(undefined, (_, token) => model.classify(pairs, token))
  await model.free()
  assert.equal(tooLong, null)
  for (const [at, [, hypothesis, expected]] of REFERENCE.entries()) {
    assert.ok(
      expected.every((logit, label) => Math.abs(logit - logits[at][label]) < 1e-3),
      `${hypothesis} ${logits[at]}`,
    )
  }
})

test('a long run can be cancelled, and the model works after it', { timeout: 60_000 }, async () => {
  const claims = Array.from({ length: 2000 }, (_, at) => `Ferries carried passengers on ${at} days.`)
  await assert.rejects(judge(claims, { signal: AbortSignal.timeout(1000) }), { code: 'ABORTED' })
  assert.equal((await judge(['Tickets became more expensive.']))[0].verdict, 'SUPPORTED')
})
