import { resolve } from 'node:path'
import type { CitationCheck } from '../../check/types.js'
import { requireAddon } from '../../dsh/serve.js'
import { DeepResearchError, messageOf } from '../../errors.js'
import { quoted } from '../../render/brief.js'
import { count, some } from '../../render/text.js'
import { FAILING } from '../../session/audit/index.js'
import { auditLiveSession } from '../../session/live.js'
import { listJobs } from '../../workspace/job-status.js'
import { eventsOf, membersOf, type PresetHost } from '../adapter.js'
import { stateOf } from '../state.js'
import type { AgentCall } from '../tools/define.js'
import type { Check, CheckName, Declared, Finding } from './types.js'
import { checkWorktree } from './worktree.js'

const passed = (detail: string): Finding => ({ status: 'passed', detail })
const unmet = (detail: string): Finding => ({ status: 'unmet', detail })
const notChecked = (detail: string): Finding => ({ status: 'not_checked', detail })

/** Runs a check as its own tool does, so that the user's settings for that tool hold here too. */
async function through<Result>(host: PresetHost, call: AgentCall, name: string, args: object): Promise<Result> {
  const tool = host.tools.get(name, call.agent)
  if (!tool) throw new DeepResearchError('INVALID_CONFIG', `${name} is not available in this session`)
  return (await tool.execute(args, call)) as Result
}

async function checkSplits(host: PresetHost, call: AgentCall, { splits = [] }: Declared): Promise<Finding> {
  if (splits.length === 0) return notChecked('No splits were declared.')
  const results = []
  for (const split of splits) {
    const { ok, summary } = await through<{ ok: boolean; summary: string }>(host, call, 'check_leakage', split)
    results.push({
      ok,
      detail: `${quoted(String(split.train), 100)} and ${quoted(String(split.test), 100)}: ${summary}`,
    })
  }
  const failed = results.filter(({ ok }) => !ok)
  const details = (failed.length > 0 ? failed : results).map(({ detail }) => detail).join(' ')
  return failed.length > 0 ? unmet(details) : passed(details)
}

async function checkReport(host: PresetHost, call: AgentCall, { report, sources }: Declared): Promise<Finding> {
  if (!report) {
    const { lanes, gate } = stateOf(call.agent)
    const written = lanes.gating().some((lane) => lane === 'evidence' || lane === 'transfer') && gate.document
    return written
      ? unmet(`You wrote ${quoted(written, 200)}, and declared no report.`)
      : notChecked('No report was declared.')
  }
  const { ok, totals, summary } = await through<CitationCheck>(host, call, 'check_citations', { path: report, sources })
  const name = quoted(report, 200)
  if (!ok) return unmet(`${name}: ${summary} check_citations has the details.`)
  return totals.verified > 0 ? passed(`${name}: ${summary}`) : notChecked(`${name} has no quotation to check.`)
}

/** Audits the answers from the turn in which the Goal was set. Earlier ones belong to other work. */
async function checkSession(host: PresetHost, { agent, signal }: AgentCall): Promise<Finding> {
  const events = eventsOf(agent)
  const set = events.findLast(({ type, data }) => type === 'goal/change' && data.operation === 'create')?.seq ?? 0
  const since = events.findLast(({ type, seq }) => type === 'turn/start' && seq <= set)?.seq
  await requireAddon()
  const options = { since, sessions: host.get('sessions')?.list(), signal }
  const { ok, summary, citations } = await auditLiveSession(agent.session.header, events, options)
  if (ok) return citations.length > 0 ? passed(summary) : notChecked(summary)
  const wrong = citations.filter(({ status }) => FAILING.includes(status))
  return unmet(`${summary} ${some(wrong.map(({ status, text }) => `${status} ${quoted(text, 120)}`))}`)
}

function checkClaims({ claims = [] }: Declared): Finding {
  if (claims.length === 0) return unmet('No claim was declared. Say what you claim, how it was tested, and its scope.')
  const proxies = claims.filter(({ method }) => method === 'proxy').length
  return passed(`${count(claims.length, 'claim')} recorded as declared, ${proxies} by proxy. Code has not judged them.`)
}

async function checkRunning(host: PresetHost, { agent }: AgentCall, cwd: string): Promise<Finding> {
  const { jobs } = await listJobs(cwd)
  const own = (host.get('jobs')?.list(agent) ?? []).filter(({ ownerSession }) => ownerSession === agent.id)
  const working = [
    ...jobs.filter(({ alive }) => alive).map(({ id }) => id),
    ...own.filter(({ finishedAt }) => finishedAt === undefined).map(({ id }) => id),
    ...membersOf(host, agent.id).map(({ id }) => `member ${id}`),
  ]
  return working.length > 0 ? unmet(`Still at work: ${some(working, 8)}.`) : passed('No job or member is at work.')
}

/** The paths whose change makes an audit stale. */
export function watchedPaths(cwd: string, { splits = [], report }: Declared): string[] {
  const declared = [...splits.flatMap(({ train, test }) => [train, test].flat()), ...(report ? [report] : [])]
  // Even looking at a Windows network path contacts its host.
  return [...new Set([cwd, ...declared.map((path) => resolve(cwd, path)).filter((path) => !path.startsWith('\\\\'))])]
}

/** Runs every check. One that throws is unmet. */
export async function runChecks(host: PresetHost, call: AgentCall, cwd: string, declared: Declared): Promise<Check[]> {
  const { lanes, gate } = stateOf(call.agent)
  const aboutCode = lanes.gating().some((lane) => lane === 'reproduction' || lane === 'audit')
  const plan: [CheckName, () => Finding | Promise<Finding>][] = [
    ['running', () => checkRunning(host, call, cwd)],
    ['splits', () => checkSplits(host, call, declared)],
    ['worktree', () => checkWorktree(host, call, cwd, aboutCode)],
    ['citations', () => checkReport(host, call, declared)],
    ['session', () => checkSession(host, call)],
    ['claims', () => checkClaims(declared)],
  ]
  if (gate.unsettled) plan.push(['settled', () => unmet('Something else keeps changing files after each audit.')])
  const checks: Check[] = []
  for (const [check, run] of plan) {
    try {
      checks.push({ check, ...(await run()) })
    } catch (error) {
      checks.push({ check, ...unmet(`Could not run: ${messageOf(error)}`) })
    }
    call.signal.throwIfAborted()
  }
  return checks
}
