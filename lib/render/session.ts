import type { ListedSession, Session, SessionList, SessionMessage } from '../session/types.js'
import { fields, stringOr } from '../session/values.js'
import { type Paint, painter, type TerminalOptions } from './style.js'
import { clip, count, inert, joinSections } from './text.js'

const MAX_DEPTH = 12
const [SHORT_LINES, SHORT_CHARS] = [6, 200]

function when(time: unknown): string {
  const date = new Date(typeof time === 'number' ? time : Number.NaN)
  return Number.isNaN(date.getTime()) ? 'undated' : `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`
}

function treeLines(session: ListedSession, lead: string, branch: string, paint: Paint): string[] {
  const { id, title, createdAt, cwd, relation, parentId, usage, torn, children } = session
  const tokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens
  const kin = relation && (branch ? relation : `${relation} of ${parentId ?? 'a session'}, which is not here`)
  const facts = [kin, when(createdAt), `${tokens.toLocaleString('en')} tokens`, !branch && cwd, torn && 'torn']
  const below = lead + (branch === '├─ ' ? '│  ' : branch && '   ')
  const deeper = lead.length >= 3 * MAX_DEPTH ? lead : below
  return [
    `${lead}${branch}${paint('bold', clip(id, 80))}  ${clip(title ?? '', 60)}`.trimEnd(),
    `${below}${children.length > 0 ? '│' : ' '} ${paint('dim', clip(facts.filter(Boolean).join(', '), 300))}`,
    ...children.flatMap((child, n) => treeLines(child, deeper, n === children.length - 1 ? '└─ ' : '├─ ', paint)),
  ]
}

/** A listing as a tree, for a terminal. */
export function renderSessionList({ folder, sessions, unreadable }: SessionList, options: TerminalOptions): string {
  const paint = painter(options)
  return joinSections([
    sessions.flatMap((session) => treeLines(session, '', '', paint)),
    unreadable.map(({ path, reason }) => `${paint('red', 'unreadable:')} ${inert(path)}: ${inert(reason)}`),
    sessions.length + unreadable.length === 0 ? [`No sessions in ${inert(folder)}.`] : [],
  ])
}

/** Text as indented lines that keep their own indentation. Unless it is `whole`, only its start. */
function body(text: string, whole: boolean): string[] {
  const lines = text.trimEnd().split(/\r?\n/)
  const shown = (whole ? lines : lines.slice(0, SHORT_LINES)).map((line) => {
    const indent = ' '.repeat(Math.min(40, line.length - line.trimStart().length))
    return `  ${indent}${clip(line, whole ? Infinity : SHORT_CHARS)}`.trimEnd()
  })
  const left = lines.length - shown.length
  return text.trim() === '' ? [] : [...shown, ...(left > 0 ? [`  (${count(left, 'more line')})`] : [])]
}

function blockLines(block: Record<string, unknown>, whole: boolean, full: boolean, paint: Paint): string[] {
  const text = stringOr(block.text) ?? ''
  if (block.type === 'text') return body(text, whole)
  if (block.type === 'reasoning') return full ? body(text, true).map((line) => paint('dim', line)) : []
  if (block.type !== 'tool-call') {
    return [`  (${clip(`${stringOr(block.type)} ${stringOr(fields(block.attachment).name) ?? ''}`, 100)})`]
  }
  const args = clip(stringOr(block.arguments) ?? '', full ? Infinity : SHORT_CHARS)
  return [`  -> ${paint('bold', clip(stringOr(block.name) ?? '', 60))} ${args}`]
}

/** Some messages of a session as a transcript. Unless it is `full`, reasoning is left out and results are cut short. */
export function renderTranscript(
  session: Session,
  messages: SessionMessage[],
  full: boolean,
  options: TerminalOptions,
): string {
  const paint = painter(options)
  const { header, title, parent, toolCalls } = session
  const answered = new Map(toolCalls.map((call) => [call.result?.seq, call]))
  const unanswered = toolCalls.filter(({ result, ambiguous }) => !result && !ambiguous)
  const sections = messages.map((message) => {
    const { author, source, seq, turn, replaces, replacedBy, inherited } = message
    const call = answered.get(seq)
    const from = call?.name ?? (author === 'plugin' ? stringOr(source.plugin ?? source.kind) : message.sender)
    const facts = [
      turn !== null && `turn ${turn}`,
      `event ${seq}`,
      call?.result?.isError && 'error',
      inherited && 'inherited',
      replaces && `replaces ${replaces.seqs ? count(replaces.seqs.length, 'message') : 'an unknown extent'}`,
      replacedBy !== null && `replaced by event ${replacedBy}`,
    ]
    const whole = full || !['tool', 'plugin', 'system'].includes(author)
    const inner = (call?.nested ?? []).flatMap(({ name, arguments: args, result }) => [
      ...blockLines({ type: 'tool-call', name, arguments: args }, full, full, paint),
      ...body(result?.text ?? '(no result)', full).map((line) => `   ${line}`),
    ])
    const head = `${paint('bold', clip(`${author} ${from ?? ''}`, 100))} ${paint('dim', `(${facts.filter(Boolean).join(', ')})`)}`
    return [head, ...inner, ...message.content.flatMap((block) => blockLines(block, whole, full, paint))]
  })
  const facts = [
    when(header.createdAt),
    stringOr(header.cwd),
    `format ${header.version}`,
    parent && `${parent.relation} of ${parent.id}`,
  ]
  return joinSections([
    [
      `${paint('bold', clip(header.id, 80))}  ${clip(title ?? '', 100)}`.trimEnd(),
      clip(facts.filter(Boolean).join(', '), 400),
    ],
    ...sections,
    unanswered.map(({ name, seq }) => paint('yellow', `${clip(name, 60)} at event ${seq} has no result.`)),
    session.notices.map((notice) => paint('yellow', inert(notice))),
  ])
}
