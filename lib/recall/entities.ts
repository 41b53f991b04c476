import { entityId, NODE_ID, sourceId } from './ids.js'
import type { Entity } from './types.js'

const MAX_ENTITIES = 24
const MAX_NAME_PARTS = 12
const MAX_QUERY_PARTS = 100
const URLS = /https?:\/\/\S+/g
const PART = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}+#])+/gu

/** A word of a script with capitals that starts with one or has one inside, as "iPhone" does. */
const PROPER = String.raw`\p{Ll}{0,2}\p{Lu}(?:[\p{Lu}\p{Ll}\p{M}\p{N}+#]|[-.&](?=[\p{Lu}\p{N}]))*`
const NAME = new RegExp(
  String.raw`(?<![\p{Lu}\p{Ll}\p{N}])${PROPER}(?: (?:(?:of|for|de|van|von|der)(?: the)? )?${PROPER}){0,5}`,
  'gu',
)
const OPENERS = /^(?:(?:The|An?|In|On|At|By|For|From|Under|After|Before|Since|During|As|If|When|Both|Only|No) )+/
const NOT_NAMES = new Set(
  `The A An I It Its He She They We His Her Their This That These Those There In On At By For As If No Most Many Some All
  More About Only Both January February March April May June July August September October November December Monday
  Tuesday Wednesday Thursday Friday Saturday Sunday`.split(/\s+/),
)
const TITLE = /《([^《》]{2,30})》/g
/** Chinese has no capitals, so a name is known by its ending and reaches back to a word that no name holds. */
const HAN_NAME =
  /[^\P{sc=Han}的了是在于与和及由被对向从据称将已把为有到该其这那年月日]{2,8}?(?:公司|集团|大学|学院|银行|医院|研究院|研究所|委员会|组织|基金会|法案|条例|协定|号|[省市县](?![场值民]))/gu
const HAN_PLACE = /中国|美国|英国|法国|德国|日本|韩国|印度|俄罗斯|欧盟|联合国|北京|上海|深圳|广州|香港|台湾/g

/** The names in a text. A capital that only opens a sentence makes no name unless `context` has it elsewhere. */
export function entitiesOf(text: string, context = ''): Entity[] {
  const names: string[] = []
  for (const { 0: written, index } of text.matchAll(NAME)) {
    const name = written.replace(OPENERS, '')
    const opens = name === written && /(?:^|[.!?:] )["“(]?$/.test(text.slice(Math.max(0, index - 3), index))
    const plain = /^\p{Lu}\p{Ll}*$/u.test(name) && !/^['’]s/.test(text.slice(index + written.length))
    const inside = (): boolean => new RegExp(String.raw`[\p{Ll},] ${name}(?!\p{L})`, 'u').test(`${text}\n${context}`)
    if (name.length > 1 && !NOT_NAMES.has(name) && (!opens || !plain || inside())) names.push(name)
  }
  for (const [, title = ''] of text.matchAll(TITLE)) names.push(title)
  const untitled = text.replace(TITLE, ' ')
  names.push(...(untitled.match(HAN_NAME) ?? []), ...(untitled.match(HAN_PLACE) ?? []))
  const entities = new Map(names.map((name) => [entityId(name), name]))
  return [...entities].slice(0, MAX_ENTITIES).map(([id, name]) => ({ id, name }))
}

/**
 * Every id that a query may mean: ids written out, sources by URL, and each run of its words as a name.
 * `words` is the query without ids and URLs.
 */
export function nodesIn(query: string): { nodes: string[]; words: string } {
  const sources = (query.match(URLS) ?? []).map((url) => sourceId({ url, sha256: null }))
  const words = query.replace(URLS, ' ').replace(NODE_ID, ' ')
  const parts = words.match(PART)?.slice(0, MAX_QUERY_PARTS) ?? []
  const runs = parts.flatMap((_, start) =>
    parts.slice(start, start + MAX_NAME_PARTS).map((_, more) => parts.slice(start, start + more + 1).join('')),
  )
  return { nodes: [...(query.match(NODE_ID) ?? []), ...sources, ...[...new Set(runs)].map(entityId)], words }
}
