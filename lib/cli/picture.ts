import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import type { DeepResearchError } from '../errors.js'
import { realOrSame } from '../paths.js'
import { renderComparisonHtml } from '../render/html/compare.js'
import { SIGNATURE } from '../render/html/document.js'
import { readBytes } from '../sources/access.js'
import type { Member } from '../sources/collection.js'
import { unwritable } from '../sources/file-errors.js'
import type { Comparison } from '../sources/types.js'
import { usageError } from './command.js'

/** Whether writing to the file would destroy a source, as `compare --html a.md b.md` would. */
async function isPrecious(file: string, documents: Member[]): Promise<boolean> {
  const real = await realOrSame(resolve(file))
  const old = await readBytes(real).catch((error: DeepResearchError) => error.code === 'INPUT_TOO_LARGE')
  if (typeof old === 'boolean') return old
  if (old.length === 0 || old.subarray(0, 1024).includes(SIGNATURE)) return false
  const compared = await Promise.all(documents.flatMap(({ path }) => (path ? realOrSame(path) : [])))
  return !/\.html?$/i.test(file) || compared.includes(real)
}

/** Writes the page that `--html` names. */
export async function writePicture(file: string, comparison: Comparison, documents: Member[]): Promise<void> {
  if (file === '' || file === '-') throw usageError('--html needs the name of a file to write')
  if (await isPrecious(file, documents)) throw usageError(`--html would overwrite ${file}; name a new file`)
  await writeFile(file, renderComparisonHtml(comparison, documents)).catch((cause: unknown) => {
    throw unwritable(file, cause)
  })
}
