import { inParallel } from '../parallel.js'
import { count } from '../render/text.js'
import type { Run } from '../verify/run.js'
import type { Brief, Inquiry } from './inquiry.js'
import type { Findings } from './types.js'

const INQUIRIES_AT_ONCE = 3

/** The origins of the evidence, counted over the run and claim by claim. A new origin raises both. */
async function originCounts(run: Run, inquiries: readonly Inquiry[]): Promise<[number, number]> {
  const claims = inquiries.flatMap((inquiry) => inquiry.claims).filter(({ ics }) => ics > 0)
  const byClaim = claims.reduce((sum, { ics, supportIcs, refuteIcs }) => sum + Math.max(ics, supportIcs + refuteIcs), 0)
  return [(await run.shelf.lineageOf(claims)).ics, byClaim]
}

/** Runs rounds on the sub-questions that are not resolved, and tells why it stopped. `onRound` hears of each that starts. */
export async function runRounds(
  { run, mode }: Brief,
  inquiries: readonly Inquiry[],
  onRound: () => void,
): Promise<Findings['stopReason']> {
  const unresolved = (): Inquiry[] => inquiries.filter(({ coverage }) => coverage.status !== 'resolved')
  let before = [0, 0]
  for (let round = 0; round < mode.rounds; round++) {
    onRound()
    run.tell('plan', `round ${round + 1}: ${count(unresolved().length, 'open sub-question')}`)
    await inParallel(unresolved(), INQUIRIES_AT_ONCE, (inquiry) => inquiry.pursue(round))
    for (const inquiry of inquiries) await inquiry.review()
    const isCut = run.meter.reached.size > 0
    if (unresolved().length === 0 && !(isCut && inquiries.some(({ isWhole }) => !isWhole))) return 'resolved'
    if (isCut) return 'budget'
    const counts = await originCounts(run, inquiries)
    if (!run.search || counts.some((amount, index) => amount <= (before[index] ?? 0))) return 'no-progress'
    before = counts
  }
  run.warn(`This mode's ${count(mode.rounds, 'round')} left ${count(unresolved().length, 'sub-question')} unresolved`)
  return 'budget'
}
