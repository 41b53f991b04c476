import { useCallback, useSyncExternalStore } from 'react'
import type { RunState } from '../../dsh/rpc/protocol.js'
import { messageOf } from '../../errors.js'
import { call, type Loading } from '../host.js'

const POLL_MS = 600
const RETRY_MS = 3000
const NOTHING: Loading<RunState[]> = {}

/** One session's runs, for all the views that show them. A listener is `true` if it awaits a run. */
interface Watch {
  state: Loading<RunState[]>
  listeners: Map<() => void, boolean>
  timer?: number
  asked: number
}

const watches = new Map<string, Watch>()

/** Whether a run has not ended. */
export const isLive = ({ status }: RunState): boolean => status === 'running' || status === 'stopping'

/** Asks for a session's runs now, and goes on asking while one is live or awaited. */
export async function refreshRuns(sessionId: string): Promise<void> {
  const watch = watches.get(sessionId)
  if (!watch) return
  const turn = ++watch.asked
  clearTimeout(watch.timer)
  const state: Watch['state'] = await call('runs', { sessionId }).then(
    (value) => ({ value }),
    (error: unknown) => ({ value: watch.state.value, error: messageOf(error) }),
  )
  if (turn !== watch.asked || watches.get(sessionId) !== watch) return
  watch.state = state
  for (const listener of watch.listeners.keys()) listener()
  if (state.value?.some(isLive) || [...watch.listeners.values()].includes(true)) {
    watch.timer = window.setTimeout(() => refreshRuns(sessionId), state.error ? RETRY_MS : POLL_MS)
  }
}

/** A session's runs. With `awaited`, they are asked for even while none is live. */
export function useRuns(sessionId: string, awaited = false): Loading<RunState[]> {
  const subscribe = useCallback(
    (listener: () => void) => {
      const watch: Watch = watches.get(sessionId) ?? { state: NOTHING, listeners: new Map(), asked: 0 }
      watches.set(sessionId, watch)
      watch.listeners.set(listener, awaited)
      // Views that appear together share one call.
      clearTimeout(watch.timer)
      watch.timer = window.setTimeout(() => refreshRuns(sessionId))
      return () => {
        watch.listeners.delete(listener)
        if (watch.listeners.size === 0) watches.delete(sessionId)
      }
    },
    [sessionId, awaited],
  )
  return useSyncExternalStore(subscribe, () => watches.get(sessionId)?.state ?? NOTHING)
}
