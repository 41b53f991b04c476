import { contentHash } from '../anchor/index.js'
import { messageOf, throwIfAborted } from '../errors.js'
import { unlessAborted } from '../fetch/abort.js'
import { optionalPeriod } from '../lineage/dates.js'
import { clip, count } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { isRemote } from '../sources/urls.js'
import { requireArray, requireObject, requireString } from '../validate.js'
import { leadOf } from './leads.js'
import type { Lead, SearchAnswer, SearchFunction, SearchProvider } from './types.js'

/** A lead without its document never names a file: a search result must not choose what is read from the disk. */
function isUsable(lead: Lead | undefined): lead is Lead {
  if (typeof lead?.address !== 'string') return false
  const { address, source } = lead
  return source ? typeof source.id === 'string' && typeof source.text === 'string' : isRemote(address)
}

/** A found document without a name or a date of the wrong form, such as "2 days ago", which would end the whole run. */
function mended(source: Member): Member {
  const document = { ...source }
  for (const key of ['url', 'title', 'author'] as const) if (typeof document[key] !== 'string') delete document[key]
  try {
    optionalPeriod('publishedAt', document.publishedAt)
  } catch {
    // Without its date, the count of origins can only be lower.
    delete document.publishedAt
  }
  return document
}

/** A provider that is not ours, held to the contract: it throws only `ABORTED`, at once, and its leads can be followed. */
export function guarded(provider: SearchProvider): SearchProvider {
  const { name } = provider
  return {
    name,
    async search(request): Promise<SearchAnswer> {
      try {
        const answer = requireObject(
          'its answer',
          await unlessAborted(Promise.resolve(provider.search(request)), request.signal),
        )
        const given = requireArray('its leads', answer.leads, (_, lead) => lead)
        const faults = requireArray('its faults', answer.faults ?? [], (item, fault) => ({
          provider: fault?.provider ?? name,
          reason: requireString(`${item}.reason`, fault?.reason),
        }))
        const leads = given.filter(isUsable).map(({ address, title, snippet, source }) => ({
          ...leadOf(address, title, snippet),
          ...(source && { source: mended(source) }),
        }))
        const lost = given.length - leads.length
        if (lost > 0) faults.push({ provider: name, reason: `${count(lost, 'result')} had no URL, DOI or text` })
        return { leads, faults }
      } catch (error) {
        throwIfAborted(request.signal)
        return { leads: [], faults: [{ provider: name, reason: clip(messageOf(error), 400) }] }
      }
    },
  }
}

/** A caller's function as a provider. */
export function fromFunction(search: SearchFunction): SearchProvider {
  return guarded({
    name: 'function',
    async search({ query, ...options }) {
      const leads = requireArray('its result', await search(query, options), (_, result): Lead => {
        const { url, id, title = null, snippet = null, text } = result ?? {}
        if (typeof text !== 'string' || text.trim() === '') return { address: url ?? id ?? '', title, snippet }
        const address = id ?? url ?? contentHash(text)
        return { address, title, snippet, source: { ...result, id: address, text } }
      })
      return { leads, faults: [] }
    },
  })
}
