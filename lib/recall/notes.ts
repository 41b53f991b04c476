import { clip, inert } from '../render/text.js'
import type { Store } from '../store/types.js'
import { optionalSignal, requireObject } from '../validate.js'
import { citedTexts, type Finding, graphOf, isFresh } from './graph.js'
import { sourceId } from './ids.js'
import type { Note, RecalledCitation } from './types.js'

const PAGE = 200
const STANCES: Record<RecalledCitation['stance'], string> = {
  SUPPORTED: 'Supports',
  PARTIAL: 'Supports in part',
  CONTRADICTED: 'Contradicts',
  NEUTRAL: 'Takes no side',
}

/** The first line of every note's front matter, by which a later export knows its own files. */
export const NOTE_SIGNATURE = '---\ngenerator: dsh-deep-research\n'

/** One line that Markdown, and the wiki extensions of it, only print. */
function text(words: string): string {
  return inert(words)
    .trim()
    .replace(/[\\`*_[\]<>|~#$%^=&!{}]|^[-+]|(?<=^\d+)[.)]/g, '\\$&')
}

/** A wiki link. Its label cannot be escaped, so it loses the signs that would end it. */
function link(id: string, label: string): string {
  return `[[${id}|${clip(label.replace(/[[\]|#^<>`\\%$*]/g, ' '), 120) || id}]]`
}

function note(folder: string, id: string, facts: Record<string, unknown>, blocks: string[]): Note {
  const known = Object.entries(facts).filter(([, value]) => value != null)
  const matter = known.map(([key, value]) => `${key}: ${inert(JSON.stringify(value))}\n`).join('')
  return {
    path: `${folder}/${id}.md`,
    text: `${NOTE_SIGNATURE}${matter}---\n\n${blocks.filter(Boolean).join('\n\n')}\n`,
  }
}

function list(items: Iterable<string>): string {
  return [...new Set(items)].map((item) => `- ${item}`).join('\n')
}

function nameOf({ sources }: Finding, docId: string): string {
  return sources.find(({ id }) => id === docId)?.title || docId
}

function passage(finding: Finding, citation: RecalledCitation): string {
  const { docId, quote, stance, discounted, origins, originIds, passageId } = citation
  const from = originIds.map((id, at) => link(id, nameOf(finding, origins[at] ?? id))).join(', ')
  return [
    `**${STANCES[stance]}**${discounted === null ? '' : ` (not counted: ${text(discounted)})`}: `,
    `${link(citation.sourceId, nameOf(finding, docId))}${from && `; origin: ${from}`}`,
    `\n\n> ${text(quote)} ^${passageId}`,
  ].join('')
}

function section(finding: Finding): string[] {
  const { verdict, contested, supportIcs, refuteIcs, checkedAt, basis, question, citations, notes } = finding
  return [
    `## ${verdict}${contested ? ', contested' : ''}${isFresh(finding) ? '' : ', expired'} (${checkedAt.slice(0, 10)})`,
    `Origins: ${supportIcs} for, ${refuteIcs} against. Checked with: ${text(basis)}.`,
    question ? `Asked for: ${text(question)}` : '',
    ...citations.map((citation) => passage(finding, citation)),
    list(notes.map(text)),
  ]
}

/** The note on one claim. `findings` are all of its checks, the latest first. */
function claimNote(findings: [Finding, ...Finding[]]): Note {
  const [{ id, claim, verdict, checkedAt, expiresAt, entities }] = findings
  const about = entities.map((entity) => link(entity.id, entity.name)).join(', ')
  const blocks = [`# ${text(claim)}`, about && `About: ${about}`, ...findings.flatMap(section)]
  return note('claims', id, { verdict, checkedAt, expiresAt }, blocks)
}

/** A note that lists what links to it. */
interface Hub {
  folder: string
  title: string
  facts: Record<string, unknown>
  links: string[]
}

function addHubs(hubs: Map<string, Hub>, finding: Finding): void {
  const hub = (folder: string, id: string, title: string, facts: Hub['facts'] = {}): string[] => {
    const known = hubs.get(id) ?? { folder, title, facts, links: [] }
    hubs.set(id, known)
    return known.links
  }
  const claim = link(finding.id, finding.claim)
  for (const { id, name } of finding.entities) hub('entities', id, name).push(`${finding.verdict}: ${claim}`)
  for (const { id, url, publishedAt, sha256, standing, supplied } of finding.sources) {
    const facts = { url, publishedAt, sha256, standing, ...(supplied && { supplied }) }
    hub('sources', sourceId({ url, sha256, supplied }), nameOf(finding, id), facts)
  }
  for (const { docId, sourceId: source, stance, discounted, origins, originIds } of finding.citations) {
    const name = nameOf(finding, docId)
    hub('sources', source, name).push(`${discounted === null ? STANCES[stance] : 'Not counted'}: ${claim}`)
    for (const [at, id] of originIds.entries()) {
      hub('origins', id, nameOf(finding, origins[at] ?? id)).push(`${link(source, name)}, on ${claim}`)
    }
  }
}

/**
 * The evidence graph of a store as Markdown notes with wiki links: one for each claim, entity, source and origin.
 * Expired findings are among them, and are marked. Nothing is written.
 */
export async function exportNotes(store: Store, options: { signal?: AbortSignal } = {}): Promise<Note[]> {
  const signal = optionalSignal('options.signal', requireObject('options', options).signal)
  const graph = graphOf(store)
  const claims = new Map<string, [Finding, ...Finding[]]>()
  const hubs = new Map<string, Hub>()
  for (let skip = 0, more = true; more; skip += PAGE) {
    const page = (await graph.findFindings(skip, { freshOnly: false, limit: PAGE, signal })).map((hit) => hit.finding)
    await citedTexts(graph, page, signal)
    for (const finding of page) {
      if (!claims.get(finding.id)?.push(finding)) claims.set(finding.id, [finding])
      addHubs(hubs, finding)
    }
    more = page.length === PAGE
  }
  return [
    ...[...claims.values()].map(claimNote),
    ...[...hubs].map(([id, { folder, title, facts, links }]) =>
      note(folder, id, facts, [`# ${text(title)}`, list(links)]),
    ),
  ]
}
