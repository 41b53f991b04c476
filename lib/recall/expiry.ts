import type { Claim, EvidenceSource, Volatility } from '../verify/types.js'

const DAY_MS = 24 * 60 * 60 * 1000
const LIFE_MS: Record<Volatility, number> = { settled: 3 * 365 * DAY_MS, slow: 90 * DAY_MS, news: DAY_MS }

const OF_THE_MOMENT =
  /\b(?:today|tonight|yesterday|tomorrow|now|currently|current(?! (?:of|in|through|flows?|density)\b)|latest|newest|breaking|ongoing|recently|so far|at present|(?:this|last|next) (?:morning|week|month|quarter|year)|(?:share|stock) price|exchange rate|trad(?:es|ing) at|weather|polls?)\b|今天|今日|昨天|昨日|明天|现在|目前|当前|最新|最近|近日|正在|迄今|[本上下](?:周|月|季度)|今年|股价|汇率|天气|民调/i
const PAST_EVENT =
  /\b(?:was|were|had|did|born|died|won|lost|wrote|built|began|became|took|made|fell|rose|sank|held|[a-z]{3,}ed)\b|[生卒立建始]于|于.{0,12}年|年.{0,20}(?:出生|去世|逝世|成立|建成|发生|发表|发布|获得|通过|签署|爆发)/
const STILL_GOING =
  /\b(?:is|are|has|have|will|since|remains?|still|expected|projected|record|largest|highest)\b|以来|至今|仍|将|预计|最[大高多]/i
const CONSTANT =
  /\b(?:atomic number|(?:boiling|melting|freezing) point|boils at|speed of light|theorem|chemical (?:formula|symbol)|prime number)\b|原子序数|[沸熔]点|光速|定理|化学式/i

/** How soon the truth of a claim may change, from its wording. In doubt it is `slow`. */
export function volatilityOf(claim: string, now: number = Date.now()): Volatility {
  const thisYear = new Date(now).getUTCFullYear()
  const years = [...claim.matchAll(/(?<![\d.,$€£¥])(?:1\d|20)\d\d(?![\d%]|[.,]\d)/g)].map(([year]) => Number(year))
  if (OF_THE_MOMENT.test(claim) || years.includes(thisYear)) return 'news'
  if (CONSTANT.test(claim)) return 'settled'
  const longAgo = years.length > 0 && years.every((year) => year < thisYear - 1)
  return longAgo && PAST_EVENT.test(claim) && !STILL_GOING.test(claim) ? 'settled' : 'slow'
}

/**
 * When a finding goes stale. A search that found no side may find one tomorrow, a dispute may end, and a paper may be
 * retracted, so such findings do not last for years whatever their subject.
 */
export function expiryOf(claim: Claim, cited: readonly Pick<EvidenceSource, 'doi' | 'arxivId'>[]): number {
  const decided = claim.verdict === 'SUPPORTED' || claim.verdict === 'CONTRADICTED'
  const lasting = decided && !claim.contested && !cited.some(({ doi, arxivId }) => doi || arxivId)
  const most = claim.verdict === 'NEUTRAL' ? 'news' : lasting ? 'settled' : 'slow'
  return Date.parse(claim.checkedAt) + Math.min(LIFE_MS[claim.volatility], LIFE_MS[most])
}
