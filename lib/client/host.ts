// All that the web client knows of DSH's browser side.

import { type ComponentType, createContext, useContext, useEffect, useState, useSyncExternalStore } from 'react'
import { type Calls, CHANNEL } from '../dsh/rpc/protocol.js'
import { messageOf } from '../errors.js'
import { type Words, wordsFor } from './words.js'

/** A place in DSH's page. */
export interface Slot {
  name: string
  id?: string
  key?: string
  order?: number
  label?: () => string
}

type Answer = { ok: true; value: unknown } | { ok: false; error: { message: string } }

/** The client plugin's Cordis context. */
export interface Shell {
  effect(start: () => () => void): unknown
  slots: {
    inject(name: string, register: () => unknown): unknown
    register<Props>(slot: Slot, view: ComponentType<Props>): unknown
  }
  locale: { getSnapshot(): { active: string }; subscribe(listener: () => void): () => void }
  connection: { rpc: { call(channel: string, name: string, payload: unknown, signal?: AbortSignal): Promise<Answer> } }
}

/** A tool call as DSH gives it to a view. One that has ended has `kind`; `meta` is absent if it failed or was nested. */
export interface ToolBlock {
  callId: string
  kind?: 'tool-result'
  argsRaw?: string
  call?: { argsRaw: string } | null
  content?: readonly { text?: string }[]
  isError?: boolean
  meta?: unknown
  resultView?: { diffs?: { oldText?: unknown; newText?: unknown }[] } | null
}

/** What DSH gives the view of a tool call. */
export interface CallProps {
  sessionId: string
  toolName: string
  block: ToolBlock
  openFile(path: string): void
}

let shell: Shell

/** Makes the context known to every view. */
export function connect(given: Shell): void {
  shell = given
}

/** The session that a view belongs to, if any. */
export const SessionContext = createContext<string | undefined>(undefined)

/** The id of the view's session. */
export const useSessionId = (): string | undefined => useContext(SessionContext)

/** The words in DSH's present language. */
export const currentWords = (): Words => wordsFor(shell.locale.getSnapshot().active)

const followLocale = (listener: () => void): (() => void) => shell.locale.subscribe(listener)

/** The words in DSH's language, following a change. */
export const useWords = (): Words => useSyncExternalStore(followLocale, currentWords)

/** Calls the host. It throws an error whose message can be shown. */
export async function call<Name extends keyof Calls>(
  name: Name,
  payload: Calls[Name]['payload'],
  signal?: AbortSignal,
): Promise<Calls[Name]['value']> {
  const answer = await shell.connection.rpc.call(CHANNEL, name, payload, signal).catch((cause: unknown) => {
    const { host } = currentWords()
    throw new Error(/HTTP 403/.test(messageOf(cause)) ? host.localOnly : host.unreachable, { cause })
  })
  if (!answer.ok) throw new Error(answer.error.message)
  return answer.value as Calls[Name]['value']
}

/** The state of a call: neither member while it is under way. */
export type Loading<T> = { value?: T; error?: string }

/** Calls the host when the view appears, and again when the payload or `revision` changes. */
export function useCall<Name extends keyof Calls>(
  name: Name,
  payload: Calls[Name]['payload'],
  revision = 0,
): Loading<Calls[Name]['value']> {
  const json = JSON.stringify(payload)
  const [state, setState] = useState<Loading<Calls[Name]['value']> & { json?: string; revision?: number }>({})
  useEffect(() => {
    const stop = new AbortController()
    call(name, JSON.parse(json), stop.signal).then(
      (value) => setState({ json, revision, value }),
      (error: unknown) => stop.signal.aborted || setState({ json, revision, error: messageOf(error) }),
    )
    return () => stop.abort()
  }, [name, json, revision])
  return state.json === json ? state : {}
}

/** For what a button starts: `act` runs one piece of work at a time, and keeps the message of its failure. */
export function useAction(): { busy: boolean; error?: string; act(work: () => Promise<unknown>): void } {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false })
  const act = (work: () => Promise<unknown>): void => {
    if (state.busy) return
    setState({ busy: true })
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error: messageOf(error) }),
    )
  }
  return { ...state, act }
}
