import { stripVTControlCharacters } from 'node:util'
import { fieldsOf } from '../../failures/index.js'
import { bareUrls, isRemote } from '../../sources/urls.js'
import type { SessionToolCall, SessionToolResult } from '../types.js'
import { type Fields, items, stringOr } from '../values.js'
import {
  fetchedBy,
  filePrintedBy,
  mayBeFetchedBy,
  onlyReads,
  plainCommand,
  printsPage,
  queriesOf,
  stringsIn,
} from './arguments.js'
import { type Passage, passage } from './model.js'
import { isSentHome, pageFrom, perhapsRead } from './pages.js'

/** Tools that run another agent. What they return is a model's prose. */
export const DELEGATES: RegExp = /^(?:subagent(?:_\w+)?|workflow|ralph|spawn_teammate)$/
/** Tools that return only what the model or another agent said, or a remark on it. */
const ECHOES =
  /^(?:report|send_message|\w+_agents?|team_\w+|todo_write|\w+_goal|goal_audit|exit_plan_mode|session_\w+|write|edit|edit_apply|check_leakage|compare_sources)$/
/** Tools that run a command. */
export const SHELLS: RegExp = /^(?:bash|pwsh|bash_job|terminal_\w+)$/
/** Our tools that print passages beside the model's own claims. */
export const RESEARCHES: RegExp = /^(?:verify_text|deep_research|research_recall)$/

const STRING = String.raw`"(?:[^"\\]|\\.)*"`
const MIN_PAGE_CHARS = 200
/** A piece that joins no other. */
export const EXCERPT: Passage['piece'] = { start: -1, end: -2, last: false, joint: '' }

/** A file can hold the model's words, and a page on the web cannot. */
function from(...locations: string[]): Pick<Passage, 'locations' | 'exposure' | 'given'> {
  return { locations, exposure: locations.every(isRemote) ? 'none' : 'file', given: queriesOf(locations) }
}

function parseString(literal: string): string {
  return stringOr(fieldsOf(`{"text":${literal}}`).text) ?? ''
}

/** Numbered lines without their numbers. */
function fileView(text: string, path: string, gutter: RegExp): Passage[] {
  const lines = [...text.matchAll(gutter)]
  const [start, end] = [Number(lines[0]?.[1]) - 1, Number(lines.at(-1)?.[1])]
  const piece = { start, end, last: !/^\((?:Output capped\. )?Showing lines /m.test(text), joint: '\n' }
  if (lines.length === 0) return [passage('read', text, from(path))]
  return [passage('read', lines.map((line) => line[2]).join('\n'), { ...from(path), piece })]
}

function readSource(text: string, args: Fields): Passage[] {
  const [opening, fence] = /^<<<UNTRUSTED (\w+)>>>\n/m.exec(text) ?? []
  const named = new RegExp(`^Source (${STRING})(?:, titled (${STRING}))?`).exec(text)
  if (!opening || !named) return []
  const head = text.slice(0, text.indexOf(opening))
  const [body = ''] = text.slice(head.length + opening.length).split(`\n<<<END ${fence}>>>`)
  const [start = 0, end = 0, total] = /^Characters (\d+) to (\d+) of (\d+)/m.exec(head)?.slice(1).map(Number) ?? []
  const source = from(...new Set([parseString(named[1] as string), ...stringsIn(args).filter(isRemote)]))
  const piece = { start, end, last: end === total && !/^It was read only in part/m.test(head), joint: '' }
  const title = named[2] ? [passage('snippet', parseString(named[2]), source)] : []
  return [passage('read', body, { ...source, piece }), ...title]
}

function webFetch(text: string, urls: string[]): Passage[] {
  const [head = '', final, status = '200'] =
    /^Fetched (\S+) \(HTTP (\d+)\)\n*(?:External web content follows\..*\n*)?/.exec(text) ?? []
  if (!status.startsWith('2')) return []
  const last = !/\(Content truncated\.|Full formatted result stored/.test(text.slice(-600))
  const lost = urls.filter((url) => isSentHome(url, final ?? ''))
  const names = [...urls.filter((url) => !lost.includes(url)), ...(final ? [final] : [])]
  const piece = { start: 0, end: 0, last, joint: '' }
  return [pageFrom(names, text.slice(head.length), { piece }), ...perhapsRead(lost)]
}

/** What stands above the list of sources is the query, or the prose of the provider's model. */
function webSearch(text: string): Passage[] {
  const lists = text.split(/^Sources:\n/m).slice(1)
  return lists
    .flatMap((list) => list.split(/^- (?=\[)/m).slice(1))
    .flatMap((item) => {
      const [link, title, url] = /^\[(.{0,1000}?)\]\((\S+)\)(?: — |\s|$)/s.exec(item) ?? []
      return link && url ? [passage('snippet', `${title}\n\n${item.slice(link.length)}`, { locations: [url] })] : []
    })
}

/** The output of a command without its colours and the numbers before its lines. */
function printed(text: string, command: string): string {
  const plain = stripVTControlCharacters(text).replace(/^ {0,5}\d{1,6}\t/gm, '')
  const numbered = /\b(?:[ef]?grep|rg)\b[^|;\n]{0,300}\s(?:-[a-zA-Z]{0,6}n|--line-number)/.test(command)
  return numbered ? plain.replace(/^(?:[^\s:]{1,200}?[:-])??\d{1,7}[:-]/gm, '') : plain
}

function shell(result: string, args: Fields): Passage[] {
  const command = plainCommand(stringOr(args.command) ?? '')
  const text = printed(result, command)
  const urls = fetchedBy(command)
  const plain = command !== '' && onlyReads(command)
  const readsLog = /session(?:\.v\d+)?\.jsonl|\bsession (?:show|export|audit)\b/.test(command)
  const exposure = readsLog ? 'everything' : 'workspace'
  const given = plain ? queriesOf(urls) : stringsIn(args)
  const output = passage('read', text, { exposure, given })
  if (/\[exit code: [1-9]\d*\]\s*$|^exit code: [1-9]/.test(text)) return [output]
  const file = !readsLog && filePrintedBy(command)
  if (file) return [{ ...output, ...from(file), piece: EXCERPT }]
  if (urls.length === 1 && printsPage(command) && !/^--\d{4}-/.test(text)) {
    const piece = command.includes('|') ? EXCERPT : undefined
    const page = pageFrom(urls, text, { piece, given, exposure: plain ? 'none' : exposure })
    if (text.length >= MIN_PAGE_CHARS) return [page]
  }
  return [output, ...perhapsRead(mayBeFetchedBy(command))]
}

function excerpt(words: string, location: string): Passage {
  return passage('read', words, { ...from(location), piece: EXCERPT })
}

/** A passage is an indented line with its side, its words and its source. The other lines are a model's. */
function research(text: string): Passage[] {
  const side = String.raw`(?:(?:partly )?for|in part|against|about|ignored|no side|not counted \(.{0,90}?\))`
  const passages = text.matchAll(new RegExp(`^  ${side}: (${STRING}) \\((.+)\\)$`, 'gm'))
  const conclusions = text.matchAll(new RegExp(`^(?:Conclusion|Next step): ${STRING}(?: \\[.*\\])? \\((.+)\\)$`, 'gm'))
  return [
    ...Array.from(passages, ([, words = '', where = '']) => excerpt(parseString(words), where)),
    ...[...conclusions].flatMap(([, sources = '']) => sources.split(', ').map((source) => excerpt('', source))),
  ]
}

/** A report that one of our tools saved. Code wrote its block quotes and references, and a model the prose between. */
export function savedReport(text: string): Passage[] {
  const quotes = text.match(/^> .*/gm)?.join('\n\n') ?? ''
  const references = (text.match(/^(?:- )?(?:\\?\[\d+\\?\]|\d+\.) .*/gm) ?? []).flatMap(bareUrls)
  return [
    passage('read', quotes.replace(/^> |\\(?=\p{P}|\p{S})/gmu, '')),
    ...references.map(({ url }) => excerpt('', url)),
    passage('doubtful', text),
  ]
}

/** The only words of a source in a citation check are those that it prints beside an altered quote. */
function citationCheck(text: string): Passage[] {
  const said = text.matchAll(new RegExp(`^  (.{1,400}?)(?::\\d+|, page \\d+)? says: (${STRING})$`, 'gm'))
  return Array.from(said, ([, where = '', words = '']) => excerpt(parseString(words), where))
}

/** A source whose text the model typed into a call is the model's, whatever name it gave it. */
function withoutInline(passages: Passage[], inline: string[]): Passage[] {
  return passages
    .filter(({ locations }) => !locations.some((location) => inline.includes(location)))
    .map((found) => ({ ...found, given: [...found.given, ...inline] }))
}

function unknownTool(name: string, text: string, args: Fields): Passage[] {
  const given = stringsIn(args)
  const fetches = /fetch|scrape|crawl|browse|navigate|extract|read|open|visit|contents/i.test(name)
  const urls = fetches ? given.filter((value) => isRemote(value) && !/\s/.test(value)) : []
  if (urls.length === 1) return [pageFrom(urls, text, { given: given.filter((value) => value !== urls[0]) })]
  const searches = /search/i.test(name) && !/memory|session|history|note/i.test(name)
  const output = searches
    ? passage('snippet', text, { given })
    : passage('read', text, { exposure: 'everything', given })
  return [output, ...perhapsRead(urls)]
}

/** The names and texts of the sources that the model typed into a call. */
export function inlineIn({ sources }: Fields): string[] {
  return stringsIn(items(sources).filter((source) => typeof source !== 'string'))
}

/** The parts of a tool's result that may be a source's words. `stored` is what earlier calls gave inline. */
export function passagesOf(
  { name, arguments: written, nested }: SessionToolCall,
  result: SessionToolResult,
  stored: string[],
): Passage[] {
  const { text, isError } = result
  const args = fieldsOf(written)
  const path = stringOr(args.file_path ?? args.path) ?? ''
  if (DELEGATES.test(name) || ECHOES.test(name)) return []
  // An error may be quoted, but it shows no source.
  if (isError) return [passage('read', text, { exposure: 'everything', given: stringsIn(args) })]
  if (RESEARCHES.test(name)) return withoutInline(research(text), name === 'research_recall' ? stored : inlineIn(args))
  if (SHELLS.test(name)) return shell(text, args)
  switch (name) {
    case 'read':
      return fileView(text, path, /^(\d+): ?(.*)$/gm)
    case 'str_replace_editor':
      return args.command === 'view' ? fileView(text, path, /^ {0,5}(\d+)(?: {2}|\t|$)(.*)$/gm) : []
    case 'grep':
      return [passage('read', text.replace(/^Line \d+: /gm, ''), { exposure: 'workspace' })]
    case 'read_source':
      return readSource(text, args)
    case 'web_fetch':
      return webFetch(text, stringsIn(args).filter(isRemote))
    case 'web_search':
      return webSearch(text)
    case 'check_citations':
      return withoutInline(citationCheck(text), inlineIn(args))
    case 'check_source':
      return [passage('snippet', text, { exposure: 'workspace', given: stringsIn(args) })]
    case 'ask_user_question':
      return [passage('user', text, { exposure: 'answers', given: stringsIn(args) })]
    case 'job_output':
      // The call that started the job is not known, and it may have been a model's.
      return [passage('doubtful', text, { exposure: 'everything' })]
    case 'run_code': {
      // The calls inside a program are the evidence. What it prints besides, it may have made up.
      const given = [written, ...stringsIn(args), ...nested.flatMap((call) => stringsIn(fieldsOf(call.arguments)))]
      return [passage('doubtful', text, { exposure: 'everything', given })]
    }
    default:
      return unknownTool(name, text, args)
  }
}
