import { existsSync } from 'node:fs'
import { judgeName, SEARCH_SERVICES } from '../config/research.js'
import { progressLine } from '../render/progress.js'
import { DEFAULT_SEARCH } from '../search/index.js'
import type { SearchChoice, SearchService } from '../search/types.js'
import type { RunProgress, VerifyOptions } from '../verify/types.js'
import { usageError } from './command.js'
import { sourceInputs } from './input.js'
import { NETWORK_FLAGS, NETWORK_HELP, networkOptions } from './network.js'

type Text = { type: 'string' }

/** The flags of the commands that judge claims, for `parseArgs`. */
export const EVIDENCE_FLAGS: typeof NETWORK_FLAGS &
  Record<
    'judge' | 'chat-url' | 'chat-model' | `max-${'seconds' | 'tokens' | 'searches' | 'fetches'}` | 'format',
    Text
  > & {
    sources: Text & { short: 's'; multiple: true }
    search: Text & { multiple: true }
    out: Text & { short: 'o'; multiple: true }
    fresh: { type: 'boolean' }
    json: { type: 'boolean' }
  } = {
  ...NETWORK_FLAGS,
  sources: { type: 'string', short: 's', multiple: true },
  search: { type: 'string', multiple: true },
  judge: { type: 'string' },
  'chat-url': { type: 'string' },
  'chat-model': { type: 'string' },
  'max-seconds': { type: 'string' },
  'max-tokens': { type: 'string' },
  'max-searches': { type: 'string' },
  'max-fetches': { type: 'string' },
  fresh: { type: 'boolean' },
  out: { type: 'string', short: 'o', multiple: true },
  format: { type: 'string' },
  json: { type: 'boolean' },
}

/** Their lines in a command's help. */
export const EVIDENCE_HELP: string = `  -s, --sources PATH...  Files, folders, URLs and DOIs; without --search, the only evidence
      --search PLACE     wikipedia, openalex, arxiv, searxng, tavily, brave, a folder,
                         default or none; repeat it or use commas for several
      --judge NAME       rules, local (downloads a model once) or chat
                         (default: chat if there is a chat model, else rules)
      --chat-url URL     An OpenAI-compatible server; its key comes from
                         DSH_DEEP_RESEARCH_CHAT_API_KEY
      --chat-model NAME  Its model
      --max-seconds N, --max-tokens N, --max-searches N, --max-fetches N
                         The budget
      --fresh            Search again although the store has fresh findings
  -o, --out FILE         Write the report: .md, .html, .json, .bib or .csl.json; may be repeated
      --format NAME      markdown, html, json, bibtex or csl
${NETWORK_HELP}
      --json             Print the result as JSON`

type Flags = Parameters<typeof networkOptions>[0] &
  Partial<
    Record<'judge' | 'chat-url' | 'chat-model' | `max-${'seconds' | 'tokens' | 'searches' | 'fetches'}`, string>
  > & {
    search?: string[]
    fresh?: boolean
  }

function amount(flags: Flags, name: 'seconds' | 'tokens' | 'searches' | 'fetches', unit = 1): number | undefined {
  const value = flags[`max-${name}`]
  if (value === undefined) return undefined
  if (!/^\d+$/.test(value) || Number(value) * unit >= 2 ** 31) {
    throw usageError(
      `--max-${name} must be a whole number up to ${Math.floor((2 ** 31 - 1) / unit)}, but is "${value}"`,
    )
  }
  return Number(value) * unit
}

function placesOf(values: string[], configured: readonly SearchChoice[]): SearchChoice[] {
  const names = values.flatMap((value) => (existsSync(value) ? value : value.split(',')))
  return names.flatMap((name): readonly SearchChoice[] => {
    if (name === 'none') return []
    if (name === 'default') return configured
    if (SEARCH_SERVICES.includes(name as SearchService)) return [name as SearchService]
    if (existsSync(name)) return [{ folder: name }]
    throw usageError(
      `--search takes ${SEARCH_SERVICES.join(', ')}, default, none or a folder, and there is no "${name}"`,
    )
  })
}

function progressPrinter(): (progress: RunProgress) => void {
  let tenths = -1
  return (progress) => {
    const { phase, done = 0, total } = progress
    const reached = phase === 'model' && total ? Math.floor((10 * done) / total) : undefined
    if (reached === tenths) return
    tenths = reached ?? tenths
    process.stderr.write(`${progressLine(progress)}\n`)
  }
}

/** The options of a run: the user's configuration, with the flags laid over it. */
export async function evidenceOptions(flags: Flags, sources: string[]): Promise<VerifyOptions> {
  const named = flags.judge === undefined ? undefined : judgeName('--judge', flags.judge)
  const overrides = Object.entries({ BASE_URL: flags['chat-url'], MODEL: flags['chat-model'] })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [`DSH_DEEP_RESEARCH_CHAT_${name}`, value])
  const config = await networkOptions(flags, { ...process.env, ...Object.fromEntries(overrides) }).catch(
    (error: Error) => {
      const lacking = overrides.length === 1 && /CHAT_(?:MODEL|BASE_URL) must be set too/.test(error.message)
      throw lacking ? usageError('--chat-url and --chat-model go together, unless the other is configured') : error
    },
  )
  if (named === 'chat' && !config.chat) throw usageError('--judge chat needs --chat-url and --chat-model')
  const usual = sources.length > 0 ? false : config.search
  return {
    ...config,
    sources: sources.length > 0 ? await sourceInputs(sources) : undefined,
    search: flags.search ? placesOf(flags.search, config.search || DEFAULT_SEARCH) : usual,
    judge: named === 'chat' ? undefined : (named ?? config.judge),
    budget: {
      timeMs: amount(flags, 'seconds', 1000),
      tokens: amount(flags, 'tokens'),
      searches: amount(flags, 'searches'),
      fetches: amount(flags, 'fetches'),
    },
    fresh: flags.fresh,
    onProgress: flags.quiet ? undefined : progressPrinter(),
  }
}
