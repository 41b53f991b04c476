import { searchPlace } from '../config/research.js'
import { messageOf, throwIfAborted } from '../errors.js'
import { interleave } from '../parallel.js'
import { clip } from '../render/text.js'
import type { Access } from '../sources/access.js'
import { requireArray, requireString } from '../validate.js'
import { fromFunction, guarded } from './custom.js'
import { type ClosableSearch, searchFolder } from './documents.js'
import { distinctLeads } from './leads.js'
import { searchArxiv, searchOpenAlex } from './papers.js'
import { plainWords } from './query.js'
import { type Found, nothing, type ServiceSearch } from './service.js'
import type { SearchChoice, SearchOption, SearchProvider, SearchRequest, SearchService } from './types.js'
import { searchBrave, searchSearxng, searchTavily } from './web.js'
import { searchWikipedia } from './wikipedia.js'

export { type ClosableSearch, searchDocuments } from './documents.js'

/** What is searched when nothing else is set up. None needs a key. */
export const DEFAULT_SEARCH: readonly SearchService[] = ['wikipedia', 'openalex', 'arxiv']

const SERVICES: Record<SearchService, ServiceSearch> = {
  wikipedia: searchWikipedia,
  openalex: searchOpenAlex,
  arxiv: searchArxiv,
  searxng: searchSearxng,
  tavily: searchTavily,
  brave: searchBrave,
}

/** All the chosen places as one provider. `close` frees the indexes of folders, and leaves a caller's provider open. */
export interface Search extends ClosableSearch {
  /** The name of each place, as faults give it. */
  readonly names: string[]
}

function serviceProvider(name: SearchService, { network }: Access): SearchProvider {
  async function find(request: SearchRequest): Promise<Found> {
    if (network.offline) return nothing('it was not searched, because offline is set')
    if (network.config.scholarly === false && (name === 'openalex' || name === 'arxiv')) {
      return nothing('it was not searched, because the setting scholarly is off')
    }
    if (plainWords(request.query) === '') return { leads: [] }
    return SERVICES[name](request, network.config).catch((error: unknown) => {
      throwIfAborted(request.signal)
      return nothing(messageOf(error))
    })
  }
  return {
    name,
    async search(request) {
      const { leads, fault } = await find(request)
      return { leads, faults: fault === undefined ? [] : [{ provider: name, reason: clip(fault, 400) }] }
    },
  }
}

function providerOf(name: string, choice: SearchChoice, access: Access): SearchProvider & Partial<ClosableSearch> {
  if (typeof choice === 'function') return fromFunction(choice)
  const own = choice as Partial<SearchProvider> | null | undefined
  if (typeof own?.search === 'function' && typeof own === 'object') {
    requireString(`${name}.name`, own.name)
    return guarded(own as SearchProvider)
  }
  const place = searchPlace(name, choice)
  return typeof place === 'string' ? serviceProvider(place, access) : searchFolder(place.folder, access)
}

/**
 * The provider for an option; `null` for `false` or an empty list. It searches its places side by side, takes their
 * leads in turn up to the `limit`, each page or paper once, and names each place that failed. Nothing is read or sent
 * before the first search. Call `close()` when the run ends.
 * @throws `INVALID_ARGUMENT`
 */
export function resolveSearch(option: SearchOption, access: Access): Search | null {
  if (option === false) return null
  const make = (name: string, choice: SearchChoice): ReturnType<typeof providerOf> => providerOf(name, choice, access)
  const providers = Array.isArray(option)
    ? requireArray('options.search', [...new Set<SearchChoice>(option)], make)
    : [make('options.search', option as SearchChoice)]
  if (providers.length === 0) return null
  const names = providers.map(({ name }) => name)
  return {
    name: names.join(', '),
    names,
    async search(request) {
      throwIfAborted(request.signal)
      const answers = await Promise.all(providers.map((provider) => provider.search(request)))
      const leads = distinctLeads(interleave(answers.map((answer) => answer.leads))).slice(0, request.limit)
      return { leads, faults: answers.flatMap(({ faults }) => faults) }
    },
    async close() {
      await Promise.all(providers.map((provider) => provider.close?.()))
    },
  }
}
