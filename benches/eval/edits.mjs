import { killMidEdit, race } from '../../__test__/support/editors.mjs'
import { seeded } from '../support.mjs'

const ROUNDS = 10
const KILLS = 1000

/**
 * It needs none of the data.
 * @returns {Promise<import('../support.mjs').Row[]>}
 */
export async function run() {
  const rows = []
  for (const processes of [1, 8]) {
    let whole = 0
    for (let round = 0; round < ROUNDS; round++) {
      const { reported, landed, files } = await race(processes)
      whole += reported === 64 && landed === 64 && files.length === 1
    }
    const what = `rounds in which all of 64 racing edits landed, from ${processes} process(es)`
    rows.push({ what, value: `${whole} of ${ROUNDS}`, target: 'all', met: whole === ROUNDS })
  }
  const { mixed, lost, leftovers, mostFiles } = await killMidEdit(KILLS, seeded(1))
  return [
    ...rows,
    { what: `mixed files after ${KILLS} kills`, value: `${mixed}`, target: 'none', met: mixed === 0 },
    { what: 'reported edits that a kill lost', value: `${lost}`, target: 'none', met: lost === 0 },
    { what: 'kills that left a staged file', value: `${leftovers}, never more than ${mostFiles - 1} at once` },
  ]
}
