import { judgeAll, resolveJudge } from '../../dist/judge/index.js'
import { readJsonLines, seeded, share } from '../support.mjs'

/** The abstracts that are measured. Rules were tuned on those from 0. */
const SAMPLE = { every: 8, from: 4 }
const BRACKETS = { '-LRB-': '(', '-RRB-': ')', '-LSB-': '[', '-RSB-': ']', '``': '"', "''": '"' }
const rules = resolveJudge('rules', {})

/** The verdict for each `[claim, text]`. */
async function verdictsOf(pairs, judge = rules) {
  const rulings = await judgeAll(
    judge,
    pairs.map(([claim, text]) => ({ claim, document: { id: 'source', text } })),
  )
  return rulings.map(({ verdict }) => verdict)
}

/** The share of verdicts that are `verdict`, in all and in the even and odd items. */
function row(what, verdicts, verdict, target, holds) {
  const rate = (list) => list.filter((each) => each === verdict).length / list.length
  const halves = [0, 1].map((half) => `${(100 * rate(verdicts.filter((_, at) => at % 2 === half))).toFixed(1)}%`)
  const value = `${share(verdicts.filter((each) => each === verdict).length, verdicts.length)}; halves ${halves.join(' and ')}`
  return { what, value, ...(target && { target, met: holds(rate(verdicts)) }) }
}

/** FEVER's text as it was written, before it was cut into tokens. */
const untokenised = (text) =>
  text.replace(/-[LR][RS]B-|``|''/g, (mark) => BRACKETS[mark]).replace(/ (?=[,.;:!?)\]]|'s\b)|(?<=[([]) /g, '')

/** The sentence with one run of digits, chosen at random, given another value; `undefined` if it has none. */
function withFigureChanged(sentence, pattern, random) {
  const numbers = [...sentence.matchAll(pattern)]
  const chosen = numbers[Math.floor(random() * numbers.length)]
  if (!chosen) return undefined
  const [value, decimals] = [Number(chosen[0]), chosen[0].split('.')[1]?.length ?? 0]
  const changed = (value + (1 + Math.floor(random() * 9)) * 10 ** -decimals).toFixed(decimals)
  return sentence.slice(0, chosen.index) + changed + sentence.slice(chosen.index + chosen[0].length)
}

async function labelled(name, pairs, [supports, refutes], target) {
  const of = (label) =>
    verdictsOf(pairs.filter((pair) => pair.label === label).map(({ claim, evidence }) => [claim, evidence]))
  const [supported, refuted] = [await of(supports), await of(refutes)]
  return [
    row(`${name}: refuted claims SUPPORTED`, refuted, 'SUPPORTED', target, (rate) => rate <= 0.02),
    row(`${name}: supported claims CONTRADICTED`, supported, 'CONTRADICTED'),
    row(`${name}: supported claims SUPPORTED`, supported, 'SUPPORTED'),
    row(`${name}: refuted claims CONTRADICTED`, refuted, 'CONTRADICTED'),
  ]
}

/** What code costs a judge that is always right: it gives the experts' verdict on the experts' sentences. */
async function vetoes(claims, byId) {
  const verdicts = { SUPPORT: [], CONTRADICT: [] }
  const [found, rulings] = [[], []]
  for (const { claim, evidence } of claims.filter(({ evidence }) => evidence.length > 0)) {
    const [{ doc_id, label, sentences }] = evidence
    const all = byId.get(doc_id).sentences
    const deciding = evidence
      .filter((each) => each.doc_id === doc_id)
      .flatMap((each) => each.sentences.map((at) => all[at].trim()))
    const oracle = (_, { passages }) => {
      found.push(
        passages.slice(0, 3).some(({ text }) => deciding.some((each) => each.includes(text) || text.includes(each))),
      )
      return { verdict: `${label}ED`, quote: sentences.map((at) => all[at]) }
    }
    verdicts[label].push(...(await verdictsOf([[claim, all.join(' ')]], resolveJudge(oracle, {}))))
    rulings.push(...(await verdictsOf([[claim, all.join(' ')]])))
  }
  return [
    row('scifact: a deciding sentence is among the best three passages', found, true),
    row('scifact: abstracts with evidence that rules call NEUTRAL', rulings, 'NEUTRAL'),
    row("scifact: the experts' SUPPORTED that passes the checks on a judge", verdicts.SUPPORT, 'SUPPORTED'),
    row("scifact: the experts' CONTRADICTED that passes them", verdicts.CONTRADICT, 'CONTRADICTED'),
  ]
}

/**
 * @param {string} dataDir
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run(dataDir) {
  const fever = readJsonLines(dataDir, 'fever-symmetric', 'pairs.jsonl.gz').map(({ claim, evidence, label }) => {
    return { claim: untokenised(claim), evidence: untokenised(evidence), label }
  })
  const corpus = readJsonLines(dataDir, 'scifact', 'corpus.jsonl.gz')
  const sentences = corpus
    .filter((_, at) => at % SAMPLE.every === SAMPLE.from)
    .flatMap(({ sentences }) => sentences.map((sentence) => [sentence, sentences.join(' ')]))
  const random = seeded(4)
  const changed = (pattern) =>
    verdictsOf(
      sentences
        .map(([sentence, text]) => [withFigureChanged(sentence, pattern, random), text])
        .filter(([claim]) => claim),
    )
  const figures = await changed(/(?<![\p{L}\d.-])\d+(?:\.\d+)?/gu)
  return [
    ...(await labelled('fever-symmetric', fever, ['SUPPORTS', 'REFUTES'], 'at most 2%')),
    ...(await labelled('ocnli-zh', readJsonLines(dataDir, 'ocnli-zh', 'pairs.jsonl.gz'), [
      'entailment',
      'contradiction',
    ])),
    row(
      'scifact: sentences SUPPORTED as they stand',
      await verdictsOf(sentences),
      'SUPPORTED',
      '95%',
      (rate) => rate >= 0.95,
    ),
    row('scifact: CONTRADICTED with a figure changed', figures, 'CONTRADICTED', '90%', (rate) => rate >= 0.9),
    row('scifact: SUPPORTED with a figure changed', figures, 'SUPPORTED'),
    row(
      'scifact: CONTRADICTED with any digits changed, those of names too',
      await changed(/\d+(?:\.\d+)?/g),
      'CONTRADICTED',
    ),
    ...(await vetoes(
      readJsonLines(dataDir, 'scifact', 'claims.jsonl'),
      new Map(corpus.map((each) => [each.doc_id, each])),
    )),
  ]
}
