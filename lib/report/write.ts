import type { ChatModel } from '../chat/types.js'
import { DeepResearchError } from '../errors.js'
import type { Judge } from '../judge/types.js'
import type { Findings } from '../research/types.js'
import { arrange, isDecided, stated, verdictSentence } from './arrange.js'
import { askForDraft } from './draft.js'
import { type Evidence, gatherEvidence } from './evidence.js'
import { plainMessage } from './plain.js'
import { type Reviewed, review } from './review.js'
import { labelOf, sideOf } from './standing.js'
import type { Report } from './types.js'
import { type Wording, wordingFor } from './wording.js'

/** What {@link writeReport} works with. */
export interface WriteOptions {
  chat: ChatModel | null
  judge: Judge
  signal?: AbortSignal
}

/** The arranged report with the checked prose set into it. Code's verdict follows for each claim that is disputed. */
function withProse(arranged: Report, prose: Reviewed, evidence: Evidence, words: Wording): Report {
  const claimOf = new Map(evidence.citations.map(({ id, claimId }) => [id, claimId]))
  const cited = new Set(prose.conclusion.flatMap(({ citations }) => citations.map((id) => claimOf.get(id))))
  const isConfirmed = prose.conclusion.some(({ status }) => status !== 'unconfirmed')
  const verdicts = evidence.claims.filter(
    (claim) =>
      isDecided(claim) &&
      (claim.citations.some((each) => sideOf(each) === 'against') ||
        (cited.has(claim.id) && (!isConfirmed || labelOf(claim) !== 'SUPPORTED'))),
  )
  return {
    ...arranged,
    kind: 'drafted',
    conclusion:
      prose.conclusion.length > 0
        ? [...prose.conclusion, ...verdicts.map((claim) => verdictSentence(claim, words))]
        : arranged.conclusion,
    evidence: arranged.evidence.map((section) => {
      const own = prose.evidence.filter(({ citations }) => claimOf.get(citations[0] ?? '') === section.claimId)
      return { ...section, sentences: section.sentences.toSpliced(1, 0, ...own) }
    }),
  }
}

/** Without a model, passages that nothing could judge are all the evidence there is, and are not called none. */
function withLeads(empty: Report, { claims }: Evidence, words: Wording, partial: boolean): Report {
  const open = claims.filter(({ verdict }) => verdict === 'UNVERIFIED').flatMap(({ citations }) => citations)
  const leads = open.filter(({ stance, discounted }) => stance === 'NEUTRAL' && discounted === null)
  if (leads.length === 0) return empty
  return {
    ...empty,
    kind: 'arranged',
    conclusion: [stated(words.noVerdict, leads)],
    nextStep: partial ? empty.nextStep : [stated(words.next.judge)],
  }
}

/** The checked draft, or why there is none. */
async function draft(
  findings: Findings,
  evidence: Evidence,
  { chat, judge, signal }: WriteOptions & { chat: ChatModel },
): Promise<Reviewed | string> {
  const cancelled = 'the run was cancelled'
  if (signal?.aborted) return cancelled
  try {
    const reply = await askForDraft(chat, findings, evidence, signal)
    return reply.ok ? await review(reply.value, evidence, findings.sources, judge, signal) : reply.failure.reason
  } catch (error) {
    if (error instanceof DeepResearchError && error.code === 'ABORTED') return cancelled
    throw error
  }
}

/**
 * Writes up what a run found. When the model fails, runs out of budget or is cancelled, the report is the evidence
 * arranged, and says so. `warnings` are the report's own, and are already among its limits.
 */
export async function writeReport(
  findings: Findings,
  options: WriteOptions,
): Promise<{ report: Report; warnings: string[] }> {
  const [words, english] = [wordingFor(findings.language), wordingFor('en')]
  const evidence = gatherEvidence(findings)
  let report = arrange(findings, evidence)
  const warnings = evidence.lost > 0 ? [english.lostPassages(evidence.lost)] : []
  const tell = (say: (words: Wording) => string): void => {
    report.limits.push(stated(words.sentence(say(words))))
    warnings.push(english.sentence(say(english)))
  }
  const { chat } = options
  if (report.kind === 'no-evidence')
    return { report: chat ? report : withLeads(report, evidence, words, findings.partial), warnings }
  if (!chat) return { report, warnings }
  const prose = await draft(findings, evidence, { ...options, chat })
  if (typeof prose === 'string') {
    tell(({ notDrafted, message }) => notDrafted(plainMessage(message(prose), new Set())))
    return { report, warnings }
  }
  const { conclusion, dropped, unjudged } = prose
  if (conclusion.length + prose.evidence.length > 0) report = withProse(report, prose, evidence, words)
  report.dropped = dropped
  if (dropped.length > 0) tell((each) => each.dropped(dropped.length))
  if (unjudged !== null) tell((each) => each.unjudged(plainMessage(each.message(unjudged), new Set())))
  return { report, warnings }
}
