import { identifiersInUrl } from '../../sources/identifiers.js'
import { bareUrls, isRemote, urlKey } from '../../sources/urls.js'
import { addTo } from '../values.js'
import type { Dossier } from './evidence.js'
import { type Evidence, type Finding, fileName, type Moment, origin, precedes, reference } from './model.js'

/** What an address goes by: itself, and the paper that it names. A file goes by its name. */
export function keysOf(address: string): string[] {
  if (!isRemote(address)) return [fileName(address.replace(/(?:#.*|:\d+(?:-\d+)?)$/s, ''))]
  const url = bareUrls(address)[0]?.url ?? address
  const paper = Object.entries(identifiersInUrl(url)).flatMap(([kind, id]) => (id ? [`${kind} ${id}`] : []))
  return [urlKey(address), ...paper]
}

/** The addresses in some text, and those that the links of a page give from its own. */
function namedIn({ text, locations }: Evidence): Set<string> {
  const plain = text.replaceAll('\\/', '/').replaceAll('&amp;', '&')
  const named = new Set(bareUrls(plain.replace(/\\[n"]/g, ' ')).map(({ url }) => url))
  const base = locations.findLast(isRemote)
  for (const [, link = ''] of base ? plain.matchAll(/(?:\]\(|href=["'])(?!\w+:|#)([^\s"'()<>]{1,1000})/g) : []) {
    if (URL.canParse(link, base)) named.add(new URL(link, base).href)
  }
  return named
}

/** The addresses that the evidence came from or names. */
export class Addresses {
  readonly #dossier: Dossier
  readonly #sources = new Map<string, Evidence[]>()
  readonly #mentions = new Map<string, { evidence: Evidence; written: string }[]>()

  constructor(dossier: Dossier) {
    this.#dossier = dossier
  }

  /** Notes where some evidence came from and, if `mentions` are wanted, the addresses in its text. */
  add(evidence: Evidence, mentions: boolean): void {
    for (const key of new Set(evidence.locations.flatMap(keysOf))) addTo(this.#sources, key, evidence)
    for (const url of mentions ? namedIn(evidence) : []) {
      for (const key of keysOf(url)) addTo(this.#mentions, key, { evidence, written: urlKey(url) })
    }
  }

  /** The evidence that came from an address before `at`. */
  from(address: string, at: Moment): Evidence[] {
    return keysOf(address).flatMap((key) => this.#sources.get(key)?.filter((found) => precedes(found, at)) ?? [])
  }

  /** What was seen of an address before `at`. */
  judge(address: string, at: Moment): Finding {
    const direct = this.from(address, at)
    const found = (status: Finding['status'], evidence: Evidence, words: string): Finding => ({
      status,
      reason: `${words} ${origin({ ...evidence, locations: [] }, at)}`,
      evidence: reference(evidence),
    })
    const reads = direct.filter(({ standing }) => standing === 'read')
    const read = reads.find(({ whole }) => whole) ?? reads[0]
    if (read)
      return { ...found('READ', read, 'read by'), warnings: read.whole ? [] : ['Only a part of it was returned.'] }

    const mentions = keysOf(address)
      .flatMap((key) => this.#mentions.get(key) ?? [])
      .filter(({ evidence }) => precedes(evidence, at))
    const genuine = (...standings: string[]): Evidence | undefined =>
      mentions.find(
        ({ evidence, written }) =>
          standings.includes(evidence.standing) && !this.#dossier.ownWords.named(written, evidence),
      )?.evidence
    const listed = direct.find(({ standing }) => standing === 'snippet')
    if (listed) return found('SNIPPET_ONLY', listed, 'not read, only listed by')
    const named = genuine('read', 'snippet')
    if (named) return found('SNIPPET_ONLY', named, 'not read, only named in the result of')
    const supplied = genuine('user')
    if (supplied) return found('USER_SUPPLIED', supplied, 'not read, only given in')
    const doubtful = direct[0] ?? genuine('doubtful')
    if (doubtful) return found('UNKNOWN', doubtful, 'the log does not show whether it was really read by')
    const echo = mentions[0]?.evidence
    if (echo) return found('NEVER_SEEN', echo, "not read; only the model's own mention of it came back in")
    return { status: 'NEVER_SEEN', reason: 'no tool fetched or named it before this answer' }
  }
}
