import { resolve } from 'node:path'
import { analyzeLineageAsync } from '../lineage/index.js'
import { realOrSame } from '../paths.js'
import { clip } from '../render/text.js'
import { wordingFor } from '../report/wording.js'
import type { Member } from '../sources/collection.js'
import { copyTest } from '../sources/self.js'
import { urlKey } from '../sources/urls.js'
import type { Run } from './run.js'

/** A shorter text is no article: a source may well hold all of it. */
const SHORTEST_ARTICLE = 400
/** A page that a search found is a copy from this share of common text. */
const FOUND_SHARE = 0.5

/** How much of a document's opening is looked at for the line with which our reports say how they were made. */
const OPENING = 3000

/** The document, with a failure if it is a report that this package wrote: that repeats claims whatever their verdict. */
export function unlessOurs(member: Member): Member {
  const opening = (member.fullText ?? member.text).slice(0, OPENING)
  const isOurs = ['en', 'zh'].some((tag) => Object.values(wordingFor(tag).forms).some((line) => opening.includes(line)))
  const failure = {
    code: 'UNSUPPORTED',
    reason: 'it is a report of this tool; give the sources that it cites',
  } as const
  return isOurs && !member.failure ? Object.assign(member, { failure }) : member
}

/** The text under check. */
export interface Article {
  text: string
  /** `text` without Markdown syntax. */
  visible: string
  /** How many claims it makes. */
  claims: number
  path?: string
  url?: string
}

/** Whether a document is the article or a copy of it. `named` says that the caller gave it or the article cites it. */
export type OwnTest = (member: Member, named: boolean) => Promise<boolean>

/** Tells the article and its copies, which would confirm every claim in it, and names each in a warning. */
export async function ownTest(run: Run, article: Article): Promise<OwnTest> {
  const file = article.path && (await realOrSame(resolve(run.access.baseDir, article.path)))
  const address = article.url && urlKey(article.url)
  const flat = (text: string): string => text.replace(/\s+/g, ' ').trim()
  const wordings = article.claims > 1 ? [flat(article.text), flat(article.visible)] : []
  const isCopy = copyTest(article.visible)

  const relation = async (member: Member, named: boolean): Promise<string | undefined> => {
    const { id, url, canonicalUrl, path, text } = member
    const atAddress = address && [id, url, canonicalUrl].some((each) => each && urlKey(each) === address)
    if (atAddress || (file && path && (await realOrSame(path)) === file)) return 'the text itself'
    if (text.length <= 2 * article.text.length && wordings.includes(flat(text))) return 'the text itself'
    if (isCopy(member)) return 'a copy of the text'
    if (article.visible.length < SHORTEST_ARTICLE || named) return undefined
    const pair = [article.visible, text].map((words, index) => ({ id: `${index}`, text: words }))
    const { edges } = await analyzeLineageAsync(pair, { signal: run.signal })
    return edges.some(({ score }) => score >= FOUND_SHARE) ? 'largely the same text' : undefined
  }

  const known = [new Map<Member, Promise<string | undefined>>(), new Map<Member, Promise<string | undefined>>()]
  return async (member, named) => {
    const cache = known[Number(named)]
    const pending = cache?.get(member) ?? relation(member, named)
    cache?.set(member, pending)
    const found = await pending
    if (found) run.warn(`${clip(member.id, 200)} is ${found}, so it is no evidence`)
    return found !== undefined
  }
}
