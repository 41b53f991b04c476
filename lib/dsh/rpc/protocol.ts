// What the web client and the host say to each other. The browser loads this file, so it imports only types.

import type { PassageContext } from '../../report/views/passage.js'
import type { ResearchMode } from '../../research/types.js'
import type { PruneResult, SearchHit, StoreStats } from '../../store/types.js'
import type { Budget, Citation, RunProgress } from '../../verify/types.js'
import type { Card } from '../cards/types.js'

/** The path under which DSH serves the calls. */
export const CHANNEL = '/deep-research'

/** How the text of a call that goes on as a job begins. */
export const JOB_STARTED = 'Started background job'

/** Long work on the host. It is kept in memory, so it outlives a page but not DSH. */
export interface RunState {
  id: string
  /** `research` comes from the composer, `check` from a message, and `tool` from the model. */
  kind: 'research' | 'check' | 'tool'
  /** The question, the message's id or the call's id. */
  subject: string
  mode?: ResearchMode
  /** A run that was cancelled and still gave a report is `partial`. */
  status: 'running' | 'stopping' | 'done' | 'partial' | 'cancelled' | 'failed'
  progress: RunProgress | null
  elapsedMs: number
  error: string | null
}

/** Where a research run looks. */
export const EVIDENCE_PLACES = ['search', 'workspace', 'both'] as const

/** What a prune removes: all older than an age, the earlier versions of texts, or all. */
export const PRUNINGS = ['1y', '90d', '30d', 'oldVersions', 'all'] as const

/** The settings that the page edits, each by its path in the file, with its kind of control. */
export const SETTINGS = {
  judge: 'judge',
  localModel: 'text',
  'chat.baseUrl': 'address',
  'chat.model': 'text',
  'chat.apiKey': 'secret',
  search: 'places',
  'services.searxng': 'address',
  tavilyApiKey: 'secret',
  braveApiKey: 'secret',
  scholarly: 'switch',
  wayback: 'switch',
  contactEmail: 'text',
  openalexApiKey: 'secret',
  proxy: 'address',
  allowHosts: 'list',
  allowFakeIp: 'switch',
  timeoutMs: 'number',
  storePath: 'text',
} as const

/** The path of a setting. */
export type SettingName = keyof typeof SETTINGS

/** One setting, as the file has it. */
export interface SettingState {
  /** `null` if it is not set, or is `hidden`. */
  value: unknown
  /** True for a key, or an address that may hold one. */
  hidden: boolean
  /** What is used in place of the file's value: `plugin`, or the name of a variable. */
  outrankedBy: string | null
}

/** The configuration file. */
export interface SettingsState {
  path: string
  /** Why the present configuration cannot be used. */
  fault: string | null
  /** `null` if the file cannot be read, and so cannot be edited. */
  fields: Record<SettingName, SettingState> | null
  searchServices: readonly string[]
}

/** Why a change was refused. */
export interface Refusal {
  field: SettingName | null
  message: string
  /** Set when the setting is needed, or when the file's or a variable's key would have gone to a new address. */
  why?: 'missing' | 'storedKey' | 'variableKey'
}

type Of<Payload, Value> = { payload: Payload; value: Value }
type InSession<More = unknown> = { sessionId: string } & More
type OfRun = InSession<{ id: string }>

/** Each call, with what it takes and gives. */
export interface Calls {
  passage: Of<
    Pick<Citation, 'docId' | 'sha256' | 'quote' | 'charStart' | 'charEnd'> & { sessionId?: string },
    { context: PassageContext; from: 'store' | 'file' } | { missing: 'absent' | 'changed' | 'mismatch' }
  >
  audit: Of<InSession<{ messageId: string }>, Card>
  modes: Of<object, Record<ResearchMode, Required<Budget>>>
  research: Of<InSession<{ question: string; mode: ResearchMode; place: (typeof EVIDENCE_PLACES)[number] }>, RunState>
  check: Of<InSession<{ messageId: string }>, RunState>
  runs: Of<InSession, RunState[]>
  result: Of<OfRun, Card>
  report: Of<OfRun & { format: 'markdown' | 'html' }, string>
  cancel: Of<OfRun, null>
  dismiss: Of<OfRun, null>
  settings: Of<object, SettingsState>
  /** `null` removes a setting. */
  save: Of<{ changes: Partial<Record<SettingName, unknown>> }, Refusal[]>
  stats: Of<object, StoreStats>
  search: Of<{ query: string }, { findings: Card; documents: SearchHit[] }>
  text: Of<{ sha256: string; offset: number }, { text: string; totalChars: number } | null>
  prune: Of<{ what: (typeof PRUNINGS)[number]; dryRun: boolean }, PruneResult>
}
