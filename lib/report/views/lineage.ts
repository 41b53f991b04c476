import type { Lineage } from '../../lineage/types.js'
import type { Pictured } from '../../render/html/layout.js'
import type { Markup } from '../../render/html/markup.js'
import { lineagePicture } from '../../render/html/picture.js'
import type { EvidenceSource } from '../../verify/types.js'
import { plain, withoutAddresses } from '../plain.js'
import type { Wording } from '../wording.js'

/** What the picture needs of a source. Without `text`, it shows only the opening of each shared passage. */
export type PicturedSource = Pick<EvidenceSource, 'id' | 'title' | 'url' | 'publishedAt'> & { text?: string | null }

/** The sources of a lineage as the picture takes them, without the addresses that their texts hold. */
export function picturedOf({ origins }: Lineage, sources: readonly PicturedSource[]): Pictured[] {
  const members = new Set(origins.flatMap((origin) => origin.members))
  return sources
    .filter(({ id }) => members.has(id))
    .map(({ id, title, url, publishedAt, text }) => {
      return { id, url, publishedAt, title: plain(title ?? '', 200), text: withoutAddresses(text ?? '') }
    })
}

/** Who draws on whom. The page needs `PICTURE_STYLE` and `PICTURE_SCRIPT`. */
export function lineageView(lineage: Lineage, documents: readonly Pictured[], words: Wording, prefix?: string): Markup {
  const edges = lineage.edges.map((edge) => {
    const spans = edge.evidence.spans.map((span) => ({ ...span, text: withoutAddresses(span.text) }))
    return { ...edge, evidence: { reason: withoutAddresses(edge.evidence.reason), spans } }
  })
  return lineagePicture({ ...lineage, edges }, documents, prefix, words.picture)
}
