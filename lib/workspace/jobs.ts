import { spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { existsSync } from 'node:fs'
import { parse } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import type { JobRequest } from '../binding.js'
import { DeepResearchError, throwIfAborted } from '../errors.js'
import { callNative } from '../native.js'
import { requireInteger } from '../validate.js'
import { JOB_FORMAT, jobFolder } from './job-folder.js'
import { type JobStatus, jobStatus } from './job-status.js'
import { type CommandOptions, launchOf, publicEnvironment } from './launch.js'
import { requireWorkspace } from './paths.js'

const SUPERVISOR = fileURLToPath(new URL('supervisor.js', import.meta.url))
const SUFFIXES = 36 ** 3
const CANCEL_WAIT_MS = 10_000
let counter = randomInt(SUFFIXES)

function newId(workspace: string, startedAt: string): string {
  const suffix = (counter++ % SUFFIXES).toString(36).padStart(3, '0')
  const id = `job-${startedAt.replace(/\D/g, '').slice(0, 14)}-${suffix}`
  return existsSync(jobFolder(workspace, id)) ? newId(workspace, startedAt) : id
}

/** Starts a supervisor that owes nothing to this process, and waits for its word that the command runs. */
function supervise(request: JobRequest): Promise<void> {
  const own = Object.entries(publicEnvironment()).filter(([name]) => !/^NODE_/i.test(name))
  const child = spawn(process.execPath, [SUPERVISOR], {
    cwd: parse(process.execPath).root,
    env: { ...Object.fromEntries(own), ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
    windowsHide: true,
  })
  return new Promise<void>((started, failed) => {
    const fail = (cause: string): void =>
      failed(new DeepResearchError('SPAWN_FAILED', `The job could not be started: ${cause}`))
    let answer = ''
    child.on('error', (error) => fail(error.message))
    child.on('close', (code, signal) => fail(`its supervisor ended with ${code ?? signal}`))
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      answer += text
      if (answer === 'started\n') started()
      else if (answer.endsWith('\n')) fail(answer.trim())
    })
    // A supervisor that has ended is reported above.
    child.stdin.on('error', () => {}).end(JSON.stringify(request))
  }).finally(() => {
    child.stdout.destroy()
    child.unref()
  })
}

/** Starts a command that outlives this process, and gives its id once it runs. `maxLogBytes` is 16 MiB by default. */
export async function startJob(options: CommandOptions & { maxLogBytes?: number }): Promise<string> {
  const workspace = requireWorkspace(options.workspace)
  const maxLogBytes = requireInteger('maxLogBytes', options.maxLogBytes ?? 2 ** 24, 1024, 2 ** 31)
  const launch = launchOf(options)
  throwIfAborted(options.signal)
  const startedAt = new Date().toISOString()
  const id = newId(workspace, startedAt)
  const description = { format: JOB_FORMAT, id, command: options.command, workdir: launch.cwd, startedAt }
  await supervise({ ...launch, workspace, id, description: `${JSON.stringify(description, null, 2)}\n`, maxLogBytes })
  return id
}

async function poll(
  read: () => Promise<JobStatus>,
  isDone: (status: JobStatus) => boolean,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<JobStatus> {
  const deadline = performance.now() + timeoutMs
  for (let pauseMs = 10; ; pauseMs = Math.min(250, pauseMs * 1.5)) {
    throwIfAborted(signal)
    const status = await read()
    if (isDone(status) || performance.now() >= deadline) return status
    await sleep(Math.max(0, Math.min(pauseMs, deadline - performance.now())))
  }
}

/** The job's status once it has stopped running or the time is up. The signal ends the wait, never the job. */
export function waitForJob(workspace: string, id: string, timeoutMs: number, signal?: AbortSignal): Promise<JobStatus> {
  return poll(
    () => jobStatus(workspace, id),
    ({ state }) => state !== 'running',
    timeoutMs,
    signal,
  )
}

/** Ends every process of a job. A recorded exit code stays. If the status is still `alive`, something refused to end. */
export async function cancelJob(workspace: string, id: string): Promise<JobStatus> {
  if ((await jobStatus(workspace, id)).alive) callNative((addon) => addon.requestJobCancel(workspace, id))
  return poll(
    () => jobStatus(workspace, id),
    ({ alive }) => !alive,
    CANCEL_WAIT_MS,
  )
}
