import { resolve } from 'node:path'
import type { CitationCheck } from '../../check/types.js'
import { requireWorkspace } from '../../dsh/adapter.js'
import { DeepResearchError, messageOf } from '../../errors.js'
import { quoted } from '../../render/brief.js'
import { count, some } from '../../render/text.js'
import { listJobs } from '../../workspace/job-status.js'
import { membersOf, type PresetHost } from '../adapter.js'
import { stateOf } from '../state.js'
import type { AgentCall } from '../tools/define.js'
import { checkAnswers } from './answers.js'
import { describeSplit } from './render.js'
import type { Snapshot } from './snapshot.js'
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
    results.push({ ok, detail: `${describeSplit(split)}: ${summary}` })
  }
  const failed = results.filter(({ ok }) => !ok)
  const details = (failed.length > 0 ? failed : results).map(({ detail }) => detail).join(' ')
  return failed.length > 0 ? unmet(details) : passed(details)
}

/** `written` is the workspace's newest document, if it was written in the course of this work. */
async function checkReport(host: PresetHost, call: AgentCall, declared: Declared, written?: string): Promise<Finding> {
  const { report, sources } = declared
  if (!report) {
    const lanes = stateOf(call.agent).lanes.gating()
    return written && lanes.some((lane) => lane === 'evidence' || lane === 'transfer')
      ? unmet(`${quoted(written, 200)} was written, and no report was declared.`)
      : notChecked('No report was declared.')
  }
  const { ok, totals, summary } = await through<CitationCheck>(host, call, 'check_citations', { path: report, sources })
  const name = quoted(report, 200)
  if (!ok) return unmet(`${name}: ${summary} check_citations has the details.`)
  const finding = totals.verified > 0 ? passed(`${name}: ${summary}`) : notChecked(`${name} has no quotation to check.`)
  // A report is often saved in several formats.
  const stem = (path: string): string => resolve(requireWorkspace(call), path).replace(/\.\w+$/, '')
  if (!written || stem(written) === stem(report)) return finding
  return { ...finding, caveat: `${quoted(written, 200)} was written too, and its citations were not checked.` }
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

/** The paths whose change makes an audit stale, the workspace first. */
export function watchedPaths(cwd: string | undefined, { splits = [], report, sources = [] }: Declared): string[] {
  if (!cwd) return []
  const declared = [
    ...splits.flatMap(({ train, test }) => [train, test].flat()),
    ...(report ? [report] : []),
    ...sources,
  ]
  // Even looking at a Windows network path contacts its host.
  return [...new Set([cwd, ...declared.map((path) => resolve(cwd, path)).filter((path) => !path.startsWith('\\\\'))])]
}

/** Runs every check. One that throws is unmet. */
export async function runChecks(
  host: PresetHost,
  call: AgentCall,
  declared: Declared,
  { document }: Snapshot,
): Promise<Check[]> {
  const { lanes, gate } = stateOf(call.agent)
  const written = document && document.time >= gate.began ? document.path : undefined
  const aboutCode = lanes.gating().some((lane) => lane === 'reproduction' || lane === 'audit')
  const plan: [CheckName, () => Finding | Promise<Finding>][] = [
    ['running', () => checkRunning(host, call, requireWorkspace(call))],
    ['splits', () => checkSplits(host, call, declared)],
    ['worktree', () => checkWorktree(host, call, requireWorkspace(call), aboutCode)],
    ['citations', () => checkReport(host, call, declared, written)],
    ['session', () => checkAnswers(host, call, declared)],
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
