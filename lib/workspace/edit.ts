import { resolve } from 'node:path'
import type { EditRequest } from '../binding.js'
import { refuseUnknownKeys } from '../config/fields.js'
import { DeepResearchError } from '../errors.js'
import { runNative } from '../native.js'
import { isWithin } from '../paths.js'
import { invalid, optionalSignal, requireBoolean, requireInteger, requireObject, requireString } from '../validate.js'
import {
  endsAsFolder,
  isOrdinaryWindowsPath,
  plainWindowsPath,
  requirePath,
  requireText,
  requireWorkspace,
} from './paths.js'
import type { EditOptions, EditResult, EditStatus } from './types.js'

/** The greatest value of `maxFileBytes`. */
const MAX_FILE_BYTES: number = 2 ** 28

const OPTIONS = [
  'workspace',
  'path',
  'oldString',
  'newString',
  'content',
  'replaceAll',
  'expectedSha256',
  'allowOutsideWorkspace',
  'maxFileBytes',
  'signal',
]
const plain = process.platform === 'win32' ? plainWindowsPath : (path: string): string => path

function changeOf({ oldString, newString, content, replaceAll }: EditOptions): { anchor?: string; text: string } {
  if (content === undefined && oldString !== undefined) {
    return { anchor: requireText('oldString', oldString), text: requireText('newString', newString) }
  }
  if (content !== undefined && oldString === undefined && newString === undefined && !replaceAll) {
    return { text: requireText('content', content) }
  }
  throw new DeepResearchError('INVALID_ARGUMENT', 'Give either oldString with newString, or content alone')
}

function fileOf(workspace: string, written: string, allowOutside: boolean): string {
  const path = resolve(workspace, plain(written))
  if (endsAsFolder(written)) throw invalid('path', 'the path of a file', written)
  if (process.platform !== 'win32') return path
  if (!isOrdinaryWindowsPath(path)) throw invalid('path', 'the path of an ordinary file', written)
  // Even looking at a network path contacts its host.
  if (path.startsWith('\\\\') && !allowOutside && !isWithin(workspace, path)) {
    throw new DeepResearchError(
      'OUTSIDE_WORKSPACE',
      `Cannot edit ${JSON.stringify(path)}: it lies outside the workspace`,
    )
  }
  return path
}

function requestOf(options: EditOptions): EditRequest {
  refuseUnknownKeys('', requireObject('options', options), OPTIONS)
  const { replaceAll = false, allowOutsideWorkspace = false, maxFileBytes = 2 ** 24, expectedSha256 } = options
  const workspace = plain(requireWorkspace(options.workspace))
  const allowOutside = requireBoolean('allowOutsideWorkspace', allowOutsideWorkspace)
  if (expectedSha256 !== undefined && !/^[\da-f]{64}$/i.test(requireString('expectedSha256', expectedSha256))) {
    throw invalid('expectedSha256', '64 hexadecimal digits', expectedSha256)
  }
  return {
    workspace,
    path: fileOf(workspace, requirePath('path', options.path), allowOutside),
    ...changeOf(options),
    replaceAll: requireBoolean('replaceAll', replaceAll),
    expectedSha256: expectedSha256?.toLowerCase(),
    allowOutside,
    maxBytes: requireInteger('maxFileBytes', maxFileBytes, 1, MAX_FILE_BYTES),
  }
}

/** For each path, the last edit that was asked for. Waiting here keeps their order, and Node's threads free. */
const queues = new Map<string, Promise<unknown>>()

async function inTurn<T>(path: string, work: () => Promise<T>): Promise<T> {
  const turn = (queues.get(path) ?? Promise.resolve()).then(work, work)
  queues.set(path, turn)
  try {
    return await turn
  } finally {
    if (queues.get(path) === turn) queues.delete(path)
  }
}

/**
 * Edits or creates one file in a workspace. The file is replaced in one step, and no byte outside the match changes.
 * What happened is the result's `status`. It throws only for bad arguments, `NO_WORKSPACE`, `OUTSIDE_WORKSPACE` and
 * `ABORTED`, and the file is then untouched.
 */
export async function applyEdit(options: EditOptions): Promise<EditResult> {
  const request = requestOf(options)
  const signal = optionalSignal('signal', options.signal)
  const { status, path, ...rest } = await inTurn(request.path, () =>
    runNative(signal, (addon, token) => addon.applyEdit(request, token)),
  )
  return { status: status as EditStatus, applied: status === 'applied', path: plain(path), ...rest }
}
