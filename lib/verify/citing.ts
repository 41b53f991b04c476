import { dirname, resolve } from 'node:path'
import { type Cited, findCitations } from '../check/citations.js'
import { addLinkedFiles } from '../check/cited.js'
import { readPage } from '../check/page.js'
import { findEntries, type Target } from '../check/references.js'
import { Resolver } from '../check/resolver.js'
import { spanAt, within } from '../check/spans.js'
import { DeepResearchError } from '../errors.js'
import { inParallel } from '../parallel.js'
import type { Member } from '../sources/collection.js'
import { contentTypeOf } from '../sources/formats.js'
import { isRemote } from '../sources/urls.js'
import type { Dossier } from './dossier.js'
import type { Run } from './run.js'
import { FETCHES_AT_ONCE } from './shelf.js'
import type { VerifyTextOptions } from './types.js'

const MAX_CITATIONS = 200_000
/** The most sources that are read for one sentence because the text names them. */
const MAX_NAMED = 20

/** What a text cites for one sentence. */
export interface Naming {
  /** In the sentence itself. */
  cited: Cited[]
  /** For a sentence that cites nothing: what its paragraph cites, or what a text without marks lists. */
  nearby: Cited[]
}

/** The citations of a text. */
export interface Citing {
  /** The text without Markdown syntax. */
  visible: string
  namingOf(span: { charStart: number; charEnd: number }): Naming
  /** The documents behind some citations. They are fetched, unless the given sources are the only evidence. */
  read(cited: readonly Cited[]): Promise<Dossier['cited']>
}

function refuseMany(total: number): void {
  if (total <= MAX_CITATIONS) return
  throw new DeepResearchError('INPUT_TOO_LARGE', `The text has more than ${MAX_CITATIONS} citations. Check it in parts`)
}

/** Finds the citation marks, links and references of a text, and ties them to the given sources. */
export async function readCiting(run: Run, text: string, options: VerifyTextOptions): Promise<Citing> {
  const { access, shelf, signal } = run
  const file = options.reportPath === undefined ? undefined : resolve(access.baseDir, options.reportPath)
  const folders = [...new Set([file ? dirname(file) : access.baseDir, access.baseDir])]
  const plain = file !== undefined && contentTypeOf(file) === 'text/plain'
  const page = await readPage(text, plain, signal, file ? undefined : options.reportUrl)
  const entries = findEntries(page)
  const labels = new Resolver(shelf.collection, folders)
  const found = await findCitations(page, entries, (label) => labels.hasLabel(label), refuseMany, signal)
  const citations = found.map((citation) => {
    const { charStart: start, charEnd: end } = page.place(citation)
    // An author and year without an entry in the references names no source.
    return { start, end, cited: citation.cited.filter(({ target }) => target || citation.kind !== 'name') }
  })
  if (options.followLinks) {
    const targets = citations.flatMap(({ cited }) => cited.flatMap(({ target }) => target ?? []))
    await addLinkedFiles({ targets }, shelf.collection, folders, access)
    await shelf.adoptAsGiven()
  }
  const resolver = new Resolver(shelf.collection, folders)
  const blocks = page.blocks.map(page.place).map(({ charStart, charEnd }) => ({ start: charStart, end: charEnd }))
  const mayFetch = options.sources === undefined || run.search !== null

  const membersOf = async (target: Target): Promise<{ member?: Member; why?: string }[]> => {
    const known = resolver.sourcesOf(target)
    if (known.length > 0) return known.map((member) => ({ member }))
    const address = target.addresses.find(isRemote)?.replace(/#(?![!/]).*/s, '')
    if (!address || !mayFetch) return [{ why: 'it is not among the sources' }]
    const member = await shelf.read({ address })
    return [member ? { member } : { why: 'the budget ran out before it was read' }]
  }
  const citedIn = (span: { start: number; end: number } | undefined): Cited[] => {
    const all = span
      ? within(citations, span)
          .slice(0, MAX_NAMED * 5)
          .flatMap(({ cited }) => cited)
      : []
    return [...new Map(all.map((cited) => [cited.marker, cited])).values()].slice(0, MAX_NAMED)
  }
  return {
    visible: page.text,
    namingOf({ charStart, charEnd }) {
      const cited = citedIn({ start: charStart, end: charEnd })
      if (cited.length > 0) return { cited, nearby: [] }
      const listed = entries.slice(0, MAX_NAMED).map((target) => ({ marker: `[${target.label}]`, target }))
      return { cited, nearby: citations.length > 0 ? citedIn(spanAt(blocks, charStart)) : listed }
    },
    async read(cited) {
      const found = await inParallel(cited, FETCHES_AT_ONCE, async ({ marker, target }) => {
        const members = target ? await membersOf(target) : [{ why: 'it has no entry in the references' }]
        return members.map((each) => ({ marker, ...each }))
      })
      return found.flat()
    },
  }
}
