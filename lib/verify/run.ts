import { isChatOption, resolveChat } from '../chat/index.js'
import type { ChatModel } from '../chat/types.js'
import { DeepResearchError } from '../errors.js'
import { resolveJudge } from '../judge/index.js'
import type { Judge } from '../judge/types.js'
import { paced } from '../parallel.js'
import { DEFAULT_SEARCH, resolveSearch, type Search } from '../search/index.js'
import { type Access, withAccess } from '../sources/access.js'
import { invalid, optionalSignal, requireBoolean, requireObject } from '../validate.js'
import { Journal } from './journal.js'
import { budgetOf, Meter } from './meter.js'
import { Shelf } from './shelf.js'
import type { Budget, Capabilities, Claim, RunProgress, RunRecord, VerifyOptions } from './types.js'

/** What the steps of one verification or research share. */
export class Run {
  readonly options: VerifyOptions
  readonly access: Access
  readonly meter: Meter
  /** Fires on a cancel, and when the time is up. */
  readonly signal: AbortSignal | undefined
  readonly journal: Journal
  readonly shelf: Shelf = new Shelf(this)
  readonly chat: ChatModel | null
  readonly judge: Judge
  readonly search: Search | null
  readonly #warnings = new Set<string>()

  constructor(options: VerifyOptions, access: Access, meter: Meter) {
    this.options = options
    this.access = access
    this.meter = meter
    this.signal = access.signal
    this.journal = new Journal(access.network.archive)
    const { config } = access.network
    const { sources, judge, search = sources === undefined ? DEFAULT_SEARCH : false } = options
    const judging = isChatOption(judge) ? meter.metered(resolveChat(judge, config, 'options.judge')) : undefined
    this.chat = options.chat === undefined ? (judging ?? null) : meter.metered(resolveChat(options.chat, config))
    this.judge = resolveJudge(judging ?? judge ?? this.chat ?? 'rules', {
      config,
      offline: access.network.offline,
      onDownload: ({ message, ...share }) => this.tell('model', message, share),
    })
    this.search = resolveSearch(search, access)
  }

  /** Reports a step. */
  tell(phase: RunProgress['phase'], message: string, share?: Pick<RunProgress, 'done' | 'total'>): void {
    this.options.onProgress?.({ phase, message, ...share, spend: this.meter.spend })
  }

  /** Names something that was missing or failed, once. */
  warn(warning: string): void {
    this.#warnings.add(warning)
  }

  /** Whether the judge can no longer be paid for, so that searching would be in vain. */
  get isSpent(): boolean {
    return this.judge.kind === 'chat' && this.meter.reached.has('tokens')
  }

  /** Does some work until it ends or `signal` fires. */
  async untilStopped(work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
    } catch (error) {
      if (!(this.signal?.aborted && error instanceof DeepResearchError && error.code === 'ABORTED')) throw error
    }
  }

  /** What the run has to work with. */
  get capabilities(): Capabilities {
    return { judge: this.judge.name, model: this.chat?.name ?? null, search: this.search?.names ?? [] }
  }

  /** All that was missing or failed so far. */
  get warnings(): string[] {
    const { fault } = this.access.network.archive
    return [...this.meter.warnings, ...this.#warnings, ...(fault ? [`The store could not be used: ${fault}`] : [])]
  }

  /** What a result tells beside its claims. Only the sources that they cite carry their texts. */
  async record(claims: readonly Claim[]): Promise<RunRecord> {
    const cited = new Set(claims.flatMap(({ citations }) => citations.map(({ docId }) => docId)))
    const read = await paced(this.shelf.collection.members, (member) =>
      this.shelf.describe(member, cited.has(member.id)),
    )
    const byId = new Map([...this.shelf.recalled.values(), ...read].map((source) => [source.id, source]))
    const sources = [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
    return { sources, capabilities: this.capabilities, spend: this.meter.spend, warnings: this.warnings }
  }
}

/** Checks the options and does the work in a run. With `reserve`, some of the budget is held back for a report. */
export async function withRun<T>(
  options: VerifyOptions,
  { budget, reserve }: { budget: Budget; reserve: boolean },
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const {
    onProgress,
    fresh = false,
    judge: _judge,
    chat: _chat,
    search: _search,
    ...rest
  } = requireObject('options', options)
  if (onProgress !== undefined && typeof onProgress !== 'function') {
    throw invalid('options.onProgress', 'a function', onProgress)
  }
  requireBoolean('options.fresh', fresh)
  const meter = new Meter(budgetOf(options.budget, budget), reserve)
  const signal = meter.deadline(optionalSignal('options.signal', options.signal))
  try {
    return await withAccess({ ...rest, signal }, async (access) => {
      const run = new Run(options, access, meter)
      return work(run).finally(() => Promise.all([run.search?.close(), run.shelf.close()]))
    })
  } finally {
    meter.stop()
  }
}
