import { DeepResearchError } from '../errors.js'
import { pacer } from '../pace.js'
import { withNested } from './calls.js'
import { messageIn, resultIn } from './messages.js'
import { readSession } from './read.js'
import type { ReadSessionOptions, Session, SessionEvent, SessionMessage, SessionToolCall } from './types.js'
import { addTo, type Fields, fields, items } from './values.js'

/** One line of an export. `docs/session-export.md` describes each type. */
export interface SessionRecord {
  type: string
  [field: string]: unknown
}

const TYPES: [RegExp, string][] = [
  [/^assistant\/chunk$/, 'delta'],
  [/^tool\/(?:call|(?:code|ptc)-dispatch-start)$/, 'toolStart'],
  [/^request\//, 'settings'],
  [/^compaction\//, 'compaction'],
  [/^approval\//, 'approval'],
  [/^(?:plan|todo|goal)\//, 'plan'],
  [/^hook\//, 'hook'],
]

/** DSH's own facts, under names that no other agent's can have. */
function extensions(facts: Fields): Fields {
  const given = Object.entries(facts).filter(([, value]) => value !== undefined)
  return Object.fromEntries(given.map(([name, value]) => [`_com.deepseek.harness/${name}`, value]))
}

function without(value: unknown, ...names: string[]): Fields {
  return Object.fromEntries(Object.entries(fields(value)).filter(([name]) => !names.includes(name)))
}

function contentFields(content: unknown): Fields {
  const attachments = items(content).flatMap((block) => fields(block).attachment ?? [])
  return { content, ...extensions({ attachment: attachments.length > 0 ? attachments : undefined }) }
}

/** A message's own fields, and its event's data without the content and source, which those fields hold. */
function messageFields(event: SessionEvent, message: SessionMessage): [Fields, Fields] {
  const logged = messageIn(event)
  const holder = event.type === 'tool/result' ? resultIn(logged) : logged
  const rest = without(logged, 'source', 'content')
  if (holder !== logged) rest.content = [without(holder, 'content'), ...items(logged.content).slice(1)]
  const { id, role, author, turn, sender, replaces, replacedBy, position } = message
  const own = { id, role, author, turn, sender, replaces, replacedBy, position }
  return [
    { ...own, ...contentFields(holder.content), ...extensions({ messageSource: logged.source }) },
    logged === event.data ? rest : { ...fields(event.data), message: rest },
  ]
}

function eventRecord(event: SessionEvent, message: SessionMessage | undefined, call?: SessionToolCall): SessionRecord {
  const native = without(event, 'seq', 'time')
  const data = fields(event.data)
  const { shadowedRange, shadowedSeqs, shadowedTokenCount } = data
  const facts = extensions({
    error: data.error ?? data.failure ?? fields(data.reason).error,
    diff: fields(data.meta).diffs,
    replacementMeter: shadowedSeqs === undefined ? undefined : { shadowedRange, shadowedSeqs, shadowedTokenCount },
  })
  const joined = (isError: unknown): Fields => ({
    toolCallId: call?.id ?? null,
    toolCallSeq: call?.seq ?? null,
    isError: isError === true,
  })
  if (message) {
    const [own, rest] = messageFields(event, message)
    const isResult = event.type === 'tool/result' && !message.replaces
    const result = isResult ? joined(resultIn(messageIn(event)).isError) : {}
    return { type: isResult ? 'toolResult' : 'message', ...own, ...result, ...facts, native: { ...native, data: rest } }
  }
  if (/^tool\/(?:code|ptc)-dispatch$/.test(event.type)) {
    const own = { ...joined(data.isError), ...contentFields(data.content) }
    return { type: 'toolResult', ...own, ...facts, native: { ...native, data: without(data, 'content') } }
  }
  return { type: TYPES.find(([pattern]) => pattern.test(event.type))?.[1] ?? 'event', ...facts, native }
}

/** The usage of a call as DSH wrote it: in the event that closes the call, in its stream, or in an earlier chunk. */
function loggedUsage({ data }: SessionEvent): unknown {
  const streamed = items(fields(data).stream).findLast((record) => fields(record, 'chunk').usage)
  return fields(data).usage ?? fields(streamed ?? data, 'chunk').usage
}

function opening({ header, namespace, title, parent, inheritedEvents }: Session): SessionRecord {
  return {
    type: 'session',
    format: 'deepseek-harness-session-jsonl',
    formatVersion: 1,
    agent: { id: 'com.deepseek.harness', aliases: ['deepseek-harness'] },
    ...{ namespace, id: header.id, title, createdAt: header.createdAt ?? null, cwd: header.cwd ?? null },
    parent: parent && without(parent, 'path'),
    delegationDepth: header.delegationDepth ?? null,
    inheritedEvents,
    native: header,
  }
}

/**
 * The records of a session, from which each of its events can be rebuilt. It needs a namespace, given or saved, since
 * an id is unique only within the installation that made it.
 */
export async function* exportSession(path: string, options: ReadSessionOptions = {}): AsyncGenerator<SessionRecord> {
  const session = await readSession(path, options)
  if (session.namespace === null) {
    const why = 'a name for the installation that wrote the log, so that its ids are never taken for those of another'
    throw new DeepResearchError('INVALID_ARGUMENT', `An export needs a namespace (--namespace): ${why}`)
  }
  const pace = pacer(options.signal)
  const messages = new Map(session.messages.map((message) => [message.seq, message]))
  const modelCalls = new Map(session.modelCalls.map((call) => [call.seq, call]))
  const answered = new Map(withNested(session.toolCalls).map((call) => [call.result?.seq, call]))
  const requests = new Map<number, [SessionToolCall, string | null][]>()
  for (const call of session.toolCalls) {
    addTo(requests, call.seq, [call, null])
    for (const inner of call.nested) addTo(requests, inner.seq, [inner, call.id])
  }

  yield opening(session)
  let usage: unknown
  for (const event of session.events) {
    await pace()
    const { seq, time } = event
    const inherited = seq < session.inheritedEvents
    const placed = ({ type, ...rest }: SessionRecord): SessionRecord => ({
      type,
      seq,
      time: time ?? null,
      inherited,
      ...rest,
    })
    yield placed(eventRecord(event, messages.get(seq), answered.get(seq)))
    for (const [{ id, name, arguments: args, started }, parentCallId] of requests.get(seq) ?? []) {
      yield placed({ type: 'toolCall', id, name, arguments: args, started, parentCallId })
    }
    usage = loggedUsage(event) ?? usage
    const call = modelCalls.get(seq)
    if (call) yield placed({ type: 'modelCall', ...call, ...extensions({ usage: call.usage ? usage : undefined }) })
  }
  yield {
    type: 'end',
    events: session.events.length,
    usage: session.usage,
    torn: session.torn,
    notices: session.notices,
  }
}
