import { createHash } from 'node:crypto'
import { clip } from '../render/text.js'
import { classifyCall } from './classify.js'
import type { CallOutcome, FailureFamily, FinishedCall } from './types.js'

const MAX_FAMILIES = 64
const MAX_TARGET_CHARS = 300

/** Counts one session's failures by class and target. It keeps the 64 families that failed last. */
export class FailureTracker {
  readonly #cwd: string | undefined
  readonly #open = new Map<string, FailureFamily>()

  /** `cwd` is the session's folder, from which relative paths start. */
  constructor(cwd?: string) {
    this.#cwd = cwd
  }

  /** Takes the next call. Gives its family, with the count so far, if it failed. */
  record(call: FinishedCall): FailureFamily | null {
    const outcome = classifyCall(call, this.#cwd)
    if (!outcome) return null
    const { kind, target, failureClass } = outcome
    const aim = createHash('sha256').update(`${kind} ${target}`).digest('base64')
    if (!failureClass) {
      this.#retire(aim, outcome)
      return null
    }
    const key = aim + failureClass
    const count = (this.#open.get(key)?.count ?? 0) + 1
    const family = { kind, target: clip(target, MAX_TARGET_CHARS), failureClass, count }
    this.#open.delete(key)
    this.#open.set(key, family)
    if (this.#open.size > MAX_FAMILIES) this.#open.delete(this.#open.keys().next().value as string)
    return { ...family }
  }

  /** The families that no success has retired, the latest last. */
  families(): FailureFamily[] {
    return [...this.#open.values()].map((family) => ({ ...family }))
  }

  /** Reading a file does not show that it can be edited. After a change, the same command is a new experiment. */
  #retire(aim: string, { effect }: CallOutcome): void {
    for (const [key, { failureClass }] of this.#open) {
      const answered = key.startsWith(aim) && (effect !== 'read' || failureClass === 'read_failure')
      if (answered || (effect === 'changed' && failureClass.startsWith('process_'))) this.#open.delete(key)
    }
  }
}
