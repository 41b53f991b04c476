import { createHash } from 'node:crypto'
import { constants, createReadStream } from 'node:fs'
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { serviceUrl } from '../../config/fields.js'
import type { Config } from '../../config/types.js'
import { DeepResearchError, throwIfAborted } from '../../errors.js'
import { send } from '../../fetch/index.js'
import { hostAndPort, requestOf } from '../../fetch/request.js'
import { isRunning } from '../../pid.js'
import type { HubModel, ModelFile } from './models.js'

const HUB = 'https://huggingface.co'
const PIECE_BYTES = 4 * 2 ** 20
/** A piece may take `timeoutMs` more for each of these bytes. */
const BYTES_PER_TIMEOUT = 2 ** 19

/** How many bytes of one file of a model are on disk. */
export interface DownloadProgress {
  file: string
  done: number
  total: number
}

/** What governs a download. */
export interface DownloadOptions {
  config: Config
  offline?: boolean
  signal?: AbortSignal
  onProgress?: (progress: DownloadProgress) => void
}

function failed(reason: string): DeepResearchError {
  return new DeepResearchError('MODEL_UNAVAILABLE', reason)
}

function hubOf({ modelHub }: Config): string {
  const inherited = process.env.HF_ENDPOINT?.trim()
  return modelHub ?? (inherited ? serviceUrl('HF_ENDPOINT', inherited) : HUB)
}

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size
}

/** This process's own partial file. It takes over the longest that an ended process left, and removes the others. */
async function claimPart(target: string): Promise<string> {
  const [folder, own] = [dirname(target), `${target}.${process.pid}.part`]
  for (const name of await readdir(folder)) {
    const [, file, pid] = /^(.+)\.(\d+)\.part$/.exec(name) ?? []
    if (file !== basename(target) || isRunning(Number(pid))) continue
    const left = join(folder, name)
    const isLonger = ((await sizeOf(left)) ?? 0) > ((await sizeOf(own)) ?? 0)
    // It fails if another process was quicker.
    await (isLonger ? rename(left, own) : rm(left)).catch(() => {})
  }
  return own
}

async function fetchPiece(url: string, start: number, size: number, options: DownloadOptions): Promise<Uint8Array> {
  const length = Math.min(PIECE_BYTES, size - start)
  const request = await requestOf(url, { ...options.config, maxBytes: PIECE_BYTES, maxDecompressedBytes: PIECE_BYTES })
  request.allowHosts.push(hostAndPort(url))
  request.accept = '*/*'
  request.range = `bytes=${start}-${start + length - 1}`
  request.timeoutMs *= 1 + Math.floor(length / BYTES_PER_TIMEOUT)
  const result = await send(request, options.signal)
  const { host } = new URL(url)
  if (!result.ok && result.failure.code === 'INPUT_TOO_LARGE') throw failed(`${host} does not send files in parts`)
  if (!result.ok) throw failed(`${result.failure.reason}; HF_ENDPOINT or the setting modelHub can name a mirror`)
  if (result.bytes.length !== length) throw failed(`${host} sent something other than ${basename(url)}`)
  return result.bytes
}

async function sha256Of(path: string, signal: AbortSignal | undefined): Promise<string> {
  const hash = createHash('sha256')
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    throwIfAborted(signal)
    hash.update(bytes)
  }
  return hash.digest('hex')
}

async function download(url: string, target: string, file: ModelFile, options: DownloadOptions): Promise<void> {
  const part = await claimPart(target)
  const kept = (await sizeOf(part)) ?? 0
  const handle = await open(part, constants.O_WRONLY | constants.O_CREAT)
  try {
    for (let done = kept; ; ) {
      options.onProgress?.({ file: file.name, done, total: file.size })
      if (done >= file.size) break
      const piece = await fetchPiece(url, done, file.size, options)
      done += (await handle.write(piece, 0, piece.length, done)).bytesWritten
    }
    await handle.sync()
  } finally {
    await handle.close()
  }
  const isRight = (await sha256Of(part, options.signal)) === file.sha256
  // Another process may have finished first, and Windows refuses to replace a file that is open.
  if (isRight && (await sizeOf(target)) !== file.size) return rename(part, target)
  await rm(part)
  if (isRight) return
  if (kept > 0) return download(url, target, file, options)
  throw failed(`${file.name} from ${new URL(url).host} does not have the SHA-256 that is known for it, and was removed`)
}

/**
 * Brings into `folder` the files of a model that it lacks. A file gets its name only once its hash is right, and a
 * download that stopped goes on from where it was.
 * @throws `ABORTED`, `MODEL_UNAVAILABLE`, or an error of the file system
 */
export async function downloadModel(model: HubModel, folder: string, options: DownloadOptions): Promise<void> {
  for (const file of model.files) {
    const target = join(folder, file.name)
    if ((await sizeOf(target)) === file.size) continue
    if (options.offline) throw failed(`it is not in ${folder}, and nothing is fetched offline`)
    await mkdir(folder, { recursive: true })
    await download(`${hubOf(options.config)}/${model.name}/resolve/main/${file.name}`, target, file, options)
  }
}
