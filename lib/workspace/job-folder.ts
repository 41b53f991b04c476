// Reading `.dsh-jobs`. Any command can write there, so nothing in it is followed, waited for or read without bound.

import { constants, type Stats } from 'node:fs'
import { lstat, open, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { invalid, requireString } from '../validate.js'

/** The version of a job's folder. */
export const JOB_FORMAT = 1

const JOBS = '.dsh-jobs'
const ID = /^job-\d{14}-[\da-z]{3}$/

/** The path of a job's folder. Throws unless `id` has the form of an id, so that it cannot lead elsewhere. */
export function jobFolder(workspace: string, id: unknown): string {
  if (!ID.test(requireString('job_id', id))) throw invalid('job_id', 'an id such as "job-20260131120000-a1b"', id)
  return join(workspace, JOBS, id as string)
}

async function namesIn(folder: string): Promise<string[]> {
  const status = await lstat(folder).catch(() => undefined)
  return status?.isDirectory() ? (await readdir(folder).catch(() => [])).sort() : []
}

/** The ids that have a folder, newest first. */
export async function jobIds(workspace: string): Promise<string[]> {
  return (await namesIn(join(workspace, JOBS))).filter((name) => ID.test(name)).reverse()
}

/** The names in a job's folder, sorted. There are none if it is missing, or is reached through a link. */
export async function jobFiles(folder: string): Promise<string[]> {
  const jobs = await lstat(join(folder, '..')).catch(() => undefined)
  return jobs?.isDirectory() ? namesIn(folder) : []
}

/** What is known of a regular file; nothing for a link, a pipe or a file that is gone. */
export async function fileStatus(path: string): Promise<Stats | undefined> {
  const status = await lstat(path).catch(() => undefined)
  return status?.isFile() ? status : undefined
}

/** Up to `length` bytes of a regular file, from `position`. */
export async function readPart(path: string, position: number, length: number): Promise<Buffer | undefined> {
  const status = await fileStatus(path)
  const flags = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0) | (constants.O_NOFOLLOW ?? 0)
  const file = status && (await open(path, flags).catch(() => undefined))
  if (!status || !file) return undefined
  const buffer = Buffer.alloc(Math.max(0, Math.min(length, status.size - position)))
  return file
    .read(buffer, 0, buffer.length, position)
    .then(
      ({ bytesRead }) => buffer.subarray(0, bytesRead),
      () => undefined,
    )
    .finally(() => file.close())
}
