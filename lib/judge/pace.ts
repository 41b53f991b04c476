import { setImmediate } from 'node:timers/promises'
import { throwIfAborted } from '../native.js'

const TURN_MS = 15

/** A function to await in a long loop. It lets the event loop run now and then, and throws `ABORTED`. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> {
  let since = performance.now()
  return async () => {
    if (performance.now() - since > TURN_MS) {
      await setImmediate()
      since = performance.now()
    }
    throwIfAborted(signal)
  }
}
