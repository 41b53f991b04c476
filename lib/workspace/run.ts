import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { DeepResearchError, messageOf, throwIfAborted } from '../errors.js'
import { callNative } from '../native.js'
import { requireInteger } from '../validate.js'
import { Capture } from './capture.js'
import { type CommandOptions, type Launch, launchOf } from './launch.js'

/** How a command ended. Each stream keeps its start and its end if it is long. */
export interface CommandResult {
  /** `null` if a signal ended it. */
  exitCode: number | null
  signal: string | null
  stdout: string
  stderr: string
  /** Something that it started still holds its output open. */
  leftRunning: boolean
}

/** How long output may take to arrive after the shell has ended. */
const DRAIN_MS = 200
/** How long a shell has to end by itself once it is asked to. */
const GRACE_MS = 2000

/** Whether `work` ends within `ms`. Input that was ready by then has been read. */
async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  const timer = new AbortController()
  const late = sleep(ms, undefined, { signal: timer.signal }).then(() => nextTurn(false))
  return Promise.race([work.then(() => true), late]).finally(() => timer.abort())
}

/** Ends the commands that are running when this process exits. */
const running = new Set<() => void>()
const endAll = (): void => {
  for (const end of running) end()
}

function start({ program, args, cwd, env }: Launch) {
  // On Windows, `detached` would open a console for each program that the shell starts.
  const detached = process.platform !== 'win32'
  return spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'], detached, windowsHide: true })
}

/**
 * Runs a command in a new bash, without input. A failing command is a result. It throws `SPAWN_FAILED`, and
 * `TIMED_OUT` or `ABORTED` once the command and what it started have been ended.
 */
export async function runCommand(options: CommandOptions & { timeoutMs?: number }): Promise<CommandResult> {
  const { signal, timeoutMs = 300_000 } = options
  requireInteger('timeoutMs', timeoutMs, 1, 2 ** 31 - 1)
  const launch = launchOf(options)
  const [stdout, stderr] = [new Capture(), new Capture()]
  throwIfAborted(signal)
  let child: ReturnType<typeof start>
  try {
    child = start(launch)
    if (child.pid === undefined) throw (await once(child, 'error'))[0]
  } catch (cause) {
    throw new DeepResearchError('SPAWN_FAILED', `The command could not be started: ${messageOf(cause)}`, { cause })
  }
  const { pid } = child
  const tree = callNative((addon) => new addon.ProcessTree(pid))
  child.stdout.on('data', (bytes) => stdout.push(bytes))
  child.stderr.on('data', (bytes) => stderr.push(bytes))
  const [exited, closed] = [once(child, 'exit'), new Promise((done) => child.once('close', done))]
  const kill = (): void => {
    tree.kill()
    child.kill('SIGKILL')
  }
  if (running.add(kill).size === 1) process.on('exit', endAll)
  let onAbort = (): void => {}
  const aborted = new Promise<void>((done) => {
    onAbort = done
    signal?.addEventListener('abort', onAbort)
  })
  try {
    await endsWithin(Promise.race([exited, aborted]), timeoutMs)
    // Until its exit is reported, the shell's id cannot belong to another process.
    const stopped = child.exitCode === null && child.signalCode === null
    if (stopped) {
      if (tree.askToEnd()) await endsWithin(closed, GRACE_MS)
      kill()
    }
    running.delete(kill)
    const leftRunning = !(await endsWithin(closed, DRAIN_MS))
    // A background process would be ended by its next write if the pipes were closed, so they are read on.
    for (const stream of [child.stdout, child.stderr]) (stream.removeAllListeners('data').resume() as Socket).unref()
    const output = { stdout: stdout.finish(), stderr: stderr.finish() }
    if (!stopped) return { exitCode: child.exitCode, signal: child.signalCode, ...output, leftRunning }
    throwIfAborted(signal)
    const last = `${output.stdout}${output.stderr}`
      .match(/[\s\S]/gu)
      ?.slice(-1500)
      .join('')
    const message = `The command timed out after ${timeoutMs} ms and was ended.`
    throw new DeepResearchError('TIMED_OUT', last ? `${message} Its last output:\n${last}` : message)
  } finally {
    signal?.removeEventListener('abort', onAbort)
    running.delete(kill)
    if (running.size === 0) process.off('exit', endAll)
  }
}
