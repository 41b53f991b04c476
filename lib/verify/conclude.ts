import { contentHash } from '../anchor/index.js'
import { overlapOf } from '../judge/terms.js'
import type { Passage, Ruling, Verdict } from '../judge/types.js'
import { claimId, volatilityOf } from '../recall/index.js'
import { clip, count, some } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { type Dossier, takesSide } from './dossier.js'
import type { Doubt } from './doubts.js'
import { withoutEchoes } from './echoes.js'
import type { Run } from './run.js'
import type { Citation, CitedSource, Claim } from './types.js'
import { decide, type Side } from './verdict.js'

const MAX_REASONS = 3
const MAX_LEADS = 2

const CITED_SAYS: Record<Exclude<Verdict, 'SUPPORTED'>, string> = {
  PARTIAL: 'supports only a part of it',
  CONTRADICTED: 'contradicts it',
  NEUTRAL: 'does not bear it out',
  UNVERIFIED: 'was not shown to bear it out',
}

/** A passage of a document's main text as a citation. */
export function citationOf(member: Member, { charStart, charEnd }: Passage, stance: Citation['stance']): Citation {
  const { id: docId, url = null, text } = member
  const quote = text.slice(charStart, charEnd)
  const page = member.fullText === text ? member.pages?.findLast((each) => each.charStart <= charStart) : undefined
  return {
    docId,
    url,
    sha256: contentHash(text),
    quote,
    charStart,
    charEnd,
    ...(page && { page: page.number }),
    stance,
    origins: [docId],
    discounted: null,
  }
}

/** The citations with one stance, and the origins behind them. What draws only on a retracted paper falls with it. */
async function sideOf(
  run: Run,
  { claim, rulings }: Dossier,
  stance: Citation['stance'],
): Promise<Side & { citations: Citation[] }> {
  const { shelf } = run
  const ruled = [...rulings].filter(([, { verdict }]) => verdict === stance)
  const quoted = ruled.map(([, { passages }]) => passages)
  const compared = stance === 'CONTRADICTED' ? withoutEchoes(claim, quoted) : quoted
  const documents = ruled.map(([member], at) => ({ ...member, passages: compared[at] }))
  const origins =
    documents.length > 1
      ? (await shelf.collection.lineage(undefined, documents)).origins
      : documents.map(({ id }) => ({ id, members: [id] }))
  const standings = new Map(ruled.map(([member]) => [member.id, shelf.standingOf(member)]))
  const standing = (id: string): string | null | undefined => standings.get(id)?.standing
  const isPaper = (id: string): boolean =>
    ['flagship', 'peer-reviewed'].includes(standings.get(id)?.credibility.kind ?? '')
  // Undated copies of one text have no certain root, so any of them may be the paper that the others repeat.
  const sound = origins.filter(({ members }) => !members.some((id) => standing(id) === 'retracted' && isOnlyIn(id)))
  function isOnlyIn(id: string): boolean {
    return origins.filter(({ members }) => members.includes(id)).length === 1
  }
  const isFirm = ({ members }: (typeof origins)[number]): boolean =>
    members.some((each) => isPaper(each) && !standing(each)) || !members.some(standing)

  const counted: [Member, Ruling][] = []
  const citations = ruled.flatMap(([member, ruling]) => {
    const drawsOn = (among: typeof origins): string[] =>
      among.filter(({ members }) => members.includes(member.id)).map(({ id }) => id)
    const own = standings.get(member.id)
    const inherited = drawsOn(sound).length === 0 ? 'it has one origin with a retracted paper' : null
    const discounted = own?.standing === 'retracted' ? `it is retracted: ${own.remark}` : inherited
    if (!discounted) counted.push([member, ruling])
    const roots = drawsOn(discounted ? origins : sound)
    return ruling.passages.map((passage) => ({ ...citationOf(member, passage, stance), origins: roots, discounted }))
  })
  const leads = ({ docId, origins }: Citation): number => Number(origins.includes(docId))
  return {
    origins: sound.length,
    documents: counted.length,
    credibility: Math.max(0, ...counted.map(([member]) => shelf.standingOf(member).credibility.score)),
    score: Math.max(0, ...counted.map(([, { score }]) => score)),
    provisional: !sound.some(isFirm),
    citations: citations.sort((a, b) => leads(b) - leads(a)),
  }
}

/** The passages that seem to be on one side, in documents on which the judge abstained. They take no side. */
function doubtsOn(run: Run, { doubts, rulings }: Dossier, side: Doubt['side']): Citation[] {
  return [...doubts]
    .filter(([member, doubt]) => doubt.side === side && rulings.has(member))
    .filter(([member]) => run.shelf.standingOf(member).standing !== 'retracted')
    .map(([member, { passage }]) => citationOf(member, passage, 'NEUTRAL'))
}

/** What each source that the input cites does for the claim, and a note for each that does not bear it out. */
function citedOf({ cited, rulings }: Dossier, citations: Citation[]): { cited: CitedSource[]; notes: string[] } {
  const notes: string[] = []
  const verdicts = cited.map(({ marker, member, why }): CitedSource => {
    const discounted = citations.find(({ docId }) => docId === member?.id)?.discounted
    const verdict = (member && !discounted && rulings.get(member)?.verdict) || 'UNVERIFIED'
    const unread = member?.failure && `it could not be read: ${member.failure.reason}`
    const cause = why ?? unread ?? discounted ?? (verdict === 'CONTRADICTED' ? null : member?.incomplete)
    if (verdict !== 'SUPPORTED') {
      notes.push(`The cited source ${clip(marker, 200)} ${CITED_SAYS[verdict]}${cause ? ` (${clip(cause, 300)})` : ''}`)
    }
    return { marker, docId: member?.id ?? null, verdict }
  })
  return { cited: verdicts, notes }
}

/** A note for each reason why documents got no ruling, first for those with a passage on the subject. */
function abstentionNotes(open: [Member, Ruling][]): string[] {
  const byReason = new Map<string, string[]>()
  for (const [{ id }, { reason }] of open.toSorted(([, a], [, b]) => b.passages.length - a.passages.length)) {
    const key = byReason.has(reason) || byReason.size < MAX_REASONS ? reason : 'other reasons'
    byReason.set(key, [...(byReason.get(key) ?? []), id])
  }
  return Array.from(byReason, ([reason, ids]) => `No ruling on ${some(ids)}: ${clip(reason, 300)}`)
}

function rulingNotes(run: Run, { rulings }: Dossier, citations: Citation[]): string[] {
  const all = [...rulings]
  const open = all.filter(([, { verdict }]) => verdict === 'UNVERIFIED')
  const rejected = all.reduce((sum, [, ruling]) => sum + ruling.rejected.length, 0)
  const inPart = all.filter(([{ incomplete }]) => incomplete).map(([{ id }]) => id)
  const abstained = run.judge.kind === 'rules' && all.length > 0 && open.length + citations.length === 0
  const notes = [
    ...citations.map(({ docId, discounted }) => discounted && `${clip(docId, 200)} counts for nothing: ${discounted}`),
    ...all.map(([member, ruling]) => {
      const { remark, standing } = run.shelf.standingOf(member)
      return takesSide(ruling) && standing !== 'retracted' && remark && `${clip(member.id, 200)}: ${remark}`
    }),
    ...abstentionNotes(open),
    abstained &&
      'The rules judge knows only what a source states in nearly the same words; a model judge reads paraphrases',
    rejected > 0 &&
      `Refused: ${count(rejected, 'quote')} that the judge gave, and that the source does not hold or that is no evidence`,
    inPart.length > 0 && `Only a part could be read of ${some(inPart)}`,
    all.length === 0 && 'No source on it was read and judged',
  ]
  return notes.filter((note) => typeof note === 'string')
}

/** The verdict on what a dossier holds now. It uses no network and no signal, so it serves after a cancel too. */
export async function conclude(run: Run, dossier: Dossier): Promise<Claim> {
  const support = await sideOf(run, dossier, 'SUPPORTED')
  const partial = await sideOf(run, dossier, 'PARTIAL')
  const refute = await sideOf(run, dossier, 'CONTRADICTED')
  const rulings = [...dossier.rulings.values()]
  const silent =
    rulings.length > 0 &&
    rulings.every(({ verdict }) => verdict === 'NEUTRAL') &&
    dossier.gaps.size === 0 &&
    run.shelf.unread === 0 &&
    dossier.cited.every(({ member }) => member && !member.failure)
  const isOneSided = support.origins > 0 !== refute.origins > 0
  const doubts = isOneSided ? doubtsOn(run, dossier, support.origins > 0 ? 'against' : 'for') : []
  const { reason, ...decision } = decide({ support, partial, refute, silent, doubts: doubts.length })
  const citations = [...support.citations, ...partial.citations, ...refute.citations, ...doubts]
  const { cited, notes } = citedOf(dossier, citations)
  return {
    id: claimId(dossier.claim),
    claim: dossier.claim,
    span: null,
    ...decision,
    supportIcs: support.origins,
    refuteIcs: refute.origins,
    sourceCount: rulings.filter(takesSide).length,
    citations,
    ...(cited.length > 0 && { cited }),
    notes: [...new Set([reason, ...notes, ...dossier.gaps, ...rulingNotes(run, dossier, citations), ...dossier.notes])],
    volatility: volatilityOf(dossier.claim),
    checkedAt: new Date().toISOString(),
    recalled: false,
    ...(!dossier.isWhole && { incomplete: true }),
  }
}

/** A claim without a verdict or a passage gets the closest ones on which the judge abstained, for a reader to judge. */
export function withLeads(claim: Claim, { rulings }: Dossier): Claim {
  if (claim.verdict !== 'UNVERIFIED' || claim.citations.length > 0) return claim
  const leads = [...rulings]
    .filter(([, { verdict }]) => verdict === 'UNVERIFIED')
    .flatMap(([member, { passages }]) => passages.slice(0, 1).map((passage) => ({ member, passage })))
    .map((lead) => ({ ...lead, ...overlapOf(claim.claim, lead.passage.text) }))
    .filter(({ shared, total }) => shared >= total / 2)
    .sort((a, b) => b.shared - a.shared)
  const distinct = leads.filter(
    ({ passage }, at) => leads.findIndex((each) => each.passage.text === passage.text) === at,
  )
  const citations = distinct.slice(0, MAX_LEADS).map(({ member, passage }) => citationOf(member, passage, 'NEUTRAL'))
  return { ...claim, citations }
}
