import { throwIfAborted } from '../errors.js'
import { stoppable } from './abort.js'

/** Runs a bounded number of jobs at a time, in the order in which they came. */
export class Lane {
  readonly #waiting = new Set<() => void>()
  #running = 0

  /** Runs `job` once fewer than `width` others are running. A job that is cancelled while it waits never starts. */
  async run<T>(width: number, signal: AbortSignal | undefined, job: () => Promise<T>): Promise<T> {
    throwIfAborted(signal)
    if (this.#running < width) this.#running++
    else if (!(await this.#turn(signal))) throwIfAborted(signal)
    try {
      return await job()
    } finally {
      const [next] = this.#waiting
      if (next) next()
      else this.#running--
    }
  }

  /** Whether a job that ended handed over its place, before the signal fired. */
  #turn(signal: AbortSignal | undefined): Promise<boolean> {
    let settle: (granted: boolean) => void
    const turn = new Promise<boolean>((resolve) => {
      settle = resolve
    })
    const leave = (granted: boolean): void => {
      this.#waiting.delete(grant)
      settle(granted)
    }
    const grant = (): void => leave(true)
    this.#waiting.add(grant)
    return stoppable(turn, signal, () => leave(false))
  }
}
