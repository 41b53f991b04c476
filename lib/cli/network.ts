import { loadConfig } from '../config/load.js'
import type { LoadConfigOptions, LoadedConfig } from '../config/types.js'
import { clip } from '../render/text.js'
import type { LoadOptions, Progress } from '../sources/types.js'
import { usageError } from './command.js'

/** The flags of every command that fetches, for `parseArgs`. */
export const NETWORK_FLAGS: {
  offline: { type: 'boolean' }
  store: { type: 'string' }
  'no-store': { type: 'boolean' }
  config: { type: 'string' }
  quiet: { type: 'boolean'; short: 'q' }
} = {
  offline: { type: 'boolean' },
  store: { type: 'string' },
  'no-store': { type: 'boolean' },
  config: { type: 'string' },
  quiet: { type: 'boolean', short: 'q' },
}

/** Their lines in a command's help. */
export const NETWORK_HELP = `      --offline          Fetch nothing; take pages and records from the store
      --store FILE       The store to use, in place of the configured one
      --no-store         Keep nothing
      --config FILE      The configuration file
  -q, --quiet            Print no progress`

interface NetworkFlags {
  offline?: boolean
  store?: string
  'no-store'?: boolean
  config?: string
  quiet?: boolean
}

function printProgress({ phase, name, done, total, fault }: Progress): void {
  const verb = phase === 'fetch' ? (fault ? 'could not read' : 'read') : 'looked up'
  process.stderr.write(`[${done}/${total}] ${verb} ${clip(name, 200)}\n`)
}

/** The user's configuration, with the flags laid over it. */
export async function networkOptions(
  flags: NetworkFlags,
  env?: LoadConfigOptions['env'],
): Promise<LoadOptions & Omit<LoadedConfig, 'storePath'>> {
  if (flags['no-store'] && (flags.offline || flags.store !== undefined)) {
    throw usageError(`--no-store cannot go with ${flags.offline ? '--offline' : '--store'}`)
  }
  const config = await loadConfig({ path: flags.config, env })
  return {
    ...config,
    storePath: flags['no-store'] ? undefined : (flags.store ?? config.storePath),
    offline: flags.offline,
    onProgress: flags.quiet ? undefined : printProgress,
  }
}
