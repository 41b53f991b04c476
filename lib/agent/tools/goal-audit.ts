import { type HostTool, workspaceOf } from '../../dsh/adapter.js'
import type { ObjectSchema, Schema } from '../../tools/schema.js'
import { invalid } from '../../validate.js'
import type { PresetHost } from '../adapter.js'
import { runChecks, watchedPaths } from '../audit/checks.js'
import { renderAudit } from '../audit/render.js'
import { MAX_ENTRIES, takeSnapshot } from '../audit/snapshot.js'
import type { Audit, Check, Declared } from '../audit/types.js'
import { stateOf } from '../state.js'
import { agentTool } from './define.js'

interface Args extends Declared {
  conditions?: { check: string; remaining: string }[]
}

const MAX_ITEMS = 50
const TEXT: Schema = { type: 'string' }
const TEXTS: Schema = { type: 'array', items: TEXT }

function object(properties: Record<string, Schema>, required: string[]): ObjectSchema {
  return { type: 'object', properties, required, additionalProperties: false }
}

const PARAMETERS = object(
  {
    claims: {
      type: 'array',
      description: 'What you claim. method is "direct" or "proxy"; scope is what was tested, and what was not.',
      items: object({ claim: TEXT, method: TEXT, scope: TEXT }, ['claim', 'method', 'scope']),
    },
    splits: {
      type: 'array',
      description: 'Files or folders that must be disjoint, as for check_leakage.',
      items: object({ train: TEXT, test: TEXT, fields: TEXTS, group_fields: TEXTS, whole_files: { type: 'boolean' } }, [
        'train',
        'test',
      ]),
    },
    report: { type: 'string', description: "The report's path." },
    sources: { ...TEXTS, description: 'Local sources that the report does not link to.' },
    withdrawn: {
      ...TEXTS,
      description: 'Quotations or links from your answers that you take back, as the audit shows them.',
    },
    conditions: {
      type: 'array',
      description: 'To complete conditionally: the name of each unmet check, and the work that remains.',
      items: object({ check: TEXT, remaining: TEXT }, ['check', 'remaining']),
    },
  },
  [],
)

function requireSense({ claims = [], splits = [] }: Args): void {
  for (const [name, { length }] of Object.entries({ claims, splits })) {
    if (length > MAX_ITEMS) throw invalid(`The number of ${name}`, `at most ${MAX_ITEMS}`, length)
  }
  for (const [at, each] of claims.entries()) {
    if (!['direct', 'proxy'].includes(each.method))
      throw invalid(`claims[${at}].method`, 'direct or proxy', each.method)
    const blank = (['claim', 'scope'] as const).find((key) => !each[key].trim())
    if (blank) throw invalid(`claims[${at}].${blank}`, 'some words', each[blank])
  }
}

function outcomeOf(checks: readonly Check[]): Audit['outcome'] {
  const unmet = checks.filter(({ status }) => status === 'unmet')
  if (unmet.length === 0) return 'passed'
  return unmet.every(({ remaining }) => remaining) ? 'conditional' : 'unmet'
}

/** `goal_audit`: the checks that a Goal has to go through before it is completed. */
export function goalAuditTool(host: PresetHost): HostTool {
  return agentTool({
    name: 'goal_audit',
    title: 'Audit the Goal',
    description:
      'Audit your work by code, as the last step before you complete a Goal: splits are disjoint, the git worktree is ' +
      "clean, the report's quotations are in their sources, what you cited was read, and nothing is still running. " +
      'Claims, splits and the report are remembered for the next audit of this Goal.',
    parameters: PARAMETERS,
    readOnly: false,
    async run(args: Args, call): Promise<Audit> {
      requireSense(args)
      const { gate } = stateOf(call.agent)
      const declared = gate.scope(args)
      const snapshot = await takeSnapshot(watchedPaths(workspaceOf(call), declared), call.signal)
      const checks = await runChecks(host, call, declared, snapshot)
      for (const each of checks.filter(({ status }) => status === 'unmet')) {
        each.remaining = args.conditions?.find(({ check }) => check === each.check)?.remaining.trim()
      }
      const notes = checks.flatMap(({ caveat }) => caveat ?? [])
      if (!snapshot.complete) notes.push(`Only the first ${MAX_ENTRIES} files are watched for outside changes.`)
      const audit = { outcome: outcomeOf(checks), checks, claims: declared.claims ?? [], notes }
      gate.record(audit, declared, snapshot)
      return audit
    },
    render: renderAudit,
  })
}
