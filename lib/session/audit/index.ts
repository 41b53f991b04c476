import { anchorQuotesAsync } from '../../anchor/index.js'
import { pacer } from '../../pace.js'
import { count } from '../../render/text.js'
import { requireBoolean } from '../../validate.js'
import { type Conversation, readConversation } from '../conversation.js'
import { Family } from '../family.js'
import { locate, neighboursOf, settingsOf } from '../locate.js'
import { TORN } from '../scan.js'
import { Addresses } from './addresses.js'
import { type Answer, chooseAnswers, citedIn } from './answers.js'
import { gatherDossier } from './evidence.js'
import { type Finding, type Gap, type Moment, precedes } from './model.js'
import { type Quote, Quotes } from './quotes.js'
import { gatherParty, type Whereabouts } from './subagents.js'
import { troubleIn } from './trouble.js'
import type { AuditedCitation, AuditStatus, SessionAudit, SessionAuditOptions } from './types.js'

/** Each status in words, in the order of a summary. */
export const STATUS_WORDS: Record<AuditStatus, string> = {
  READ: 'read',
  SNIPPET_ONLY: 'seen only in a snippet',
  USER_SUPPLIED: 'only from the user',
  ALTERED: 'altered',
  WRONG_SOURCE: 'from another source',
  NEVER_SEEN: 'never seen',
  UNKNOWN: 'unknown',
}

/** The statuses that fail an audit. */
export const FAILING: readonly AuditStatus[] = ['ALTERED', 'WRONG_SOURCE', 'NEVER_SEEN', 'UNKNOWN']

/** The front page of a local server is a place to go, not a source. */
const LOCAL_SERVER = /^https?:\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::\d+)?\/?$/i

/** A citation is called wrong only if all that it could rest on was looked at. */
function inView(finding: Finding, at: Moment, gaps: Gap[]): Finding {
  const gap = FAILING.includes(finding.status) && gaps.find((earlier) => precedes(earlier, at))
  return gap ? { ...finding, status: 'UNKNOWN', reason: `${finding.reason}, but ${gap.reason}` } : finding
}

function summarise({
  ok,
  answers,
  citations,
  totals,
  failures,
  unreturned,
  torn,
}: Omit<SessionAudit, 'summary'>): string {
  const parts = Object.entries(STATUS_WORDS).flatMap(([status, words]) => {
    const number = totals[status as AuditStatus]
    return number > 0 ? [`${number} ${words}`] : []
  })
  const scope = `in ${count(answers, 'answer')}`
  const sentences = [
    !ok && 'Failed.',
    citations.length === 0
      ? `No quotations or links ${scope}, so nothing was verified.`
      : `${count(citations.length, 'citation')} ${scope}: ${parts.join(', ')}.`,
    torn && 'The log is torn.',
    failures.length > 0 && `${count(failures.length, 'repeated failure')}.`,
    unreturned.length > 0 && `${count(unreturned.length, 'call')} never returned.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

/** Audits a conversation, wherever it and its subagents come from. */
export async function auditConversation(
  main: Conversation,
  whereabouts: Whereabouts,
  options: SessionAuditOptions,
): Promise<SessionAudit> {
  const { signal } = whereabouts
  const pace = pacer(signal)
  const strict = requireBoolean('options.strict', options.strict ?? false)
  const sessionId = main.header.id
  const answers = chooseAnswers(main, options)
  const notices = main.torn ? [TORN] : []
  const quoted: (Quote & { answer: Answer; line: number })[] = []
  const linked: { address: string; at: Moment; answer: Answer; line: number }[] = []
  for (const answer of answers) {
    const at = { sessionId, seq: answer.seq, time: answer.time }
    const cited = await citedIn(answer, signal)
    for (const quote of cited.quotes) quoted.push({ ...quote, at, answer })
    for (const link of cited.addresses) linked.push({ ...link, at, answer })
    for (const warning of cited.warnings) notices.push(`Event ${answer.seq}, ${warning}.`)
  }

  const party = await gatherParty(main, whereabouts)
  const dossier = await gatherDossier(main, party, signal)
  const addresses = new Addresses(dossier)
  for (const evidence of dossier.evidence) {
    await pace()
    addresses.add(evidence, linked.length > 0)
  }
  // Anchoring in no text tells which quotations it refuses for their length.
  const bare = await anchorQuotesAsync(
    quoted.map(({ words }) => words),
    '',
    { signal },
  )
  const quotes = new Quotes(dossier, addresses)
  await quotes.search(
    quoted.filter((_, n) => bare[n]?.code === 'NOT_FOUND'),
    signal,
  )

  const citations: AuditedCitation[] = []
  const add = (
    kind: AuditedCitation['kind'],
    text: string,
    place: { answer: Answer; at: Moment; line: number },
    finding: Finding,
  ): void => {
    const { answer, at, line } = place
    const {
      status,
      reason,
      evidence = null,
      matchedText = null,
      differences = [],
      warnings = [],
    } = inView(finding, at, dossier.gaps)
    const where = { messageId: answer.id, seq: answer.seq, turn: answer.turn, line }
    citations.push({ kind, text, status, reason, ...where, evidence, matchedText, differences, warnings })
  }
  for (const [n, quote] of quoted.entries()) {
    const code = bare[n]?.code
    if (code === 'TOO_SHORT') continue
    add(
      'quote',
      quote.words,
      quote,
      code === 'TOO_LONG' ? { status: 'UNKNOWN', reason: 'it is too long to look for' } : quotes.judge(quote),
    )
  }
  for (const link of linked) {
    await pace()
    const finding = addresses.judge(link.address, link.at)
    if (finding.status !== 'READ' && LOCAL_SERVER.test(link.address)) continue
    add(
      /^(?:doi:|10\.|https?:\/\/(?:\w+\.)?doi\.org\/)/i.test(link.address) ? 'doi' : 'url',
      link.address,
      link,
      finding,
    )
  }
  citations.sort((a, b) => a.seq - b.seq || a.line - b.line)

  const totals = Object.fromEntries(Object.keys(STATUS_WORDS).map((status) => [status, 0])) as SessionAudit['totals']
  for (const { status } of citations) totals[status]++
  const sessions = [
    main,
    ...party.subagents.filter(({ until }) => until === Infinity).map(({ conversation }) => conversation),
  ]
  const trouble =
    options.messageId === undefined ? sessions.map((session) => troubleIn(session, whereabouts.live !== undefined)) : []
  const audit = {
    ok: !main.torn && citations.every(({ status }) => (strict ? status === 'READ' : !FAILING.includes(status))),
    ...{ sessionId, answers: answers.length, citations, totals },
    shortQuotes: bare.filter(({ code }) => code === 'TOO_SHORT').length,
    subagents: party.subagents.map(({ conversation }) => conversation.header.id),
    failures: trouble.flatMap(({ failures }) => failures),
    unreturned: trouble.flatMap(({ unreturned }) => unreturned),
    torn: main.torn,
    notices: [...notices, ...dossier.gaps.map(({ reason }) => `Not all could be looked at: ${reason}.`)],
  }
  return { ...audit, summary: summarise(audit) }
}

/**
 * Checks each quotation, URL and DOI in an agent's answers against what tools returned earlier in that session and its
 * subagents. The model's own words are no evidence, even when a tool gives them back. It uses no model and no network.
 */
export async function auditSession(path: string, options: SessionAuditOptions = {}): Promise<SessionAudit> {
  const { home, signal } = settingsOf(options)
  const log = await locate(path, home)
  const main = await readConversation(log, signal)
  return auditConversation(
    main,
    { family: new Family(await neighboursOf(log, main.header.id), signal), signal },
    options,
  )
}
