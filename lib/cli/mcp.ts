import { stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { loadConfig } from '../config/load.js'
import { withJudge } from '../config/research.js'
import { DeepResearchError } from '../errors.js'
import { expandHome } from '../home.js'
import { serveMcp } from '../mcp/server.js'
import { type ExitCode, usageError } from './command.js'

/** The help of `mcp`. */
export const help = `Usage: dsh-deep-research mcp [FOLDER...] [OPTIONS]

Serves the research tools to another agent over standard input and output (Model Context Protocol).
Local files are read only under the folders named. Relative paths start from the first.

      --root FOLDER    One more such folder; may be repeated
      --out FOLDER     Write the reports of verify_text and deep_research there
      --store FILE     The store to use, in place of the configured one
      --config FILE    The configuration file, which names the chat model and the search

Exit code: 0 the client has gone, 2 could not start.
`

const OPTIONS = {
  root: { type: 'string', multiple: true },
  out: { type: 'string' },
  store: { type: 'string' },
  config: { type: 'string' },
  json: { type: 'boolean' },
} as const

async function requireFolder(given: string): Promise<string> {
  if (given.trim() === '') throw usageError('The name of a folder is empty')
  const path = resolve(expandHome(given))
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return path
  throw new DeepResearchError('FILE_NOT_FOUND', `There is no folder at ${path}`)
}

/** Runs `mcp`. */
export async function run(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: OPTIONS })
  const allowedRoots = await Promise.all([...positionals, ...(values.root ?? [])].map(requireFolder))
  const config = withJudge(await loadConfig({ path: values.config }))
  await serveMcp({
    ...config,
    storePath: values.store ?? config.storePath,
    baseDir: allowedRoots[0] ?? process.cwd(),
    allowedRoots,
    outputDir: values.out ? resolve(expandHome(values.out)) : undefined,
  })
  return 0
}
