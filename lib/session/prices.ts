import { refuseUnknownKeys } from '../config/fields.js'
import { invalid, requireObject } from '../validate.js'
import type { TokenPrices } from './cost-types.js'
import type { SessionModelCall, SessionUsage } from './types.js'

const KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const

/** Validates a price list. */
export function readPrices(name: string, prices: Record<string, TokenPrices>): Map<string, TokenPrices> {
  const entries = Object.entries(requireObject(name, prices))
  for (const [model, own] of entries) {
    const where = `${name}[${JSON.stringify(model)}]`
    refuseUnknownKeys(`${where}.`, requireObject(where, own), [...KINDS])
    for (const kind of KINDS.filter((kind) => own[kind] !== undefined || !kind.startsWith('cache'))) {
      const price = own[kind] as number
      if (!Number.isFinite(price) || price < 0)
        throw invalid(`${where}.${kind}`, 'the price of a million tokens', price)
    }
  }
  return new Map(entries)
}

/** What some tokens of a model cost; `null` if a kind that was used has no price. */
export function moneyFor(
  prices: Map<string, TokenPrices>,
  { provider, model }: Pick<SessionModelCall, 'provider' | 'model'>,
  usage: SessionUsage,
): number | null {
  const own = prices.get(`${provider}/${model}`) ?? prices.get(model) ?? prices.get('*')
  let money = 0
  for (const kind of KINDS) {
    const tokens = usage[`${kind}Tokens`]
    if (tokens > 0) money += (tokens * (own?.[kind] ?? Number.NaN)) / 1e6
  }
  return Number.isNaN(money) ? null : money
}
