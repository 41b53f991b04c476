import { resolve } from 'node:path'
import type { DeepResearchError } from '../errors.js'
import { realOrSame } from '../paths.js'
import { type Access, permittedPath } from '../sources/access.js'
import type { Collection } from '../sources/collection.js'
import { DOCUMENT_ENDINGS, endingOf } from '../sources/formats.js'
import { isRemote, linkedPath, urlKey } from '../sources/urls.js'
import type { Report } from './report.js'
import { Resolver } from './resolver.js'

/** Reads the documents that the report names by a path and that exist, unless they are among the sources. */
export async function addLinkedFiles(
  { targets }: Pick<Report, 'targets'>,
  collection: Collection,
  folders: string[],
  access: Access,
): Promise<void> {
  const confined = { ...access, roots: access.roots ?? (await Promise.all(folders.map(realOrSame))) }
  const resolver = new Resolver(collection, folders)
  const addresses = targets
    .filter((target) => resolver.sourcesOf(target).length === 0)
    .flatMap((target) => target.addresses)
  for (const path of new Set(addresses.flatMap((address) => linkedPath(address) ?? []))) {
    if (!DOCUMENT_ENDINGS.includes(endingOf(path))) continue
    for (const folder of folders) {
      const file = resolve(folder, path)
      const fault = await permittedPath(file, confined).then(
        () => undefined,
        (error: DeepResearchError) => error.code,
      )
      if (fault === 'FILE_NOT_FOUND' || (fault && folder !== folders.at(-1))) continue
      await collection.addPath(file, confined)
      break
    }
  }
}

/** Fetches what the report cites by URL or DOI, or only what its quotations cite, unless it is among the sources. */
export async function addCitedAddresses(
  report: Report,
  which: 'all' | 'quoted',
  collection: Collection,
  folders: string[],
  access: Access,
): Promise<void> {
  const resolver = new Resolver(collection, folders)
  const quoted = report.quotes.flatMap(({ cited }) => cited.flatMap(({ target }) => target ?? []))
  // A report may list its sources and never mark where it uses them.
  const wanted = which === 'quoted' ? quoted : [...report.targets, ...report.entries]
  const addresses = wanted
    .filter((target) => resolver.sourcesOf(target).length === 0)
    .flatMap((target) =>
      target.addresses.filter((address) => isRemote(address) && !/^(?!https?:)\w+:\/\//i.test(address)),
    )
    .map((address) => address.replace(/#(?![!/]).*/s, ''))
  const spellings = new Map(addresses.toReversed().map((address) => [urlKey(address), address]))
  await collection.addAddresses(
    addresses.filter((address) => spellings.get(urlKey(address)) === address),
    access,
  )
}
