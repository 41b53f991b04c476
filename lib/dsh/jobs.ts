import { messageOf } from '../errors.js'
import { progressLine } from '../render/progress.js'
import { clip } from '../render/text.js'
import type { Tool, ToolContext } from '../tools/tool.js'
import type { Execution, Host, JobOutcome } from './adapter.js'
import { JOB_STARTED } from './rpc/protocol.js'

/** The value of a call that goes on as a job. */
export interface Started {
  jobId: string
}

/** Whether a tool's value only names a job. */
export function isStarted(value: unknown): value is Started {
  return typeof (value as Partial<Started> | null)?.jobId === 'string'
}

/** What the model is told of a job that has started. */
export function renderStarted({ jobId }: Started): string {
  return (
    `${JOB_STARTED} ${jobId}. There is no result yet. To get it, call job_output with wait: true and ` +
    'timeout_ms: 600000 until the job has ended. job_kill stops it and leaves a partial report to read with job_output.'
  )
}

function hooksOf(
  tool: Tool,
  args: unknown,
  context: ToolContext,
): { cancel(): void; done: Promise<JobOutcome>; readOutput(): string } {
  // The call's own signal ends with its turn.
  const stop = new AbortController()
  let output = 'Starting.'
  const own: ToolContext = Object.assign(context, {
    signal: stop.signal,
    onStep: (progress) => {
      output = `Still working; no result yet. ${progressLine({ ...progress, message: progress.phase })}`
    },
  } satisfies Partial<ToolContext>)
  const work = async (): Promise<JobOutcome> => {
    try {
      output = tool.render(await tool.run(args, own), args)
      return { status: stop.signal.aborted ? 'killed' : 'completed' }
    } catch (error) {
      output = `Error: ${clip(messageOf(error), 1000)}`
      return { status: stop.signal.aborted ? 'killed' : 'failed' }
    }
  }
  return { cancel: () => stop.abort(), done: work(), readOutput: () => output }
}

/** Starts a long call as a DSH job. Gives `undefined` if the call is short or DSH takes no job, and it then runs in place. */
export function startJob(
  host: Host,
  { agent }: Execution,
  tool: Tool,
  args: unknown,
  context: ToolContext,
): Started | undefined {
  const label = tool.jobLabel?.(args)
  const jobs = host.get('jobs')
  if (label === undefined || !jobs) return undefined
  try {
    return { jobId: jobs.start({ kind: 'research', label, owner: agent, run: () => hooksOf(tool, args, context) }) }
  } catch {
    // The session has no job tools, or has reached its limit of jobs. Nothing was started.
    return undefined
  }
}
