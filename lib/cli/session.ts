import { parseArgs } from 'node:util'
import { inert } from '../render/text.js'
import { locate, settingsOf } from '../session/locate.js'
import { type ExitCode, printResult, STDIN, usageError } from './command.js'
import { pricesFrom, printLines, withSession } from './session-io.js'

/** The help of `session`. */
export const help = `Usage: dsh-deep-research session list [FOLDER] [OPTIONS]
       dsh-deep-research session show|export|audit|cost SESSION [OPTIONS]

  list    Show the sessions of DeepSeek Harness, with their forks and subagents
  show    Print a transcript
  export  Print every event as JSON Lines
  audit   Check that the agent really read what it quoted and linked
  cost    Show where the tokens went

SESSION is a log, its folder, the start of the session's id, or - for standard input. No log is ever written to.

  --home FOLDER     Where sessions are looked for. Default: DSH_HOME, else ~/.dsh
  --json            Print the result as JSON
  --full            show: with reasoning, and with whole tool results
  --context         show: only what the model would be sent next
  --at EVENT        show: only what the model was sent for that event
  --namespace NAME  export: your name for the installation that wrote the log. Needed unless one is saved
  --save-namespace  export: save that name in the log's DSH home
  --message ID      audit: only this assistant message
  --strict          audit: also fail what was seen only in a snippet or came from the user
  --prices JSON     cost: the price of a million tokens, or a file of that: {"MODEL":{"input":1,"cacheRead":0.1,"output":4}}

Exit code: 0 all holds, 1 the audit failed or a listed log is unreadable, 2 could not run.
`

const OPTIONS = {
  home: { type: 'string' },
  json: { type: 'boolean' },
  full: { type: 'boolean' },
  context: { type: 'boolean' },
  at: { type: 'string' },
  namespace: { type: 'string' },
  'save-namespace': { type: 'boolean' },
  message: { type: 'string' },
  strict: { type: 'boolean' },
  prices: { type: 'string' },
} as const

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values']

/** Standard input has no path to report. */
type Named = <Result extends { path: string }>(result: Result) => Result

async function list(folder: string | undefined, { home, json }: Flags): Promise<ExitCode> {
  const [{ listSessions }, { renderSessionList }] = await Promise.all([
    import('../session/list.js'),
    import('../render/session.js'),
  ])
  const result = await listSessions({ home: folder ?? home })
  printResult(result, json, (terminal) => renderSessionList(result, terminal))
  return result.unreadable.length > 0 ? 1 : 0
}

async function show(path: string, { home, json, full = false, context, at }: Flags, named: Named): Promise<ExitCode> {
  const { readSession } = await import('../session/read.js')
  const { contextAt } = await import('../session/messages.js')
  const { renderTranscript } = await import('../render/session.js')
  if (at !== undefined && !/^\d{1,15}$/.test(at)) throw usageError(`--at takes the number of an event, not "${at}"`)
  const session = named(await readSession(path, { home }))
  if (at !== undefined) session.context = contextAt(session.messages, Number(at))
  const messages = context || at !== undefined ? session.context : session.messages
  if (!messages && !json)
    throw usageError('The log does not show what a compaction replaced, so the context is unknown')
  printResult(session, json, (terminal) => renderTranscript(session, messages ?? [], full, terminal))
  return 0
}

async function exportLines(path: string, { home, namespace, 'save-namespace': save }: Flags): Promise<ExitCode> {
  const { exportSession } = await import('../session/export.js')
  const { saveNamespace } = await import('../session/namespace.js')
  if (save && namespace === undefined) throw usageError('--save-namespace needs --namespace')
  if (save && namespace !== undefined) await saveNamespace(await locate(path, settingsOf({ home }).home), namespace)
  async function* records(): AsyncGenerator<unknown> {
    for await (const record of exportSession(path, { home, namespace })) {
      if (record.type === 'end')
        for (const notice of record.notices as string[]) process.stderr.write(`${inert(notice)}\n`)
      yield record
    }
  }
  await printLines(records())
  return 0
}

async function audit(path: string, { home, json, message, strict }: Flags): Promise<ExitCode> {
  const { auditSession } = await import('../session/audit/index.js')
  const { renderAudit } = await import('../render/session-audit.js')
  const result = await auditSession(path, { home, messageId: message, strict })
  printResult(result, json, (terminal) => renderAudit(result, terminal))
  return result.ok ? 0 : 1
}

async function cost(path: string, { home, json, prices }: Flags, named: Named): Promise<ExitCode> {
  const { sessionCost } = await import('../session/cost.js')
  const { renderCost } = await import('../render/session-cost.js')
  const result = named(
    await sessionCost(path, { home, prices: prices === undefined ? undefined : await pricesFrom(prices) }),
  )
  printResult(result, json, (terminal) => renderCost(result, terminal))
  return 0
}

/** Each action on one session, and its own flags. An action loads its code when it runs, which keeps `cost` quick. */
const ACTIONS = new Map<string, [(path: string, flags: Flags, named: Named) => Promise<ExitCode>, string[]]>([
  ['show', [show, ['full', 'context', 'at']]],
  ['export', [exportLines, ['namespace', 'save-namespace']]],
  ['audit', [audit, ['message', 'strict']]],
  ['cost', [cost, ['prices']]],
])

/** Runs `session`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const [action = 'list', name, extra] = positionals
  const [act, own = []] = ACTIONS.get(action) ?? []
  if (!act && action !== 'list') throw usageError(`"${action}" is not list, show, export, audit or cost`)
  const stray = Object.keys(values).find((flag) => !['home', 'json', ...own].includes(flag))
  if (stray) throw usageError(`--${stray} does not go with "session ${action}"`)
  if (extra !== undefined) throw usageError(`"session ${action}" takes one ${act ? 'session' : 'folder'}`)
  if (!act) return list(name, values)
  if (name === undefined) throw usageError(`"session ${action}" needs a session. "session list" shows them`)
  if (name === '-' && values.prices === '-') throw usageError('"-" can be given only once')
  const named: Named = (result) => (name === '-' ? { ...result, path: STDIN } : result)
  return withSession(name, (path) => act(path, values, named))
}
