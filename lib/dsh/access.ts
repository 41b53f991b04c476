import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { refuseUnknownKeys } from '../config/fields.js'
import { loadConfig, withAbsolutePaths } from '../config/load.js'
import { SETTING_NAMES, settingsOf, withJudge } from '../config/research.js'
import type { LoadedConfig, Settings } from '../config/types.js'
import { expandHome } from '../home.js'
import type { ToolContext } from '../tools/tool.js'
import { requireArray, requireObject, requireString } from '../validate.js'
import { type Execution, type Host, hasFullAccess, mayWrite, requireWorkspace } from './adapter.js'
import { hostChat, hostSearch } from './services.js'

/** The plugin's `config`: the user's settings, which outrank those of the configuration file. */
interface PluginConfig extends Settings {
  /** More folders that the tools may read. A relative one starts from the workspace. */
  readRoots?: string[]
}

const NAME = "The plugin's config"

/** The plugin's config laid over the configuration file and the variables. */
export async function userSettings(config: unknown): Promise<LoadedConfig> {
  // Checked here and not at start, where a fault would stop all of DSH.
  const given = requireObject(NAME, config ?? {}) as PluginConfig
  refuseUnknownKeys(`${NAME}.`, given, ['readRoots', ...SETTING_NAMES])
  const settings = withAbsolutePaths(settingsOf(given, `${NAME}.`), homedir())
  return withJudge({ ...(await loadConfig()), ...settings })
}

/**
 * Where a call may read: the workspace and the configured folders, or anywhere with the sandbox off.
 * DSH's own `read` tool reads anywhere in every mode, but rules that a user sets on that tool do not see these.
 * The session's model and DSH's search serve unless the user has configured others.
 */
export async function contextOf(host: Host, config: unknown, execution: Execution): Promise<ToolContext> {
  const chosen = await userSettings(config)
  const readRoots = requireArray(`${NAME}.readRoots`, (config as PluginConfig | null)?.readRoots ?? [], requireString)
  const baseDir = requireWorkspace(execution)
  const more = readRoots.map((root) => resolve(baseDir, expandHome(root)))
  return {
    ...chosen,
    chat: chosen.chat ?? (await hostChat(host, execution, chosen)),
    search: chosen.search ?? hostSearch(host, chosen),
    baseDir,
    allowedRoots: hasFullAccess(host, execution) ? undefined : [baseDir, ...more],
    // A hidden folder is never read as a source, so a report cannot become evidence for the next one.
    get outputDir() {
      return mayWrite(host, execution) ? resolve(baseDir, '.deep-research') : undefined
    },
    signal: execution.signal,
  }
}
