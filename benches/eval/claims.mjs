import { splitClaims } from '../../dist/claims/index.js'
import { readJsonLines, share } from '../support.mjs'

/**
 * @param {string} dataDir
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run(dataDir) {
  const sentences = []
  const totals = { ours: 0, theirs: 0, flagged: 0, unplaced: 0 }
  for (const [at, { response, sentences: labelled }] of readJsonLines(
    dataDir,
    'factcheck-bench',
    'responses.jsonl.gz',
  ).entries()) {
    const { claims } = await splitClaims(response)
    totals.ours += claims.length
    totals.flagged += claims.filter(({ note }) => note?.includes('outside')).length
    for (const { text, checkworthy, claims: theirs } of labelled) {
      const start = response.indexOf(text.trim())
      const isChecked = claims.some(
        ({ charStart, charEnd }) => charStart < start + text.trim().length && charEnd > start,
      )
      totals.theirs += theirs.length
      if (start < 0) totals.unplaced++
      else sentences.push({ half: at % 2, isWorthy: checkworthy === 'yes', isChecked })
    }
  }
  const row = (what, isWorthy) => {
    const rate = (list) => share(list.filter(({ isChecked }) => isChecked === isWorthy).length, list.length)
    const own = sentences.filter((each) => each.isWorthy === isWorthy)
    const halves = [0, 1].map((half) => rate(own.filter((each) => each.half === half)))
    return { what: `factcheck-bench: ${what}`, value: `${rate(own)}; halves ${halves.join(' and ')}` }
  }
  return [
    row('check-worthy sentences that give a claim', true),
    row('other sentences that are set aside', false),
    { what: 'labelled sentences that are not in their answer word for word', value: String(totals.unplaced) },
    { what: "claims by rules, against the annotators'", value: `${totals.ours} against ${totals.theirs}` },
    { what: 'claims flagged for a pronoun', value: share(totals.flagged, totals.ours) },
  ]
}
