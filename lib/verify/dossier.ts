import { contentHash } from '../anchor/index.js'
import { judgeAll } from '../judge/index.js'
import type { Ruling } from '../judge/types.js'
import { clip, count } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { type Doubt, doubtIn } from './doubts.js'
import type { Run } from './run.js'

/** All that a run has on one claim. */
export class Dossier {
  readonly claim: string
  readonly rulings: Map<Member, Ruling> = new Map()
  /** For documents on which the judge abstained. */
  readonly doubts: Map<Member, Doubt> = new Map()
  /** What the input cites for it. Without a `member`, `why` says what kept that from being read. */
  readonly cited: { marker: string; member?: Member; why?: string }[] = []
  readonly notes: Set<string> = new Set()
  /** What was left undone or failed, and might go better another time. A finding with a gap is not used again. */
  readonly gaps: Set<string> = new Set()

  constructor(claim: string) {
    this.claim = claim
  }

  /** Whether nothing was left undone. */
  get isWhole(): boolean {
    return this.gaps.size === 0 && ![...this.rulings.values()].some(({ failed }) => failed)
  }
}

/** Whether a ruling is for or against its claim. */
export function takesSide({ verdict }: Ruling): boolean {
  return verdict !== 'NEUTRAL' && verdict !== 'UNVERIFIED'
}

/** Puts a claim and some documents before the judge, but for those that it has ruled on. */
export async function examine(run: Run, dossier: Dossier, members: readonly Member[]): Promise<void> {
  const { journal, judge, signal, shelf } = run
  const { claim, rulings } = dossier
  const unseen = [...new Set(members)].filter((member) => !member.failure && !rulings.has(member))
  const stepOf = ({ title, text }: Member): unknown[] => ['ruling', claim, title, contentHash(text)]
  const found = new Map<Member, Ruling>()
  for (const member of journal.isOpen ? unseen : []) {
    const kept = await journal.get<Ruling>(stepOf(member))
    if (kept) found.set(member, kept)
  }
  const due = unseen.filter((member) => !found.has(member))
  if (due.length > 0) {
    run.tell('judge', `judging ${count(due.length, 'source')} on: ${claim}`)
    const pairs = due.map(({ id, title = null, text }) => ({ claim, document: { id, title, text } }))
    for (const [index, ruling] of (await judgeAll(judge, pairs, { signal })).entries()) {
      const member = due[index] as Member
      found.set(member, ruling)
      if (ruling.failed) run.warn(`The judge gave no ruling on some sources: ${clip(ruling.reason, 300)}`)
      else if (journal.isOpen) await journal.put(stepOf(member), ruling)
    }
  }
  for (const [member, { verdict, failed }] of found) {
    const doubt = verdict === 'UNVERIFIED' && !failed && (await doubtIn(claim, member, signal))
    if (doubt) dossier.doubts.set(member, doubt)
  }
  // A ruling enters the dossier only once it is known whether its source was retracted.
  await shelf.weigh(unseen.filter((member) => takesSide(found.get(member) as Ruling) || dossier.doubts.has(member)))
  for (const member of unseen) rulings.set(member, found.get(member) as Ruling)
}
