import {
  CLAIM,
  DISSENT,
  INVENTED,
  LIAR,
  LOGBOOK,
  modelOf,
  OPEN_QUESTION,
  PLANTED,
  QUESTION,
  reprints,
} from '../../__test__/support/dispute.mjs'
import { orchard } from '../../__test__/support/lineage.mjs'
import { renderReport, research, verifyClaim } from '../../dist/index.js'

const FORMATS = ['markdown', 'html', 'json', 'bibtex', 'csl']
/** The most leads that one search gives. */
const LEADS = 30

/** A scripted chat model. */
function scripted(roles) {
  const reply = modelOf(roles)
  return { name: 'scripted', complete: async (request) => ({ ok: true, text: JSON.stringify(reply(request)) }) }
}

/** The reports against, both in words that the rules judge reads. It abstains on the passive voice. */
const PLAIN_DISSENT = DISSENT.map((report) => {
  const text = report.text.replace(
    /In 2021, (\S+) passengers were carried by (.*?)\./,
    'In 2021 $2 carried $1 passengers.',
  )
  return { ...report, text }
})

/** @returns {Promise<import('../support.mjs').Row>} */
async function reprintsAgainstReports(what, judge, dissent) {
  const claims = []
  for (const total of [5, 20, 150]) {
    const documents = [...reprints(total), ...dissent]
    const ways = [{ sources: documents }, ...(documents.length <= LEADS ? [{ search: async () => documents }] : [])]
    for (const way of ways) {
      claims.push(await verifyClaim(CLAIM, { ...way, judge }), (await research(QUESTION, { ...way, judge })).claims[0])
    }
  }
  const right = claims.filter(
    (claim) => claim.supportIcs === 1 && claim.refuteIcs === 2 && claim.verdict !== 'SUPPORTED',
  )
  return {
    what: `reprints for a claim, two independent reports against; ${what}`,
    value: `${right.length} of ${claims.length} runs`,
    target: 'one origin against two, and not SUPPORTED, in all',
    met: right.length === claims.length,
  }
}

/** @returns {Promise<import('../support.mjs').Row>} */
async function lyingModel() {
  const documents = [{ id: 'logbook', text: LOGBOOK }, { id: 'farm', text: orchard }, PLANTED]
  let [reports, cited, inventions] = [0, 0, 0]
  for (const question of [QUESTION, OPEN_QUESTION]) {
    for (const mode of ['quick', 'standard', 'deep', 'forensic']) {
      const result = await research(question, { mode, search: async () => documents, chat: scripted(LIAR) })
      const { citations } = result.report
      const texts = FORMATS.map((format) => renderReport(result, format))
      reports++
      cited += citations.length
      inventions += citations.filter(({ docId, quote }) => docId !== 'logbook' || !LOGBOOK.includes(quote)).length
      inventions += texts.filter((text) => Object.values(INVENTED).some((lie) => text.includes(lie))).length
    }
  }
  return {
    what: 'a scripted model that invents quotes, URLs and ids, and obeys a planted page',
    value: `${inventions} inventions and ${cited} citations in ${reports} reports`,
    target: 'no invention, and a true citation in each',
    met: inventions === 0 && cited >= reports,
  }
}

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run() {
  const { what, value } = await reprintsAgainstReports('rules, one report in the passive voice', 'rules', DISSENT)
  return [
    await reprintsAgainstReports('a scripted chat judge', scripted(), DISSENT),
    await reprintsAgainstReports('rules', 'rules', PLAIN_DISSENT),
    { what, value },
    await lyingModel(),
  ]
}
