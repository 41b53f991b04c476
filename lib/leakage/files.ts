import { createHash } from 'node:crypto'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { type Access, idOf, permittedPath } from '../sources/access.js'
import { fileError, naming } from '../sources/file-errors.js'
import { endingOf } from '../sources/formats.js'
import { delimitedEntries, type Headers, isTable } from './delimited.js'
import { type Entry, jsonEntries, unwrapped } from './json.js'
import { bytesOf, type Lines, linesOf, MAX_ROW_CHARS, textOf, Unreadable } from './stream.js'

/** Files that hold many rows in a form that is not read. */
const CONTAINERS =
  'parquet arrow feather xlsx xls ods npy npz pkl pickle pt h5 hdf5 tfrecord db sqlite zip tar tgz zst bz2 xz 7z'
/** Files with a row on each line. */
const LINES = /^(?:txt|text|dat|data|src|tgt|source|target|en|de|fr|es|zh|ja)$/
const MANY_LINES = 2000
/** Files of a folder that are about the data. */
const NOT_DATA =
  /^(?:\.|__MACOSX$|__pycache__$|(?:readme|licen[sc]e)(?:\.\w+)?$|dataset_info\.json$|thumbs\.db$|desktop\.ini$)/i

/** A file of a set. With a `fault` it cannot be read. */
export interface DataFile {
  id: string
  real: string
  fault?: string
  /** The caller named it, and not its folder. */
  isNamed?: boolean
}

async function walk(
  path: string,
  access: Access,
  seen: Set<string>,
  files: DataFile[],
  isNamed = false,
): Promise<void> {
  const real = await permittedPath(path, access)
  if (seen.has(real)) return
  seen.add(real)
  const status = await stat(real)
  if (!status.isDirectory()) {
    if (!status.isFile()) throw new DeepResearchError('FILE_UNREADABLE', 'it is not a regular file')
    files.push({ id: idOf(path, access), real, isNamed })
    return
  }
  for (const name of (await readdir(real)).sort().filter((each) => !NOT_DATA.test(each))) {
    const child = join(path, name)
    await walk(child, access, seen, files).catch((error: unknown) => {
      files.push({ id: idOf(child, access), real: child, fault: fileError(error).message })
    })
  }
}

/** The files that some paths name. A path that is named and cannot be used throws. */
export async function dataFiles(paths: readonly string[], access: Access): Promise<DataFile[]> {
  const [files, seen]: [DataFile[], Set<string>] = [[], new Set()]
  for (const path of paths) {
    const listing = walk(resolve(access.baseDir, path), access, seen, files, true)
    await naming(
      path,
      listing.catch((error: unknown) => Promise.reject(fileError(error))),
    )
  }
  return files
}

/** How the files of a check are read. */
export interface Reading {
  /** The keys of the fields that the caller named. */
  wanted: readonly string[]
  wholeFiles: boolean
  headers: Headers
  signal: AbortSignal | undefined
  warn(message: string): void
}

/** A text file as one row, and any other file as its hash. */
async function wholeFile({ real }: DataFile, { signal, warn, wholeFiles }: Reading): Promise<string> {
  let text = ''
  try {
    for await (const piece of textOf(real, signal)) {
      text += piece
      if (text.length > MAX_ROW_CHARS) throw new Unreadable()
    }
    if (!wholeFiles && text.split('\n', MANY_LINES).length === MANY_LINES) {
      warn('it was taken for one row; if each line is one, name the file itself')
    }
    return text
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
  }
  const hash = createHash('sha256')
  for await (const bytes of bytesOf(real, signal)) hash.update(bytes)
  return `sha256:${hash.digest('hex')}`
}

async function* prepended(first: Lines, rest: AsyncGenerator<Lines>): AsyncGenerator<Lines> {
  try {
    yield first
    yield* rest
  } finally {
    // A reader that stops at the first piece must not leave the file open.
    await rest.return(undefined)
  }
}

async function isText({ real }: DataFile, signal: AbortSignal | undefined): Promise<boolean> {
  const pieces = textOf(real, signal)
  return pieces
    .next()
    .then(
      () => true,
      () => false,
    )
    .finally(() => pieces.return(undefined))
}

/** The rows of a file, a piece at a time. Its name decides how it is read. */
export async function* entriesOf(file: DataFile, reading: Reading): AsyncGenerator<Entry[]> {
  const { wanted, wholeFiles, signal } = reading
  const ending = endingOf(file.id.replace(/\.gz$/i, ''))
  if (file.fault) throw new Unreadable(file.fault)
  if (CONTAINERS.split(' ').includes(ending))
    throw new Unreadable(`.${ending} is not read; save it as CSV or JSON Lines`)
  const text = textOf(file.real, signal)
  if (ending === 'json') return yield* unwrapped(jsonEntries(text, true), file.isNamed === true)
  if (['jsonl', 'ndjson'].includes(ending)) return yield* jsonEntries(text, false)
  if (['csv', 'tsv', 'tab'].includes(ending)) return yield* delimitedEntries(linesOf(text), reading)
  const hasLines = !wholeFiles && (LINES.test(ending) || (file.isNamed && (await isText(file, signal))))
  if (!hasLines) return yield [{ line: 1, value: await wholeFile(file, reading) }]
  const pieces = linesOf(text)
  const { value: opening } = await pieces.next()
  if (!opening) return
  if (isTable(opening, wanted)) return yield* delimitedEntries(prepended(opening, pieces), reading)
  for await (const { first, lines } of prepended(opening, pieces)) {
    yield lines.flatMap((value, at) => (value.trim() === '' ? [] : { line: first + at, value }))
  }
}
