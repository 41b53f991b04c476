import { readFile, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { fileError, naming } from '../sources/file-errors.js'
import { invalid, requireString } from '../validate.js'
import { sessionsFolderOf } from './locate.js'

/** The file in the log's own DSH home, so that the name moves with the installation and applies to no other. */
function fileFor(log: string): string | undefined {
  const sessions = sessionsFolderOf(log)
  return sessions && basename(sessions) === 'sessions' ? join(dirname(sessions), 'deep-research-namespace') : undefined
}

/** The namespace that is given, else the one saved for the installation that holds a log. */
export async function namespaceOf(log: string, given: string | undefined): Promise<string | null> {
  if (given !== undefined) {
    if (/^\P{Cc}{1,200}$/u.test(requireString('options.namespace', given)) && given === given.trim()) return given
    throw invalid('options.namespace', 'a name of 1 to 200 characters on one line, without spaces around it', given)
  }
  const file = fileFor(log)
  if (!file) return null
  const saved = await readFile(file, 'utf8').catch((error) =>
    error.code === 'ENOENT' ? '' : naming(file, Promise.reject<string>(fileError(error))),
  )
  return saved.trim() || null
}

/** Saves the namespace of the installation that holds a log. One that is there is never replaced. */
export async function saveNamespace(log: string, namespace: string): Promise<void> {
  await namespaceOf(log, namespace)
  const file = fileFor(log)
  if (!file) throw new DeepResearchError('INVALID_ARGUMENT', 'The log is in no DSH home, so no namespace can be saved')
  const saved = await namespaceOf(log, undefined)
  if (saved === namespace) return
  if (saved) throw new DeepResearchError('INVALID_ARGUMENT', `${file} already names this installation "${saved}"`)
  await naming(
    file,
    writeFile(file, `${namespace}\n`).catch((error) => Promise.reject(fileError(error))),
  )
}
