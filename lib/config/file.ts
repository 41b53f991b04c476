import { randomUUID } from 'node:crypto'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { DeepResearchError, messageOf } from '../errors.js'
import { realOrSame } from '../paths.js'
import { requireObject } from '../validate.js'
import { parseJson, readUserFile } from './load.js'

/**
 * The content of a configuration file as it is written, with no setting checked. A missing file is empty.
 * @throws `INVALID_CONFIG`
 */
export async function readConfigFile(path: string): Promise<Record<string, unknown>> {
  try {
    return requireObject('its content', parseJson(await readUserFile(path))) as Record<string, unknown>
  } catch (cause) {
    if (cause instanceof DeepResearchError && cause.code === 'FILE_NOT_FOUND') return {}
    throw new DeepResearchError('INVALID_CONFIG', `${path}: ${messageOf(cause)}`, { cause })
  }
}

/**
 * Replaces a configuration file in one step, readable by its owner alone. A symbolic link stays one.
 * @throws `INVALID_CONFIG`
 */
export async function writeConfigFile(path: string, content: object): Promise<void> {
  const target = await realOrSame(path)
  const draft = `${target}.${randomUUID()}.tmp`
  try {
    await mkdir(dirname(target), { recursive: true, mode: 0o700 })
    await writeFile(draft, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flag: 'wx', flush: true })
    await rename(draft, target)
  } catch (cause) {
    // A draft that cannot be removed was most likely never made.
    await rm(draft, { force: true }).catch(() => {})
    throw new DeepResearchError('INVALID_CONFIG', `${path} could not be written: ${messageOf(cause)}`, { cause })
  }
}
