import { bareUrls, unescaped } from '../../sources/urls.js'

const MAX_COMMAND_CHARS = 10_000
const QUOTED = /'[^']*'|"(?:[^"\\$`]|\\.)*"/gs
const DISCARDED = /\d?>\s?(?:&\d|\/dev\/null|\$null)/g
/** Programs that print what they read, and never their arguments. */
const READERS =
  /^(?:cd|cat|head|tail|wc|sort|uniq|[ef]?grep|rg|curl|wget|pdftotext|html2text|findstr|select-string|get-content)(?:\s|$)/i
/** Options with which curl, wget or rg print words that they are given, or send them to be printed. */
const SPEAKING = /^(?:curl|wget|rg)\b.*\s(?:-[a-zA-Z]{0,6}[dwFr]\b|--(?:data|form|json|write-out|post|replace))/

/** Every string inside a value. */
export function stringsIn(value: unknown): string[] {
  const found: string[] = []
  for (const open = [value]; open.length > 0; ) {
    const next = open.pop()
    if (typeof next === 'string') found.push(next)
    else if (typeof next === 'object' && next !== null)
      for (const inner of Object.values(next).reverse()) open.push(inner)
  }
  return found
}

/** A command without its continued lines, and without what only sets a program's time limit or rights. */
export function plainCommand(command: string): string {
  return command
    .replace(/\\\r?\n/g, ' ')
    .replace(/(?<![\w-])(?:sudo|timeout \d{1,6}[sm]?) (?=curl |wget )/g, '')
    .replace(/\bcurl\.exe\b/g, 'curl')
}

/** The file, if a command does nothing but print one. */
export function filePrintedBy(command: string): string | undefined {
  return /^(?:cat|head|tail)(?: -\w{1,6}){0,3} ([\p{L}\p{N}_./][\p{L}\p{N}_./-]{0,500})$/u.exec(
    command.replace(/ -[nc] \d+/, ''),
  )?.[1]
}

/** Whether a command only reads and searches, so that a phrase in it is looked for and never printed or saved. */
export function onlyReads(command: string): boolean {
  if (command.length > MAX_COMMAND_CHARS) return false
  const bare = command.replace(QUOTED, "''").replace(DISCARDED, '')
  const parts = bare.split(/[|;&\n]+/).flatMap((part) => part.trim() || [])
  return !/[<>`$]/.test(bare) && parts.every((part) => READERS.test(part) && !SPEAKING.test(part))
}

/** Whether a command looks as if it saves something. */
export function mayWrite(command: string): boolean {
  return /[>]|\b(?:tee|sed|dd|patch|apply|write\w*|dump|open|(?:set|add)-content|out-file)\b/i.test(
    command.replace(DISCARDED, ''),
  )
}

/** Whether a command is one pipeline that prints the page that it fetches, or a part of it. */
export function printsPage(command: string): boolean {
  const bare = command
    .slice(0, MAX_COMMAND_CHARS)
    .replace(QUOTED, "''")
    .replace(DISCARDED, '')
    .replace(/^cd \S+ && /, '')
  return !/[;&>\n]|\b(?:echo|printf|cat)\b|^curl\b[^|]*\s(?:-[a-zA-Z]{0,6}[oOI]\b|--(?:output|head)\b)/.test(
    bare.trim(),
  )
}

/** What the `s/old/new/` of a sed or Perl command puts in. */
export function substitutes(command: string): string[] {
  if (!/\b(?:sed|perl)\b/.test(command)) return []
  const found = command.matchAll(/(?<![\w/-])s([/|#,])(?:\\.|(?!\1)[^\\\n]){1,300}\1((?:\\.|(?!\1)[^\\\n]){0,300})\1/g)
  return Array.from(found, (match) => (match[2] ?? '').replace(/[\\$]\d/g, ''))
}

/** The addresses that a command fetches. */
export function fetchedBy(command: string): string[] {
  const fetches = command.matchAll(
    /(?:^|[|;&(\n])[ \t]{0,20}(?:curl|wget|iwr|irm|invoke-(?:webrequest|restmethod))\b([^|;\n]*)/gi,
  )
  return [...fetches].flatMap(([, rest = '']) => bareUrls(rest.split(' && ')[0] ?? '').map(({ url }) => url))
}

/** The addresses in a command that has some means to fetch them: in a loop or a script, say, or with git. */
export function mayBeFetchedBy(command: string): string[] {
  const means =
    /\b(?:curl|wget|iwr|irm|invoke-\w+|git (?:clone|fetch|pull)|gh|lynx|w3m|python3?|node|deno|bun|uvx?|npx|pandoc|chrom\w+)\b/i
  const urls = means.test(command) ? bareUrls(command.replaceAll("'", ' ')) : []
  return urls.map(({ url }) => url.replace(/\.git$/, ''))
}

/** The queries of some URLs, which a server may print back. A path is left out: it often spells the page's headline. */
export function queriesOf(urls: string[]): string[] {
  return urls.filter((url) => url.includes('?')).map((url) => unescaped(url.slice(url.indexOf('?'))))
}
