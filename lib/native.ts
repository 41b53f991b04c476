import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type * as Binding from './binding.js'
import { DeepResearchError, type ErrorCode, messageOf, throwIfAborted } from './errors.js'
import { Lane } from './fetch/lane.js'

type Addon = typeof Binding

const NAME = 'dsh-deep-research'
/** Those of `napi.targets` in package.json. */
const PLATFORMS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64']
let loaded: Addon | undefined

/** The suffixes under which napi names a binary that may run here. Linux has one for each C library. */
function platformSuffixes(): string[] {
  const base = `${process.platform}-${process.arch}`
  if (process.platform === 'linux') return [`${base}-gnu`, `${base}-musl`]
  return [process.platform === 'win32' ? `${base}-msvc` : base]
}

/** Why there is no addon, and what to do. `faults` are the errors of the binaries that are there. */
function unavailable(faults: string[]): string {
  const platform = `${process.platform}-${process.arch}`
  const build = 'in a clone of its source, run "npm ci && npm pack" (that needs Rust) and install the tarball'
  const addon = `The native addon of ${NAME} for ${platform}`
  if (faults.length > 0)
    return `${addon} could not be loaded (${faults.join('; ')}). Install the package again, or, ${build}.`
  if (!PLATFORMS.includes(platform)) {
    return `${NAME} has no ready-made addon for ${platform}, only for ${PLATFORMS.join(', ')}. To build one, ${build}.`
  }
  const packages = platformSuffixes().map((suffix) => `${NAME}-${suffix}`)
  return (
    `${addon} is missing. It comes in ${packages.join(' or ')}, an optional dependency: install the package again ` +
    'on this system, without --omit=optional. In its source folder, run "npm run build" (that needs Rust).'
  )
}

/** Loads the addon on first use, so that importing the package cannot fail for want of it. */
function addon(): Addon {
  if (loaded) return loaded
  const require = createRequire(import.meta.url)
  const faults: string[] = []
  for (const suffix of platformSuffixes()) {
    const local = fileURLToPath(new URL(`../${NAME}.${suffix}.node`, import.meta.url))
    try {
      loaded = require(existsSync(local) ? local : `${NAME}-${suffix}`) as Addon
      return loaded
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') faults.push(messageOf(error))
    }
  }
  throw new DeepResearchError('ADDON_UNAVAILABLE', unavailable(faults))
}

function fromNative(thrown: unknown): DeepResearchError {
  const message = messageOf(thrown)
  const [prefix, code] = /^\[([A-Z_]+)\] /.exec(message) ?? ['', 'INTERNAL']
  return new DeepResearchError(code as ErrorCode, message.slice(prefix.length), { cause: thrown })
}

/** Calls the addon and gives whatever it throws a stable code. */
export function callNative<T>(call: (addon: Addon) => T): T {
  const native = addon()
  try {
    return call(native)
  } catch (error) {
    throw fromNative(error)
  }
}

/** Runs background work of the addon that has threads of its own, and stops it when `signal` fires. */
export async function runUnpooled<T>(
  signal: AbortSignal | undefined,
  start: (addon: Addon, token: Binding.CancelToken) => Promise<T>,
): Promise<T> {
  throwIfAborted(signal)
  const native = addon()
  const token = new native.CancelToken()
  const raise = (): void => token.raise()
  signal?.addEventListener('abort', raise, { once: true })
  try {
    return await start(native, token)
  } catch (error) {
    throwIfAborted(signal)
    throw fromNative(error)
  } finally {
    signal?.removeEventListener('abort', raise)
  }
}

/** Jobs run on Node's worker pool, and so does all file I/O of the process. One of its threads is left for that. */
const MAX_JOBS = Math.max(1, (Number.parseInt(process.env.UV_THREADPOOL_SIZE ?? '', 10) || 4) - 1)
const jobs = new Lane()

/** Runs a background job of the addon when a thread is free, and stops it when `signal` fires. */
export function runNative<T>(
  signal: AbortSignal | undefined,
  start: (addon: Addon, token: Binding.CancelToken) => Promise<T>,
): Promise<T> {
  return jobs.run(MAX_JOBS, signal, () => runUnpooled(signal, start))
}
