import { DeepResearchError } from '../errors.js'
import { PACKAGE_DIR } from '../package.js'
import { loadFault } from '../probe.js'
import { packSelf } from './archive.js'
import { presetFormOf, requireProgram, rowFault, versionOf } from './dsh.js'
import { planProfile } from './plugin.js'
import { inspectPreset, type PresetPlan, parseSummaryModel, planPreset, presetResult } from './preset.js'
import { inspectProfile, requireProfileName } from './profile.js'
import { transact } from './transaction.js'
import type { CommonOptions, Installation } from './types.js'

/** The options of {@link install}. */
export interface InstallOptions extends CommonOptions {
  /** Archive and replace a preset that differs from this build's. */
  upgrade?: boolean
  /** `PROVIDER/MODEL`, or `none`. Default: the one that the preset has now. */
  summaryModel?: string
  dryRun?: boolean
}

async function presetPlan(dsh: string, isUsed: boolean, options: InstallOptions): Promise<PresetPlan> {
  const { preset = true, upgrade = false, summaryModel, signal } = options
  if (!preset || !isUsed) {
    const reason = preset ? 'Only a profile that serves the web app uses presets.' : '--no-preset was given.'
    if (summaryModel === undefined) return { result: presetResult('skipped', reason), steps: [] }
    throw new DeepResearchError('INVALID_ARGUMENT', `--summary-model is a setting of the preset. ${reason}`)
  }
  const { version, fault } = await versionOf(dsh, signal)
  if (version === null) {
    const message = `Nothing was changed: the preset's form depends on the version of DSH, and "dsh --version" ${fault}`
    throw new DeepResearchError('INSTALL_FAILED', message)
  }
  return planPreset(await inspectPreset(presetFormOf(version), summaryModel), upgrade)
}

/**
 * Installs the running copy of the package into DSH profiles, with the preset, and reads each back to see what came
 * of it. If any part fails, all are put back. It throws only before anything is changed.
 */
export async function install(profiles: string[], options: InstallOptions = {}): Promise<Installation> {
  const { dryRun = false, summaryModel, signal, onStep } = options
  const names = [...new Set(profiles.map(requireProfileName))]
  if (summaryModel !== undefined) parseSummaryModel(summaryModel)
  const dsh = requireProgram('dsh')
  requireProgram('pnpm')
  const npm = requireProgram('npm')
  const fault = await loadFault(PACKAGE_DIR)
  if (fault) throw new DeepResearchError('ADDON_UNAVAILABLE', `Nothing was changed. ${fault}`)
  const usesPresets = await Promise.all(names.map(async (name) => (await inspectProfile(name)).usesPresets))
  const preset = await presetPlan(dsh, usesPresets.includes(true), options)
  onStep?.('Packing this copy')
  const archive = await packSelf(npm, signal)

  const { form, status } = preset.result
  const plans = []
  for (const [at, name] of names.entries()) {
    // An earlier DSH does not start with the bundle, so it goes whatever becomes of the folder.
    const bundle = form === 'directory' ? false : form && usesPresets[at] && status !== 'kept' ? true : undefined
    plans.push(await planProfile({ dsh, signal, onStep }, name, archive, bundle))
  }
  const results = plans.map(({ result }) => result)
  const packages = plans.flatMap(({ steps }) => steps)
  // A folder is listed at once, so it comes after the package that it needs. A bundle has to be there to be added.
  const steps = form === 'bundle' ? [...preset.steps, ...packages] : [...packages, ...preset.steps]
  const { error, rollback } = await transact(dryRun ? [] : steps, signal)

  for (const result of dryRun ? [] : results) {
    const { exists, version } = await inspectProfile(result.profile)
    Object.assign(result, { version, created: result.created && exists })
    const warning = error === null ? await rowFault(dsh, result.profile) : null
    if (warning) result.warnings.push(warning)
  }
  const ok = error === null && status !== 'kept'
  return { ok, version: archive.version, dryRun, profiles: results, preset: preset.result, error, rollback }
}
