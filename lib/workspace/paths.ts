import { resolve, sep } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { invalid, requireString } from '../validate.js'

const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i

/** Returns `value` if it is a string that UTF-8 can hold. The addon would turn a lone surrogate into U+FFFD. */
export function requireText(name: string, value: unknown): string {
  const text = requireString(name, value)
  const at = text.search(/\p{Surrogate}/u)
  if (at < 0) return text
  throw new DeepResearchError('INVALID_ARGUMENT', `${name} has half of a surrogate pair at offset ${at}`)
}

/** Returns `value` if it can be a path. */
export function requirePath(name: string, value: unknown): string {
  const path = requireText(name, value)
  if (path.trim() === '' || path.includes('\0') || path.length > 4096) throw invalid(name, 'a path', value)
  return path
}

/** Whether a path is written as that of a folder, which `resolve` would hide. */
export function endsAsFolder(path: string): boolean {
  return path.endsWith('/') || path.endsWith(sep)
}

/** The absolute path of a workspace. */
export function requireWorkspace(value: unknown): string {
  if (value === undefined || value === null || value === '') {
    throw new DeepResearchError('NO_WORKSPACE', 'There is no workspace')
  }
  return resolve(requirePath('workspace', value))
}

/** A Windows path without the prefix that turns off its usual rules. */
export function plainWindowsPath(path: string): string {
  return path.replace(/^\\\\\?\\UNC\\/i, '\\\\').replace(/^\\\\\?\\(?=[a-z]:\\)/i, '')
}

/** Whether an absolute Windows path names an ordinary file: no device, no data stream, and no alias of another name. */
export function isOrdinaryWindowsPath(path: string): boolean {
  const below = /^(?:[a-z]:|\\\\(?![.?]\\)[^\\]+\\[^\\]+)\\(.*)$/is.exec(path)?.[1]
  return !!below?.split('\\').every((name) => !/[\p{Cc}<>:"|?*]|[. ]$/u.test(name) && !DEVICE.test(name))
}
