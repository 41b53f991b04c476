import { pacer } from '../pace.js'
import { ToolCalls } from './calls.js'
import { parseEvents } from './events.js'
import { History } from './messages.js'
import { scanLog } from './scan.js'
import type { SessionEvent, SessionHeader, SessionMessage, SessionToolCall, SessionToolResult } from './types.js'

/** What was said and done in one session, from its log or from DSH's memory. */
export interface Conversation {
  header: SessionHeader
  inheritedEvents: number
  events: readonly SessionEvent[]
  messages: SessionMessage[]
  toolCalls: SessionToolCall[]
  /** The results that belong to no one call. */
  strays: SessionToolResult[]
  torn: boolean
}

/** Finds the messages and tool calls of some events. */
export async function conversationOf(
  log: Pick<Conversation, 'header' | 'inheritedEvents' | 'events' | 'torn'>,
  signal: AbortSignal | undefined,
): Promise<Conversation> {
  const pace = pacer(signal)
  const history = new History(log.header, log.inheritedEvents)
  const tools = new ToolCalls(log.inheritedEvents)
  for (const [n, event] of log.events.entries()) {
    if (n % 256 === 0) await pace()
    history.add(event)
    tools.add(event)
  }
  return { ...log, messages: history.messages, toolCalls: tools.calls, strays: tools.strays }
}

/** The conversation in a log, without its streamed chunks. */
export async function readConversation(path: string, signal: AbortSignal | undefined): Promise<Conversation> {
  const scan = await scanLog(path, 'conversation', signal)
  const { header, inherited: inheritedEvents, torn } = scan
  return conversationOf({ header, inheritedEvents, torn, events: await parseEvents(scan, signal) }, signal)
}
