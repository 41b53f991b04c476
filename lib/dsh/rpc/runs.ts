import { randomUUID } from 'node:crypto'
import { DeepResearchError, messageOf } from '../../errors.js'
import { clip } from '../../render/text.js'
import type { Tool } from '../../tools/tool.js'
import type { RunProgress } from '../../verify/types.js'
import type { Execution } from '../adapter.js'
import { cardOf } from '../cards/index.js'
import type { Card } from '../cards/types.js'
import type { RunState } from './protocol.js'

/** The runs that a user may have going at once, in all sessions. DSH bounds the model's own. */
const MAX_RUNNING = 3
/** The ended runs of each kind that are kept. */
const MAX_KEPT = 20

/** What a run leaves. */
export interface Outcome {
  card: Card | null
  reports?: Record<'markdown' | 'html', string>
}

/** What a run's work is given. */
export interface Reins {
  signal: AbortSignal
  onStep(progress: RunProgress): void
}

type Label = Pick<RunState, 'kind' | 'subject' | 'mode'>

interface Entry {
  sessionId: string
  state: RunState
  startedAt: number
  stop: AbortController
  outcome?: Outcome
}

const isLive = ({ state }: Entry): boolean => state.status === 'running' || state.status === 'stopping'

/** The long work that the web client can watch. */
export class Runs {
  readonly #entries = new Map<string, Entry>()

  #open(sessionId: string, label: Label): Entry {
    const state: RunState = { id: randomUUID(), ...label, status: 'running', progress: null, elapsedMs: 0, error: null }
    const entry = { sessionId, state, startedAt: Date.now(), stop: new AbortController() }
    this.#entries.set(state.id, entry)
    return entry
  }

  async #follow<T>(entry: Entry, work: (reins: Reins) => Promise<T>, outcomeOf: (value: T) => Outcome): Promise<T> {
    const { state, stop } = entry
    const onStep = (progress: RunProgress): void => {
      state.progress = { ...progress, message: clip(progress.message, 200) }
    }
    try {
      const value = await work({ signal: stop.signal, onStep })
      entry.outcome = outcomeOf(value)
      const { card } = entry.outcome
      state.status = card?.kind === 'claims' && card.research?.partial ? 'partial' : 'done'
      return value
    } catch (error) {
      state.status = stop.signal.aborted ? 'cancelled' : 'failed'
      state.error = clip(messageOf(error), 1000)
      throw error
    } finally {
      state.elapsedMs = Date.now() - entry.startedAt
      const earlier = [...this.#entries.values()].filter((each) => each !== entry && !isLive(each))
      const alike = earlier.filter((each) => each.state.kind === state.kind)
      for (const old of alike.slice(0, 1 - MAX_KEPT)) this.#entries.delete(old.state.id)
    }
  }

  #find(sessionId: string, id: string): Entry {
    const entry = this.#entries.get(id)
    if (entry?.sessionId === sessionId) return entry
    throw new DeepResearchError('INVALID_ARGUMENT', 'This run is no longer kept')
  }

  /** Starts a user's run, unless the same one is going. */
  start(sessionId: string, label: Label, work: (reins: Reins) => Promise<Outcome>): RunState {
    const going = [...this.#entries.values()].filter((entry) => isLive(entry) && entry.state.kind !== 'tool')
    const same = going.find(({ sessionId: its, state: { kind, subject, mode } }) => {
      return its === sessionId && kind === label.kind && subject === label.subject && mode === label.mode
    })
    if (same) return same.state
    if (going.length >= MAX_RUNNING) {
      throw new DeepResearchError('INVALID_ARGUMENT', `${MAX_RUNNING} runs are going. Wait for one, or cancel one.`)
    }
    const entry = this.#open(sessionId, label)
    // A failure is kept in the run's state.
    this.#follow(entry, work, (outcome) => outcome).catch(() => {})
    return entry.state
  }

  /** The tool, with one call of it open to the client. A call that may be a job keeps its card, which the log lacks. */
  watched(tool: Tool, { agent, callId }: Execution): Tool {
    const sessionId = agent?.session.id
    if (tool.readOnly || !sessionId || !callId) return tool
    const run: Tool['run'] = async (args, context) => {
      const { signal: own, onStep: hear } = context
      const mayBeJob = tool.jobLabel?.(args) !== undefined
      const entry = this.#open(sessionId, { kind: 'tool', subject: callId })
      const stop = (): void => entry.stop.abort(own?.reason)
      if (own?.aborted) stop()
      own?.addEventListener('abort', stop)
      const work = ({ signal, onStep }: Reins): Promise<unknown> => {
        const both = (progress: RunProgress): void => {
          onStep(progress)
          hear?.(progress)
        }
        return tool.run(args, Object.assign(context, { signal, onStep: both }))
      }
      try {
        return await this.#follow(entry, work, (value) => ({ card: mayBeJob ? cardOf(tool.name, args, value) : null }))
      } finally {
        own?.removeEventListener('abort', stop)
        if (!mayBeJob) this.#entries.delete(entry.state.id)
      }
    }
    return { ...tool, run }
  }

  /** A session's runs, the oldest first. */
  list(sessionId: string): RunState[] {
    return [...this.#entries.values()]
      .filter((entry) => entry.sessionId === sessionId)
      .map((entry) => (isLive(entry) ? { ...entry.state, elapsedMs: Date.now() - entry.startedAt } : entry.state))
  }

  /** What a run left, if it has ended with a result. */
  outcome(sessionId: string, id: string): Outcome | undefined {
    return this.#find(sessionId, id).outcome
  }

  /** Asks a run to stop. Research then ends with a partial report. */
  cancel(sessionId: string, id: string): void {
    const entry = this.#find(sessionId, id)
    if (!isLive(entry)) return
    entry.state.status = 'stopping'
    entry.stop.abort()
  }

  /** Forgets a run that has ended. */
  dismiss(sessionId: string, id: string): void {
    if (!isLive(this.#find(sessionId, id))) this.#entries.delete(id)
  }

  /** Stops every run. */
  close(): void {
    for (const { stop } of this.#entries.values()) stop.abort()
  }
}
