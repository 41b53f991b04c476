import { contentHash } from '../anchor/index.js'
import { languageOf } from '../claims/language.js'
import { claimId } from '../recall/index.js'
import { count } from '../render/text.js'
import { writeReport } from '../report/write.js'
import { invalid, requireObject, requireString } from '../validate.js'
import { keepClaims, scopeOf } from '../verify/memory.js'
import { type Run, withRun } from '../verify/run.js'
import { mayPass } from '../verify/shelf.js'
import { type Checkpoint, closeCheckpoint, openCheckpoint } from './checkpoint.js'
import { type Brief, Inquiry } from './inquiry.js'
import { MODES, modeName } from './modes.js'
import { Planner } from './plan.js'
import { runRounds } from './rounds.js'
import type { Findings, Research, ResearchMode, ResearchOptions, SubQuestion } from './types.js'

/** The longest question. */
export const MAX_QUESTION_CHARS = 4000

const STOPS: Record<Findings['stopReason'], string> = {
  resolved: 'all were resolved',
  'no-progress': 'the last round added no new origin',
  budget: 'the budget was used up',
  cancelled: 'it was cancelled',
  unavailable: 'no source could be read or judged',
}

function summaryOf({ subQuestions, rounds, lineage, stopReason, partial, capabilities }: Findings): string {
  const resolved = subQuestions.filter(({ status }) => status === 'resolved').length
  const outOfSources = stopReason === 'no-progress' && capabilities.search.length === 0
  const outOfRounds = stopReason === 'budget' && !partial
  const why = outOfSources
    ? 'there were no more sources'
    : outOfRounds
      ? 'the mode allows no more rounds'
      : STOPS[stopReason]
  return (
    `${partial ? 'Partial: ' : ''}${resolved} of ${count(subQuestions.length, 'sub-question')} resolved in ${count(rounds, 'round')}, ` +
    `citing ${count(lineage.total, 'source')} of ${count(lineage.ics, 'independent origin')}. It stopped because ${why}.`
  )
}

function subQuestionOf({ part, claims, coverage }: Inquiry, index: number, stop: Findings['stopReason']): SubQuestion {
  const isBare =
    stop === 'no-progress' && coverage.status === 'open' && claims.every(({ citations }) => citations.length === 0)
  const status = isBare ? 'exhausted' : coverage.status
  return { id: `q${index + 1}`, text: part.question, status, claimIds: claims.map(({ id }) => id), gap: coverage.gap }
}

/** Writes the report with what the budget held back. After a cancel, or out of time, code arranges it. */
async function writeUp(run: Run, findings: Findings): Promise<Research & { drafted: boolean }> {
  const { chat, judge, meter, options } = run
  meter.release()
  const signal = meter.deadline(options.signal)
  run.tell('report', 'writing the report')
  const { report, warnings } = await writeReport(findings, { chat, judge, signal })
  const drafted = !chat || (report.kind !== 'arranged' && !signal.aborted)
  const all = [...new Set([...run.warnings, ...warnings])]
  return { ...findings, warnings: all, spend: meter.spend, report, summary: summaryOf(findings), drafted }
}

async function investigate(run: Run, question: string, name: ResearchMode): Promise<Research> {
  const [mode, language] = [MODES[name], languageOf(question)]
  await run.untilStopped(() => run.shelf.addFiles())
  const scope = await scopeOf(run)
  const id = `run-${contentHash(JSON.stringify([claimId(question), name, scope, run.capabilities])).slice(0, 16)}`
  const checkpoint: Checkpoint = await openCheckpoint(run, id, question)
  if (checkpoint.result) {
    const claims = checkpoint.result.claims.map((claim) => ({ ...claim, recalled: true }))
    return { ...checkpoint.result, claims, spend: run.meter.spend, recalled: true }
  }

  const planner = new Planner(run, question, language, mode)
  const brief: Brief = { run, planner, mode, scope, dossiers: new Map() }
  if (!run.chat) run.warn('There is no chat model, so rules planned the searches and no answer was drafted')
  if (!run.search && !run.options.sources?.length) run.warn('There is no search and no source')
  let inquiries: Inquiry[] = []
  let rounds = 0
  let stop: Findings['stopReason'] | undefined
  await run.untilStopped(async () => {
    await run.shelf.addAddresses()
    inquiries = (await planner.parts()).map((part) => new Inquiry(brief, part))
    stop = await runRounds(brief, inquiries, () => rounds++)
  })
  if (inquiries.length === 0) inquiries = [new Inquiry(brief, { question, claim: null, queries: [] })]
  for (const inquiry of inquiries) await inquiry.review()

  const claims = [...new Map(inquiries.flatMap((inquiry) => inquiry.claims).map((claim) => [claim.id, claim])).values()]
  const { members } = run.shelf.collection
  const whole = stop !== undefined && inquiries.every((inquiry) => inquiry.isWhole)
  const noneRead = members.every(({ failure }) => failure) && (members.length > 0 || !run.search)
  const inVain = stop === 'no-progress' && claims.every(({ ics }) => ics === 0) && (!whole || noneRead)
  const stopReason = inVain ? 'unavailable' : (stop ?? (run.options.signal?.aborted ? 'cancelled' : 'budget'))
  if (run.journal.replayed > 0) run.warn(`Resumed from a run that began at ${checkpoint.startedAt}`)
  const { drafted, ...result } = await writeUp(run, {
    id,
    question,
    language,
    mode: name,
    startedAt: checkpoint.startedAt,
    rounds,
    stopReason,
    partial: !whole || (stopReason === 'budget' && run.meter.reached.size > 0),
    subQuestions: inquiries.map((inquiry, index) => subQuestionOf(inquiry, index, stopReason)),
    claims,
    lineage: await run.shelf.lineageOf(claims),
    ...(await run.record(claims)),
  })

  await keepClaims(run, claims, { scope, reusable: ({ incomplete }) => !incomplete, question })
  if (!result.partial && drafted && !planner.failed && !members.some(mayPass))
    await closeCheckpoint(run, checkpoint, result)
  return result
}

/**
 * Researches a question from both sides, and writes a report whose every citation code has found in a source. A run
 * that is cancelled, or reaches its budget, resolves with a partial report; with a store, the same call resumes it.
 * @throws `INVALID_ARGUMENT`
 */
export async function research(question: string, options: ResearchOptions = {}): Promise<Research> {
  const text = requireString('question', question).trim()
  if (text === '' || text.length > MAX_QUESTION_CHARS) {
    throw invalid('question', `a text of 1 to ${MAX_QUESTION_CHARS} characters`, question)
  }
  const mode = modeName('options.mode', requireObject('options', options).mode ?? 'standard')
  return withRun(options, { budget: MODES[mode].budget, reserve: true }, (run) => investigate(run, text, mode))
}
