import { orFault } from './family.js'
import { findLogs, settingsOf } from './locate.js'
import { type Scan, scanLog, usageOf } from './scan.js'
import type { ListedSession, SessionList, SessionOptions } from './types.js'
import { addTo, numberOr, stringOr } from './values.js'

function listed(scan: Scan): ListedSession {
  const { header, path, title, torn } = scan
  const parentId = stringOr(header.parentSession)
  return {
    ...{ id: header.id, path, format: header.version, title },
    createdAt: numberOr(header.createdAt),
    cwd: stringOr(header.cwd),
    parentId,
    relation: header.origin === 'subagent' ? 'subagent' : parentId === null ? null : 'fork',
    usage: usageOf(scan),
    torn,
    children: [],
  }
}

/** The sessions of one DSH home, or of a folder in it, as a tree of forks and subagents. */
export async function listSessions(options: SessionOptions = {}): Promise<SessionList> {
  const { home, signal } = settingsOf(options)
  const list: SessionList = { folder: home, sessions: [], unreadable: [] }
  const all: ListedSession[] = []
  for (const path of await findLogs(home)) {
    const scan = await orFault(scanLog(path, 'nothing', signal))
    if (scan instanceof Error)
      list.unreadable.push({ path, code: scan.code, reason: scan.message.slice(path.length + 2) })
    else all.push(listed(scan))
  }
  const byId = new Map<string | null, ListedSession[]>()
  for (const session of all.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0))) addTo(byId, session.id, session)
  const parents = new Map<ListedSession, ListedSession>()
  for (const session of all) {
    const [parent, other] = byId.get(session.parentId) ?? []
    let top = parent
    while (top && parents.has(top)) top = parents.get(top)
    if (parent && !other && top !== session) {
      parents.set(session, parent)
      parent.children.push(session)
    } else list.sessions.push(session)
  }
  list.sessions.reverse()
  return list
}
