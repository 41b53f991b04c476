import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { auditSession, exportSession, readSession, sessionCost } from '../../dist/index.js'
import { share } from '../support.mjs'

const TOKENS = ['inputTokens', 'outputTokens', 'cacheReadTokens']

/** Reads, exports, audits and costs a log. Gives the session, or why that failed. */
async function attempt(path) {
  try {
    const session = await readSession(path)
    const [{ own }] = [await sessionCost(path), await auditSession(path)]
    let exported = 0
    for await (const record of exportSession(path, { namespace: 'eval' }))
      if (record.type !== 'session' && record.native) exported++
    const doubts = session.notices.filter((notice) => !notice.includes('came from the parent'))
    if (exported !== session.events.length) doubts.push('the export drops events')
    if (TOKENS.some((name) => own[name] !== plainUsage(session, name))) doubts.push('a plain count of usage differs')
    return doubts.length > 0 ? { path, fault: doubts.join(' ') } : { path, session }
  } catch (error) {
    return { path, fault: error.message }
  }
}

/** Usage counted another way: from the streams, where the reader starts from the messages. */
function plainUsage({ events, inheritedEvents }, name) {
  const usageIn = ({ data }) => data.chunk?.usage ?? data.stream?.findLast(({ chunk }) => chunk?.usage)?.chunk.usage
  const own = events.filter(({ seq }) => seq >= inheritedEvents)
  const streamed = own.some(({ type }) => type === 'assistant/chunk')
  const closing = ({ type, data }) =>
    type === 'compaction/summary' || (!streamed && type === 'assistant/message') ? data.usage : undefined
  return own.reduce((sum, event) => sum + ((usageIn(event) ?? closing(event))?.[name] ?? 0), 0)
}

/** What must not depend on the format. */
function essence({ toolCalls, modelCalls, usage, context }) {
  const call = ({ id, name, arguments: args, result, nested }) => [
    id,
    name,
    args,
    result?.text,
    result?.isError,
    nested.map(call),
  ]
  return {
    calls: toolCalls.map(call),
    modelCalls: modelCalls.map(({ seq, ...rest }) => rest),
    usage,
    context: context.filter(({ author }) => author !== 'system').map(({ id, author }) => [id, author]),
  }
}

/** @returns {Promise<import('../support.mjs').Row[]>} */
export async function run(dataDir) {
  const folder = join(dataDir, 'sessions')
  if (!existsSync(folder)) return [{ what: 'sessions', value: 'not in the data folder' }]
  const results = []
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    if (/\.jsonl(?:\.zstd)?$/.test(name)) results.push(await attempt(join(folder, name)))
  }
  const sessions = results.flatMap(({ session }) => session ?? [])
  const formats = [...new Set(sessions.map(({ header }) => header.version))].sort().join(', ')
  const originals = new Map(
    sessions.filter(({ header }) => header.version === 0).map((session) => [session.header.id, session]),
  )
  const converted = sessions.filter(({ header }) => header.version > 0 && originals.has(header.id))
  const same = converted.filter((session) =>
    isDeepStrictEqual(essence(session), essence(originals.get(session.header.id))),
  )
  const row = (what, part, whole) => ({
    what,
    value: share(part.length, whole.length),
    target: 'all',
    met: part.length === whole.length,
  })
  return [
    row(`logs that read, export, audit and cost (formats ${formats})`, sessions, results),
    ...results.filter(({ fault }) => fault).map(({ path, fault }) => ({ what: path, value: fault })),
    ...(converted.length > 0
      ? [row('converted logs with the calls, results, usage and context of format 0', same, converted)]
      : []),
  ]
}
