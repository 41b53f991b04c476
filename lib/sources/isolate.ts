import { fork } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import type { DocxFile, PdfFile } from '../binding.js'
import { DeepResearchError, messageOf, throwIfAborted } from '../errors.js'
import { callNative } from '../native.js'
import type { SourceFailure } from './types.js'

interface Files {
  PDF: PdfFile
  DOCX: DocxFile
}

/** What a child process may spend on one file. The wait for a free process does not count. */
export interface Limits {
  timeoutMs: number
  memoryBytes: number
}

/** The one message to a child process. */
export interface Request extends Limits {
  format: keyof Files
  bytes: Uint8Array
}

/** The one message from it. An `error` is a fault of the installation, not of the file. */
export type Reply<File> = { file: File } | { failure: SourceFailure } | { error: string }

const LIMITS: Limits = { timeoutMs: 30_000, memoryBytes: 512 * 2 ** 20 }
const MAX_PROCESSES = Math.min(4, availableParallelism())
/** What Node needs to start and to find the addon. Nothing else of the environment reaches the child. */
const PASSED_ON = ['SystemRoot', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'NODE_PATH']

let running = 0
const waiting = new Set<() => void>()

/** Resolves when a process may be started, or at once when the signal fires; `true` if it holds a place. */
function takePlace(signal: AbortSignal | undefined): Promise<boolean> {
  return new Promise((resolve) => {
    const leave = (placed: boolean): void => {
      waiting.delete(enter)
      signal?.removeEventListener('abort', cancel)
      resolve(placed)
    }
    const cancel = (): void => leave(false)
    const enter = (): void => {
      running++
      leave(true)
    }
    signal?.addEventListener('abort', cancel)
    if (running < MAX_PROCESSES) enter()
    else waiting.add(enter)
  })
}

function givePlace(): void {
  running--
  const [next] = waiting
  next?.()
}

/** Runs one request, and settles only after its process has ended. */
function runChild<File>(request: Request, signal: AbortSignal | undefined): Promise<Reply<File>> {
  const { format, timeoutMs } = request
  const passed = PASSED_ON.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))
  const child = fork(fileURLToPath(new URL('isolate-child.js', import.meta.url)), {
    env: { ...Object.fromEntries(passed), ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    ...{ windowsHide: true },
  })
  return new Promise((resolve) => {
    let reply: Reply<File> | undefined
    const end = (outcome: Reply<File>): void => {
      reply ??= outcome
      child.kill('SIGKILL')
    }
    const cancel = (): void => end({ error: 'cancelled' })
    const late = `the ${format} file could not be read within ${timeoutMs / 1000} s`
    const timer = setTimeout(end, timeoutMs, { failure: { code: 'TIMEOUT', reason: late } })
    signal?.addEventListener('abort', cancel)
    child.on('message', (message) => end(message as Reply<File>))
    child.on('error', (error) => end({ error: messageOf(error) }))
    child.on('close', (status) => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
      // Node exits with a small status when it cannot run the script. A crash gives a signal or a Windows exception.
      if (status !== null && status > 0 && status < 128) reply ??= { error: `it exited with status ${status}` }
      resolve(reply ?? { failure: { code: 'DAMAGED', reason: `the ${format} file is damaged: it crashed its reader` } })
    })
    // A child that ends before it has taken the request is reported when it closes.
    if (child.connected) child.send(request, () => {})
  })
}

/**
 * Parses a file in a process of its own, which is killed when it passes a limit or the signal fires. So no file can
 * hang or crash the caller, or take its memory.
 */
export async function readIsolated<Format extends keyof Files>(
  format: Format,
  bytes: Uint8Array,
  signal: AbortSignal | undefined,
  limits: Partial<Limits> = {},
): Promise<{ file: Files[Format] } | { failure: SourceFailure }> {
  throwIfAborted(signal)
  // A missing addon is reported here, under its own code, and is never taken for a fault of the file.
  callNative(() => {})
  const placed = await takePlace(signal)
  try {
    throwIfAborted(signal)
    const reply = await runChild<Files[Format]>({ format, bytes, ...LIMITS, ...limits }, signal)
    throwIfAborted(signal)
    if (!('error' in reply)) return reply
    throw new DeepResearchError('INTERNAL', `The process that reads ${format} files could not run: ${reply.error}`)
  } finally {
    if (placed) givePlace()
  }
}
