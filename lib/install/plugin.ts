import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { PACKAGE_NAME } from '../package.js'
import { realOrSame } from '../paths.js'
import { loadFault } from '../probe.js'
import { some } from '../render/text.js'
import type { Archive } from './archive.js'
import { plugin } from './dsh.js'
import { PRESET_SPEC } from './preset.js'
import {
  bytesOf,
  differingFiles,
  holdsPackage,
  inspectProfile,
  installedDir,
  OWN_FOLDER,
  PRESET_BUNDLE,
  profileDir,
} from './profile.js'
import type { Step } from './transaction.js'
import type { ProfileResult, RemovalResult } from './types.js'

/** What the steps of one run share. */
export interface Context {
  dsh: string
  signal: AbortSignal | undefined
  onStep: ((step: string) => void) | undefined
}

/** Removes our tarballs but one. One that cannot be removed only takes up room. */
async function removeTarballs(directory: string, but: string): Promise<void> {
  const folder = join(directory, OWN_FOLDER)
  for (const name of await readdir(folder).catch(() => [])) {
    if (name.endsWith('.tgz') && name !== but) await rm(join(folder, name)).catch(() => {})
  }
}

/** Takes bundles out of a profile. DSH leaves one listed that was no dependency, and then does not start. */
async function removeBundles({ dsh, signal }: Context, profile: string, names: string[]): Promise<void> {
  const path = join(profileDir(profile), 'package.json')
  if (!(await inspectProfile(profile)).exists)
    throw new Error(`${path} cannot be read as JSON. Mend it, and try again.`)
  const before = JSON.parse(await readFile(path, 'utf8'))
  const depended = names.filter((name) => before.dependencies?.[name] !== undefined)
  if (depended.length > 0) await plugin(dsh, profile, ['remove', ...depended], signal)
  const after = JSON.parse(await readFile(path, 'utf8'))
  const bundles: string[] = after.dsh?.profile?.bundles ?? []
  if (!bundles.some((name) => names.includes(name))) return
  after.dsh.profile.bundles = bundles.filter((name) => !names.includes(name))
  await writeFile(path, `${JSON.stringify(after, null, 2)}\n`)
}

/**
 * Plans to put the archive into a profile.
 * @param presetBundle Whether the profile is to have the preset's bundle, or `undefined` to leave that as it is.
 */
export async function planProfile(
  context: Context,
  profile: string,
  archive: Archive,
  presetBundle: boolean | undefined,
): Promise<{ result: ProfileResult; steps: Step[] }> {
  const { dsh, signal, onStep } = context
  const directory = profileDir(profile)
  const tarball = join(directory, OWN_FOLDER, archive.fileName)
  // On Windows DSH passes this to a shell unquoted, so it is relative to the profile and holds no name of the user's.
  const spec = `file:${OWN_FOLDER}/${archive.fileName}`

  async function shortfall(): Promise<string | null> {
    const state = await inspectProfile(profile)
    if (state.spec !== spec) return 'the profile does not depend on this build'
    if (!state.listed) return 'the profile does not list the package among its bundles'
    if (presetBundle !== undefined && Object.values(state.presetBundle).includes(!presetBundle)) {
      return `the profile ${presetBundle ? 'does not list' : 'still lists'} the preset among its bundles`
    }
    if (!(await bytesOf(tarball))?.equals(archive.bytes)) return 'the profile lacks its tarball'
    const differing = await differingFiles(profile, archive)
    if (differing.length > 0) return `the installed copy differs from this one in ${some(differing)}`
    return loadFault(installedDir(directory))
  }

  const before = await inspectProfile(profile)
  const sameBuild = before.spec === spec
  const change = sameBuild ? 'repaired' : before.version && before.spec ? 'replaced' : 'installed'
  const result: ProfileResult = {
    profile,
    directory,
    status: (await shortfall()) ? change : 'unchanged',
    created: !before.exists,
    previousVersion: before.version,
    version: archive.version,
    tarball,
    error: null,
    warnings: [],
  }
  const step: Step = {
    paths: [await realOrSame(directory)],
    async run() {
      onStep?.(`Working on the ${profile} profile`)
      await mkdir(dirname(tarball), { recursive: true })
      await writeFile(tarball, archive.bytes)
      // pnpm trusts a copy that its lock file already names, however damaged it is, and even with --force.
      const damaged =
        sameBuild && ((await differingFiles(profile, archive)).length > 0 || (await loadFault(installedDir(directory))))
      const unwanted = [...(damaged ? [PACKAGE_NAME] : []), ...(presetBundle === false ? [PRESET_BUNDLE] : [])]
      if (existsSync(join(directory, 'package.json'))) await removeBundles(context, profile, unwanted)
      await plugin(dsh, profile, ['add', `${PACKAGE_NAME}@${spec}`, ...(presetBundle ? [PRESET_SPEC] : [])], signal)
      const fault = await shortfall()
      if (fault) throw new Error(fault)
      await removeTarballs(directory, archive.fileName)
    },
    lost: (status, error) => Object.assign(result, { status, error, tarball: null }),
  }
  return { result, steps: result.status === 'unchanged' ? [] : [step] }
}

/** Plans to take the package, its tarballs and the preset's bundle out of a profile. */
export async function planProfileRemoval(
  context: Context,
  profile: string,
): Promise<{ result: RemovalResult; steps: Step[] }> {
  const directory = profileDir(profile)
  const before = await inspectProfile(profile)
  const status = holdsPackage(before) ? 'removed' : 'absent'
  const result: RemovalResult = { profile, directory, status, previousVersion: before.version, error: null }
  const step: Step = {
    paths: [await realOrSame(directory)],
    async run() {
      context.onStep?.(`Working on the ${profile} profile`)
      await removeBundles(context, profile, [PACKAGE_NAME, PRESET_BUNDLE])
      if (holdsPackage(await inspectProfile(profile))) throw new Error('the profile still depends on the package')
      await rm(join(directory, OWN_FOLDER), { recursive: true, force: true })
    },
    lost: (status, error) => Object.assign(result, { status, error }),
  }
  return { result, steps: status === 'absent' ? [] : [step] }
}
