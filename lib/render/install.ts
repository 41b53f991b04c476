import type {
  Check,
  Diagnosis,
  Installation,
  PresetResult,
  ProfileResult,
  Removal,
  RemovalResult,
  Run,
} from '../install/types.js'
import { painter, type TerminalOptions, type Tone } from './style.js'
import { count, inert } from './text.js'

const UNDONE = { rolled_back: 'put back as it was', skipped: 'not tried' }

/** A line, and under it the lines of each detail that there is. */
function block(headline: string, ...details: (string | null | false)[]): string[] {
  const lines = details.flatMap((detail) => (detail ? detail.split(/\r?\n/) : []))
  return [inert(headline), ...lines.map((line) => `  ${inert(line)}`)]
}

function profileHeadline({ status, version, previousVersion }: ProfileResult, dryRun: boolean): string {
  const replaced = dryRun ? 'would replace' : 'replaced'
  switch (status) {
    case 'installed':
      return `${dryRun ? 'would install' : 'installed'} ${version}`
    case 'replaced':
      return previousVersion === version
        ? `${replaced} another build or copy of ${version} with this one`
        : `${replaced} ${previousVersion} with ${version}`
    case 'repaired':
      return `${dryRun ? 'would repair' : 'repaired'} ${version}`
    case 'unchanged':
      return `${version} is already installed; nothing was changed`
    case 'failed':
      return `FAILED; the profile now holds ${version ? `a copy of ${version}` : 'no copy of the package'}`
    default:
      return UNDONE[status]
  }
}

function presetLines({ preset, dryRun }: Run, kept: string): string[] {
  const { id, status, directory, archive, summaryModel, reason } = preset
  const headlines: Record<PresetResult['status'], string> = {
    installed: dryRun ? 'would be installed' : 'installed',
    replaced: dryRun ? 'would be replaced' : 'replaced',
    removed: dryRun ? 'would be removed' : 'removed',
    unchanged: 'already in place; nothing was changed',
    absent: 'not installed',
    kept,
    skipped: reason ? 'left out' : UNDONE.skipped,
    failed: 'FAILED',
    rolled_back: UNDONE.rolled_back,
  }
  return block(
    `preset ${id}: ${headlines[status]}`,
    directory && `folder: ${directory}`,
    archive && `${dryRun ? 'would be archived' : 'archived'} as: ${archive}`,
    summaryModel && `summaries by: ${summaryModel}`,
    reason,
  )
}

/** How the run ended, if that is more than the list shows. */
function ending({ dryRun, rollback }: Run): string[] | undefined {
  if (dryRun) return ['This was a dry run: nothing was changed.']
  if (!rollback) return undefined
  if (rollback.ok) return ['Rolled back: every profile and the preset are as they were before this run.']
  const faults = rollback.faults.flatMap(({ path, backup, error }) => [
    error,
    backup ? `The files that ${path} had are in ${backup}.` : `${path} did not exist before: delete it.`,
  ])
  return block('The rollback FAILED. Stop DSH, and run this again or put the files back by hand.', ...faults)
}

/** The result of `install`, for a terminal. */
export function renderInstallation(run: Installation): string {
  const lines = run.profiles.flatMap((result) =>
    block(
      `${result.profile}: ${profileHeadline(result, run.dryRun)}`,
      `${result.created ? 'new profile' : 'profile'}: ${result.directory}`,
      result.error,
      ...result.warnings.map((warning) => `warning: ${warning}`),
    ),
  )
  const isNew = ['installed', 'replaced'].includes(run.preset.status)
  const next = [
    ...(isNew || run.profiles.some(({ status }) => status !== 'unchanged') ? ['Restart DSH if it is running.'] : []),
    ...(isNew ? ['Choose Deep Performance for a new session. "dsh-deep-research doctor" checks that it mounts.'] : []),
    ...(run.preset.status === 'kept' ? ["The package is installed, but this version's preset is not."] : []),
  ]
  return `${[...lines, ...presetLines(run, 'NOT replaced'), ...(ending(run) ?? next)].join('\n')}\n`
}

/** The result of `uninstall`, for a terminal. */
export function renderRemoval(run: Removal): string {
  const lines = run.profiles.flatMap(({ profile, status, previousVersion, error }) => {
    const headlines: Record<RemovalResult['status'], string> = {
      ...UNDONE,
      removed: `${run.dryRun ? 'would remove' : 'removed'} ${previousVersion ?? 'the package'}`,
      absent: 'the package is not installed',
      failed: 'FAILED',
    }
    return block(`${profile}: ${headlines[status]}`, error)
  })
  const changed = [...run.profiles, run.preset].some(({ status }) => status === 'removed')
  const next = changed ? ['Your evidence store and configuration are kept. Restart DSH if it is running.'] : []
  return `${[
    ...(lines.length > 0 ? lines : ['No profile has the package.']),
    ...presetLines(run, 'kept'),
    ...run.warnings.map((warning) => `warning: ${inert(warning)}`),
    ...(ending(run) ?? next),
  ].join('\n')}\n`
}

const MARKS: Record<Check['status'], [string, Tone]> = {
  passed: ['ok', 'green'],
  warning: ['warning', 'yellow'],
  failed: ['FAILED', 'red'],
  not_run: ['NOT RUN', 'yellow'],
  skipped: ['skipped', 'dim'],
}

/** The result of `doctor`, for a terminal. */
export function renderDiagnosis({ ok, checks }: Diagnosis, options: TerminalOptions = {}): string {
  const paint = painter(options)
  const lines = checks.flatMap(({ check, profile, status, detail, fix }) => {
    const [mark, tone] = MARKS[status]
    const text = `${check}${profile ? ` (${profile})` : ''}: ${detail}${fix ? `\nTo do: ${fix}` : ''}`
    return text.split(/\r?\n/).map((line, at) => `${at ? ' '.repeat(8) : paint(tone, mark.padEnd(8))} ${inert(line)}`)
  })
  const total = (wanted: Check['status']): number => checks.filter(({ status }) => status === wanted).length
  const warnings = total('warning') > 0 ? `, with ${count(total('warning'), 'warning')}` : ''
  const summary = ok
    ? `No check failed${warnings}.`
    : `${count(total('failed'), 'check')} failed, and ${total('not_run')} could not be run.`
  return `${lines.join('\n')}\n\n${summary}\n`
}
