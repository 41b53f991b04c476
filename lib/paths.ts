import { realpath } from 'node:fs/promises'
import { isAbsolute, relative, sep } from 'node:path'

/** The real path of a file, or the path itself if there is none. */
export function realOrSame(path: string): Promise<string> {
  return realpath(path).catch(() => path)
}

/** Whether an absolute `path` is `folder` or lies in it, by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
}
