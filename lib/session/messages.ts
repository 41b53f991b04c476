import type { MessageAuthor, SessionEvent, SessionHeader, SessionMessage } from './types.js'
import { type Fields, fields, items, numberOr, stringOr, textOf } from './values.js'

const ROLES = new Map([
  ['user/message', 'user'],
  ['steering/message', 'user'],
  ['assistant/message', 'assistant'],
  ['tool/result', 'tool'],
  ['system/message', 'system'],
  ['developer/message', 'developer'],
])

const AUTHORS = new Map<string, MessageAuthor>([
  ['user', 'user'],
  ['model', 'model'],
  ['tool', 'tool'],
  ['goal', 'goal'],
  ['coordinator', 'coordinator'],
  ['subagent-settled', 'subagent'],
  ['subagent-report', 'subagent'],
  ['compact-checkpoint', 'summary'],
  ['system-prompt', 'system'],
])

/** The message of an event that has one. A user's, and any in the earliest logs, is the event's data itself. */
export function messageIn({ data }: SessionEvent): Fields {
  return fields(fields(data).message ?? data)
}

/** The source of a message. The earliest logs give that of an answer or a result in other members. */
export function sourceOf({ source, provenance, callId }: Fields): Fields {
  if (source !== undefined) return fields(source)
  if (provenance !== undefined) return { ...fields(provenance), kind: 'model' }
  return callId === undefined ? {} : { kind: 'tool', callId }
}

/** What holds a tool result's content, id and error flag: a block before format 4, and then the message itself. */
export function resultIn(message: Fields): Fields {
  const first = fields(items(message.content)[0])
  return first.type === 'tool-result' ? first : message
}

function authorOf(
  { kind, plugin, senderSessionId }: Fields,
  type: string,
  delegated: boolean,
  parent: unknown,
): MessageAuthor {
  if (typeof kind !== 'string') return 'unknown'
  if (kind === 'plugin' && plugin === 'compact') return 'summary'
  if (kind === 'plugin' && type === 'system/message') return 'system'
  // A subagent's task is logged as a user's, but a model wrote it. A person's prompt carries the id of its request.
  if (kind === 'user' && delegated) return 'coordinator'
  // Later releases have one kind for messages in both directions.
  if (kind === 'agent-message') return parent !== undefined && senderSessionId === parent ? 'coordinator' : 'subagent'
  return AUTHORS.get(kind) ?? 'plugin'
}

/** The first and last message that an event replaces. Formats 0 to 2 and 3 to 4 spell them differently. */
function rangeOf({ surfaceOp }: SessionEvent): unknown[] | undefined {
  const { op, start, end, startSeq = start, endSeq = end } = fields(surfaceOp)
  return op === 'replace' ? [startSeq, endSeq] : undefined
}

/** Whether an event takes the place of earlier messages. */
export function isReplacement(event: SessionEvent): boolean {
  return rangeOf(event) !== undefined
}

/** Whether a compaction event accounts for a replacement. Only format 0 promises that the two are neighbours. */
function accountsFor(meter: SessionEvent, event: SessionEvent, version: number): boolean {
  if (version === 0 && meter.seq === event.seq - 1) return true
  const { compactionId, shadowedRange } = fields(meter.data)
  if (compactionId !== undefined && compactionId === fields(messageIn(event).source).compactionId) return true
  const covers = (cited: unknown): boolean =>
    Array.isArray(cited)
      ? (numberOr(cited[0]) ?? Infinity) <= meter.seq && meter.seq <= (numberOr(cited[1]) ?? -1)
      : cited === meter.seq
  const [start, end] = rangeOf(event) ?? []
  const sameRange = start !== undefined && fields(shadowedRange).start === start && fields(shadowedRange).end === end
  return sameRange || items(event.sourceEventSeqs).some(covers)
}

/** The messages of a log, as its events are added in order. */
export class History {
  readonly messages: SessionMessage[] = []
  readonly #header: SessionHeader
  readonly #inherited: number
  readonly #visible = new Map<unknown, SessionMessage>()
  /** What is visible at each position. */
  readonly #slots: (SessionMessage | undefined)[] = []
  /** The last position that a replacement covers, by its first. */
  readonly #reach = new Map<number, number>()
  #meter: SessionEvent | undefined
  #turn: number | null = null

  constructor(header: SessionHeader, inherited: number) {
    this.#header = header
    this.#inherited = inherited
  }

  add(event: SessionEvent): void {
    const { type, seq } = event
    if (type === 'turn/start') this.#turn = numberOr(fields(event.data).turn)
    if (type === 'compaction/summary' || type === 'compaction/prune') this.#meter = event
    const role = ROLES.get(type)
    if (!role) return
    const logged = messageIn(event)
    const source = sourceOf(logged)
    const { content } = type === 'tool/result' ? resultIn(logged) : logged
    const inherited = seq < this.#inherited
    // What a subagent of a subagent inherits holds its parent's task.
    const delegated = this.#header.origin === 'subagent' && (!inherited || (this.#header.delegationDepth ?? 1) > 1)
    const message: SessionMessage = {
      id: stringOr(logged.id),
      seq,
      time: numberOr(event.time),
      turn: this.#turn,
      role: stringOr(logged.role) ?? role,
      author: authorOf(source, type, delegated && source.rpcId === undefined, this.#header.parentSession),
      source,
      sender: null,
      text: textOf(content),
      content: items(content).map((block) => fields(block)),
      inherited,
      replaces: null,
      replacedBy: null,
      position: this.#slots.length,
    }
    if (isReplacement(event)) this.#replace(message, event)
    this.#slots[message.position] = message
    this.#visible.set(seq, message)
    this.messages.push(message)
  }

  /** The visible messages from one to another; `undefined` unless both are visible and in that order. */
  #between([start, end]: unknown[]): SessionMessage[] | undefined {
    const [first, last] = [this.#visible.get(start), this.#visible.get(end)]
    if (!first || !last || first.position > last.position) return undefined
    const found: SessionMessage[] = []
    for (let at = first.position; at <= last.position; at = (this.#reach.get(at) ?? at) + 1) {
      const message = this.#slots[at]
      if (message) found.push(message)
    }
    this.#reach.set(first.position, this.#reach.get(last.position) ?? last.position)
    return found
  }

  #replace(message: SessionMessage, event: SessionEvent): void {
    const meter = this.#meter && accountsFor(this.#meter, event, this.#header.version) ? this.#meter : undefined
    if (meter) this.#meter = undefined
    const listed = items(fields(meter?.data).shadowedSeqs).map((seq) => this.#visible.get(seq))
    const known = listed.length > 0 && listed.every((hidden) => hidden !== undefined)
    const hidden = known ? listed : this.#between(rangeOf(event) ?? [])
    message.replaces = { seqs: hidden?.map(({ seq }) => seq) ?? null, compactionSeq: meter?.seq ?? null }
    for (const old of hidden ?? []) {
      old.replacedBy = message.seq
      this.#visible.delete(old.seq)
      this.#slots[old.position] = undefined
      message.position = Math.min(message.position, old.position)
    }
  }
}

/**
 * The messages that the model was sent for the event at `seq`, in the order in which it saw them. Without `seq`, those
 * that it would be sent next. `null` if the extent of an earlier replacement is unknown.
 */
export function contextAt(messages: readonly SessionMessage[], seq: number = Infinity): SessionMessage[] | null {
  const earlier = messages.filter((message) => message.seq < seq)
  if (earlier.some(({ replaces }) => replaces?.seqs === null)) return null
  return earlier.filter(({ replacedBy }) => (replacedBy ?? Infinity) >= seq).sort((a, b) => a.position - b.position)
}
