import { estimateTokens } from '../chat/prompt.js'
import type { ChatModel, ChatReply, ChatRequest } from '../chat/types.js'
import { invalid, requireInteger, requireObject } from '../validate.js'
import type { Budget, Spend } from './types.js'

/** A kind of limit. */
export type Limit = keyof Budget

const NAMES: Record<Limit, string> = { timeMs: 'time', tokens: 'tokens', searches: 'searches', fetches: 'fetches' }
/** The longest delay that a timer takes. */
const MOST = 2 ** 31 - 1
const RESERVE_SHARE = 0.25
const RESERVE_MOST = { tokens: 40_000, timeMs: 120_000 }

/** The caller's budget, checked and laid over the defaults. `Infinity` lifts a limit. */
export function budgetOf(given: Budget | undefined, defaults: Budget): Required<Budget> {
  const budget = { timeMs: Infinity, tokens: Infinity, searches: Infinity, fetches: Infinity, ...defaults }
  for (const [key, value] of Object.entries(requireObject('options.budget', given ?? {}))) {
    if (!Object.hasOwn(NAMES, key))
      throw invalid('A key of options.budget', `one of ${Object.keys(NAMES).join(', ')}`, key)
    if (value === undefined) continue
    budget[key as Limit] = value === Infinity ? value : requireInteger(`options.budget.${key}`, value, 0, MOST)
  }
  return budget
}

/** Counts what a run uses, and refuses each call that could take it past its budget. */
export class Meter {
  /** The limits that have refused something. */
  readonly reached: Set<Limit> = new Set()
  readonly #budget: Required<Budget>
  readonly #used = { modelCalls: 0, inputTokens: 0, outputTokens: 0, estimated: false, searches: 0, fetches: 0 }
  readonly #started = performance.now()
  /** The model calls under way, with the most that each may cost. */
  readonly #pending = new Map<Promise<unknown>, number>()
  #reserving: boolean
  #timer: NodeJS.Timeout | undefined

  /** With `reserve`, some of the time and tokens are held back until {@link release}. */
  constructor(budget: Required<Budget>, reserve: boolean) {
    this.#budget = budget
    this.#reserving = reserve
  }

  /** What has been used so far. */
  get spend(): Spend {
    return { timeMs: Math.round(performance.now() - this.#started), ...this.#used }
  }

  /** The limits that were reached, in words. */
  get warnings(): string[] {
    return Array.from(this.reached, (limit) => {
      const amount = limit === 'timeMs' ? `${this.#budget.timeMs / 1000} s` : this.#budget[limit]
      return `The budget of ${NAMES[limit]} (${amount}) ran out`
    })
  }

  #allowed(limit: 'tokens' | 'timeMs'): number {
    const whole = this.#budget[limit]
    return this.#reserving ? whole - Math.min(whole * RESERVE_SHARE, RESERVE_MOST[limit]) : whole
  }

  /** A signal that fires with `outer`, or when the time that may now be used is up. It ends the one before. */
  deadline(outer: AbortSignal | undefined): AbortSignal {
    this.stop()
    const clock = new AbortController()
    const ring = (): void => {
      this.reached.add('timeMs')
      clock.abort()
    }
    const left = this.#allowed('timeMs') - this.spend.timeMs
    if (left <= 0) ring()
    else if (left !== Infinity) this.#timer = setTimeout(ring, left)
    return outer ? AbortSignal.any([outer, clock.signal]) : clock.signal
  }

  /** Ends the deadline. */
  stop(): void {
    clearTimeout(this.#timer)
  }

  /** Opens the reserve. */
  release(): void {
    this.#reserving = false
  }

  /** Counts one search or fetch, unless there is none left. */
  take(limit: 'searches' | 'fetches'): boolean {
    const allowed = this.#used[limit] < this.#budget[limit]
    if (allowed) this.#used[limit]++
    else this.reached.add(limit)
    return allowed
  }

  /** Gives back a fetch that the store made needless. */
  refundFetch(): void {
    this.#used.fetches--
  }

  /** The model, with each call counted. A call that could pass the budget is not made, and fails with `BUDGET`. */
  metered(model: ChatModel): ChatModel {
    return { name: model.name, complete: (request) => this.#complete(model, request) }
  }

  async #complete(model: ChatModel, request: ChatRequest): Promise<ChatReply> {
    const most = estimateTokens(request.system + request.prompt) + request.maxTokens
    const room = (): number => this.#allowed('tokens') - this.#used.inputTokens - this.#used.outputTokens
    const promised = (): number => [...this.#pending.values()].reduce((sum, cost) => sum + cost, 0)
    // Calls under way mostly cost less than they may, so this one waits for them before it is refused.
    while (most <= room() && most > room() - promised()) await Promise.race(this.#pending.keys())
    if (most > room()) {
      this.reached.add('tokens')
      const usage = { inputTokens: 0, outputTokens: 0, estimated: false }
      return { ok: false, failure: { code: 'BUDGET', reason: 'the budget of tokens ran out' }, usage }
    }
    this.#used.modelCalls++
    const call = model.complete(request).then((reply) => {
      this.#used.inputTokens += reply.usage.inputTokens
      this.#used.outputTokens += reply.usage.outputTokens
      this.#used.estimated ||= reply.usage.estimated
      return reply
    })
    const settled: Promise<unknown> = Promise.allSettled([call]).then(() => this.#pending.delete(settled))
    this.#pending.set(settled, most)
    return call
  }
}
