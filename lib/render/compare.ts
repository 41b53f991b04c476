import type { Lineage } from '../lineage/types.js'
import type { Comparison } from '../sources/types.js'
import { paperFinding } from './paper.js'
import { type Paint, painter, type TerminalOptions } from './style.js'
import { clip, count, inert, joinSections, some } from './text.js'

const MAX_EDGES = 50

/** A line for each source that could not be read or has a warning, and one for the skipped files. */
export function sourceLines({ sources, skipped }: Pick<Comparison, 'sources' | 'skipped'>, paint: Paint): string[] {
  const lines = sources.flatMap(({ id, failure, incomplete, warnings }) => {
    const name = paint('bold', `${inert(id)}:`)
    return [
      ...(failure ? [`${name} ${paint('red', 'error:')} not read: ${inert(failure.reason)} [${failure.code}]`] : []),
      ...(incomplete && !warnings.some((warning) => warning.includes(incomplete))
        ? [`${name} ${paint('yellow', 'warning:')} read in part: ${inert(incomplete)}`]
        : []),
      ...warnings.map((warning) => `${name} ${paint('yellow', 'warning:')} ${inert(warning)}`),
    ]
  })
  if (skipped.length === 0) return lines
  const names = skipped.map(({ id, reason }) => `${id} (${reason})`)
  return [...lines, `note: skipped ${some(names)}`]
}

/** The count of origins in a sentence. */
export function originsSentence({ ics, origins, uncertain }: Lineage): string {
  const documents = new Set(origins.flatMap((origin) => origin.members)).size
  const doubt = uncertain ? ' (uncertain: this is the lower count)' : ''
  return `${count(documents, 'source')}, ${count(ics, 'independent origin')}${doubt}.`
}

/** A line for each origin that other sources draw on, for each loop, and for each doubt. */
export function originLines({ origins, circular, excluded, notes }: Lineage, maxNames: number): string[] {
  const shared = origins.filter(({ members }) => members.length > 1)
  return [
    ...shared.map(({ id, members }) => {
      const others = members.filter((member) => member !== id)
      return `${clip(id, 160)} is one origin with ${some(others, maxNames)}`
    }),
    ...circular.map((loop) => `citation loop: ${some(loop, maxNames)}`),
    ...excluded.map(({ id, reason }) => `${clip(id, 160)} is not counted: ${clip(reason, 200)}`),
    ...notes.map((note) => `note: ${clip(note, 400)}`),
  ]
}

/** The result of `compareSources` for a person at a terminal. */
export function renderComparison(result: Comparison, options: TerminalOptions = {}): string {
  const paint = painter(options)
  const { lineage } = result
  const origins = lineage.origins.flatMap(({ id, members }, index) => [
    `${paint('bold', `origin ${index + 1}:`)} ${inert(id)}`,
    ...members.filter((member) => member !== id).map((member) => `    ${inert(member)}`),
  ])
  const edges = lineage.edges.slice(0, MAX_EDGES).flatMap(({ from, to, kind, counted, directionKnown, evidence }) => {
    const remarks = [kind, ...(directionKnown ? [] : ['direction unknown']), ...(counted ? [] : ['not counted'])]
    const shared = evidence.spans[0] ? [paint('dim', `    shared: ${clip(evidence.spans[0].text, 85)}`)] : []
    const pair = `${inert(from)} ${directionKnown ? '->' : '--'} ${inert(to)}`
    return [`${pair} (${remarks.join(', ')})`, `    ${clip(evidence.reason, 300)}`, ...shared]
  })
  const hidden = lineage.edges.length - MAX_EDGES
  if (hidden > 0) edges.push(`and ${count(hidden, 'more link')}; --json lists them all`)
  const unread = result.sources.filter(({ failure }) => failure).length
  const summary = originsSentence(lineage) + (unread > 0 ? ` ${count(unread, 'more source')} could not be read.` : '')
  const remarks = originLines({ ...lineage, origins: [] }, 20)
  const papers = result.papers.flatMap(paperFinding).map(({ message }) => `${paint('yellow', 'warning:')} ${message}`)
  return joinSections([edges, origins, remarks, papers, sourceLines(result, paint), [paint('bold', summary)]])
}
