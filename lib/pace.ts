import { setImmediate } from 'node:timers/promises'
import { throwIfAborted } from './errors.js'

const TURN_MS = 15

// All loops share one clock and one queue. With one each, ten loops at once would hold a turn ten times as long, and
// a series of short ones would never pause.
let since = 0
let queue: Promise<void> = Promise.resolve()

/** Resolves in a turn of the event loop that no other waiting loop gets. */
function ownTurn(): Promise<void> {
  queue = queue.then(async () => {
    await setImmediate()
    since = performance.now()
  })
  return queue
}

/** A function to await in a long loop. It lets the event loop run now and then, and throws `ABORTED`. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> {
  return async () => {
    if (performance.now() - since > TURN_MS) await ownTurn()
    throwIfAborted(signal)
  }
}
