import { askService } from '../fetch/service.js'
import { elements, readEntry } from '../scholar/arxiv.js'
import { readOpenAlex } from '../scholar/openalex.js'
import { queryOf, type WorkRecord } from '../scholar/record.js'
import { at, items, plain } from '../scholar/wire.js'
import { ownIdentifiers } from '../sources/identifiers.js'
import { leadOf } from './leads.js'
import { keywords, shareFound, strictThenLoose } from './query.js'
import { type Found, foundIn, loosening, NOT_UNDERSTOOD, nothing, type ServiceSearch } from './service.js'

const MAX_RESULTS = 50
const OPENALEX_FIELDS =
  'id,doi,ids,title,type,primary_location,locations,best_oa_location,open_access,abstract_inverted_index'
const MAX_ABSTRACT_WORDS = 120
const MAX_OPENALEX_WORDS = 6
/** The share of the keywords that a paper's title and abstract must hold, if it was asked to hold only one. */
const MIN_SHARE = 0.5

/**
 * Where a paper can best be read. Its DOI leads to the publisher and then to an open copy. Where there is no open copy,
 * PubMed shows the abstract to anyone, as many publishers do not.
 */
function addressOf({ doi, pmid, arxivId, openAccessUrl, landingUrl }: WorkRecord): string | null | undefined {
  const preprint = doi ? ownIdentifiers({ doi }).arxivId : arxivId
  if (preprint) return `arXiv:${preprint}`
  if (pmid && !(doi && openAccessUrl)) return `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`
  return doi ?? openAccessUrl ?? landingUrl
}

/** The opening of an abstract, which OpenAlex gives as the positions of each word. */
function openingOf(index: object): string {
  const words = Array<string>(MAX_ABSTRACT_WORDS).fill('')
  for (const [word, positions] of Object.entries(index)) {
    for (const position of items(positions).map(Number)) if (position in words) words[position] = word
  }
  return words.join(' ')
}

function readWorks(answer: unknown, isWanted: (text: string) => boolean): Found {
  const works = at(answer, 'results')
  if (!Array.isArray(works)) return nothing(NOT_UNDERSTOOD)
  const leads = works.flatMap((work) => {
    const record = readOpenAlex(work)
    const address = record && addressOf(record)
    const abstract = at(work, 'abstract_inverted_index') ?? {}
    if (!address || !isWanted(`${record.title} ${Object.keys(abstract).join(' ')}`)) return []
    return leadOf(address, record.title, openingOf(abstract))
  })
  return { leads }
}

/** Searches OpenAlex. It wants every word in a match, and a search draws on a daily allowance, so two are the most. */
export const searchOpenAlex: ServiceSearch = ({ query, language, limit, signal }, config) => {
  const { contactEmail: mailto, openalexApiKey: api_key } = config
  const words = keywords(query, language, MAX_OPENALEX_WORDS)
  const spent = api_key ? 'its daily allowance may be used up' : 'a free key, as openalexApiKey, raises its allowance'
  const hints = { 401: 'check openalexApiKey', 403: 'check openalexApiKey', 409: spent, 429: spent }
  return loosening(strictThenLoose(words), limit, async (search) => {
    const isLoose = search.includes(' OR ')
    const per_page = `${Math.min(isLoose ? 4 * limit : limit, MAX_RESULTS)}`
    const path = `/works${queryOf({ search, per_page, select: OPENALEX_FIELDS, mailto, api_key })}`
    const reply = await askService('openalex', { config, signal }, () => path, { label: 'search' })
    return foundIn(
      reply,
      (answer) => readWorks(answer, (text) => !isLoose || shareFound(words, text) >= MIN_SHARE),
      hints,
    )
  })
}

/**
 * Searches arXiv. It allows one request in three seconds, so it is asked once, for any of the keywords, and a paper is
 * kept if its title and abstract hold half of them. Its papers are in English, so words in other scripts are left out.
 */
export const searchArxiv: ServiceSearch = async ({ query, language, limit, signal }, config) => {
  const words = keywords(query, language).filter((word) => /\p{sc=Latin}/u.test(word))
  if (words.length === 0) return { leads: [] }
  const terms = words.map((word) => `all:${/^[\p{L}\p{N}]+$/u.test(word) ? word : `"${word}"`}`)
  const max_results = `${Math.min(2 * limit, MAX_RESULTS)}`
  const path = `/api/query${queryOf({ search_query: terms.join(' OR '), max_results, sortBy: 'relevance' })}`
  const reply = await askService('arxiv', { config, signal }, () => path)
  if (reply.fault !== undefined) return nothing(reply.fault)
  if (!reply.body.includes('</feed>')) return nothing(NOT_UNDERSTOOD)
  const entries = elements(reply.body, 'entry').map((entry) => ({
    record: readEntry(entry),
    summary: plain(elements(entry, 'summary')[0]),
  }))
  const [first] = entries
  if (first && !first.record) return nothing(`it reported: ${first.summary ?? 'an error'}`)
  // Under load it counts matches and sends none of them.
  if (!first && Number(elements(reply.body, 'opensearch:totalResults')[0]) !== 0)
    return nothing('it sent an empty page')
  const leads = entries.flatMap(({ record, summary }) =>
    record && shareFound(words, `${record.title} ${summary}`) >= MIN_SHARE
      ? leadOf(`arXiv:${record.arxivId}`, record.title, summary)
      : [],
  )
  return { leads }
}
