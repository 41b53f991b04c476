import { createHash } from 'node:crypto'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { type Access, fileError, idOf, permittedPath } from '../sources/access.js'
import { endingOf } from '../sources/formats.js'
import { naming } from '../sources/load.js'
import { delimitedEntries, isTable } from './delimited.js'
import { type Entry, jsonEntries } from './json.js'
import { bytesOf, type Lines, linesOf, MAX_ROW_CHARS, textOf, Unreadable } from './stream.js'

/** Files that hold many rows in a form that is not read. */
const CONTAINERS =
  'parquet arrow feather xlsx xls ods npy npz pkl pickle pt h5 hdf5 tfrecord db sqlite zip tar tgz zst bz2 xz 7z'
/** Files of a folder that are about the data. */
const NOT_DATA =
  /^(?:\.|__MACOSX$|__pycache__$|(?:readme|licen[sc]e)(?:\.\w+)?$|dataset_info\.json$|thumbs\.db$|desktop\.ini$)/i

/** A file of a set. With a `fault` it cannot be read. */
export interface DataFile {
  id: string
  real: string
  fault?: string
}

async function walk(path: string, access: Access, seen: Set<string>, files: DataFile[]): Promise<void> {
  const real = await permittedPath(path, access)
  if (seen.has(real)) return
  seen.add(real)
  const status = await stat(real)
  if (!status.isDirectory()) {
    if (!status.isFile()) throw new DeepResearchError('FILE_UNREADABLE', 'it is not a regular file')
    files.push({ id: idOf(path, access), real })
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
    const listing = walk(resolve(access.baseDir, path), access, seen, files)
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
  signal: AbortSignal | undefined
  warn(message: string): void
}

/** A text file as one row, and any other file as its hash. */
async function wholeFile({ real }: DataFile, signal: AbortSignal | undefined): Promise<string> {
  let text = ''
  try {
    for await (const piece of textOf(real, signal)) {
      text += piece
      if (text.length > MAX_ROW_CHARS) throw new Unreadable()
    }
    return text
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
  }
  const hash = createHash('sha256')
  for await (const bytes of bytesOf(real, signal)) hash.update(bytes)
  return `sha256:${hash.digest('hex')}`
}

async function* prepended(first: Lines, rest: AsyncIterable<Lines>): AsyncGenerator<Lines> {
  yield first
  yield* rest
}

/** The rows of a file, a piece at a time. Its name decides how it is read. */
export async function* entriesOf(
  file: DataFile,
  { wanted, wholeFiles, signal, warn }: Reading,
): AsyncGenerator<Entry[]> {
  const ending = endingOf(file.id.replace(/\.gz$/i, ''))
  if (file.fault) throw new Unreadable(file.fault)
  if (CONTAINERS.split(' ').includes(ending))
    throw new Unreadable(`.${ending} is not read; save it as CSV or JSON Lines`)
  const text = textOf(file.real, signal)
  if (['jsonl', 'ndjson', 'json'].includes(ending)) return yield* jsonEntries(text, ending === 'json')
  if (['csv', 'tsv', 'tab'].includes(ending)) return yield* delimitedEntries(linesOf(text), wanted, warn)
  if (wholeFiles || !['txt', 'text'].includes(ending)) return yield [{ line: 1, value: await wholeFile(file, signal) }]
  const pieces = linesOf(text)
  const { value: opening } = await pieces.next()
  if (!opening) return
  if (isTable(opening, wanted)) return yield* delimitedEntries(prepended(opening, pieces), wanted, warn)
  for await (const { first, lines } of prepended(opening, pieces)) {
    yield lines.flatMap((value, at) => (value.trim() === '' ? [] : { line: first + at, value }))
  }
}
