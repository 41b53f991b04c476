import { readdir, readFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { expandHome } from '../home.js'
import { PACKAGE_DIR, PACKAGE_NAME } from '../package.js'
import { invalid } from '../validate.js'
import type { Archive } from './archive.js'

/** The folder of DSH's data, found as DSH finds it. */
export function dshHome(): string {
  const configured = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return resolve(expandHome(configured))
}

/** Returns `name` if it is a profile's name that is safe as a folder and as an argument on every platform. */
export function requireProfileName(name: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._-]*(?<![ .])$/u.test(name) && name !== 'node_modules') return name
  throw invalid('A profile', 'a name of letters, digits, spaces, ".", "_" and "-"', name)
}

/** The folder, inside a profile or the DSH home, of what the installer keeps there. */
export const OWN_FOLDER = '.dsh-deep-research'

/** The bundle that the installer makes to carry the preset, on a DSH that has no preset folders. */
export const PRESET_BUNDLE = 'dsh-deep-research-preset'

/** The folder of a profile. */
export function profileDir(profile: string): string {
  return join(dshHome(), 'profiles', profile)
}

/** Where a profile keeps its copy of the package. */
export function installedDir(directory: string): string {
  return join(directory, 'node_modules', PACKAGE_NAME)
}

/** The bytes of a file, or `null` if it cannot be read. */
export function bytesOf(path: string): Promise<Buffer | null> {
  return readFile(path).catch(() => null)
}

/** The text of a file as an editor may have saved it, with LF line ends, or `null` if it cannot be read. */
export async function textOf(path: string): Promise<string | null> {
  const bytes = await bytesOf(path)
  return bytes && new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes).replaceAll('\r\n', '\n')
}

interface Manifest {
  version?: string
  dependencies?: Record<string, string>
  dsh?: { profile?: { bundles?: string[] } }
}

async function manifestIn(folder: string): Promise<Manifest | null> {
  try {
    return JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'))
  } catch {
    // Absent or damaged: either way it shows nothing to be installed.
    return null
  }
}

/** What a profile holds of this package, read from its files. */
export interface ProfileState {
  /** Whether the profile has a manifest that can be read. */
  exists: boolean
  /** Its dependency on the package, as pnpm wrote it. */
  spec: string | null
  /** Whether DSH loads the package as a bundle. */
  listed: boolean
  /** The version of the installed copy. */
  version: string | null
  /** Whether it depends on, or lists, {@link PRESET_BUNDLE}. */
  presetBundle: { depended: boolean; listed: boolean }
  /** Whether its sessions have presets: it serves the web app, or will once DSH has made it. */
  usesPresets: boolean
}

/** Reads a profile, which need not exist. */
export async function inspectProfile(profile: string): Promise<ProfileState> {
  const directory = profileDir(profile)
  const manifest = await manifestIn(directory)
  const bundles = manifest?.dsh?.profile?.bundles
  const lists = (name: string): boolean => Array.isArray(bundles) && bundles.includes(name)
  const spec = manifest?.dependencies?.[PACKAGE_NAME]
  return {
    exists: manifest !== null,
    spec: typeof spec === 'string' ? spec.replaceAll('\\', '/') : null,
    listed: lists(PACKAGE_NAME),
    version: (await manifestIn(installedDir(directory)))?.version ?? null,
    presetBundle: { depended: manifest?.dependencies?.[PRESET_BUNDLE] !== undefined, listed: lists(PRESET_BUNDLE) },
    usesPresets: manifest
      ? lists('@deepseek-ai/dsh-web-app') && !lists('@deepseek-ai/dsh-headless')
      : profile === 'web',
  }
}

/** Whether a profile's manifest names the package or the preset's bundle, or cannot be read and has a copy beside it. */
export function holdsPackage({ exists, spec, listed, version, presetBundle }: ProfileState): boolean {
  if (!exists) return version !== null
  return spec !== null || listed || presetBundle.depended || presetBundle.listed
}

/** The profiles of this home that name the package, in order. */
export async function profilesWithPackage(): Promise<string[]> {
  const names = (await readdir(join(dshHome(), 'profiles')).catch(() => [])).sort()
  const held = await Promise.all(names.map(async (name) => holdsPackage(await inspectProfile(name))))
  return names.filter((_, at) => held[at])
}

/** The files of the archive that a profile's copy lacks, or has with other bytes. */
export async function differingFiles(profile: string, archive: Archive): Promise<string[]> {
  const copy = installedDir(profileDir(profile))
  const differing: string[] = []
  for (const file of archive.files) {
    const [ours, theirs] = await Promise.all([readFile(join(PACKAGE_DIR, file)), bytesOf(join(copy, file))])
    if (!theirs?.equals(ours)) differing.push(file)
  }
  return differing
}
