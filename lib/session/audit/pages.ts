import { CHALLENGE, CHALLENGE_TITLE, ERROR, ERROR_TITLE, NEEDS_SCRIPT } from '../../sources/page/notices.js'
import { NOTICE, sizeOf } from '../../sources/page/size.js'
import { queriesOf } from './arguments.js'
import { type Passage, passage } from './model.js'

const MAX_NOTICE_CHARS = 50_000
const FAULT =
  /\b[345]\d\d (?:moved|found|see other|\w+ redirect|not found|forbidden|unauthorized|bad|too many|internal|service)|page not found|access denied|just a moment|^curl: \(|^\W{0,3}(?:error|failed|could not|unable)\b/im
/** The pages and services that list results, each with a few words of it. */
const SEARCH =
  /^https?:\/\/(?:s\.jina\.ai\/|[^/?]*(?:duckduckgo|baidu|sogou|\.so)\.com\/[^?]*\?(?:.*&)?(?:q|wd|word|query)=|[^?]*\/search(?:[/.][^?]*)?\?)/i
/** The services that give the page whose address ends their own. */
const RELAY = /^https?:\/\/(?:r\.jina\.ai|web\.archive\.org\/web\/\w+)\/(?=https?:\/\/)/i

/** Whether a server's answer is empty, or a notice that stands in place of the page. */
function isNotice(text: string): boolean {
  const start = text.slice(0, MAX_NOTICE_CHARS)
  const title = /<title[^<>]{0,200}>([^<]{0,200})</i.exec(start)?.[1]?.trim() ?? ''
  if (CHALLENGE_TITLE.test(title) || ERROR_TITLE.test(title)) return true
  const words = start.replace(/<[^<>]{0,2000}>/g, ' ').replace(/\s+/g, ' ')
  if (text.length > start.length || sizeOf(words) > NOTICE) return false
  return words.trim() === '' || [FAULT, CHALLENGE, ERROR, NEEDS_SCRIPT].some((form) => form.test(words))
}

/** The passages that say only that some addresses may have been read. */
export function perhapsRead(urls: string[]): Passage[] {
  return urls.map((url) => passage('doubtful', '', { locations: [url] }))
}

/** Whether a site sent its front page in place of another. */
export function isSentHome(asked: string, final: string): boolean {
  if (!URL.canParse(asked) || !URL.canParse(final)) return false
  const [from, to] = [new URL(asked), new URL(final)]
  const site = ({ host }: URL): string => host.replace(/^www\./, '')
  return site(from) === site(to) && to.pathname + to.search === '/' && !/^\/(?:index\.\w+)?$/.test(from.pathname)
}

/** What came back from one page, which goes by `urls`. A notice may be quoted, but it is not that page. */
export function pageFrom(urls: string[], text: string, more: Partial<Passage> = {}): Passage {
  const given = [...queriesOf(urls), ...(more.given ?? [])]
  if (isNotice(text)) return passage('read', text, { exposure: more.exposure ?? 'none', given })
  const locations = [...new Set(urls.flatMap((url) => [url, url.replace(RELAY, '')]))]
  const standing = locations.some((url) => SEARCH.test(url.slice(0, 2000))) ? 'snippet' : 'read'
  return passage(standing, text, { ...more, locations, given })
}
