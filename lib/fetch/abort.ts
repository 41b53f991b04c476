import { throwIfAborted } from '../errors.js'

const waiting = new WeakMap<AbortSignal, Set<() => void>>()

function notify(this: AbortSignal): void {
  for (const stop of waiting.get(this) ?? []) stop()
}

/**
 * Calls `stop` if `signal` fires before `work` settles. However much work shares a signal, it gets one listener:
 * Node warns of a leak at the eleventh.
 */
export function stoppable<T>(work: Promise<T>, signal: AbortSignal | undefined, stop: () => void): Promise<T> {
  if (!signal) return work
  const stops = waiting.get(signal) ?? new Set()
  waiting.set(signal, stops.add(stop))
  signal.addEventListener('abort', notify)
  return work.finally(() => {
    stops.delete(stop)
    if (stops.size === 0) signal.removeEventListener('abort', notify)
  })
}

/** The result of `work`, or `ABORTED` as soon as `signal` fires, for work that may not heed it. */
export async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  let stop = (): void => {}
  const stopped = new Promise<void>((resolve) => {
    stop = resolve
  })
  if (signal?.aborted) stop()
  const result = await stoppable(Promise.race([work, stopped]), signal, stop).finally(() => throwIfAborted(signal))
  return result as T
}
