import { type Execution, toolValue } from '../../dsh/adapter.js'
import { clip } from '../../render/text.js'
import { type ObjectSchema, parseValue } from '../../tools/schema.js'
import { invalid, requireInteger, requireString } from '../../validate.js'
import { readJobLog } from '../../workspace/job-log.js'
import { jobStatus, listJobs } from '../../workspace/job-status.js'
import { cancelJob, startJob, waitForJob } from '../../workspace/jobs.js'
import { sessionShell } from './bash.js'
import { type JobValue, jobValue, listValue, PAGE_BYTES } from './job-result.js'
import type { WorkspaceSettings } from './workspace.js'
import { type CardTool, policyOf, requireWritable, type WorkspaceHost } from './workspace-host.js'

interface JobArgs {
  action: string
  command?: string
  workdir?: string
  job_id?: string
  offset?: number
  timeout_seconds?: number
}

const ACTIONS = 'start, status, logs, wait, cancel or list'
const MAX_WAIT_SECONDS = 300
const PARAMETERS: ObjectSchema = {
  type: 'object',
  properties: {
    action: { type: 'string', description: ACTIONS },
    command: { type: 'string' },
    workdir: { type: 'string' },
    job_id: { type: 'string' },
    offset: { type: 'integer', description: 'logs: the byte to read from. Default: the end of the log' },
    timeout_seconds: { type: 'integer', description: `wait: default 30, at most ${MAX_WAIT_SECONDS}` },
  },
  required: ['action'],
  additionalProperties: false,
}

async function act(
  host: WorkspaceHost,
  settings: WorkspaceSettings,
  execution: Execution,
  { action, command, workdir, job_id, offset, timeout_seconds = 30 }: JobArgs,
): Promise<JobValue> {
  const policy = policyOf(host, execution)
  const workspace = policy.workspaceRoot
  const id = (): string => requireString('job_id', job_id)
  const page = () => readJobLog(workspace, id(), { offset, maxBytes: PAGE_BYTES })
  switch (action) {
    case 'start': {
      requireWritable(policy, 'no job was started: its files would be written to the workspace')
      const shell = sessionShell(host, settings, execution, policy)
      const { maxLogBytes } = settings
      const started = await startJob({ ...shell, command: requireString('command', command), workdir, maxLogBytes })
      return jobValue(await jobStatus(workspace, started))
    }
    case 'status':
      return jobValue(await jobStatus(workspace, id()))
    case 'logs':
      return jobValue(await jobStatus(workspace, id()), await page())
    case 'wait': {
      const seconds = requireInteger(
        'timeout_seconds',
        Math.min(timeout_seconds, MAX_WAIT_SECONDS),
        0,
        MAX_WAIT_SECONDS,
      )
      return jobValue(await waitForJob(workspace, id(), seconds * 1000, execution.signal), await page())
    }
    case 'cancel':
      return jobValue(await cancelJob(workspace, id()))
    case 'list':
      return listValue(await listJobs(workspace))
    default:
      throw invalid('action', ACTIONS, action)
  }
}

/** `bash_job`. A job keeps the sandbox that its session had when it started. */
export function jobTool(host: WorkspaceHost, settings: WorkspaceSettings): CardTool {
  return {
    name: 'bash_job',
    description:
      'Run a long command as a job that outlives this call and DSH. start takes command; the other actions, ' +
      'but for list, take job_id. wait returns when the job ends, with the end of its log.',
    parameters: PARAMETERS,
    output: {
      schema: { type: 'object' },
      render: (_args, value) => [{ type: 'text', text: (value as JobValue).text }],
    },
    execute: async (args, execution) =>
      toolValue(await act(host, settings, execution, parseValue('', PARAMETERS, args) as JobArgs)),
    isConcurrencySafe: () => false,
    presentCall(args) {
      const { action, command, job_id } = (args ?? {}) as Record<string, unknown>
      const words = ['Job', action, command ?? job_id].filter((word) => typeof word === 'string')
      return { card: 'generic', title: clip(words.join(' '), 200) }
    },
  }
}
