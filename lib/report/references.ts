import { inert, inertJson } from '../render/text.js'
import type { EvidenceSource } from '../verify/types.js'
import { webAddress } from './links.js'
import type { Outline } from './outline.js'
import { plain } from './plain.js'

const TEX: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '{': '\\textbraceleft{}',
  '}': '\\textbraceright{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '@': '{@}',
}

/** Who published a source and when, for a line of the reference list. */
export function imprintOf({
  author,
  venue,
  siteName,
  publishedAt,
}: Pick<EvidenceSource, 'author' | 'venue' | 'siteName' | 'publishedAt'>): string[] {
  const parts = [author, venue ?? siteName, publishedAt?.slice(0, 10)].map((part) => plain(part ?? '', 200))
  return [...new Set(parts)].filter((part) => part !== '')
}

/** The fields of an entry. A page declares most of them itself, so each is cleaned or checked for its form. */
function entryOf(source: EvidenceSource, { words }: Outline) {
  const dateOf = (iso: string | null): string | undefined => /^\d{4}(?:-\d\d){0,2}/.exec(iso ?? '')?.[0]
  const url = webAddress(source.url) ?? undefined
  return {
    title: plain(source.title ?? '', 300) || inert(url ?? source.id),
    authors: plain(source.author ?? '', 1000)
      .split(/[;；、]| and /)
      .flatMap((name) => name.trim() || []),
    venue: plain(source.venue ?? '', 200) || undefined,
    site: plain(source.siteName ?? '', 200) || undefined,
    issued: dateOf(source.publishedAt),
    accessed: dateOf(source.fetchedAt),
    url,
    doi: /^10\.\d{4,9}\/[^\s{}\\]+$/.exec(source.doi ?? '')?.[0],
    arxivId: /^[\w./-]+$/.exec(source.arxivId ?? '')?.[0],
    note: source.standing ? words.marks[source.standing] : undefined,
  }
}

function tex(text: string): string {
  return text.replace(/[\\{}~^<>@#$%&_]/g, (sign) => TEX[sign] ?? `\\${sign}`)
}

/** The reference list as BibTeX. The key of reference 1 is `ref1`. */
export function renderBibtex(outline: Outline): string {
  const entries = outline.references.map(({ number, source }) => {
    const { title, authors, venue, site, issued, accessed, url, doi, arxivId, note } = entryOf(source, outline)
    const fields = {
      title: `{${tex(title)}}`,
      author: authors.map((name) => `{${tex(name)}}`).join(' and '),
      journal: venue && tex(venue),
      howpublished: !venue && site && tex(site),
      year: issued?.slice(0, 4),
      date: issued,
      doi,
      eprint: arxivId,
      archiveprefix: arxivId && 'arXiv',
      url: url?.replace(/[{}\\^]/g, (sign) => encodeURIComponent(sign)),
      urldate: url && accessed,
      note,
    }
    const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []))
    return `@${venue ? 'article' : 'misc'}{ref${number},\n${lines.join('')}}\n`
  })
  return entries.join('\n')
}

/** The reference list as CSL-JSON. */
export function renderCsl(outline: Outline): string {
  const parts = (date: string | undefined) => date && { 'date-parts': [date.split('-').map(Number)] }
  // Citation processors read a few tags in any field as markup.
  const text = (words: string | undefined) => words?.replaceAll('<', '‹').replaceAll('>', '›')
  const items = outline.references.map(({ number, source }) => {
    const { title, authors, venue, site, issued, accessed, url, doi, arxivId, note } = entryOf(source, outline)
    return {
      id: `ref${number}`,
      type: venue ? 'article-journal' : arxivId ? 'article' : url ? 'webpage' : 'document',
      title: text(title),
      author: authors.length > 0 ? authors.map((name) => ({ literal: text(name) })) : undefined,
      'container-title': text(venue ?? site),
      issued: parts(issued),
      accessed: parts(accessed),
      DOI: doi,
      number: arxivId && `arXiv:${arxivId}`,
      URL: url,
      note,
    }
  })
  return `${inertJson(items)}\n`
}
