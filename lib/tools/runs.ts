import { randomBytes } from 'node:crypto'
import { lstat, mkdir, writeFile } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import { messageOf } from '../errors.js'
import type { Delivered } from '../render/brief-run.js'
import { renderReport } from '../report/index.js'
import type { Research } from '../research/types.js'
import { DEFAULT_SEARCH } from '../search/index.js'
import type { SourceInput } from '../sources/types.js'
import type { Verification, VerifyOptions } from '../verify/types.js'
import type { Schema } from './schema.js'
import { SOURCES } from './sources.js'
import type { ToolContext } from './tool.js'

const FORMATS = { md: 'markdown', html: 'html' } as const

/** The parameters that say where evidence comes from. */
export const EVIDENCE: Record<string, Schema> = {
  sources: { ...SOURCES, description: `The only evidence, unless search is true. ${SOURCES.description}` },
  search: {
    type: 'boolean',
    description: 'Whether to search the web. Default: true without sources, false with them.',
  },
  fresh: { type: 'boolean', description: 'Search again although recent findings are stored.' },
}

/** The arguments for {@link EVIDENCE}. */
export interface EvidenceArgs {
  sources?: SourceInput[]
  search?: boolean
  fresh?: boolean
}

/** The options of a run, from what the model asks for and the host supplies. */
export function runOptions(args: EvidenceArgs, context: ToolContext): VerifyOptions {
  const sources = args.sources?.length ? args.sources : undefined
  const search = (args.search ?? !sources) && (context.search ?? DEFAULT_SEARCH)
  return { ...context, sources, search, fresh: args.fresh, onProgress: context.onStep }
}

async function writeFiles(result: Research | Verification, title: string, folder: string): Promise<string[]> {
  await mkdir(folder, { recursive: true })
  if ((await lstat(folder)).isSymbolicLink()) throw new Error('its folder is a symbolic link')
  const words = [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, 40).join('')
  const name = [new Date().toISOString().slice(0, 10), words, randomBytes(3).toString('hex')]
    .join('-')
    .replace(/-+/g, '-')
  const files: string[] = []
  for (const [ending, format] of Object.entries(FORMATS)) {
    const file = join(folder, `${name}.${ending}`)
    await writeFile(file, renderReport(result, format), { flag: 'wx' })
    files.push(file)
  }
  return files
}

/** Writes the report where the host allows it, and gives the result without the texts of its sources. */
export async function deliver<T extends Research | Verification>(
  result: T,
  title: string,
  context: ToolContext,
): Promise<Delivered<T>> {
  const { outputDir, baseDir } = context
  const warnings = [...result.warnings]
  const hasDetail = result.claims.some(({ citations }) => citations.length > 0)
  const written =
    outputDir && hasDetail
      ? await writeFiles(result, title, outputDir).catch((error: unknown) => {
          warnings.unshift(`The report could not be written: ${messageOf(error)}`)
          return []
        })
      : []
  const lean: T = { ...result, sources: result.sources.map((source) => ({ ...source, text: null })), warnings }
  return { ...lean, files: written.map((file) => relative(baseDir, file).replaceAll(sep, '/')) }
}
