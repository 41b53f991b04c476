import { join } from 'node:path'
import { PRESET_ID } from '../agent/preset.js'
import { requireProgram } from './dsh.js'
import { planProfileRemoval } from './plugin.js'
import { inspectPreset, type PresetPlan, planPresetRemoval, presetResult } from './preset.js'
import { dshHome, inspectProfile, profileDir, profilesWithPackage, requireProfileName, textOf } from './profile.js'
import { transact } from './transaction.js'
import type { CommonOptions, Removal } from './types.js'

const AS_DEFAULT = new RegExp(`\\b(?:selectedD|d)efault["']?: +["']?${PRESET_ID}(?![\\w-])`)

/** The files that make the preset DSH's default, in the home and in these profiles. */
async function filesWithDefault(profiles: string[]): Promise<string[]> {
  const patches = [dshHome(), ...profiles.map(profileDir)].map((folder) => join(folder, 'cordis.patch.yml'))
  const found: string[] = []
  for (const path of [join(dshHome(), 'settings.yaml'), ...patches]) {
    if (AS_DEFAULT.test((await textOf(path))?.replace(/#.*/g, '') ?? '')) found.push(path)
  }
  return found
}

/** What the user has to know once the preset no longer mounts in these profiles. */
async function warningsFor(profiles: string[], isListed: boolean): Promise<string[]> {
  const stillListed = `DSH may still list the preset in ${profiles.join(', ')}, where choosing it now gives Standard.`
  return [
    `Sessions that used ${PRESET_ID} cannot be continued until it is installed again. Their logs are kept.`,
    ...(isListed ? [stillListed] : []),
    ...(await filesWithDefault(profiles)).map(
      (path) =>
        `${PRESET_ID} is the default preset, so new sessions will not start. ` +
        `Choose another in DSH's settings, or change it to "standard" in ${path}.`,
    ),
  ]
}

/**
 * Takes the package out of some DSH profiles, or of all if none is named, and archives the preset once no profile has
 * the package. If any part fails, all are put back. It throws only before anything is changed.
 */
export async function uninstall(
  profiles: string[],
  options: CommonOptions & { dryRun?: boolean } = {},
): Promise<Removal> {
  const { preset = true, dryRun = false, signal, onStep } = options
  const holders = await profilesWithPackage()
  const names = profiles.length > 0 ? [...new Set(profiles.map(requireProfileName))] : holders
  const leaving = names.filter((name) => holders.includes(name))
  const dsh = leaving.length > 0 ? requireProgram('dsh') : 'dsh'
  if (leaving.length > 0) requireProgram('pnpm')
  const plans = await Promise.all(names.map((name) => planProfileRemoval({ dsh, signal, onStep }, name)))

  // DSH may have been upgraded since the installation, so both forms are looked for.
  const states = [await inspectPreset('bundle'), await inspectPreset('directory')]
  const staying = holders.filter((name) => !names.includes(name))
  const presets: PresetPlan[] = preset ? states.map((state) => planPresetRemoval(state, staying)) : []
  const shown =
    (presets.find(({ result }) => result.status !== 'absent') ?? presets[0])?.result ??
    presetResult('skipped', '--no-preset was given.')

  const steps = [...plans, ...presets].flatMap((plan) => plan.steps)
  const { error, rollback } = await transact(dryRun ? [] : steps, signal)
  const affected: string[] = []
  for (const name of leaving) if ((await inspectProfile(name)).usesPresets) affected.push(name)
  const wasOurs = states.some(({ found }) => found === 'same' || found === 'different')
  const isRemoved = shown.status === 'removed'
  const isLost = error === null && wasOurs && (isRemoved || affected.length > 0)
  const warnings = isLost ? await warningsFor(affected, !isRemoved) : []
  const results = plans.map(({ result }) => result)
  return { ok: error === null, dryRun, profiles: results, preset: shown, warnings, error, rollback }
}
