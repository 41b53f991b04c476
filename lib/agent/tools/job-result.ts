import { clip } from '../../render/text.js'
import type { LogPage } from '../../workspace/job-log.js'
import type { JobState, JobStatus } from '../../workspace/job-status.js'

/** What `bash_job` returns. `text` opens with the job's id, and is short enough never to be pruned. */
export interface JobValue {
  text: string
  job_id?: string
  state?: JobState
  exitCode?: number
  /** Whether any process of the job is running. */
  alive?: boolean
  /** With `logs` and `wait`: a page of output, and the offset of the next. */
  log?: string
  next_offset?: number
  /** With `list`. */
  jobs?: { job_id: string; state: JobState; exitCode?: number }[]
}

/** How much output one result holds. */
export const PAGE_BYTES = 2400
const LISTED = 15

function stateOf({ state, exitCode, signal, alive }: JobStatus): string {
  const details: Partial<Record<JobState, string>> = {
    died: `, ${signal ? `by signal ${signal}, ` : ''}without an exit code; its log is partial`,
    missing: '; this workspace has no such job',
    unknown: '; its folder is damaged, or is from a later version',
  }
  const rest = alive && state !== 'running' ? '; some of its processes are still running' : ''
  return `${state}${exitCode === undefined ? (details[state] ?? '') : `, exit code ${exitCode}`}${rest}`
}

function factsOf({ pid, startedAt, seconds, logBytes, idleSeconds }: JobStatus): string {
  const facts = [pid && `pid ${pid}`, `started ${startedAt}`, seconds !== undefined && `ran ${seconds} s`]
  return [...facts, `${logBytes} bytes of output`, idleSeconds && `silent for ${idleSeconds} s`]
    .filter(Boolean)
    .join(', ')
}

function pageOf({ text, start, end, keptFrom, total }: LogPage): string {
  const dropped = keptFrom > 0 ? `; those before ${keptFrom} were dropped` : ''
  const next = end < total ? `; the next page is at offset ${end}` : ''
  return total === 0 ? 'No output.' : `Output, bytes ${start} to ${end} of ${total}${dropped}${next}:\n${text}`
}

/** The value for one job, with a page of its output if one was read. */
export function jobValue(status: JobStatus, page?: LogPage): JobValue {
  const { id, state, exitCode, alive, command } = status
  const details = command === undefined ? [] : page ? [pageOf(page)] : [factsOf(status), `$ ${clip(command, 200)}`]
  const text = [`${id}: ${stateOf(status)}`, ...details].join('\n')
  const output = page && command !== undefined && { log: page.text, next_offset: page.end }
  return { text, job_id: id, state, exitCode, alive, ...output }
}

/** The value for a listing. */
export function listValue({ jobs, total }: { jobs: JobStatus[]; total: number }): JobValue {
  const line = (job: JobStatus): string => clip(`${job.id}: ${stateOf(job)}: ${job.command?.slice(0, 200) ?? ''}`, 180)
  const lines = jobs.slice(0, LISTED).map(line)
  if (total > lines.length) lines.push(`and ${total - lines.length} more in .dsh-jobs`)
  return {
    text: lines.join('\n') || 'This workspace has no jobs.',
    jobs: jobs.map(({ id, state, exitCode }) => ({ job_id: id, state, exitCode })),
  }
}
