// Made-up sources and the calls on them. Every call names new addresses, so that anything kept for each would show.
import { AUDIT, CLAIM, RELEASE } from '../../__test__/support/dispute.mjs'
import { article } from '../../__test__/support/newsroom.mjs'
import { lines, pdf } from '../../__test__/support/pdf.mjs'
import { madeUpSentences, seeded } from '../support.mjs'

const PDF_PAGES = 40
const LINES_A_PAGE = 50
const range = (length, make) => Array.from({ length }, (_, at) => make(at))
const sentencesOf = (number, count) => madeUpSentences(count, seeded(number))

/** The address of a source. One in twenty is a PDF, and one in twenty a page of 300,000 characters. */
export function addressOf(number) {
  return `http${number % 10 === 3 ? 's' : ''}://site${number % 97}.example/${number}${number % 20 === 1 ? '.pdf' : ''}`
}

/** The page at an address, for `startWeb`. */
export function pageAt(_request, _response, { pathname }) {
  const number = Number.parseInt(pathname.slice(1), 10)
  if (Number.isNaN(number)) return { status: 404 }
  if (!pathname.endsWith('.pdf')) {
    const body = sentencesOf(number, number % 20 === 0 ? 3600 : 120).join(' ')
    return article(`Story ${number}`, `${number % 3 ? RELEASE : AUDIT} ${body}`)
  }
  const rows = sentencesOf(number, PDF_PAGES * LINES_A_PAGE)
  const pages = range(PDF_PAGES, (at) => lines(40, 740, rows.slice(at * LINES_A_PAGE, (at + 1) * LINES_A_PAGE)))
  return { headers: { 'content-type': 'application/pdf' }, body: pdf(pages.map((page) => page.join(''))) }
}

const quoteOf = (number) => sentencesOf(number, 30).at(-1)
const rowsOf = (seed, count) =>
  sentencesOf(seed, count)
    .map((text) => `${JSON.stringify({ text })}\n`)
    .join('')

/** The files of the workspace. */
export function workspaceFiles() {
  const papers = range(20, (at) => [`papers/${at}.md`, sentencesOf(at, 300).join('\n\n')])
  return {
    ...Object.fromEntries(papers),
    'report.md': range(20, (at) => `It says "${quoteOf(at)}" ([paper](papers/${at}.md)).`).join('\n\n'),
    'train.jsonl': rowsOf(1, 20_000),
    'test.jsonl': rowsOf(2, 2000),
    'long.txt': `${sentencesOf(3, 12_000).join('\n')}\nEND\n`,
  }
}

const split = { train: 'train.jsonl', test: 'test.jsonl' }

/** The arguments of each of our tools, given a source number that no other call has and the 39 after it. */
export const OURS = {
  check_citations: (first) => ({
    text: range(20, (at) => `It says "${quoteOf(first + at)}" ([source](${addressOf(first + at)})).`).join('\n\n'),
  }),
  compare_sources: (first) => ({ urls: range(30, (at) => addressOf(first + at)) }),
  check_source: (first) => ({ url: addressOf(first) }),
  read_source: (first) => ({ url: addressOf(first + 1), page: 20 }),
  verify_text: (first) => ({
    text: [CLAIM, ...range(9, (at) => quoteOf(first + at))].join(' '),
    sources: range(10, (at) => addressOf(first + at)),
  }),
  deep_research: (first) => ({ question: `Did ferry ${first} carry 90,000 passengers?`, mode: 'quick', fresh: true }),
  research_recall: () => ({ query: 'Marrowgate ferry passengers' }),
  edit_apply: (first) => ({ path: 'long.txt', old_string: '\nEND\n', new_string: `\n${first}\nEND\n` }),
  bash: () => ({ command: 'cat long.txt train.jsonl; sleep 0.1' }),
  bash_job: () => ({ action: 'start', command: 'cat long.txt; sleep 0.1' }),
  check_leakage: () => split,
  goal_audit: () => ({ splits: [split], report: 'report.md' }),
}

/** Likewise for tools that come with DSH. */
export const STOCK = {
  read: () => ({ file_path: 'long.txt' }),
  grep: () => ({ pattern: '^The aa' }),
  glob: () => ({ pattern: '**/*.md' }),
  write: (first) => ({ file_path: `notes/${first}.txt`, content: sentencesOf(first, 1000).join('\n') }),
  web_search: (first) => ({ queries: [`ferry ${first}`] }),
}

const CANCELLED = 0.2
let made = 0

/** One call of each tool. */
export function oneOfEach(tools) {
  return Object.entries(tools).map(([name, argumentsOf]) => ({ name, args: argumentsOf(40 * ++made) }))
}

/** `count` calls, each tool as often as the others, shuffled into groups of one to six that start at once. */
export function mixed(tools, count, random) {
  const calls = range(count / Object.keys(tools).length + 1, () => oneOfEach(tools))
    .flat()
    .slice(0, count)
    .map((call) => ({ ...call, order: random(), cancelMs: random() < CANCELLED ? 500 * random() ** 2 : undefined }))
    .sort((a, b) => a.order - b.order)
  const groups = []
  while (calls.length > 0) groups.push(calls.splice(0, 1 + Math.floor(6 * random())))
  return groups
}
