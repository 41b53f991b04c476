import { realpath } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { DeepResearchError, messageOf } from '../errors.js'
import { expandHome } from '../home.js'
import { MODELS } from '../judge/local/models.js'
import { runNative } from '../native.js'
import { readBytes } from '../sources/access.js'
import { fileError } from '../sources/file-errors.js'
import { requireObject, requireString } from '../validate.js'
import { configFromEnvironment, researchFromEnvironment, servicesFromEnvironment, variable } from './environment.js'
import { refuseUnknownKeys } from './fields.js'
import { defaultPaths } from './folders.js'
import { SETTING_NAMES, settingsOf, withJudge } from './research.js'
import type { LoadConfigOptions, LoadedConfig, Settings } from './types.js'

/** The text of a file that the user named, in any encoding. It may be a symbolic link. */
export async function readUserFile(path: string): Promise<string> {
  const bytes = await readBytes(await realpath(path).catch((cause: unknown) => Promise.reject(fileError(cause))))
  const decoded = await runNative(undefined, (addon, token) => addon.decodeText(bytes, null, token))
  if (!decoded) throw new DeepResearchError('FILE_UNREADABLE', 'it is not text')
  return decoded.text
}

/** The parser's own message is left out: it quotes the file, which may hold a key. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim() === '' ? '{}' : text)
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1]
    const where = position ? ` (line ${text.slice(0, Number(position)).split('\n').length})` : ''
    throw new Error(`it is not valid JSON${where}; look for a comment, a last comma or a single backslash in a path`)
  }
}

/** The settings with each relative path taken from `folder`. */
export function withAbsolutePaths(config: Settings, folder: string): Settings {
  const absolute = (path: string): string => resolve(folder, expandHome(path))
  const { caFile, storePath, localModel, modelsDir, ratings, search } = config
  return {
    ...config,
    ...(caFile && { caFile: absolute(caFile) }),
    ...(storePath && storePath !== ':memory:' && { storePath: absolute(storePath) }),
    ...(localModel && !MODELS.has(localModel) && { localModel: absolute(localModel) }),
    ...(modelsDir && { modelsDir: absolute(modelsDir) }),
    ...(ratings && { ratings: ratings.map(absolute) }),
    ...(search && {
      search: search.map((place) => (typeof place === 'string' ? place : { folder: absolute(place.folder) })),
    }),
  }
}

async function configFromFile(path: string, required: boolean): Promise<Settings> {
  try {
    const given = requireObject('its content', parseJson(await readUserFile(path)))
    refuseUnknownKeys('', given, SETTING_NAMES)
    return withAbsolutePaths(settingsOf(given, ''), dirname(path))
  } catch (cause) {
    const code = cause instanceof DeepResearchError ? cause.code : undefined
    if (code === 'FILE_NOT_FOUND' && !required) return {}
    if (code === 'ADDON_UNAVAILABLE') throw cause
    throw new DeepResearchError('INVALID_CONFIG', `${path}: ${messageOf(cause)}`, { cause })
  }
}

/** Where the configuration file lies, and whether the user named it. */
export function configPath({ env = process.env, path }: LoadConfigOptions = {}): { path: string; isNamed: boolean } {
  const named = path === undefined ? variable(env, 'CONFIG') : requireString('options.path', path)
  return { path: resolve(expandHome(named ?? defaultPaths(env).config)), isNamed: named !== undefined }
}

/**
 * Reads the user's configuration file, and lays the `DSH_DEEP_RESEARCH_*` variables over it. No file is looked for
 * in the working directory. Pass the result as the options of other functions: they read no file by themselves.
 * @throws `INVALID_CONFIG`
 */
export async function loadConfig(options: LoadConfigOptions = {}): Promise<LoadedConfig> {
  const { env = process.env, path } = requireObject('options', options)
  const defaults = defaultPaths(requireObject('options.env', env))
  const place = configPath({ env, path })
  const file = await configFromFile(place.path, place.isNamed)
  try {
    const config = withJudge({
      storePath: defaults.store,
      ...file,
      ...withAbsolutePaths(configFromEnvironment(env), '.'),
      ...researchFromEnvironment(env, file),
    })
    const services = { ...file.services, ...servicesFromEnvironment(env) }
    return Object.keys(services).length > 0 ? { ...config, services } : config
  } catch (cause) {
    throw new DeepResearchError('INVALID_CONFIG', messageOf(cause), { cause })
  }
}
