import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { callNative } from '../native.js'
import { fileStatus, JOB_FORMAT, jobFiles, jobFolder, jobIds, readPart } from './job-folder.js'
import { logParts } from './job-log.js'

/** `died` is an end without an exit code. `unknown` is a folder that is damaged, or is of a later format. */
export type JobState = 'running' | 'completed' | 'failed' | 'cancelled' | 'died' | 'missing' | 'unknown'

/** A job as its folder shows it now. */
export interface JobStatus {
  id: string
  state: JobState
  /** Whether any of its processes runs. What a command leaves in the background can outlast its exit code. */
  alive: boolean
  exitCode?: number
  /** The number of the signal that ended a job which `died`, if that is known. */
  signal?: number
  /** For people only: it is never signalled. */
  pid?: number
  command?: string
  startedAt?: string
  /** From its start to its end, or to now if it is running. */
  seconds?: number
  logBytes?: number
  /** Since a running job last wrote. */
  idleSeconds?: number
}

const SETTLE_MS = 500

async function descriptionIn(folder: string): Promise<{ command: string; startedMs: number } | undefined> {
  try {
    const { format, command, startedAt } = JSON.parse(String(await readPart(join(folder, 'job.json'), 0, 2 ** 20)))
    const startedMs = Date.parse(startedAt)
    return format === JOB_FORMAT && typeof command === 'string' && startedMs >= 0 ? { command, startedMs } : undefined
  } catch {
    // The state says that the folder cannot be read.
    return undefined
  }
}

function endingOf(record: string, alive: boolean): Pick<JobStatus, 'state' | 'exitCode' | 'signal'> {
  const [, how, number] = /^(exit|signal|cancelled)(?: (-?\d{1,10}))?\n$/.exec(record) ?? []
  if (how === 'exit' && number) return { state: number === '0' ? 'completed' : 'failed', exitCode: Number(number) }
  if (how === 'signal' && number) return { state: 'died', signal: Number(number) }
  return { state: how === 'cancelled' ? how : alive ? 'running' : 'died' }
}

/** A supervisor outlives the end that it records by a moment, which must not pass for a process that is still running. */
async function outlastsEnd(workspace: string, id: string, endedMs = 0): Promise<boolean> {
  const deadline = Math.min(endedMs, Date.now()) + SETTLE_MS
  while (Date.now() < deadline) {
    if (!callNative((addon) => addon.jobIsAlive(workspace, id))) return false
    await sleep(10)
  }
  return true
}

/** Reads a job's state. Only a malformed id throws. */
export async function jobStatus(workspace: string, id: string): Promise<JobStatus> {
  const folder = jobFolder(workspace, id)
  const files = await jobFiles(folder)
  if (!files.includes('job.json')) return { id, state: 'missing', alive: false }
  const description = await descriptionIn(folder)
  // Asked before the end is read: a supervisor records the end before it lets go of the lock.
  const alive = callNative((addon) => addon.jobIsAlive(workspace, id))
  if (!description || alive === null) return { id, state: 'unknown', alive: alive ?? false }
  const [record, pid] = await Promise.all(['end', 'pid'].map((name) => readPart(join(folder, name), 0, 32)))
  const ending = endingOf(String(record ?? ''), alive)
  const log = (await logParts(folder)).at(-1)
  const isRunning = ending.state === 'running'
  const endedMs = isRunning ? Date.now() : (await fileStatus(join(folder, 'end')))?.mtimeMs
  const seconds = (from?: number, to?: number) => (from && to ? Math.max(0, Math.round((to - from) / 1000)) : undefined)
  return {
    id,
    ...ending,
    alive: isRunning || (alive && (await outlastsEnd(workspace, id, endedMs))),
    pid: Number.parseInt(String(pid), 10) || undefined,
    command: description.command,
    startedAt: new Date(description.startedMs).toISOString(),
    seconds: seconds(description.startedMs, endedMs),
    logBytes: log?.end ?? 0,
    idleSeconds: isRunning ? seconds(log?.writtenMs, Date.now()) : undefined,
  }
}

/** How many of the newest jobs a listing looks at. */
const MAX_LISTED = 500

/** The workspace's jobs: those that are alive first, and otherwise the newest. `total` counts the older ones too. */
export async function listJobs(workspace: string): Promise<{ jobs: JobStatus[]; total: number }> {
  const ids = await jobIds(workspace)
  const all: JobStatus[] = []
  for (const id of ids.slice(0, MAX_LISTED)) all.push(await jobStatus(workspace, id))
  const jobs = all.filter((job) => job.state !== 'missing').sort((a, b) => Number(b.alive) - Number(a.alive))
  return { jobs, total: ids.length - (all.length - jobs.length) }
}
