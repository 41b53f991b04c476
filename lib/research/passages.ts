import { prepareText } from '../judge/passages.js'
import { termsOf } from '../judge/terms.js'
import type { Passage } from '../judge/types.js'
import { pacer } from '../pace.js'
import { interleave } from '../parallel.js'
import { columnsOf } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { citationOf } from '../verify/conclude.js'
import type { Run } from '../verify/run.js'
import { byOrigin } from '../verify/select.js'
import type { Citation } from '../verify/types.js'

const MAX_DOCUMENTS = 10
/** How many sentences of each document are ranked, and how many in all a model is shown. */
const SENTENCES = { ranked: 24, shown: 30 }
const MAX_SHOWN = 8
/** What a passage must score to be shown as on a question's subject: at all, and as a share of the best. */
const ON_SUBJECT = { least: 0.4, ofBest: 0.6 }
/** What a term is worth in the title alone, and what a passage keeps for each before it of its document. */
const IN_TITLE = 0.4
const REPEAT = 0.9
/** A shorter sentence is shown with the next of its paragraph. */
const SHORT_COLUMNS = 90

/** Words that ask, and that no answer repeats. */
const ASKING =
  /\b(?:how (?:many|much|long|often)|tell me|explain|describe|please|known)\b|^deep research:|请问|为什么|是什么|什么时候|什么|怎么样?|怎样|如何|为何|多少|哪[些个里儿一]?|是否|有没有|[谁吗呢的了]/giu
const WANTS_FIGURE =
  /\b(?:how (?:many|much|long|old|large|big|far|high|tall)|when|what (?:year|date|share|percent))|多[少长大高久]|何时|什么时候|哪一?年|几/i

/** A sentence, with how much of a question it covers from 0 to 1. */
interface Match {
  passage: Passage
  score: number
}

/** The sentences of a document that bear most on a question, the best first. */
export interface Excerpt {
  member: Member
  matches: Match[]
}

/** How much a sentence can tell: a heading, a line of contents or a question names a subject and says little of it. */
function substanceOf({ text }: Passage, title: string, wantsFigure: boolean): number {
  const isLabel = /^#|[?？]$|(?:\. ?){4}/.test(text) || title.includes(text) || !/[.!。！;；:：]["”’)）\]]*$/.test(text)
  return (isLabel ? 0.65 : 1) * (wantsFigure && !/\d/.test(text) ? 0.8 : 1)
}

/** Excerpts of the documents that match best, with every origin before any reprint. `wordings` may be in several languages. */
export async function excerptsOf(
  run: Run,
  wordings: readonly string[],
  members: readonly Member[],
): Promise<Excerpt[]> {
  const subjects = wordings.map((words) => words.replace(ASKING, ' '))
  const asked = subjects.map((words) => [...new Set(termsOf(words))])
  const holders = new Map(asked.flat().map((term) => [term, 0]))
  const pause = pacer(run.signal)
  const read: { member: Member; passages: Passage[] }[] = []
  for (const member of members) {
    const prepared = await prepareText(member.text, run.signal)
    for (const [term, amount] of holders) holders.set(term, amount + Number(prepared.has(term)))
    read.push({ member, passages: prepared.best(subjects.join(' '), SENTENCES.ranked) })
    await pause()
  }
  // A pair of characters that no document has mostly lies across two words.
  const weightOf = (term: string): number =>
    holders.get(term) || !/\p{sc=Han}/u.test(term) ? Math.log(2 + members.length / (holders.get(term) || 1)) : 0.3
  const sum = (terms: string[], worth: (term: string) => number): number =>
    terms.reduce((total, term) => total + weightOf(term) * worth(term), 0)
  const wantsFigure = WANTS_FIGURE.test(wordings[0] ?? '')

  const excerpts: Excerpt[] = []
  for (const { member, passages } of read) {
    const titled = new Set(termsOf(member.title ?? ''))
    const matches = passages.map((passage): Match => {
      const held = new Set(termsOf(passage.text))
      const worth = (term: string): number => (held.has(term) ? 1 : titled.has(term) ? IN_TITLE : 0)
      const share = Math.max(...asked.map((terms) => sum(terms, worth) / (sum(terms, () => 1) || 1)))
      return { passage, score: share * substanceOf(passage, member.title ?? '', wantsFigure) }
    })
    if (matches.length > 0) excerpts.push({ member, matches: matches.sort((a, b) => b.score - a.score) })
    await pause()
  }
  excerpts.sort((a, b) => (b.matches[0]?.score ?? 0) - (a.matches[0]?.score ?? 0))
  const byMember = new Map(excerpts.map((excerpt) => [excerpt.member, excerpt]))
  const chosen = interleave(await byOrigin(run, [...byMember.keys()])).slice(0, MAX_DOCUMENTS)
  const each = Math.ceil(SENTENCES.shown / Math.max(2, chosen.length))
  return chosen.map((member) => ({ member, matches: byMember.get(member)?.matches.slice(0, each) ?? [] }))
}

/** A short sentence with the next one of its paragraph, which often holds what it announces. */
async function withSequel(run: Run, { text }: Member, passage: Passage): Promise<Passage> {
  if (columnsOf(passage.text) >= SHORT_COLUMNS) return passage
  const next = (await prepareText(text, run.signal)).sentences.find(({ charStart }) => charStart >= passage.charEnd)
  const isAnnounced = /[:：?？]$/.test(passage.text)
  if (!next || (!isAnnounced && text.slice(passage.charEnd, next.charStart).includes('\n'))) return passage
  return { text: text.slice(passage.charStart, next.charEnd), charStart: passage.charStart, charEnd: next.charEnd }
}

/** The best passages as citations that take no side, for a question that no verdict answers. */
export async function neutralCitations(run: Run, excerpts: readonly Excerpt[]): Promise<Citation[]> {
  const least = Math.max(ON_SUBJECT.least, ON_SUBJECT.ofBest * (excerpts[0]?.matches[0]?.score ?? 0))
  const ranked = excerpts
    .flatMap(({ member, matches }) =>
      matches
        .filter(({ score }) => score >= least)
        .map(({ passage, score }, at) => ({ member, passage, rank: score * REPEAT ** at })),
    )
    .sort((a, b) => b.rank - a.rank)
  const shown: { member: Member; passage: Passage }[] = []
  for (const { member, passage: own } of ranked) {
    if (shown.length === MAX_SHOWN) break
    if (shown.some(({ passage }) => passage.text.includes(own.text))) continue
    const longer = await withSequel(run, member, own)
    shown.push({
      member,
      passage: shown.some(({ passage }) => longer.text.slice(own.text.length).includes(passage.text.slice(0, 40)))
        ? own
        : longer,
    })
  }
  await run.shelf.weigh(shown.map(({ member }) => member))
  return shown.map(({ member, passage }) => {
    const { standing, remark } = run.shelf.standingOf(member)
    const discounted = standing === 'retracted' ? `it is retracted: ${remark}` : null
    return { ...citationOf(member, passage, 'NEUTRAL'), discounted }
  })
}
