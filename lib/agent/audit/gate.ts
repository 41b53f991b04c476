import { fieldsOf } from '../../failures/index.js'
import { type Snapshot, takeSnapshot } from './snapshot.js'
import type { Audit, Declared } from './types.js'

/** After this many audits were spoilt by something other than the model, the audit says so and the gate lets go. */
const MAX_SPOILT = 2
const MAX_WITHDRAWN = 5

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
export function merged(earlier: Declared, later: Declared): Declared {
  const given = (['splits', 'report', 'sources', 'claims'] as const).filter((key) => later[key]?.length)
  return { ...earlier, ...Object.fromEntries(given.map((key) => [key, later[key]])) }
}

/** Decides whether a Goal may be completed. An audit followed at once by completion always leads out. */
export class Gate {
  declared: Declared = {}
  /** Checks that were unmet when the model pointed them at other files. */
  withdrawn: string[] = []
  #last: { audit: Audit; snapshot: Snapshot } | undefined
  #changedBy: string | undefined
  #disturbed = false
  #spoilt = 0

  /** Whether files keep changing between an audit and completion. */
  get unsettled(): boolean {
    return this.#spoilt >= MAX_SPOILT
  }

  /** What {@link withdrawn} would be after this declaration. */
  withdrawnBy(next: Declared): string[] {
    const replaced = (key: keyof Declared): boolean => JSON.stringify(next[key]) !== JSON.stringify(this.declared[key])
    const dropped = (this.#last?.audit.checks ?? [])
      .filter(({ status }) => status === 'unmet')
      .filter(({ check }) => (check === 'splits' ? replaced('splits') : check === 'citations' && replaced('report')))
    return [...this.withdrawn, ...dropped.map(({ detail }) => detail)].slice(-MAX_WITHDRAWN)
  }

  /** Keeps what a call of `goal_audit` declared. */
  declare(args: Declared): void {
    this.declared = merged(this.declared, args)
  }

  /** Keeps an audit, with the files as they were when it began. */
  record(audit: Audit, snapshot: Snapshot): void {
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

  /** Forgets a Goal that is over. */
  reset(): void {
    this.declared = {}
    this.withdrawn = []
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

  #isUnmet(name: string): boolean {
    return !!this.#last?.audit.checks.some(({ check, status }) => check === name && status === 'unmet')
  }
}
