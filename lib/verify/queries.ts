import { languageOf } from '../claims/language.js'
import { clip } from '../render/text.js'

/** One search of the defence (`for`) or the prosecutor (`against`). */
export interface Query {
  query: string
  /** A BCP 47 tag. */
  language: string
  side: 'for' | 'against'
}

/** The longest query. */
export const MAX_QUERY_CHARS = 240

/** Words that turn a search towards one side, for each further attempt. */
const ANGLES: Record<string, Record<Query['side'], string[]>> = {
  en: {
    for: ['', 'official report', 'study data', 'independent analysis', 'primary source', 'confirmed'],
    against: ['false disputed', 'criticism correction', 'no evidence', 'fact check', 'retracted', 'contradicts'],
  },
  zh: {
    for: ['', '官方 报告', '研究 数据', '独立 分析', '原始 来源', '证实'],
    against: ['辟谣 质疑', '批评 更正', '没有证据', '事实核查', '撤稿', '反驳'],
  },
}

/** A figure other than a year. A report that disagrees has another one, so the prosecutor leaves it out. */
const FIGURE = /(?<![\p{sc=Latin}\d.,-])(?!(?:1[5-9]|20)\d\d(?!\d))\d[\d.,]{0,30}%?(?![\p{sc=Latin}\d])/gu

/** A query for each side, made without a model. Each `attempt` comes from another angle, until there is none left. */
export function plainQueries(words: string, attempt = 0): Query[] {
  const language = languageOf(words)
  const angles = ANGLES[language.split('-')[0] ?? ''] ?? ANGLES.en
  const subject = clip(words, MAX_QUERY_CHARS - 30).replace(/[.?。？…]$/, '')
  return (['for', 'against'] as const).flatMap((side) => {
    const angle = angles?.[side][attempt]
    const base = side === 'for' ? subject : subject.replace(FIGURE, ' ')
    return angle === undefined ? [] : [{ query: clip(`${base} ${angle}`, MAX_QUERY_CHARS), language, side }]
  })
}
