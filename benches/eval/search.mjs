import { openStore } from '../../dist/index.js'
import { keywordsOf } from '../../dist/scholar/words.js'
import { keywords, plainWords, strictThenLoose } from '../../dist/search/query.js'
import { loosening } from '../../dist/search/service.js'
import { readJsonLines, share } from '../support.mjs'

const LIMIT = 5
const RANKED = 200

const stemsOf = (text) => keywordsOf(text).map((word) => word.slice(0, 6))

/**
 * How often a claim finds its evidence on a stand-in for an engine that wants every word unless `OR` joins them.
 * @param {string} dataDir
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run(dataDir) {
  const corpus = readJsonLines(dataDir, 'scifact', 'corpus.jsonl.gz')
  const documents = corpus.map(({ doc_id, title, sentences }) => ({
    id: `${doc_id}`,
    title,
    text: sentences.join(' '),
  }))
  const stems = new Map(documents.map(({ id, title, text }) => [id, new Set(stemsOf(`${title} ${text}`))]))
  const store = openStore(':memory:')
  await store.add(documents)

  async function engine(query) {
    const required = query.includes(' OR ') ? [] : stemsOf(query)
    const matches = new Set([...stems].filter(([, held]) => required.every((stem) => held.has(stem))).map(([id]) => id))
    if (matches.size === 0) return { leads: [] }
    const limit = required.length > 0 ? RANKED : LIMIT
    const hits = matches.size > LIMIT ? await store.search(query.replaceAll(' OR ', ' '), { limit }) : undefined
    const ids = hits?.map(({ docId }) => docId).filter((id) => matches.has(id)) ?? [...matches]
    return { leads: ids.slice(0, LIMIT).map((address) => ({ address })) }
  }

  const claims = readJsonLines(dataDir, 'scifact', 'claims.jsonl').filter(({ evidence }) => evidence.length > 0)
  async function found(queriesOf) {
    let hits = 0
    for (const { claim, evidence } of claims) {
      const { leads } = await loosening(queriesOf(claim), LIMIT, engine)
      hits += leads.slice(0, LIMIT).some(({ address }) => evidence.some(({ doc_id }) => `${doc_id}` === address))
    }
    return share(hits, claims.length)
  }
  const ours = await found((claim) => strictThenLoose(keywords(claim, 'en')))
  const asWritten = await found((claim) => [plainWords(claim)])
  await store.close()
  const what = `scifact: an evidence abstract in the top ${LIMIT} of an engine that wants every word`
  return [{ what, value: `${ours}; the claim as it is written ${asWritten}` }]
}
