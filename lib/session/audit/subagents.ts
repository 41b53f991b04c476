import { fieldsOf } from '../../failures/index.js'
import { withNested } from '../calls.js'
import { type Conversation, readConversation } from '../conversation.js'
import { type Family, orFault } from '../family.js'
import type { SessionHeader, SessionToolCall } from '../types.js'
import { fields, stringOr } from '../values.js'
import type { Gap, Moment } from './model.js'
import { DELEGATES } from './passages.js'

/** The session under audit and its subagents, and what is known to be missing of them. */
export interface Party {
  /** Each with the time after which its events do not count. */
  subagents: { conversation: Conversation; until: number }[]
  gaps: Gap[]
}

/** Where the subagents of an audit come from. */
export interface Whereabouts {
  family: Family
  /** Sessions in DSH's memory, which are ahead of their logs. */
  live?: { header: SessionHeader; read(): Promise<Conversation> }[]
  signal: AbortSignal | undefined
}

interface Child {
  header: SessionHeader
  conversation?: Conversation
}

/** The subagents that a session names, each with the first event that does. */
function namedIn({ events, messages, toolCalls }: Conversation): Map<string, { seq: number; time?: number | null }> {
  // An `agent-message` may come from a sibling.
  const reports = messages.filter(({ author, source }) => author === 'subagent' && source.kind !== 'agent-message')
  const named = [
    ...events.map((event) => [stringOr(fields(event.data).childId), event] as const),
    ...reports.map((message) => [message.source.senderSessionId, message] as const),
    ...withNested(toolCalls).map((call) => [startedBy(call), call] as const),
  ]
  const found = named.flatMap(([id, at]) => (typeof id === 'string' ? [[id, at] as const] : []))
  return new Map(found.sort(([, a], [, b]) => b.seq - a.seq))
}

function startedBy({ name, result }: SessionToolCall): string | undefined {
  return DELEGATES.test(name) ? /^started subagent (\S+)$/.exec(result?.text ?? '')?.[1] : undefined
}

/** Before format 4 a call that waits for its subagent does not name it. Its task, or the time of its start, tells. */
function answers(call: SessionToolCall, { header, conversation }: Child): boolean {
  const task = stringOr(fieldsOf(call.arguments).prompt)
  const first = conversation?.messages.find(({ author, inherited }) => author === 'coordinator' && !inherited)
  if (task && first?.text.includes(task)) return true
  const born = header.createdAt ?? Number.NaN
  return born >= (call.time ?? Infinity) && born <= (call.result?.time ?? 0)
}

function missingFrom(parent: Conversation, children: Child[], from: number): Gap[] {
  const at = ({ seq, time }: { seq: number; time?: number | null }): Moment => ({
    sessionId: parent.header.id,
    seq,
    time: time ?? null,
  })
  const known = new Set(children.map(({ header }) => header.id))
  const gaps = [...namedIn(parent)]
    .filter(([id, { seq }]) => seq >= from && !known.has(id))
    .map(([id, event]) => ({ ...at(event), reason: `the log of subagent ${id} was not found` }))
  const calls = withNested(parent.toolCalls).filter(({ name, seq }) => DELEGATES.test(name) && seq >= from)
  const announced = new Set(calls.map(startedBy))
  const unclaimed = new Set(children.filter(({ header }) => !announced.has(header.id)))
  for (const call of calls) {
    if (startedBy(call) || !call.result || call.result.isError) continue
    const child = [...unclaimed].find((candidate) => answers(call, candidate))
    if (child) unclaimed.delete(child)
    else if (call.name !== 'workflow')
      gaps.push({ ...at(call), reason: `no log was found for the ${call.name} call at event ${call.seq}` })
  }
  return gaps
}

/** Reads the logs of a session's subagents, at any depth. A fork also has those that ran before it was made. */
export async function gatherParty(main: Conversation, { family, live = [], signal }: Whereabouts): Promise<Party> {
  const party: Party = { subagents: [], gaps: [] }
  const seen = new Set([main.header.id])

  async function childrenOf(id: string, until: number): Promise<Child[]> {
    const running = live.filter(({ header }) => header.origin === 'subagent' && header.parentSession === id)
    const stored = (await family.subagentsOf(id)).map(({ header, path }) => ({
      header,
      read: () => readConversation(path, signal),
    }))
    const children: Child[] = []
    for (const { header, read } of [...running, ...stored]) {
      if (seen.has(header.id) || (header.createdAt ?? 0) > until) continue
      seen.add(header.id)
      const conversation = await orFault(read())
      const gap = (reason: string): number =>
        party.gaps.push({ sessionId: header.id, seq: 0, time: header.createdAt ?? null, reason })
      if (conversation instanceof Error) {
        gap(`the log of subagent ${header.id} could not be read (${conversation.message})`)
        children.push({ header })
        continue
      }
      if (conversation.torn) gap(`the log of subagent ${header.id} is torn`)
      children.push({ header, conversation })
      party.subagents.push({ conversation, until })
    }
    return children
  }

  const children = await childrenOf(main.header.id, Infinity)
  const forkedAt = main.events.findLast(({ seq }) => seq < main.inheritedEvents)?.time
  const ancestors = new Set(forkedAt === undefined ? [] : [main.header.parentSession])
  for (const id of ancestors) {
    if (typeof id !== 'string') continue
    children.push(...(await childrenOf(id, forkedAt as number)))
    const header = (await family.find(id))?.header
    if (header?.seedLength || header?.isSeeded) ancestors.add(header.parentSession)
  }
  party.gaps.push(...missingFrom(main, children, 0))
  for (const { conversation, until } of party.subagents) {
    const own = await childrenOf(conversation.header.id, until)
    party.gaps.push(...missingFrom(conversation, own, conversation.inheritedEvents))
  }
  return party
}
