import { some } from '../render/text.js'
import type { Findings } from '../research/types.js'
import type { Claim, RunRecord, Verification } from '../verify/types.js'
import { type CitedClaim, type Evidence, gatherEvidence, oneForEachOrigin } from './evidence.js'
import { plain, plainMessage } from './plain.js'
import { isMiscited, labelOf, sideOf, verdictLine } from './standing.js'
import type { Report, ReportCitation, ReportSection, ReportSentence } from './types.js'
import { type Wording, wordingFor } from './wording.js'

const MAX_PASSAGES = 4
/** The most passages on a question that has no verdict. */
const MAX_LEADS = 8
const MAX_CONCLUSIONS = 8
const MAX_FAULTS = 12

type Run = RunRecord & { claims: Claim[] }

/** A sentence that code wrote. */
export function stated(text: string, citations: readonly ReportCitation[] = []): ReportSentence {
  return { text, citations: citations.map(({ id }) => id), status: 'stated' }
}

function onSide({ citations }: CitedClaim, side: 'for' | 'against'): ReportCitation[] {
  return citations.filter((citation) => sideOf(citation) === side)
}

function leading(claim: CitedClaim, max: number): ReportCitation[] {
  return [...oneForEachOrigin(onSide(claim, 'for'), max), ...oneForEachOrigin(onSide(claim, 'against'), max)]
}

/** Whether a claim has a verdict that rests on passages. */
export function isDecided(claim: CitedClaim): boolean {
  return claim.verdict !== 'UNVERIFIED' && claim.citations.some(sideOf)
}

/** The passages against a claim. Beside its support, those that take no side are ones that may say otherwise. */
function objectionsTo(claim: CitedClaim): ReportCitation[] {
  const against = onSide(claim, 'against')
  return against.length > 0 || !isDecided(claim)
    ? against
    : claim.citations.filter(({ stance }) => stance === 'NEUTRAL')
}

/** A claim after its verdict, so that no reader takes it for a finding first. */
export function verdictSentence(claim: CitedClaim, words: Wording): ReportSentence {
  const text = verdictLine(claim, words) + words.colon + words.sentence(plain(claim.claim))
  return { ...stated(text, leading(claim, 3)), claimId: claim.id }
}

/** The addresses that are the run's own: those of its sources, and those that the checked text cites. */
function addressesOf({ sources, claims }: Run): Set<string> {
  const cited = claims.flatMap((claim) => claim.cited?.map(({ marker }) => marker) ?? [])
  return new Set([...sources.flatMap(({ id, url }) => (url ? [id, url] : [id])), ...cited])
}

function section(claim: CitedClaim, known: Set<string>, words: Wording): ReportSection {
  const uncounted = claim.citations.filter((citation) => !sideOf(citation))
  const passages = [
    ...leading(claim, MAX_PASSAGES),
    ...oneForEachOrigin(
      uncounted.filter(({ discounted }) => discounted !== null),
      MAX_PASSAGES,
    ),
    ...uncounted.filter(({ discounted }) => discounted === null).slice(0, isDecided(claim) ? MAX_PASSAGES : MAX_LEADS),
  ]
  return {
    heading: plain(claim.claim),
    claimId: claim.id,
    verdict: claim.verdict,
    sentences: [
      stated(verdictLine(claim, words), claim.citations.filter(sideOf)),
      ...passages.map(({ id, quote }): ReportSentence => ({ text: quote, citations: [id], status: 'quoted' })),
    ],
    notes: claim.notes.map((note) => plainMessage(words.message(note), known)),
  }
}

function capped(lines: string[], words: Wording): string[] {
  const distinct = [...new Set(lines)]
  const hidden = distinct.length - MAX_FAULTS
  return hidden > 1 ? [...distinct.slice(0, MAX_FAULTS), words.more(hidden)] : distinct
}

/** What was missing or failed, and what stands on little. */
function faultsOf(run: Run, { claims, lost, references }: Evidence, words: Wording): ReportSentence[] {
  const known = addressesOf(run)
  const cited = new Set(references.map(({ docId }) => docId))
  const unread = run.sources.flatMap(({ id, url, failure, incomplete }) => {
    const name = url ?? id
    if (!failure) return incomplete && cited.has(id) ? [words.readInPart(name)] : []
    const isNamed = run.warnings.some((warning) => warning.includes(name))
    return isNamed ? [] : [words.unread(name, words.message(failure.reason))]
  })
  const supplied = run.sources.flatMap(({ id, url, supplied }) => (supplied && url && cited.has(id) ? url : []))
  const thin = claims.filter((claim) => labelOf(claim) === 'SUPPORTED' && claim.supportIcs === 1)
  const messages = (lines: string[]): string[] => lines.map((line) => plainMessage(line, known))
  const lines = [
    ...capped(
      thin.map(({ claim }) => words.oneOrigin + words.colon + words.sentence(plain(claim))),
      words,
    ),
    ...(lost > 0 ? [words.lostPassages(lost)] : []),
    ...capped(messages(unread), words),
    ...messages(supplied.length > 0 ? [words.supplied(words.message(some(supplied)))] : []),
    ...capped(messages(run.warnings.map(words.message)), words),
  ]
  return lines.map((line) => stated(line))
}

function gapsOf(findings: Findings, words: Wording): ReportSentence[] {
  const gaps = findings.subQuestions.flatMap(({ text, status, gap }) => {
    if (status === 'resolved') return []
    const why = gap ? words.space + words.sentence(plain(words.message(gap))) : ''
    return [words.gaps[status] + words.colon + words.sentence(plain(text)) + why]
  })
  return [...gaps, ...(findings.lineage.uncertain ? [words.uncertainOrigins] : [])].map((line) => stated(line))
}

/** The one thing that would most improve the answer. */
function nextStepOf(findings: Findings, decided: CitedClaim[], words: Wording): ReportSentence {
  const about = (step: string, claim: CitedClaim): ReportSentence =>
    stated(step + words.colon + words.sentence(plain(claim.claim)), leading(claim, 1))
  const [first] = decided
  if (findings.stopReason === 'unavailable') return stated(words.next.repair)
  if (findings.partial) return stated(words.next.resume)
  const contested = decided.find(
    (claim) => claim.contested || claim.citations.some(({ stance }) => stance === 'NEUTRAL'),
  )
  if (contested) return about(words.next.compare, contested)
  const open = findings.subQuestions.find(({ status }) => status === 'open' || status === 'exhausted')
  const unread = findings.sources.find(({ failure }) => failure)
  if (unread && (open || !first)) {
    return stated(words.next.obtain + words.colon + plainMessage(unread.url ?? unread.id, addressesOf(findings)))
  }
  if (!first) return stated(words.next.widen)
  if (open) return stated(words.next.answer + words.colon + words.sentence(plain(open.text)))
  const thin = decided.find(({ ics }) => ics < 2)
  return thin ? about(words.next.second, thin) : about(words.next.read, first)
}

function skeleton(run: Run, evidence: Evidence, words: Wording): Omit<Report, 'conclusion' | 'nextStep'> {
  const known = addressesOf(run)
  // What holds for every claim is a limit of the run. The first note is the claim's own: the rule that decided it.
  const [first, ...others] = evidence.claims
  const shared = (first?.notes.slice(1) ?? []).filter(
    (note) => others[0] && others.every(({ notes }) => notes.includes(note)),
  )
  const own = (claim: CitedClaim): CitedClaim => ({
    ...claim,
    notes: claim.notes.filter((note) => !shared.includes(note)),
  })
  const opposed = evidence.claims.filter((claim) => objectionsTo(claim).length > 0)
  return {
    kind: evidence.claims.some(isDecided) ? 'arranged' : 'no-evidence',
    evidence: evidence.claims.map((claim) => section(own(claim), known, words)),
    dissent: opposed.map((claim) => ({
      ...verdictSentence(claim, words),
      citations: oneForEachOrigin(objectionsTo(claim), MAX_PASSAGES).map(({ id }) => id),
    })),
    limits: faultsOf({ ...run, warnings: [...run.warnings, ...shared] }, evidence, words),
    citations: evidence.citations,
    references: evidence.references,
    dropped: [],
  }
}

/** The report that needs no model: verdicts and passages, in order. */
export function arrange(findings: Findings, evidence: Evidence): Report {
  const words = wordingFor(findings.language)
  const decided = evidence.claims.filter(isDecided)
  const { kind, evidence: sections, dissent, limits, ...rest } = skeleton(findings, evidence, words)
  const verdicts = decided.slice(0, MAX_CONCLUSIONS).map((claim) => verdictSentence(claim, words))
  const disputed = decided.slice(MAX_CONCLUSIONS).filter((claim) => onSide(claim, 'against').length > 0)
  return {
    kind,
    conclusion:
      decided.length > 0
        ? [...verdicts, ...disputed.map((claim) => verdictSentence(claim, words))]
        : [stated(words.noEvidence)],
    // Without evidence, a claim is only the model's guess at an answer.
    evidence: decided.length > 0 || findings.partial ? sections : sections.filter(({ sentences }) => sentences[1]),
    dissent,
    limits: [...gapsOf(findings, words), ...limits],
    nextStep: [nextStepOf(findings, decided, words)],
    ...rest,
  }
}

/** A fact check in the shape of a report. */
export function arrangeVerification(verification: Verification, words: Wording): Report {
  const evidence = gatherEvidence(verification)
  const { claims } = evidence
  const report = skeleton(verification, evidence, words)
  const failed = claims.filter((claim) => labelOf(claim) !== 'SUPPORTED')
  const flagged = claims.filter((claim) => failed.includes(claim) || isMiscited(claim))
  const total = claims.length > 0 ? words.totals(claims.length - failed.length, claims.length) : words.noClaims
  const setAside = verification.setAside.length
  return {
    ...report,
    conclusion: [stated(total), ...flagged.map((claim) => verdictSentence(claim, words))],
    dissent: [],
    limits: [...(setAside > 0 ? [stated(words.setAside(setAside))] : []), ...report.limits],
    nextStep: [],
  }
}
