import { DeepResearchError, messageOf } from '../errors.js'

/** An error of the file system under a stable code. */
export function fileError(cause: unknown): DeepResearchError {
  if (cause instanceof DeepResearchError) return cause
  const { code = '' } = cause as NodeJS.ErrnoException
  if (['ENOENT', 'ENOTDIR'].includes(code))
    return new DeepResearchError('FILE_NOT_FOUND', 'no such file or folder', { cause })
  const reason = { EACCES: 'permission denied', EISDIR: 'it is a folder' }[code] ?? messageOf(cause)
  return new DeepResearchError('FILE_UNREADABLE', reason, { cause })
}

/** Does some work on a file, and puts the file's name in front of its errors. */
export function naming<T>(location: string, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    if (!(error instanceof DeepResearchError) || error.code === 'ABORTED') throw error
    const webLike =
      error.code === 'FILE_NOT_FOUND' && /^(?:www\.|[\w.-]+\.(?:com|org|net|gov|edu|cn)\/)/i.test(location)
    const hint = webLike ? '; a web address must start with https://' : ''
    throw new DeepResearchError(error.code, `${location}: ${error.message}${hint}`, { cause: error.cause })
  })
}

/** The error for a file that could not be written. */
export function unwritable(file: string, cause: unknown): DeepResearchError {
  const { code, message } = fileError(cause)
  return new DeepResearchError(code, `${file} could not be written: ${message}`, { cause })
}
