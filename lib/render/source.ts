import type { SourceCheck } from '../inspect.js'
import { painter, type TerminalOptions } from './style.js'
import { clip, joinSections, some } from './text.js'

type Fact = [label: string, value: string | null | undefined | false]

function sourceFacts({ source }: SourceCheck): Fact[] {
  const { failure, date, publishedAt } = source
  const basis =
    date.evidence[0] && `${date.confidence} confidence, from ${date.evidence[0].tier} ${date.evidence[0].field}`
  const read = `read: ${source.format ?? 'text'}, ${source.chars} characters`
  return [
    [
      'status',
      failure
        ? `not read: ${failure.reason} [${failure.code}]`
        : source.incomplete
          ? `${read}; ${source.incomplete}`
          : read,
    ],
    ['address', source.url !== source.id && source.url],
    ['title', source.title],
    ['author', source.author],
    ['published', !failure && (publishedAt ? `${publishedAt}${basis ? ` (${basis})` : ''}` : 'unknown')],
    ['modified', date.modifiedAt],
    ['first seen', source.waybackFirstSeen != null && `${source.waybackFirstSeen} (Wayback Machine)`],
    ['fetched', source.fetchedAt],
    ['credits', some(source.wireCredits, 5)],
    ['sha256', !failure && source.sha256],
  ]
}

function paperFacts({ paper }: SourceCheck): Fact[] {
  if (!paper) return []
  const { work } = paper
  const version = work?.publishedVersion
  return [
    ['paper', `${paper.id}: ${paper.reason} [${paper.status}]`],
    ['record', work && [work.title, work.venue, work.publishedAt].filter(Boolean).join('; ')],
    ['review', work && (work.review === 'unknown' ? work.review : `${work.review}, by its type and venue`)],
    ['published as', version && [version.doi && `doi:${version.doi}`, version.venue].filter(Boolean).join(' in ')],
  ]
}

/** The result of `checkSource`. `show` prints a value that may hold a stranger's words. */
export function renderSource(
  result: SourceCheck,
  options: TerminalOptions = {},
  show: (value: string) => string = (value) => clip(value, 400),
): string {
  const paint = painter(options)
  const { source, credibility } = result
  const rows = (facts: Fact[]): string[] =>
    facts.flatMap(([label, value]) => (value ? [`${paint('dim', label.padStart(12))}  ${show(value)}`] : []))
  const signals = credibility.signals.map(({ weight, reason }): Fact => [`${weight < 0 ? '' : '+'}${weight}`, reason])
  const warnings = [...source.warnings, ...credibility.warnings].slice(0, 8)
  const score = `Credibility ${credibility.score} of 100 (${credibility.kind}${credibility.retracted ? ', retracted' : ''}).`
  const basis = source.failure ? 'on its address and record alone' : 'about the source, not about what it says'
  return joinSections([
    [paint('bold', show(source.id)), ...rows([...sourceFacts(result), ...paperFacts(result)])],
    [`${paint(result.ok ? 'bold' : 'red', score)} A heuristic ${basis}.`, ...rows(signals)],
    warnings.map((warning) => `${paint('yellow', 'warning:')} ${show(warning)}`),
  ])
}
