import { briefAudit } from '../render/session-audit.js'
import { requireArray, requireObject, requireString } from '../validate.js'
import { chooseAnswers } from './audit/answers.js'
import { auditConversation } from './audit/index.js'
import type { SessionAudit, SessionAuditOptions } from './audit/types.js'
import { type Conversation, conversationOf } from './conversation.js'
import { Family } from './family.js'
import { findLogs, settingsOf } from './locate.js'
import type { SessionEvent, SessionHeader } from './types.js'
import { fields, numberOr } from './values.js'

/** A session in DSH's memory. Releases up to 0.1.1 have `events`, and later ones `snapshotEvents()`. */
export interface LiveSession {
  header: object
  events?: readonly object[]
  snapshotEvents?(): readonly object[]
}

/** Settings for {@link auditLiveSession}. */
export interface LiveAuditOptions extends SessionAuditOptions {
  /** DSH's loaded sessions (`ctx.sessions.list()`). A subagent among them is read from memory, which is ahead of its log. */
  sessions?: readonly LiveSession[]
}

/** An audit, with `text`: a short rendering for a model or a chat. */
export interface LiveAudit extends SessionAudit {
  text: string
}

/** The events of a session in DSH's memory. */
export function eventsOf(session: LiveSession): readonly object[] {
  return session.snapshotEvents?.() ?? session.events ?? []
}

function inMemory(given: object, logged: readonly object[], signal: AbortSignal | undefined): Promise<Conversation> {
  const header = requireObject('header', given) as SessionHeader
  requireString('header.id', header.id)
  const events = requireArray('events', logged, requireObject) as SessionEvent[]
  const marker = events.findLast(({ type, data }) => type === 'session/end-seed' && fields(data).inherited === true)
  const inheritedEvents = (header.isSeeded ? marker?.seq : numberOr(header.seedLength)) ?? 0
  return conversationOf({ header, inheritedEvents, events, torn: false }, signal)
}

/** The text of one assistant message of a running session. */
export async function liveAnswer(session: LiveSession, messageId: string, signal?: AbortSignal): Promise<string> {
  return chooseAnswers(await inMemory(session.header, eventsOf(session), signal), { messageId })[0]?.text ?? ''
}

/**
 * `auditSession` for a running session: pass `session.header` and `eventsOf(session)`. Subagents are looked for among
 * `options.sessions` and then in the DSH home. A call of the step that is still running is not listed as unreturned.
 */
export async function auditLiveSession(
  header: object,
  events: readonly object[],
  options: LiveAuditOptions = {},
): Promise<LiveAudit> {
  const { home, signal } = settingsOf(options)
  const main = await inMemory(header, events, signal)
  const live = (options.sessions ?? []).map((session) => ({
    header: session.header as SessionHeader,
    read: () => inMemory(session.header, eventsOf(session), signal),
  }))
  // Without a home no subagent's log is found, and the audit says so.
  const family = new Family(await findLogs(home).catch(() => []), signal)
  const audit = await auditConversation(main, { family, live, signal }, options)
  return { ...audit, text: briefAudit(audit) }
}
