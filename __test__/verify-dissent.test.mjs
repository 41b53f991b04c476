import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checkBundle, createBundle, renderReport, research, verifyClaim, verifyText } from '../dist/index.js'
import { CLAIM, QUESTION, reprints } from './support/dispute.mjs'

const closed = { proxy: false, hosts: { '*': [] } }
const sides = ({ verdict, supportIcs, refuteIcs }) => [verdict, supportIcs, refuteIcs]
const FRAMES = [
  ['Inspectors spent three weeks with the ticket records.', 'The council wants a part of its subsidy back.'],
  ['Students with clickers stood on the slipway for a year.', 'Their tutor hopes that others will copy the method.'],
]
const reports = (...sentences) =>
  sentences.map((sentence, at) => ({ id: `report-${at}`, text: FRAMES[at].join(` ${sentence} `) }))

/** Takes the reports to be against the claim. */
function knowing(_, { id, text }) {
  const quote = text.split(/(?<=\.) /).find((sentence) => sentence.includes('Marrowgate'))
  return { verdict: id.startsWith('report') ? 'CONTRADICTED' : 'SUPPORTED', quote }
}

test('reports against a claim are not one origin for repeating its words, but are for one answer', async () => {
  const corrected = CLAIM.replace('90,000', '41,000')
  const cases = [
    [2, 'The Marrowgate ferry never carried 90,000 passengers in 2021.', corrected],
    [2, `${corrected.slice(0, -1)}, not 90,000.`, `It is false that the ${CLAIM.slice(4)}`],
    [1, corrected, corrected],
    [1, `Auditors say the ${corrected.slice(4)}`, `${corrected.slice(0, -1)}, officials said.`],
  ]
  for (const [origins, ...sentences] of cases) {
    const result = await verifyText(CLAIM, {
      ...closed,
      sources: [...reprints(20), ...reports(...sentences)],
      judge: knowing,
    })
    assert.deepEqual(sides(result.claims[0]), [origins === 2 ? 'CONTRADICTED' : 'PARTIAL', 1, origins], sentences[0])
    assert.deepEqual((await checkBundle(createBundle(result))).problems, [])
  }
})

test('a claim is not supported while a source that the rules cannot read seems to say otherwise', async () => {
  for (const sentence of [
    'By our count, passengers on the Marrowgate ferry numbered 41,000 passengers last year.',
    'It is a myth, often repeated by its owners, that 90,000 passengers used the Marrowgate ferry in 2021.',
    'Whatever its owners like to say, the Marrowgate ferry has certainly never seen 90,000 passengers.',
  ]) {
    const claim = await verifyClaim(CLAIM, { ...closed, sources: [...reprints(3), ...reports(sentence)] })
    assert.deepEqual(sides(claim), ['PARTIAL', 1, 0], sentence)
    assert.ok(claim.confidence <= 0.4)
    assert.deepEqual([claim.citations.at(-1).stance, claim.citations.at(-1).quote], ['NEUTRAL', sentence])
  }
})

test('another ferry, another year or a negation of something else casts no doubt', async () => {
  for (const sentence of [
    'By our count the rival Sandwick ferry carried some 41,000 passengers in 2021.',
    'Back in 2015, by our count, the Marrowgate ferry carried some 41,000 passengers.',
    'Passengers like the Marrowgate ferry and are carried for a pound, but there is no kiosk.',
  ]) {
    const claim = await verifyClaim(CLAIM, { ...closed, sources: [...reprints(3), ...reports(sentence)] })
    assert.equal(claim.verdict, 'SUPPORTED', sentence)
  }
})

test('such a source is shown as dissent, and leaves a question unresolved', async () => {
  const sentence = 'By our count, passengers on the Marrowgate ferry numbered 41,000 passengers last year.'
  const result = await research(QUESTION, { ...closed, mode: 'quick', sources: [...reprints(2), ...reports(sentence)] })
  const [{ citations }] = result.report.dissent
  assert.equal(result.report.citations.find(({ id }) => id === citations[0]).quote, sentence)
  assert.equal(result.subQuestions[0].status, 'weak')
  assert.ok(renderReport(result).includes(`> ${sentence}`))
})
