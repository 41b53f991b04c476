import type { ContextPoint, CostTally, SessionCost } from '../session/cost-types.js'
import { type Paint, painter, type TerminalOptions } from './style.js'
import { clip, columnsOf, count, joinSections } from './text.js'

const MAX_ROWS = 25
const MAX_RESULTS = 8
const HEIGHT = 6
const BARS = ' ▁▂▃▄▅▆▇█'
/** In rising order of weight: where two share a column, the later one is shown. */
const MARKS = { prune: 'p', summary: 'S', failed: '!' }

const number = (value: number): string => value.toLocaleString('en')

/** The largest of each run of points, so that there are at most `most`. */
function peaks(points: ContextPoint[], most: number): ContextPoint[] {
  const run = Math.max(1, Math.ceil(points.length / most))
  return Array.from({ length: Math.ceil(points.length / run) }, (_, n) =>
    points.slice(n * run, (n + 1) * run).reduce((top, point) => (point.tokens > top.tokens ? point : top)),
  )
}

/** Rows with the first column on the left and the others on the right. */
function table(rows: string[][], paint: Paint): string[] {
  const widths = (rows[0] ?? []).map((_, n) => Math.max(...rows.map((row) => columnsOf(row[n] ?? ''))))
  return rows.map((row, at) => {
    const cells = row.map((cell, n) => {
      const padding = ' '.repeat((widths[n] ?? 0) - columnsOf(cell))
      return n === 0 ? cell + padding : padding + cell
    })
    return at === 0 ? paint('bold', cells.join('  ')) : cells.join('  ')
  })
}

/** A table of tallies. Of too many, the largest are shown, in their order. */
function tallies(title: string, named: [string, CostTally][], priced: boolean, paint: Paint): string[] {
  const size = ([, tally]: [string, CostTally]): number => tally.money ?? tally.inputTokens + tally.outputTokens
  const largest = new Set(named.toSorted((a, b) => size(b) - size(a)).slice(0, MAX_ROWS))
  const writes = named.some(([, tally]) => tally.cacheWriteTokens > 0)
  const head = [
    title,
    'calls',
    'fresh',
    'cached',
    ...(writes ? ['cache writes'] : []),
    'output',
    ...(priced ? ['money'] : []),
  ]
  const rows = named
    .filter((row) => largest.has(row))
    .map(([name, tally]) => {
      const counts = [
        tally.calls,
        tally.inputTokens,
        tally.cacheReadTokens,
        ...(writes ? [tally.cacheWriteTokens] : []),
        tally.outputTokens,
      ]
      return [clip(name, 48), ...counts.map(number), ...(priced ? [tally.money?.toFixed(4) ?? 'no price'] : [])]
    })
  const left = named.length - rows.length
  return rows.length === 0
    ? []
    : [...table([head, ...rows], paint), ...(left > 0 ? [`and ${number(left)} smaller ones; --json has all`] : [])]
}

function chart({ context, compactions }: SessionCost, width: number, paint: Paint): string[] {
  const top = number(context.peak)
  const points = peaks(context.points, Math.max(10, width - top.length - 4))
  if (points.length === 0) return []
  const rows = Array.from({ length: HEIGHT }, (_, row) => {
    const filled = points.map(({ tokens }) => Math.ceil((tokens / context.peak) * HEIGHT * 8) - (HEIGHT - 1 - row) * 8)
    const bars = filled.map((eighths) => BARS[Math.max(0, Math.min(8, eighths))]).join('')
    return `${(row === 0 ? top : row === HEIGHT - 1 ? '0' : '').padStart(top.length)} │${bars}`.trimEnd()
  })
  const marks = Array<string>(points.length + 1).fill(' ')
  for (const [wanted, mark] of Object.entries(MARKS)) {
    for (const { seq } of compactions.filter(({ kind }) => kind === wanted)) {
      marks[points.findLastIndex((point) => point.seq < seq) + 1] = mark
    }
  }
  const window = context.window === null ? '' : ` (the window is ${number(context.window)})`
  const legend = [
    `${' '.repeat(top.length + 2)}${marks.join('')}`.trimEnd(),
    'S: after a summary, p: after pruning, !: after a failed summary',
  ]
  return [paint('bold', `Tokens in each request${window}`), ...rows, ...(compactions.length > 0 ? legend : [])]
}

/** A session's cost for a person at a terminal. */
export function renderCost(cost: SessionCost, options: TerminalOptions): string {
  const paint = painter(options)
  const { total, own, byTurn, byModel, bySubagent, unrecordedCalls } = cost
  const priced = byModel.some(({ money }) => money !== null)
  const section = (title: string, named: [string, CostTally][]): string[] => tallies(title, named, priced, paint)
  const results = cost.toolResults.slice(0, MAX_RESULTS).map(({ name, seq, sessionId, bytes, sends, sentBytes }) => {
    const whose = sessionId === cost.sessionId ? '' : ` of ${clip(sessionId, 9)}`
    return [`${clip(name || 'result', 30)}, event ${seq}${whose}`, ...[bytes, sends, sentBytes].map(number)]
  })
  const remarks = [
    total.failedCalls > 0 && `${count(total.failedCalls, 'call')} gave no answer.`,
    total.unmeteredCalls > 0 && `${count(total.unmeteredCalls, 'call')} reported no usage.`,
    unrecordedCalls > 0 &&
      `DSH records no tokens for ${count(unrecordedCalls, 'more request')}, made for titles and web searches.`,
  ]
  return joinSections([
    [`${paint('bold', clip(cost.sessionId, 80))}  ${clip(cost.title ?? '', 100)}`.trimEnd()],
    section(
      'Tokens',
      bySubagent.length > 0
        ? [
            ['this session', own],
            ['with subagents', total],
          ]
        : [['this session', own]],
    ),
    section(
      'By turn',
      byTurn.map((row) => [`${row.turn}`, row]),
    ),
    section(
      'By model',
      byModel.map((row) => [row.model ? `${row.provider}/${row.model}` : 'unknown', row]),
    ),
    section(
      'By subagent',
      bySubagent.map((row) => [`${row.sessionId.slice(0, 8)} ${row.title ?? ''}`, row]),
    ),
    results.length > 0
      ? table([['Heaviest tool results', 'bytes', 'times sent', 'bytes sent'], ...results], paint)
      : [],
    chart(cost, options.width ?? 100, paint),
    remarks.filter((remark) => typeof remark === 'string'),
    cost.warnings.map((warning) => `${paint('yellow', 'warning:')} ${clip(warning, 600)}`),
  ])
}
