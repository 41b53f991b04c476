import { existsSync } from 'node:fs'
import { lstat, mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { PRESET_ID, type PresetOptions, presetFiles, presetPatch } from '../agent/preset.js'
import { PACKAGE_NAME } from '../package.js'
import { invalid } from '../validate.js'
import { dshHome, OWN_FOLDER, PRESET_BUNDLE, textOf } from './profile.js'
import type { Step } from './transaction.js'
import type { PresetForm, PresetResult } from './types.js'

const ROWS_FILE = { directory: 'agent.cordis.yml', bundle: 'cordis.patch.yml' }

/** The folder of the preset, which all profiles of the home share. */
export function presetDir(form: PresetForm): string {
  return form === 'directory' ? join(dshHome(), '.agent-presets', PRESET_ID) : join(dshHome(), OWN_FOLDER, 'preset')
}

/** How a profile depends on the bundle form. It is relative, because on Windows DSH passes it to a shell unquoted. */
export const PRESET_SPEC: string = `${PRESET_BUNDLE}@link:../../${OWN_FOLDER}/preset`

/** Reads `PROVIDER/MODEL`, where the model's name may hold more slashes, or `none`. */
export function parseSummaryModel(text: string): PresetOptions['summary'] {
  if (text === 'none') return undefined
  const [, provider, model] = /^([^\s/]+)\/(\S+)$/.exec(text) ?? []
  if (provider && model) return { provider, model }
  throw invalid('--summary-model', 'PROVIDER/MODEL or "none"', text)
}

function filesOf(form: PresetForm, summary: PresetOptions['summary']): Record<string, string> {
  if (form === 'directory') return presetFiles({ summary })
  const dsh = { bundle: { patch: `./${ROWS_FILE.bundle}` } }
  return {
    [ROWS_FILE.bundle]: presetPatch({ summary }),
    'package.json': `${JSON.stringify({ name: PRESET_BUNDLE, version: '0.0.0', private: true, dsh }, null, 2)}\n`,
  }
}

/** The value of the first `key: value` line of some block YAML. */
export function scalarOf(yaml: string, key: string): string | undefined {
  const value = new RegExp(`^[ \\t]*${key}: +(".*"|'.*'|\\S.*)`, 'm').exec(yaml)?.[1]
  if (value === undefined || !/^["']/.test(value)) return value?.split(' #')[0]?.trim()
  const inner = value.slice(1, -1)
  return value.startsWith('"') ? inner.replace(/\\(["\\])/g, '$1') : inner.replaceAll("''", "'")
}

/** The preset that is there, beside the one that this build would write. */
export interface PresetState {
  form: PresetForm
  directory: string
  /** `different`: it uses this package, but is older, edited or has another summary model. `foreign`: it does not. */
  found: 'nothing' | 'same' | 'different' | 'foreign'
  /** The text of its rows. */
  rows: string
  /** The files that this build would write, by name. */
  files: Record<string, string>
  summaryModel: string | null
}

/** Reads the preset. Without `summaryModel`, the one that a preset of ours already names is carried over. */
export async function inspectPreset(form: PresetForm, summaryModel?: string): Promise<PresetState> {
  const directory = presetDir(form)
  const rows = (await textOf(join(directory, ROWS_FILE[form]))) ?? ''
  const isOurs = rows.includes(`${PACKAGE_NAME}/agent`)
  const [provider, model] = ['summarizationProvider', 'summarizationModel'].map((key) => scalarOf(rows, key))
  const carried = isOurs && provider && model ? { provider, model } : undefined
  const summary = summaryModel === undefined ? carried : parseSummaryModel(summaryModel)
  const files = filesOf(form, summary)
  const same = await Promise.all(
    Object.entries(files).map(async ([name, text]) => (await textOf(join(directory, name))) === text),
  )
  const exists = await lstat(directory).catch(() => null)
  const found = !exists ? 'nothing' : same.every(Boolean) ? 'same' : isOurs ? 'different' : 'foreign'
  return { form, directory, found, rows, files, summaryModel: summary ? `${summary.provider}/${summary.model}` : null }
}

/** A result in which nothing was written or moved. */
export function presetResult(status: PresetResult['status'], reason: string | null, state?: PresetState): PresetResult {
  const { form = null, directory = null } = state ?? {}
  return { id: PRESET_ID, status, form, directory, archive: null, summaryModel: null, reason }
}

/** A dated folder that is free, outside any place where DSH looks for presets. */
function archivePath(form: PresetForm): string {
  const date = new Date().toISOString().slice(0, 19).replace(/[:T]/g, '-')
  const base = join(dshHome(), 'preset-backups', `${PRESET_ID}${form === 'bundle' ? '-bundle' : ''}-${date}`)
  let path = base
  for (let number = 2; existsSync(path); number++) path = `${base}-${number}`
  return path
}

/** The step that archives what is there, and then writes `files` if there are any. It keeps `result` true. */
function stepOf({ form, directory, found }: PresetState, result: PresetResult, files?: Record<string, string>): Step {
  const archive = found === 'nothing' ? null : archivePath(form)
  result.archive = archive
  async function moveAway(): Promise<void> {
    if (archive === null) return
    await mkdir(dirname(archive), { recursive: true })
    await rename(directory, archive)
  }
  return {
    paths: archive ? [archive, directory] : [directory],
    async run() {
      if (!files) return moveAway()
      await mkdir(dirname(directory), { recursive: true })
      // A running DSH reads the folder at any time, and passes over a name that starts with a dot.
      const stage = await mkdtemp(join(dirname(directory), '.stage-'))
      try {
        for (const [name, text] of Object.entries(files)) await writeFile(join(stage, name), text)
        await moveAway()
        await rename(stage, directory)
      } finally {
        await rm(stage, { recursive: true, force: true })
      }
    },
    lost: (status, reason) => Object.assign(result, { status, reason, archive: null, summaryModel: null }),
  }
}

/** A result, and the step that makes it true if one is needed. */
export interface PresetPlan {
  result: PresetResult
  steps: Step[]
}

/** Plans to put this build's preset in place. */
export function planPreset(state: PresetState, upgrade: boolean): PresetPlan {
  const { found, files, summaryModel } = state
  if (found === 'same') return { result: { ...presetResult('unchanged', null, state), summaryModel }, steps: [] }
  if (found !== 'nothing' && !upgrade) {
    const what =
      found === 'foreign'
        ? "The one that is there is not this package's; Panoptic Inquiry uses the same id."
        : 'The one that is there is older, was edited, or has another summary model.'
    const reason = `${what}\nAdd --upgrade to archive and replace it, or --no-preset to keep it.`
    return { result: presetResult('kept', reason, state), steps: [] }
  }
  const result = { ...presetResult(found === 'nothing' ? 'installed' : 'replaced', null, state), summaryModel }
  return { result, steps: [stepOf(state, result, files)] }
}

/** Plans to archive the preset, unless it is another's or the `holders` still have the package. */
export function planPresetRemoval(state: PresetState, holders: string[]): PresetPlan {
  const leave = (reason: string): PresetPlan => ({ result: presetResult('kept', reason, state), steps: [] })
  if (state.found === 'nothing') return { result: presetResult('absent', null), steps: [] }
  if (state.found === 'foreign') return leave("It is not this package's.")
  if (holders.length > 0) return leave(`All profiles share it, and the package is still in: ${holders.join(', ')}.`)
  const result = presetResult('removed', null, state)
  return { result, steps: [stepOf(state, result)] }
}
