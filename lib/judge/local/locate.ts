import { readFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { defaultPaths } from '../../config/folders.js'
import { DeepResearchError } from '../../errors.js'
import { Lane } from '../../fetch/lane.js'
import { parseJson } from '../../fetch/service.js'
import { expandHome } from '../../home.js'
import { type DownloadOptions, downloadModel } from './download.js'
import { MODELS, MULTILINGUAL_MODEL } from './models.js'

/** DeBERTa-v3 comes with two vocabularies: 128,100 pieces for English, and 251,000 for a hundred languages. */
const MULTILINGUAL_PIECES = 200_000

/** One download at a time into each folder. */
const lanes = new Map<string, Lane>()

/** The folder of a known model, or the folder that `model` names. */
export function folderOf(model: string, modelsDir: string | undefined): string {
  if (!MODELS.has(model)) return resolve(expandHome(model))
  return resolve(expandHome(modelsDir ?? join(dirname(defaultPaths(process.env).store), 'models')), model)
}

/** Whether a model reads other languages than English. Nothing is downloaded to tell. */
export async function isMultilingual(model: string, folder: string): Promise<boolean> {
  if (MODELS.has(model)) return model === MULTILINGUAL_MODEL
  const config = await readFile(join(folder, 'config.json'), 'utf8').catch((cause: unknown) => {
    const reason = `it is no folder with a config.json, and not one of ${[...MODELS.keys()].join(', ')}`
    throw new DeepResearchError('MODEL_UNAVAILABLE', reason, { cause })
  })
  return Number((parseJson(config.trim()) as { vocab_size?: unknown } | null)?.vocab_size) >= MULTILINGUAL_PIECES
}

/** Downloads a known model if `folder` lacks it. Any other is left as it is. */
export async function provide(model: string, folder: string, options: DownloadOptions): Promise<void> {
  const known = MODELS.get(model)
  if (!known) return
  const lane = lanes.get(folder) ?? new Lane()
  lanes.set(folder, lane)
  await lane.run(1, options.signal, () => downloadModel(known, folder, options))
}
