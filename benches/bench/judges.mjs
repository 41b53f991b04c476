import { judgeAll, resolveJudge } from '../../dist/judge/index.js'
import { sentencesOf } from '../../dist/judge/passages.js'
import { fastestMs, madeUpSentences, seeded } from '../support.mjs'

const CLAIMS = 200

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run() {
  const all = madeUpSentences(20_000, seeded(1))
  const text = all.map((sentence, at) => sentence + (at % 5 === 4 ? '\n\n' : ' ')).join('')
  const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' })
  // The peer is given a paragraph at a time, since its cost grows with the square of a text's length.
  const peer = fastestMs(3, () => text.split('\n\n').flatMap((paragraph) => [...segmenter.segment(paragraph)]))
  const own = fastestMs(3, () => sentencesOf(text))

  const pairs = all.slice(-CLAIMS).map((claim) => ({ claim, document: { id: 'long', text } }))
  let [last, stall] = [performance.now(), 0]
  const timer = setInterval(() => {
    stall = Math.max(stall, performance.now() - last)
    last = performance.now()
  }, 1)
  const start = performance.now()
  const rulings = await judgeAll(resolveJudge('rules', {}), pairs).finally(() => clearInterval(timer))
  const ms = performance.now() - start
  const confirmed = rulings.filter(({ verdict }) => verdict === 'SUPPORTED').length
  const size = `${(text.length / 1e6).toFixed(1)} million characters`
  return [
    { what: `sentences of ${size}`, value: `${(peer / own).toFixed(1)}x Intl.Segmenter (${own.toFixed(0)} ms)` },
    {
      what: `rules on ${CLAIMS} claims from the end of that text`,
      value: `${ms.toFixed(0)} ms; ${confirmed} confirmed`,
    },
    {
      what: 'the longest turn of the event loop meanwhile',
      value: `${stall.toFixed(0)} ms`,
      target: '100 ms',
      met: stall < 100,
    },
  ]
}
