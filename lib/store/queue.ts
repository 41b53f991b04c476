import { throwIfAborted } from '../errors.js'

/** Runs jobs one at a time, in the order in which they were given. */
export class Queue {
  #tail: Promise<unknown> = Promise.resolve()

  /** A job whose signal fires while it waits is refused at once, and never starts. */
  run<T>(signal: AbortSignal | undefined, job: () => Promise<T>): Promise<T> {
    const before = this.#tail
    const turn = new Promise<void>((start) => {
      const wake = (): void => {
        signal?.removeEventListener('abort', wake)
        start()
      }
      if (signal?.aborted) return start()
      signal?.addEventListener('abort', wake)
      before.then(wake)
    })
    const result = turn.then(() => {
      throwIfAborted(signal)
      return job()
    })
    this.#tail = Promise.allSettled([before, result]).then(() => undefined)
    return result
  }
}
