import { join } from 'node:path'
import { requireInteger } from '../validate.js'
import { fileStatus, jobFiles, jobFolder, readPart } from './job-folder.js'

/** A stretch of a job's output. Offsets count bytes of UTF-8 since the job began, and stay valid as the log turns over. */
export interface LogPage {
  text: string
  start: number
  /** Where the next page begins. */
  end: number
  /** What came before this has been dropped. */
  keptFrom: number
  /** How much the job has written. */
  total: number
}

/** One file of a log. */
export interface LogPart {
  path: string
  start: number
  end: number
  writtenMs: number
}

/** The files of a job's log, oldest first. */
export async function logParts(folder: string): Promise<LogPart[]> {
  const names = (await jobFiles(folder)).filter((name) => /^output-\d{15}\.log$/.test(name)).slice(-2)
  const parts: LogPart[] = []
  for (const name of names) {
    const [path, start] = [join(folder, name), Number(name.slice(7, -4))]
    const status = await fileStatus(path)
    if (status) parts.push({ path, start, end: start + status.size, writtenMs: status.mtimeMs })
  }
  return parts
}

async function readRange(parts: LogPart[], from: number, to: number): Promise<Buffer | undefined> {
  const wanted = parts.filter((part) => part.end > from && part.start < to)
  const pieces = await Promise.all(
    wanted.map(({ path, start, end }) => {
      const first = Math.max(from, start)
      return readPart(path, first - start, Math.min(to, end) - first)
    }),
  )
  return pieces.every((piece) => piece !== undefined) ? Buffer.concat(pieces).subarray(0, to - from) : undefined
}

/** The bounds of the whole characters in some UTF-8. */
function wholeCharacters(bytes: Buffer): [number, number] {
  const continues = (at: number): boolean => (bytes[at] ?? 0) >> 6 === 2
  let [first, last] = [0, bytes.length - 1]
  while (first < 3 && continues(first)) first++
  while (last > bytes.length - 4 && continues(last)) last--
  const width = Math.clz32(~((bytes[last] ?? 0) << 24))
  return [first, Math.max(first, last + width > bytes.length ? last : bytes.length)]
}

/** At most `maxBytes` of a job's output from `offset`, or else its end. No character is cut. */
export async function readJobLog(
  workspace: string,
  id: string,
  { offset, maxBytes }: { offset?: number; maxBytes: number },
): Promise<LogPage> {
  if (offset !== undefined) requireInteger('offset', offset, 0, Number.MAX_SAFE_INTEGER)
  for (let attempt = 1; ; attempt++) {
    const parts = await logParts(jobFolder(workspace, id))
    const [keptFrom, total] = [parts[0]?.start ?? 0, parts.at(-1)?.end ?? 0]
    const from = Math.min(total, Math.max(keptFrom, offset ?? total - maxBytes))
    const bytes = await readRange(parts, from, Math.min(total, from + maxBytes))
    // The log turned over while it was read.
    if ((!bytes || parts.length === 0) && attempt < 4) continue
    const [first, last] = bytes ? wholeCharacters(bytes) : [0, 0]
    return { text: bytes?.toString('utf8', first, last) ?? '', start: from + first, end: from + last, keptFrom, total }
  }
}
