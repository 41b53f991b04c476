import { prepareText } from '../judge/passages.js'
import { overlapOf } from '../judge/terms.js'
import type { Passage } from '../judge/types.js'
import type { Member } from '../sources/collection.js'
import { citationOf } from '../verify/conclude.js'
import { inParallel, interleave } from '../verify/parallel.js'
import type { Run } from '../verify/run.js'
import { byOrigin } from '../verify/select.js'
import type { Citation } from '../verify/types.js'

const MAX_DOCUMENTS = 10
const MAX_SHOWN = 4
/** The share of a question's terms that a passage needs to be shown as on its subject. */
const ON_SUBJECT = 0.4

/** The sentences of a document that bear most on a question. */
export interface Excerpt {
  member: Member
  passages: Passage[]
  /** The share of the question's terms in the best of them. */
  share: number
}

/** Excerpts of the documents that match best, with every origin before any reprint. `wordings` may be in several languages. */
export async function excerptsOf(
  run: Run,
  wordings: readonly string[],
  members: readonly Member[],
): Promise<Excerpt[]> {
  const all = await inParallel(members, 1, async (member): Promise<Excerpt> => {
    const passages = (await prepareText(member.text, run.signal)).best(wordings.join(' '), 3)
    const shares = wordings
      .map((words) => overlapOf(words, passages[0]?.text ?? ''))
      .map(({ shared, total }) => shared / (total || 1))
    return { member, passages, share: Math.max(...shares) }
  })
  const ranked = all.filter(({ passages }) => passages.length > 0).sort((a, b) => b.share - a.share)
  const byMember = new Map(ranked.map((excerpt) => [excerpt.member, excerpt]))
  const chosen = interleave(await byOrigin(run, [...byMember.keys()])).slice(0, MAX_DOCUMENTS)
  return chosen.flatMap((member) => byMember.get(member) ?? [])
}

/** The best passages as citations that take no side, for a question that no verdict answers. */
export async function neutralCitations(run: Run, excerpts: readonly Excerpt[]): Promise<Citation[]> {
  const distinct = excerpts.filter(
    ({ share, passages }, index) =>
      share >= ON_SUBJECT && excerpts.findIndex((other) => other.passages[0]?.text === passages[0]?.text) === index,
  )
  const shown = distinct.slice(0, MAX_SHOWN)
  await run.shelf.weigh(shown.map(({ member }) => member))
  return shown.map(({ member, passages }) => {
    const { standing, remark } = run.shelf.standingOf(member)
    const discounted = standing === 'retracted' ? `it is retracted: ${remark}` : null
    return { ...citationOf(member, passages[0] as Passage, 'NEUTRAL'), discounted }
  })
}
