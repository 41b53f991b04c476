import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openStore } from '../../dist/index.js'
import { runPeer, seeded, timed } from '../support.mjs'

const DOCUMENTS = 100_000
const VOCABULARY = 200_000
const QUERIES = 100
const PEER_QUERIES = 20

/** Words drawn by Zipf's law. They are made up, so no stop list spares the search the most common ones. */
function corpus() {
  const random = seeded(4)
  const syllables = [...'bdfgklmnprstvz'].flatMap((consonant) => [...'aiou'].map((vowel) => consonant + vowel))
  const spell = (rank) => syllables[rank % 56] + (rank < 56 ? '' : spell(Math.floor(rank / 56)))
  const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => spell(rank))
  const words = (length) => Array.from({ length }, () => vocabulary[Math.floor(VOCABULARY ** random()) - 1]).join(' ')
  const sentences = (length) => Array.from({ length }, () => `A ${words(19)}.`).join(' ')
  return {
    documents: Array.from({ length: DOCUMENTS }, (_, at) => ({
      id: `${at}`,
      title: words(8),
      text: sentences(5 + (at % 11)),
    })),
    queries: Array.from({ length: QUERIES }, (_, at) => words(8 + (at % 13))),
  }
}

const quantile = (values, part) => values.toSorted((a, b) => a - b)[Math.floor(values.length * part)]

async function measure(path, { documents, queries }) {
  const writer = openStore(path)
  const addMs = await timed(() => writer.add(documents))
  await writer.close()
  const store = openStore(path)
  const times = []
  for (const query of queries) times.push(await timed(() => store.search(query)))
  const { bytes } = await store.stats()
  await store.close()
  return { addMs, times, bytes }
}

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run() {
  const { documents, queries } = corpus()
  const folder = mkdtempSync(join(tmpdir(), 'ddr-bench-'))
  const { addMs, times, bytes } = await measure(join(folder, 'store.db'), { documents, queries }).finally(() =>
    rmSync(folder, { recursive: true, force: true }),
  )
  const peer = runPeer('fts5_search.py', { documents, queries: queries.slice(0, PEER_QUERIES) })
  const [ours, theirs] = [times.slice(0, PEER_QUERIES), peer.result?.ms ?? []].map((list) => quantile(list, 0.5))
  const textBytes = documents.reduce((sum, { text }) => sum + text.length, 0)
  return [
    {
      what: 'search in a file of 100,000 synthetic documents of 100 to 300 words, for 8 to 20 words',
      value: `median ${quantile(times, 0.5).toFixed(0)} ms, 95th percentile ${quantile(times, 0.95).toFixed(0)} ms`,
      target: 'median under 100 ms',
      met: quantile(times, 0.5) < 100,
    },
    {
      what: `the first ${PEER_QUERIES} of those queries`,
      value:
        peer.fault ??
        `${(theirs / ours).toFixed(1)}x plain FTS5 in memory (median ${ours.toFixed(0)} ms against ${theirs.toFixed(0)} ms)`,
    },
    {
      what: 'adding those documents',
      value: `${Math.round(DOCUMENTS / (addMs / 1000))} a second; the file is ${(bytes / textBytes).toFixed(1)}x their text`,
    },
  ]
}
