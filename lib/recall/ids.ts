import { contentHash } from '../anchor/index.js'
import { urlKey } from '../sources/urls.js'
import type { Citation, EvidenceSource } from '../verify/types.js'

// Stores hold these ids, so the way that they are made never changes.

function idOf(kind: string, identity: string): string {
  return `${kind}-${contentHash(identity).slice(0, 16)}`
}

/** The form of every id of the graph. */
export const NODE_ID: RegExp = /\b(?:claim|entity|passage|source|origin)-[\da-f]{16}\b/g

/** The same for wordings that differ only in spacing or a last full stop. Case is kept: 5 mW is not 5 MW. */
export function claimId(claim: string): string {
  const words = claim.normalize('NFC').replace(/\s+/g, ' ').trim()
  return idOf('claim', words.replace(/ ?[.。]$/, ''))
}

/** The same for every case, width and spacing of a name. */
export function entityId(name: string): string {
  const folded = name.normalize('NFKC').toLowerCase()
  return idOf('entity', folded.replace(/[^\p{L}\p{N}+#]/gu, ''))
}

/** Names a span of one text. */
export function passageId({ sha256, charStart, charEnd }: Citation): string {
  return idOf('passage', `${sha256}:${charStart}:${charEnd}`)
}

/** Names a source by its address, or by its text if it has none or was not read from there. */
export function sourceId({ url, sha256, supplied }: Pick<EvidenceSource, 'url' | 'sha256' | 'supplied'>): string {
  return idOf('source', url && !supplied ? urlKey(url) : `${sha256}`)
}

/** Names the origin whose root is the source with this id. */
export function originId(root: string): string {
  return idOf('origin', root)
}
