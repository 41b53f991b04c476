import { count } from '../render/text.js'
import { type Conversation, conversationOf } from './conversation.js'
import { parseEvents } from './events.js'
import { Family, orFault } from './family.js'
import { locate, neighboursOf, settingsOf } from './locate.js'
import { contextAt, messageIn } from './messages.js'
import { namespaceOf } from './namespace.js'
import { callsOf, type Scan, scanLog, TORN, usageOf } from './scan.js'
import type { ReadSessionOptions, Session, SessionEvent, SessionModelCall, SessionParent } from './types.js'
import { addTo, fields, stringOr } from './values.js'

/** No id is made from a position, which a change of format would alter. */
function modelCallsOf(scan: Scan, events: SessionEvent[]): SessionModelCall[] {
  const closing = events.filter(({ type }) => type === 'assistant/message' || type === 'compaction/summary')
  const bySeq = new Map(closing.map((event) => [event.seq, event]))
  const tries = new Map<string, number>()
  return Array.from(callsOf(scan), (call) => {
    const event = bySeq.get(call.seq)
    const message = event ? messageIn(event) : {}
    const replay = fields(message, 'source', 'replayState')
    const place = `${call.kind}:${call.turn}:${call.step}`
    tries.set(place, (tries.get(place) ?? 0) + 1)
    const own = stringOr(message.id ?? fields(event?.data).compactionId)
    const derived = `derived:${own ?? `${scan.header.id}:${place}:${tries.get(place)}`}`
    return { id: stringOr(fields(replay.response).responseId ?? replay.responseId) || derived, ...call }
  })
}

/** Whether the log at `path` starts with the events that a session inherited. */
async function holdsPrefix(path: string, child: Conversation, signal: AbortSignal | undefined): Promise<boolean> {
  const scan = await scanLog(path, 'conversation', signal)
  if (scan.header.version !== child.header.version) return false
  const theirs = new Map((await parseEvents(scan, signal)).map((event) => [event.seq, event]))
  const copied = child.events.filter(({ seq, type }) => seq < child.inheritedEvents && type !== 'assistant/chunk')
  return copied.every((event) => {
    const other = theirs.get(event.seq)
    if (other?.type !== event.type || other.time !== event.time) return false
    // The upgrade to format 3 makes the ids of system messages from the id of each session.
    return event.type === 'system/message' || messageIn(other).id === messageIn(event).id
  })
}

async function parentOf(child: Conversation, family: Family, signal?: AbortSignal): Promise<SessionParent | null> {
  const id = stringOr(child.header.parentSession)
  if (id === null) return null
  const path = (await family.find(id))?.path ?? null
  const linked = path !== null && child.inheritedEvents > 0 && (await orFault(holdsPrefix(path, child, signal)))
  return { id, relation: child.header.origin === 'subagent' ? 'subagent' : 'fork', path, prefixLinked: linked === true }
}

function noticesOf({ events, messages, strays, torn, inheritedEvents }: Conversation, parent: SessionParent | null) {
  const jump = events.findIndex(({ seq }, n) => seq !== n)
  const unknown = messages.find(({ replaces }) => replaces?.seqs === null)
  const copied = `${count(inheritedEvents, 'event')} came from the parent`
  return [
    torn && TORN,
    jump >= 0 && `Events are missing or out of order: ${events[jump]?.seq} stands where ${jump} should.`,
    strays.length > 0 && `${count(strays.length, 'tool result')} could not be joined to exactly one call.`,
    unknown && `The log does not show which messages event ${unknown.seq} replaces, so the context is unknown.`,
    inheritedEvents > 0 &&
      !parent?.prefixLinked &&
      `${copied}, whose log ${parent?.path ? 'does not have them at the same positions' : 'was not found'}.`,
  ].filter((notice) => typeof notice === 'string')
}

/**
 * Reads a DSH session log of format 0 to 4, plain or compressed. `path` is the log, its folder, or the start of the
 * session's id. A log that ends in an unfinished write gives all that was committed, with `torn` set.
 */
export async function readSession(path: string, options: ReadSessionOptions = {}): Promise<Session> {
  const { home, signal } = settingsOf(options)
  const log = await locate(path, home)
  const namespace = await namespaceOf(log, options.namespace)
  const scan = await scanLog(log, 'everything', signal)
  const { header, title, torn, inherited: inheritedEvents } = scan
  const events = await parseEvents(scan, signal)
  const conversation = await conversationOf({ header, inheritedEvents, events, torn }, signal)
  const { messages, toolCalls } = conversation

  const sent = new Map<string, typeof messages>()
  for (const message of messages) {
    const sender = stringOr(message.source.senderSessionId)
    if (sender !== null) addTo(sent, sender, message)
  }
  const related = sent.size > 0 || header.parentSession !== undefined
  const family = new Family(related ? await neighboursOf(log, header.id) : [], signal)
  for (const [id, own] of sent) if (await family.find(id)) for (const message of own) message.sender = id
  const parent = await parentOf(conversation, family, signal)
  return {
    ...{ path: log, namespace, header, title, parent, inheritedEvents, events, messages },
    context: contextAt(messages),
    toolCalls,
    modelCalls: modelCallsOf(scan, events),
    usage: usageOf(scan),
    torn,
    notices: noticesOf(conversation, parent),
  }
}
