import type { Leakage, LeakExample, LeakedRow } from '../leakage/types.js'
import { bounded, NOTICE, quoted } from './brief.js'
import { painter, type TerminalOptions } from './style.js'
import { clip, some } from './text.js'

const KINDS: Record<LeakExample['kind'], string> = {
  exact: 'exact duplicate',
  near: 'near duplicate',
  contained: 'inside a training row',
  group: 'shared group',
}

/** How the summary of a check that found nothing starts. */
export const NO_LEAK = 'No leak found'

function example({ kind, similarity, test, train }: LeakExample): string {
  const row = (side: string, { file, line, text }: LeakedRow): string =>
    `  ${side} ${clip(file, 200)}:${line} ${quoted(text, 200)}`
  const score = kind === 'near' || kind === 'contained' ? ` (${similarity.toFixed(2)})` : ''
  return [KINDS[kind] + score, row('test ', test), row('train', train)].join('\n')
}

function remarks({ test, unread, warnings }: Leakage): string[] {
  return [
    ...(test.fields.length > 0 ? [`Compared: ${some(test.fields, 12)}`] : []),
    ...unread.map(({ file, reason }) => `not read: ${clip(file, 200)}: ${clip(reason, 300)}`),
    ...warnings.map((warning) => `warning: ${clip(warning, 400)}`),
  ]
}

/** A leakage check for a terminal. */
export function renderLeakage(result: Leakage, terminal: TerminalOptions): string {
  const summary = painter(terminal)(result.ok ? 'green' : 'red', result.summary)
  return `${[...result.examples.map(example), [...remarks(result), summary].join('\n')].join('\n\n')}\n`
}

/** A leakage check for a model. */
export function briefLeakage(result: Leakage): string {
  const head = [result.summary, ...(result.examples.length > 0 ? [NOTICE] : [])]
  return bounded(head, [...remarks(result).slice(0, 8), ...result.examples.map(example)], 3000)
}
