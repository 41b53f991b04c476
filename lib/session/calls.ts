import { isReplacement, messageIn, resultIn, sourceOf } from './messages.js'
import type { SessionEvent, SessionToolCall, SessionToolResult } from './types.js'
import { addTo, type Fields, fields, items, numberOr, stringOr, textOf } from './values.js'

const DISPATCH = /^tool\/(?:code|ptc)-dispatch(-start)?$/

function resultOf(event: SessionEvent, { content, isError }: Fields): SessionToolResult {
  const errorCode = stringOr(fields(event.data, 'error').code)
  return { text: textOf(content), isError: isError === true, seq: event.seq, time: numberOr(event.time), errorCode }
}

/** The tool calls of a log with their results, as its events are added in order. */
export class ToolCalls {
  readonly calls: SessionToolCall[] = []
  /** The results that belong to no one call. */
  readonly strays: SessionToolResult[] = []
  readonly #inherited: number
  readonly #byId = new Map<unknown, SessionToolCall[]>()
  /** Some providers number their calls anew in each step. */
  readonly #byStep = new Map<string, SessionToolCall[]>()
  readonly #running = new Map<unknown, SessionToolCall>()
  #step = ''

  constructor(inherited: number) {
    this.#inherited = inherited
  }

  add(event: SessionEvent): void {
    const { type } = event
    if (type !== 'assistant/message' && !type.startsWith('tool/')) return
    if (isReplacement(event)) return
    const data = fields(event.data)
    const dispatch = DISPATCH.exec(type)
    if (dispatch) {
      this.#dispatch(event, data, dispatch[1] === undefined)
      return
    }
    this.#step = `${numberOr(data.turn)} ${numberOr(data.step)} `
    if (type === 'assistant/message') {
      for (const block of items(messageIn(event).content).map((item) => fields(item))) {
        if (block.type === 'tool-call') this.#request(event, block.id, block)
      }
    } else if (type === 'tool/call') {
      const requests = this.#named(data.callId)
      const call =
        requests.length > 0 ? requests.find(({ started }) => !started) : this.#request(event, data.callId, data)
      if (call) call.started = true
    } else if (type === 'tool/result') this.#join(event)
  }

  #create({ seq, time }: SessionEvent, id: unknown, { name, arguments: args }: Fields): SessionToolCall {
    return {
      id: stringOr(id) ?? '',
      name: stringOr(name) ?? '',
      arguments: stringOr(args) ?? JSON.stringify(args ?? {}),
      seq,
      time: numberOr(time),
      started: false,
      ambiguous: false,
      nested: [],
      inherited: seq < this.#inherited,
    }
  }

  #request(event: SessionEvent, id: unknown, request: Fields): SessionToolCall {
    const call = this.#create(event, id, request)
    this.calls.push(call)
    addTo(this.#byId, call.id, call)
    addTo(this.#byStep, this.#step + call.id, call)
    return call
  }

  /** The requests that an id may mean in the current step. */
  #named(id: unknown): SessionToolCall[] {
    return typeof id === 'string' ? (this.#byStep.get(this.#step + id) ?? this.#byId.get(id) ?? []) : []
  }

  #join(event: SessionEvent): void {
    const message = messageIn(event)
    const holder = resultIn(message)
    const result = resultOf(event, holder)
    const ids = new Set([sourceOf(message).callId, holder.toolCallId].filter((id) => id !== undefined))
    const candidates = [...ids].map((id) => this.#named(id))
    const only = ids.size === 1 && candidates[0]?.length === 1 ? candidates[0][0] : undefined
    if (only && !only.result) {
      only.result = result
      return
    }
    this.strays.push(result)
    for (const calls of candidates.filter((same) => !same.at(-1)?.ambiguous)) {
      for (const call of calls) call.ambiguous = !call.result
    }
  }

  #dispatch(event: SessionEvent, data: Fields, finished: boolean): void {
    const call = (finished && this.#running.get(data.subCallId)) || this.#create(event, data.subCallId, data)
    const roots = this.#named(data.rootCallId ?? data.parentCallId)
    const root = roots.length === 1 ? roots[0] : undefined
    if (!call.started) root?.nested.push(call)
    call.started = true
    if (!finished) {
      this.#running.set(data.subCallId, call)
      return
    }
    this.#running.delete(data.subCallId)
    call.result = resultOf(event, data)
    if (!root) this.strays.push(call.result)
  }
}

/** Calls and the calls nested in them, each program after its own. */
export function withNested(calls: readonly SessionToolCall[]): SessionToolCall[] {
  return calls.flatMap((call) => [...call.nested, call])
}
