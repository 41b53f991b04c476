import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { loadConfig } from '../config/load.js'
import { messageOf, throwIfAborted } from '../errors.js'
import { PACKAGE_DIR, PACKAGE_NAME, packageVersion } from '../package.js'
import { loadFault } from '../probe.js'
import { presetFormOf, rowFault, within } from './dsh.js'
import { checkBash, checkNode, checkProgram, checkStore } from './machine.js'
import { withMirror } from './mirror.js'
import { proveMount } from './mount.js'
import { inspectPreset, type PresetState, scalarOf } from './preset.js'
import {
  dshHome,
  inspectProfile,
  installedDir,
  profileDir,
  profilesWithPackage,
  requireProfileName,
} from './profile.js'
import type { Check, CommonOptions, Diagnosis, Finding } from './types.js'

function installCommand(profile: string, flags = ''): string {
  const name = profile === 'web' ? '' : ` ${profile.includes(' ') ? `'${profile}'` : profile}`
  return `"${PACKAGE_NAME} install${name}${flags}"`
}

function needs(what: string): Finding {
  return { status: 'not_run', detail: `It needs ${what}.`, fix: 'Mend that, and run the doctor again.' }
}

async function checkProfile(profile: string, dsh: string | undefined, signal?: AbortSignal): Promise<Finding> {
  const directory = profileDir(profile)
  const fix = `Run ${installCommand(profile)}.`
  const failed = (detail: string): Finding => ({ status: 'failed', detail, fix })
  const { exists, spec, listed, version } = await inspectProfile(profile)
  const manifest = resolve(directory, 'package.json')
  if (!exists && existsSync(manifest)) {
    return {
      status: 'failed',
      detail: `${manifest} cannot be read as JSON.`,
      fix: 'Mend the file, as UTF-8 without a BOM.',
    }
  }
  if (spec === null || version === null) return failed(`The package is not installed in ${directory}.`)
  if (!listed) return failed('The profile does not list the package among its bundles.')
  const fault = await loadFault(installedDir(directory))
  if (fault) return failed(fault)
  if (dsh === undefined) return needs('a dsh that runs')
  const row = await withMirror(profile, async ({ cwd, env, translate }) => {
    const found = await rowFault(dsh, profile, { cwd, env, signal: within(120, signal) })
    return found && translate(found)
  })
  if (row) return { status: 'failed', detail: row, fix: `Mend cordis.patch.yml in ${directory}, or in ${dshHome()}.` }
  if (spec.startsWith('file:') && !existsSync(resolve(directory, spec.slice(5)))) {
    return { status: 'warning', detail: `${version} loads, but its tarball is gone, so adding plugins may fail.`, fix }
  }
  if (version === packageVersion()) return { status: 'passed', detail: `${version} loads (${directory})` }
  return { status: 'warning', detail: `${version} loads, but this copy is ${packageVersion()}.`, fix }
}

function checkPreset({ found, directory, summaryModel }: PresetState, profile: string): Finding {
  const fix = `Run ${installCommand(profile, ' --upgrade')}, which archives and replaces it.`
  switch (found) {
    case 'same':
      return {
        status: 'passed',
        detail: `${directory}${summaryModel ? `; summaries by ${summaryModel} (not tried)` : ''}`,
      }
    case 'different':
      return { status: 'warning', detail: `${directory} was edited, or is from another version.`, fix }
    case 'foreign':
      return { status: 'failed', detail: `${directory} is not this package's preset.`, fix }
    case 'nothing':
      return {
        status: 'failed',
        detail: `There is none at ${directory}.`,
        fix: `Run ${installCommand(profile)}. If you do not want the preset, give the doctor --no-preset.`,
      }
  }
}

/** The profiles that have the package, and `web` if none has or if it lists a preset that needs the package. */
async function defaultProfiles(): Promise<string[]> {
  const holders = await profilesWithPackage()
  const { found } = await inspectPreset('directory')
  const isOffered = (found === 'same' || found === 'different') && existsSync(profileDir('web'))
  return holders.length === 0 || isOffered ? [...holders, 'web'] : holders
}

/**
 * Checks what the package needs, and each profile named or else each that has it. It writes nothing to the DSH home.
 * @throws `ABORTED`, `INVALID_ARGUMENT`
 */
export async function doctor(profiles: string[], options: CommonOptions = {}): Promise<Diagnosis> {
  const { preset: wantsPreset = true, signal, onStep } = options
  const names = [...new Set(profiles.length > 0 ? profiles.map(requireProfileName) : await defaultProfiles())]
  const checks: Check[] = []
  async function add(
    check: Check['check'],
    made: Finding | Promise<Finding>,
    profile: string | null = null,
  ): Promise<void> {
    const { status, detail, fix } = await Promise.resolve(made).catch(
      (error): Finding => ({
        status: 'not_run',
        detail: messageOf(error),
        fix: 'Mend that, and run the doctor again.',
      }),
    )
    throwIfAborted(signal)
    checks.push({ check, profile, status, detail, fix: fix ?? null })
  }

  const [node, addon, { finding, working: dsh }, pnpm] = await Promise.all([
    checkNode(signal),
    loadFault(PACKAGE_DIR),
    checkProgram('dsh', signal),
    checkProgram('pnpm', signal),
  ])
  await add('node', node)
  const unloaded: Finding = { status: 'failed', detail: addon ?? '', fix: 'Install this package again.' }
  await add('addon', addon ? unloaded : { status: 'passed', detail: `It loads (${process.platform}-${process.arch}).` })
  await add('dsh', finding)
  await add('pnpm', pnpm.finding)

  const config = addon ? undefined : await loadConfig().catch(messageOf)
  if (typeof config === 'object') {
    await add('configuration', { status: 'passed', detail: 'It is valid. No key or service was tried.' })
    await add('store', checkStore(config.storePath))
  } else {
    const fix = 'Mend the file or the variable that is named.'
    await add('configuration', config ? { status: 'failed', detail: config, fix } : needs('the addon'))
    await add('store', needs(config ? 'a valid configuration' : 'the addon'))
  }

  const hosts: string[] = []
  for (const name of names) {
    onStep?.(`Checking the ${name} profile`)
    await add('profile', checkProfile(name, dsh?.path, signal), name)
    if ((await inspectProfile(name)).usesPresets) hosts.push(name)
  }

  const [first] = hosts
  if (!wantsPreset || first === undefined) {
    const detail = wantsPreset
      ? 'None of these profiles serves the web app, which alone uses presets.'
      : '--no-preset was given.'
    await add('preset', { status: 'skipped', detail })
  } else {
    const state = dsh && (await inspectPreset(presetFormOf(dsh.version)))
    await add('bash', checkBash(scalarOf(state?.rows ?? '', 'bashPath'), signal))
    await add('preset', state ? checkPreset(state, first) : needs('a dsh that runs'))
    for (const name of hosts) {
      await add('mount', dsh && state ? checkMount(dsh.path, name, state, options) : needs('a dsh that runs'), name)
    }
  }
  const ok = checks.every(({ status }) => status !== 'failed' && status !== 'not_run')
  return { ok, version: packageVersion(), home: dshHome(), checks }
}

async function checkMount(dsh: string, profile: string, state: PresetState, options: CommonOptions): Promise<Finding> {
  if (state.found === 'nothing' || state.found === 'foreign') return needs("this package's preset")
  const { exists, spec } = await inspectProfile(profile)
  if (!exists) return needs('the profile')
  options.onStep?.(`Starting a DSH of its own with the ${profile} profile`)
  const fix =
    spec === null
      ? `Run ${installCommand(profile)}, or "${PACKAGE_NAME} uninstall" to take the preset away.`
      : `Mend the row that DSH names, or run ${installCommand(profile, ' --upgrade')} for this version's preset.`
  return withMirror(profile, async (mirror) => {
    const finding = await proveMount(dsh, profile, mirror, { fix, signal: options.signal })
    return { ...finding, detail: mirror.translate(finding.detail) }
  })
}
