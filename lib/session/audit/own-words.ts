import { fieldsOf } from '../../failures/index.js'
import { bareUrls, urlKey } from '../../sources/urls.js'
import type { SessionToolCall } from '../types.js'
import { stringOr } from '../values.js'
import { mayWrite, onlyReads, plainCommand, stringsIn, substitutes } from './arguments.js'
import { type Evidence, fileName, type Moment, precedes } from './model.js'
import { SHELLS } from './passages.js'

/** Something that a model wrote. */
interface Writing extends Moment {
  /** A `file` is written whole, and an `edit` in part. A `note` was given to some other tool. */
  kind: 'file' | 'edit' | 'command' | 'note' | 'answer'
  text: string
  file?: string
  letters?: string
  addresses?: Set<string>
}

/** Tools that keep nothing of their arguments where a later result could show it as a source's. */
const FORGETFUL = /^(?:read|grep|glob|read_source|check_\w+|compare_sources|web_\w+)$/
const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|ps1|bat|cmd|rb|pl|php|go|r|ipynb)$/
const [MAX_WORDS, MAX_SUBSTITUTES] = [200, 20]
/** A shorter run of letters is shared by chance. Chinese says as much in a third of it. */
const [MIN_RUN, MIN_HAN_RUN] = [12, 4]

/** Letters and digits alone, which survive quoting, escaping and line wrapping. */
function lettersOf(text: string): string {
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\[nrt]/g, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '')
}

/** Whether `letters` can be put together from long runs of `texts`, as when two commands each wrote half. */
function isMadeOf(letters: string, texts: string[]): boolean {
  const least = Math.min(letters.length, /\p{sc=Han}/u.test(letters) ? MIN_HAN_RUN : MIN_RUN)
  const has = (start: number, end: number): boolean => texts.some((text) => text.includes(letters.slice(start, end)))
  for (let start = 0; start < letters.length; ) {
    start = Math.min(start, letters.length - least)
    let [found, missing] = [start + least, letters.length + 1]
    if (!has(start, found)) return false
    while (missing - found > 1) {
      const middle = (found + missing) >> 1
      if (has(start, middle)) found = middle
      else missing = middle
    }
    start = found
  }
  return true
}

/** What an edit puts into a file. What it takes out was there before. */
function inserted(args: Record<string, unknown>): string {
  const added = Object.entries(args).filter(
    ([name]) => !/^(?:old|expected|command|description|justification|sandbox)|path$/i.test(name),
  )
  const decode = (name: string, text: string): string =>
    name.endsWith('base64') ? Buffer.from(text, 'base64').toString() : text
  return added.flatMap(([name, value]) => stringsIn(value).map((text) => decode(name, text))).join('\n')
}

/** All that the models of a session and its subagents wrote, to tell when a tool only gave it back. */
export class OwnWords {
  readonly #writings: Writing[] = []

  addAnswer(at: Moment, text: string): void {
    this.#writings.push({ ...at, kind: 'answer', text })
  }

  addCall(at: Moment, { name, arguments: written, result }: SessionToolCall): void {
    const args = fieldsOf(written)
    const path = stringOr(args.file_path ?? args.path)
    if (FORGETFUL.test(name) || args.command === 'view') return
    if (SHELLS.test(name)) {
      const text = plainCommand(stringOr(args.command) ?? stringsIn(args).join('\n'))
      if (!onlyReads(text)) this.#writings.push({ ...at, kind: 'command', text })
      const files = new Set(
        text
          .split(/[\s'"]+/, MAX_WORDS)
          .filter((word) => /\w\.\w+$/.test(word))
          .map(fileName),
      )
      for (const added of substitutes(text).slice(0, MAX_SUBSTITUTES)) {
        for (const file of files) this.#writings.push({ ...at, kind: 'edit', file, text: added })
      }
    } else if (path !== null && /write|edit|create|append|save/i.test(name)) {
      const kind = Object.keys(args).some((key) => /^old|^edits$/i.test(key)) ? 'edit' : 'file'
      if (!result?.isError) this.#writings.push({ ...at, kind, file: fileName(path), text: inserted(args) })
    } else {
      const kind = /patch|^run_code$/.test(name) ? 'command' : 'note'
      this.#writings.push({ ...at, kind, text: stringsIn(args).join('\n') })
    }
  }

  /** The earlier writings that could have got into a result. */
  #reaching(evidence: Evidence): Writing[] {
    const { exposure, locations } = evidence
    if (exposure === 'none') return []
    const earlier = this.#writings.filter((writing) => precedes(writing, evidence))
    if (exposure === 'everything') return earlier
    if (exposure === 'answers') return earlier.filter(({ kind }) => kind === 'answer')
    const saved = earlier.filter(({ kind }) => kind !== 'answer' && kind !== 'note')
    if (exposure === 'workspace') return saved
    const name = fileName(locations[0] ?? '')
    const commands = saved.filter(({ kind }) => kind === 'command').map(({ text }) => text.toLowerCase())
    // A command that names both files may have copied one to the other, and a script that ran may have written any.
    const feeds = (file: string): boolean =>
      commands.some((command) => command.includes(file) && (SCRIPT.test(file) || command.includes(name)))
    return saved.filter(({ file, text }) => (file === undefined ? mayWrite(text) : file === name || feeds(file)))
  }

  /** Whether the model itself wrote `words`, which `evidence` holds, or changed a part of them. */
  wrote(words: string, evidence: Evidence): boolean {
    const letters = lettersOf(words)
    const given = evidence.given.map(lettersOf)
    const parts = words.match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? []
    if (given.length > 0 && parts.every((part) => given.some((text) => text.includes(lettersOf(part))))) return true
    const writings = this.#reaching(evidence)
    for (const writing of writings) writing.letters ??= lettersOf(writing.text)
    const names = [...evidence.locations, ...evidence.given, evidence.arguments].join('\n').toLowerCase()
    const edited = writings.some(
      ({ kind, file = '', letters: added = '' }) =>
        kind === 'edit' && added !== '' && letters.includes(added) && names.includes(file),
    )
    return edited || isMadeOf(letters, [...given, ...writings.map((writing) => writing.letters as string)])
  }

  /** Whether the model itself wrote an address that `evidence` holds. */
  named(key: string, evidence: Evidence): boolean {
    const keysIn = (text: string): Set<string> => new Set(bareUrls(text).map(({ url }) => urlKey(url)))
    if (keysIn(stringsIn(fieldsOf(evidence.arguments)).join('\n')).has(key)) return true
    return this.#reaching(evidence).some((writing) => {
      writing.addresses ??= keysIn(writing.text)
      return writing.addresses.has(key)
    })
  }
}
