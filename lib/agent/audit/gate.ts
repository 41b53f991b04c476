import { fieldsOf } from '../../failures/index.js'
import { NO_LEAK } from '../../render/leakage.js'
import { describeSplit } from './render.js'
import { type Snapshot, takeSnapshot } from './snapshot.js'
import type { Audit, Declared, Split } from './types.js'

/** After this many audits were spoilt by something other than the model, the audit says so and the gate lets go. */
const MAX_SPOILT = 2
const MAX_FAILED = 5

/** Tools that change no work. The calls inside `run_code` are seen one by one. */
const LOOKS_ONLY = new Set(
  `read read_image glob grep web_search web_fetch read_source check_source check_citations compare_sources check_leakage
  research_recall skill_search skill_load lane goal_audit get_goal update_goal todo_write ask_user_question list_agents
  job_list job_output run_code`.split(/\s+/),
)

/** Whether a call may have changed the work. A tool that is not known may have. */
export function isChange(name: string, args: unknown): boolean {
  if (name === 'bash_job') return !['status', 'logs', 'list', 'wait'].includes(String(fieldsOf(args).action))
  return !LOOKS_ONLY.has(name)
}

/** What an earlier declaration and a later one come to: a part that is left out or empty stays as it was. */
function merged(earlier: Declared, later: Declared): Declared {
  const given = (['splits', 'report', 'sources', 'claims'] as const).filter((key) => later[key]?.length)
  const withdrawn = [...new Set([...(earlier.withdrawn ?? []), ...(later.withdrawn ?? [])])]
  return { ...earlier, ...Object.fromEntries(given.map((key) => [key, later[key]])), withdrawn }
}

/** The same for the same files and options, in whatever order they were written. */
function keyOf(splits: readonly Split[]): string {
  return JSON.stringify(splits.map((split) => Object.entries(split).sort()))
}

/** Decides whether a Goal may be completed. An audit followed at once by completion always leads out. */
export class Gate {
  #declared: Declared = {}
  #lastChecked: Split | undefined
  /** When the work began: at the session's start, or the end of its last Goal. */
  began = 0
  /** What failed a check, by the files that were checked. Checking other files does not make it go away. */
  #failed = new Map<string, string>()
  #last: { audit: Audit; snapshot: Snapshot } | undefined
  #changedBy: string | undefined
  #disturbed = false
  #spoilt = 0

  /** Whether files keep changing between an audit and completion. */
  get unsettled(): boolean {
    return this.#spoilt >= MAX_SPOILT
  }

  /** Takes a successful call. Data that was checked for leakage counts as declared, unless the model declares other. */
  observe(name: string, args: Record<string, unknown>, text: string): void {
    if (name === 'goal_audit') this.#declared = merged(this.#declared, args)
    if (name !== 'check_leakage') return
    this.#lastChecked = args as unknown as Split
    const [summary = ''] = text.split('\n', 1)
    const found = summary.startsWith(NO_LEAK) ? undefined : `${describeSplit(this.#lastChecked)}: ${summary}`
    this.#remember(keyOf([this.#lastChecked]), found)
  }

  /** What an audit with these arguments covers. */
  scope(args: Declared): Declared {
    return { splits: this.#lastChecked && [this.#lastChecked], ...merged(this.#declared, args) }
  }

  /** Keeps an audit, with the files as they were when it began. It gets a note of each failure in other files. */
  record(audit: Audit, scope: Declared, snapshot: Snapshot): void {
    const keys = { splits: scope.splits && keyOf(scope.splits), citations: scope.report }
    for (const [name, key] of Object.entries(keys)) {
      const check = audit.checks.find(({ check }) => check === name)
      if (key && check) this.#remember(key, check.status === 'unmet' ? check.detail : undefined)
    }
    const covered = [...Object.values(keys), ...(scope.splits ?? []).map((split) => keyOf([split]))]
    for (const [key, detail] of this.#failed) {
      if (!covered.includes(key)) audit.notes.push(`An earlier check of other files failed: ${detail}`)
    }
    this.#last = { audit, snapshot }
    this.#changedBy = undefined
    this.#disturbed = false
  }

  /** The agent itself may have changed something. */
  changed(by: string): void {
    this.#changedBy = by
    // It has been told that files keep changing, and may just have stopped the cause.
    if (this.#isUnmet('settled')) this.#spoilt = 0
  }

  /** One of its members may have. */
  disturbed(): void {
    this.#disturbed = true
  }

  /** Forgets a Goal that ended at `time`. */
  reset(time: number): void {
    this.#declared = {}
    this.#lastChecked = undefined
    this.began = time
    this.#failed.clear()
    this.#last = undefined
    this.#spoilt = 0
  }

  /** The audit under which the Goal may be completed now, or why it may not. */
  async admit(signal: AbortSignal): Promise<Audit | string> {
    const again = 'Call goal_audit, then complete the Goal with no other work in between.'
    if (!this.#last) return `this Goal needs an audit. ${again}`
    if (this.#changedBy) return `the audit is older than the last change (${this.#changedBy}). ${again}`
    const { audit, snapshot } = this.#last
    if (audit.outcome === 'unmet') {
      const unmet = audit.checks.filter(({ status }) => status === 'unmet').map(({ check }) => check)
      return `the audit has unmet checks: ${unmet.join(', ')}. Mend them, or name each in the conditions of goal_audit.`
    }
    if (this.#isUnmet('running') || this.#isUnmet('settled')) return audit
    if (!this.#disturbed && (await takeSnapshot(snapshot.roots, signal)).digest === snapshot.digest) return audit
    this.#spoilt += 1
    this.#changedBy = 'files changed after it'
    return `files have changed since the audit. ${again}`
  }

  #remember(key: string, failure: string | undefined): void {
    this.#failed.delete(key)
    if (failure) this.#failed = new Map([...this.#failed, [key, failure] as const].slice(-MAX_FAILED))
  }

  #isUnmet(name: string): boolean {
    return !!this.#last?.audit.checks.some(({ check, status }) => check === name && status === 'unmet')
  }
}
