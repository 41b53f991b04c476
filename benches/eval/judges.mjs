import { loadConfig, verifyClaim } from '../../dist/index.js'
import { judgeAll, resolveJudge } from '../../dist/judge/index.js'
import { searchDocuments } from '../../dist/search/documents.js'
import { readJsonLines, seeded } from '../support.mjs'

const LABELS = {
  SUPPORTED: ['SUPPORT', 'SUPPORTS', 'supported', 'entailment'],
  PARTIAL: ['partially_supported'],
  CONTRADICTED: ['CONTRADICT', 'REFUTES', 'contradiction'],
}
const SIDES = ['SUPPORTED', 'CONTRADICTED']

const textOf = (sentences) => sentences.map((sentence) => sentence.trim()).join(' ')
const goldOf = (label) => Object.keys(LABELS).find((verdict) => LABELS[verdict].includes(label)) ?? 'NEUTRAL'

/** In a seeded order, so that a smaller sample is the start of a larger one. */
function shuffled(items) {
  const random = seeded(1)
  const keyed = items.map((item) => [random(), item])
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item)
}

/** Macro-F1 over `classes` and one more class, which holds every other verdict. */
function measure(items, verdicts, classes = SIDES) {
  const classOf = (verdict) => (classes.includes(verdict) ? verdict : 'other')
  const pairs = items.map(({ gold }, at) => [classOf(gold), classOf(verdicts[at])])
  const each = [...classes, 'other'].map((name) => {
    const [due, given] = [0, 1].map((side) => pairs.filter((pair) => pair[side] === name).length)
    const right = pairs.filter((pair) => pair.every((one) => one === name)).length
    return { name, due, given, right, f1: (2 * right) / (due + given || 1) }
  })
  const ratio = (part, whole) => `${whole ? (part / whole).toFixed(2) : 'none'} (${part}/${whole})`
  const f1 = each.reduce((sum, one) => sum + one.f1, 0) / each.length
  const parts = each.slice(0, -1).map(({ name, due, given, right }) => {
    return `${name} precision ${ratio(right, given)}, recall ${ratio(right, due)}`
  })
  const unverified = verdicts.filter((verdict) => verdict === 'UNVERIFIED').length
  const value = `macro-F1 ${f1.toFixed(3)} on ${items.length}; ${parts.join('; ')}; ${unverified} UNVERIFIED`
  return { value, f1, precision: each[0].right / each[0].given }
}

/** Each claim with the abstract that it cites. The halves share no abstract; thresholds were chosen on the even one. */
function scifact(dataDir) {
  const corpus = new Map(readJsonLines(dataDir, 'scifact/corpus.jsonl.gz').map((paper) => [paper.doc_id, paper]))
  const items = readJsonLines(dataDir, 'scifact/claims.jsonl').map(({ claim, label, evidence, cited_doc_ids }) => {
    const { doc_id: id, title, sentences } = corpus.get(evidence[0]?.doc_id ?? cited_doc_ids[0])
    return { claim, gold: goldOf(label), id, title, text: textOf(sentences) }
  })
  const [tuning, heldOut] = [0, 1].map((half) => shuffled(items).filter(({ id }) => id % 2 === half))
  return { corpus, tuning, heldOut }
}

async function verdictsOn(items, { judge, config }) {
  const pairs = items.map(({ claim, title, text }) => ({ claim, document: { id: 'source', title, text } }))
  const rulings = await judgeAll(resolveJudge(judge, { config }), pairs)
  const failures = rulings.filter(({ failed }) => failed)
  if (failures.length > 0)
    console.error(`  The judge failed on ${failures.length} of ${items.length}. ${failures[0].reason}`)
  return rulings.map(({ verdict }) => verdict)
}

async function judged(what, all, settings, classes) {
  const items = shuffled(all).slice(0, settings.sample)
  return [{ what, value: measure(items, await verdictsOn(items, settings), classes).value }]
}

const SETS = {
  async scifact(dataDir, settings) {
    const { tuning, heldOut } = scifact(dataDir)
    const rows = []
    for (const [half, all] of Object.entries({ tuning, 'held-out': heldOut })) {
      const items = all.slice(0, settings.sample)
      const { value, f1, precision } = measure(items, await verdictsOn(items, settings))
      const target = { target: 'macro-F1 0.62, precision of SUPPORTED 0.85', met: f1 >= 0.62 && precision >= 0.85 }
      rows.push({ what: `scifact, cited abstract, ${half} half`, value, ...(settings.judge === 'local' && target) })
    }
    return rows
  },

  async 'scifact-corpus'(dataDir, { judge, config, sample }) {
    const { corpus, heldOut } = scifact(dataDir)
    const documents = [...corpus].map(([id, { title, sentences }]) => ({ id: `${id}`, title, text: textOf(sentences) }))
    // The search that a folder gets, indexed once for all claims.
    const search = searchDocuments(documents)
    try {
      const options = { ...config, judge, search, scholarly: false }
      const [items, verdicts] = [heldOut.slice(0, sample), []]
      for (const { claim } of items) verdicts.push((await verifyClaim(claim, options)).verdict)
      const what = `scifact, verifyClaim over ${corpus.size} abstracts, held-out half`
      return [{ what, value: measure(items, verdicts).value }]
    } finally {
      await search.close()
    }
  },

  wice(dataDir, settings) {
    const items = readJsonLines(dataDir, 'wice/claims.jsonl.gz').map(({ claim, label, source_sentences }) => {
      return { claim, gold: goldOf(label), text: source_sentences.join('\n\n') }
    })
    return judged('wice, cited page', items, settings, ['SUPPORTED', 'PARTIAL'])
  },

  'climate-fever'(dataDir, settings) {
    const items = readJsonLines(dataDir, 'climate-fever/claims.jsonl.gz').flatMap(({ claim, evidence }) =>
      evidence.map(({ article, text, label }) => ({ claim, gold: goldOf(label), title: article, text })),
    )
    return judged('climate-fever, claim and sentence', items, settings)
  },

  'ocnli-zh'(dataDir, settings) {
    const items = readJsonLines(dataDir, 'ocnli-zh/pairs.jsonl.gz').map(({ claim, label, evidence }) => {
      return { claim, gold: goldOf(label), text: evidence }
    })
    return judged('ocnli-zh', items, settings)
  },
}

/**
 * @param {string} dataDir
 * @param {{ judge?: string, sample?: string, sets?: string }} flags `chat` is the endpoint of the user's configuration
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run(dataDir, { judge: name = 'rules', sample = '200', sets = Object.keys(SETS).join() }) {
  const { chat, judge: _judge, search: _search, storePath: _store, ...config } = await loadConfig()
  const judge = new Map(Object.entries({ rules: 'rules', local: 'local', chat })).get(name)
  if (!judge) throw new Error('--judge is rules, local, or chat with a chat endpoint in the configuration')
  if (!/^(?:all|[1-9]\d*)$/.test(sample)) throw new Error('--sample is a number, or all')
  const chosen = sets.split(',')
  if (!chosen.every((set) => Object.hasOwn(SETS, set))) throw new Error(`--sets takes ${Object.keys(SETS).join()}`)
  const rows = []
  for (const set of chosen)
    rows.push(...(await SETS[set](dataDir, { judge, config, sample: Number(sample) || undefined })))
  return rows.map((row) => ({ ...row, what: `${name} on ${row.what}` }))
}
