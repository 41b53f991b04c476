import { pacer } from '../pace.js'
import { count, some } from '../render/text.js'
import type { ContextPoint, CostlyResult, CostTally, SessionCost, SessionCostOptions } from './cost-types.js'
import { Family, orFault, type Relative } from './family.js'
import { locate, neighboursOf, settingsOf } from './locate.js'
import { moneyFor, readPrices } from './prices.js'
import { addUsage, callCount, callsOf, noUsage, type Scan, scanLog, TORN } from './scan.js'
import type { SessionModelCall } from './types.js'

const MAX_RESULTS = 20
const MAX_POINTS = 1000
const NEAR_CAP = 0.9

function add(tally: CostTally, { kind, usage }: Omit<SessionModelCall, 'id'>, money: number | null): void {
  tally.calls++
  if (kind === 'attempt') tally.failedCalls++
  if (usage) addUsage(tally, usage)
  else tally.unmeteredCalls++
  tally.money = tally.money === null || money === null ? null : tally.money + money
}

function entry<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  return map.get(key) ?? (map.set(key, make()).get(key) as Value)
}

/** Before format 4 a log does not name its subagents, but it shows how many of its calls ran one. */
function missingSubagents({ subagents, delegations }: Scan, found: Relative[]): string | undefined {
  const known = new Set(found.map(({ header }) => header.id))
  const named = [...new Set(subagents)].filter((id) => !known.has(id))
  const missing = Math.max(named.length, delegations - known.size)
  if (missing <= 0) return undefined
  const which = named.length > 0 ? ` (${some(named)})` : ''
  return `No log was found for ${count(missing, 'subagent')}${which}, so the total is too low.`
}

async function warningsOf(scan: Scan, family: Family): Promise<string[]> {
  const { compactions, torn, header } = scan
  const failed = compactions.filter(({ kind }) => kind === 'failed')
  const tight = compactions.filter(
    ({ summaryTokens, maxTokens }) => (summaryTokens ?? 0) > NEAR_CAP * (maxTokens ?? Infinity),
  )
  const [fault, near] = [failed.at(-1), tight.at(-1)]
  return [
    fault &&
      `${count(failed.length, 'compaction')} failed, at a cost that the log does not record. The last, in turn ${fault.turn}: ${fault.error}`,
    near &&
      `${count(tight.length, 'compaction')} passed 90% of the summary's cap. The last, in turn ${near.turn}, took ${near.summaryTokens} of ${near.maxTokens} tokens. Raise the compaction's maxTokens: a summary that reaches it fails.`,
    missingSubagents(scan, await family.subagentsOf(header.id)),
    torn && TORN,
  ].filter((warning) => typeof warning === 'string')
}

/**
 * Where the tokens of a session and its subagents went. The logs are streamed, so they may have any size. Money is
 * given only for `options.prices`.
 */
export async function sessionCost(path: string, options: SessionCostOptions = {}): Promise<SessionCost> {
  const { home, signal } = settingsOf(options)
  const prices = options.prices === undefined ? undefined : readPrices('options.prices', options.prices)
  const main = await scanLog(await locate(path, home), 'nothing', signal)
  const pace = pacer(signal)
  const tally = (): CostTally =>
    Object.assign(noUsage(), { calls: 0, failedCalls: 0, unmeteredCalls: 0, money: prices ? 0 : null })
  const total = tally()
  const byTurn = new Map<number, SessionCost['byTurn'][number]>()
  const byModel = new Map<string, SessionCost['byModel'][number]>()
  const points: ContextPoint[] = []
  const results: CostlyResult[] = []
  const callsPerPoint = Math.ceil(callCount(main) / MAX_POINTS)
  let [requests, unrecordedCalls] = [0, 0]

  async function book(scan: Scan): Promise<CostTally> {
    const own = tally()
    for (const call of callsOf(scan)) {
      const { seq, turn, provider, model, usage, kind } = call
      if (call.inherited) continue
      const money = prices ? moneyFor(prices, call, usage ?? noUsage()) : null
      const ofModel = entry(byModel, `${provider}\n${model}`, () => ({ provider, model, ...tally() }))
      for (const sum of [own, total, ofModel]) add(sum, call, money)
      if (own.calls % 4096 === 0) await pace()
      if (scan !== main) continue
      add(
        entry(byTurn, turn, () => ({ turn, ...tally() })),
        call,
        money,
      )
      const tokens = usage ? usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens : 0
      if (tokens === 0 || kind === 'summary') continue
      const at = Math.floor(requests++ / callsPerPoint)
      if (tokens > (points[at]?.tokens ?? 0)) points[at] = { seq, turn, tokens }
    }
    results.push(...scan.results.slice(0, MAX_RESULTS).map((result) => ({ sessionId: scan.header.id, ...result })))
    unrecordedCalls += scan.sideCalls
    return own
  }

  const own = await book(main)
  const family = new Family(await neighboursOf(main.path, main.header.id), signal)
  const warnings = await warningsOf(main, family)
  const bySubagent: SessionCost['bySubagent'] = []
  for (const { path: log, header } of await family.descendantsOf(main.header.id)) {
    const scan = await orFault(scanLog(log, 'nothing', signal))
    if (scan instanceof Error) {
      warnings.push(`Subagent ${header.id} is not counted: ${scan.message}`)
      continue
    }
    const parentId = header.parentSession as string
    bySubagent.push({ sessionId: header.id, parentId, title: scan.title, ...(await book(scan)) })
    warnings.push(...(await warningsOf(scan, family)).map((warning) => `Subagent ${header.id}: ${warning}`))
  }
  for (const { model, money } of byModel.values()) {
    if (prices && money === null) warnings.push(`The prices do not cover every kind of token that "${model}" used.`)
  }
  return {
    ...{ ok: warnings.length === 0, sessionId: main.header.id, path: main.path, title: main.title, total, own },
    byTurn: [...byTurn.values()],
    byModel: [...byModel.values()],
    bySubagent,
    toolResults: results.sort((a, b) => b.sentBytes - a.sentBytes).slice(0, MAX_RESULTS),
    context: { window: main.contextWindow, peak: Math.max(0, ...points.map(({ tokens }) => tokens)), points },
    compactions: main.compactions,
    unrecordedCalls,
    torn: main.torn,
    warnings,
  }
}
