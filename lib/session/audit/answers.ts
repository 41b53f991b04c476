import { readReport, requireReportSize } from '../../check/report.js'
import { DeepResearchError } from '../../errors.js'
import { fieldsOf } from '../../failures/index.js'
import { bareUrls, isRemote, urlKey } from '../../sources/urls.js'
import { requireInteger, requireString } from '../../validate.js'
import type { Conversation } from '../conversation.js'
import type { SessionMessage } from '../types.js'
import { stringsIn } from './arguments.js'
import type { SessionAuditOptions } from './types.js'

/** A text to audit. */
export type Answer = Pick<SessionMessage, 'id' | 'seq' | 'time' | 'turn' | 'text' | 'content'>

/** What an answer quotes and cites, each with its line. */
export interface Cited {
  quotes: { words: string; cites: string[]; line: number }[]
  addresses: { address: string; line: number }[]
  /** What may hide a quotation. */
  warnings: string[]
}

/** The tools whose call a message announces when it names their URL or query. */
const LOOKUPS = /search|fetch|read|grep|bash|pwsh|run_code|subagent|verify|research|source/

/** The answers that the options ask for. A fork's inherited ones are its parent's, unless one is asked for by id. */
export function chooseAnswers({ messages, events, header }: Conversation, options: SessionAuditOptions): Answer[] {
  const { messageId, since, text } = options
  if ([messageId, since, text].filter((given) => given !== undefined).length > 1) {
    throw new DeepResearchError('INVALID_ARGUMENT', 'Give only one of messageId, since and text')
  }
  if (text !== undefined) {
    const seq = (events.at(-1)?.seq ?? -1) + 1
    return [{ id: null, seq, time: null, turn: null, text: requireString('options.text', text), content: [] }]
  }
  const own = messages.filter(({ author }) => author === 'model')
  if (messageId === undefined) {
    const first = requireInteger('options.since', since ?? 0, 0, Number.MAX_SAFE_INTEGER)
    return own.filter(({ seq, inherited, text }) => seq >= first && !inherited && text.trim() !== '')
  }
  requireString('options.messageId', messageId)
  const named = own.findLast(({ id }) => id === messageId)
  if (named) return [named]
  throw new DeepResearchError('INVALID_ARGUMENT', `Session ${header.id} has no assistant message ${messageId}`)
}

/** Finds an answer's citations. "I will fetch this URL", said with the call that does, is none. */
export async function citedIn({ text, content }: Answer, signal: AbortSignal | undefined): Promise<Cited> {
  requireReportSize(text)
  const report = await readReport(text, false, () => false, signal)
  const calls = content.filter(
    ({ type, name }) => type === 'tool-call' && typeof name === 'string' && LOOKUPS.test(name),
  )
  const asked = calls.flatMap((call) => stringsIn(fieldsOf(call.arguments))).join('\n')
  const done = new Set(bareUrls(asked).map(({ url }) => urlKey(url)))
  const written = [
    ...report.links,
    ...report.entries.flatMap(({ addresses, place }) => addresses.map((address) => ({ address, place }))),
  ]
  const addresses = written.flatMap(({ address, place: { line } }) => {
    const key = urlKey(address)
    if (!isRemote(address) || /^(?!https?:)\w+:\/\//i.test(address) || done.has(key)) return []
    done.add(key)
    return [{ address, line }]
  })
  const quotes = report.quotes
    .filter(({ words }) => !asked.includes(words))
    .map(({ words, cited, place }) => ({
      words,
      line: place.line,
      cites: cited.flatMap(({ target }) => target?.addresses ?? []),
    }))
  return { quotes, addresses, warnings: report.warnings.map(({ line, message }) => `line ${line}: ${message}`) }
}
