import { fileURLToPath } from 'node:url'
import { routePrompt } from '../../dist/index.js'
import { readJsonLines, share } from '../support.mjs'

/**
 * Whether the lanes are all that the case needs, and none that it neither needs nor allows.
 * @param {{ lanes: string[], optional?: string[] }} labels
 * @param {string[]} routed
 * @returns {boolean}
 */
function isExact({ lanes, optional = [] }, routed) {
  return lanes.every((lane) => routed.includes(lane)) && routed.every((lane) => [...lanes, ...optional].includes(lane))
}

function rowsOf(set) {
  const cases = readJsonLines(fileURLToPath(new URL(`../routing/${set}.jsonl`, import.meta.url)))
  const routed = cases.map((labels) => ({ labels, ...routePrompt(labels.prompt) }))
  const row = (what, among, holds, target) => {
    const right = among.filter(holds).length
    const judged = target && set !== 'tuned' && { target: `${target}%`, met: 100 * right >= target * among.length }
    return { what: `${set}: ${what}`, value: share(right, among.length), ...judged }
  }
  const trivial = routed.filter(({ labels }) => labels.lanes.length === 0)
  const teams = routed.filter(({ labels }) => labels.collaboration)
  return [
    row('exact lanes', routed, ({ labels, lanes }) => isExact(labels, lanes), 75),
    row('trivial prompts with no lane', trivial, ({ lanes }) => lanes.length === 0, 90),
    row('collaboration told right', routed, ({ labels, collaboration }) => collaboration === labels.collaboration, 95),
    row('requests for collaboration found', teams, ({ collaboration }) => collaboration),
  ]
}

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run() {
  return ['tuned', 'unseen'].flatMap(rowsOf)
}
