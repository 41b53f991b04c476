import { existsSync } from 'node:fs'
import { copyFile, cp, mkdir, mkdtemp, readdir, rm, stat, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { PACKAGE_NAME } from '../package.js'
import { presetDir } from './preset.js'
import { dshHome, profileDir } from './profile.js'

/** How to run DSH in a mirror. */
export interface Mirror {
  cwd: string
  env: NodeJS.ProcessEnv
  /** Text with the mirror's paths turned into those of the real home. */
  translate(text: string): string
}

async function fill(home: string, profile: string): Promise<void> {
  const inMirror = (path: string): string => join(home, relative(dshHome(), path))
  const directory = profileDir(profile)
  await mkdir(inMirror(directory), { recursive: true })
  for (const name of await readdir(directory)) {
    const path = join(directory, name)
    const status = await stat(path).catch(() => null)
    if (status?.isDirectory()) await symlink(path, inMirror(path), 'junction')
    else if (status?.isFile()) await copyFile(path, inMirror(path))
  }
  for (const path of ['settings.yaml', 'cordis.patch.yml'].map((name) => join(dshHome(), name))) {
    if (existsSync(path)) await copyFile(path, inMirror(path))
  }
  const preset = presetDir('directory')
  if (existsSync(preset)) await cp(preset, inMirror(preset), { recursive: true })
}

/**
 * Lends `use` a temporary DSH home with copies of the user's settings, patches and preset, and links to one profile's
 * installed packages. It has no sessions or credentials, and what DSH writes there goes with it.
 */
export async function withMirror<T>(profile: string, use: (mirror: Mirror) => Promise<T>): Promise<T> {
  const cwd = await mkdtemp(join(tmpdir(), `${PACKAGE_NAME}-doctor-`))
  const home = join(cwd, 'home')
  try {
    await fill(home, profile)
    const temporary = { TMPDIR: cwd, TMP: cwd, TEMP: cwd }
    const env = { ...temporary, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', DEEPSEEK_API_KEY: undefined }
    return await use({ cwd, env, translate: (text) => text.replaceAll(home, () => dshHome()) })
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 5 })
  }
}
