import { withExistingStore } from '../../recall/existing.js'
import { contextOf as passageIn } from '../../report/views/passage.js'
import { loadSource } from '../../sources/load.js'
import { isRemote } from '../../sources/urls.js'
import { boundedString } from '../../store/input.js'
import type { Store } from '../../store/types.js'
import { requireBoolean, requireInteger } from '../../validate.js'
import { contextOf, userSettings } from '../access.js'
import { agentOf } from '../adapter.js'
import { recallCard } from '../cards/claims.js'
import { type Handlers, requireId, requireOneOf, type Scene } from './handler.js'
import { PRUNINGS } from './protocol.js'

const MAX_PASSAGE_CHARS = 100_000
const MAX_OFFSET = 2 ** 31
const PIECE_CHARS = 20_000
const HITS = 12

async function withStore<T>({ config }: Scene, work: (store: Store, path: string) => Promise<T>): Promise<T> {
  const { storePath } = await userSettings(config)
  return withExistingStore(storePath, (store) => work(store, storePath))
}

/** The text of a file that the session may read, if it still has this hash. */
async function fileText(sessionId: string, path: string, sha256: string, { host, config, signal }: Scene) {
  const source = await loadSource(
    path,
    await contextOf(host, config, { agent: await agentOf(host, sessionId), signal }),
  )
  if (source.failure) return { missing: 'absent' as const }
  if (source.sha256 === sha256) return { text: source.text }
  return source.fullTextSha256 === sha256 ? { text: source.fullText } : { missing: 'changed' as const }
}

/** The calls on the evidence store. None of them fetches anything. */
export const EVIDENCE_CALLS: Handlers<'passage' | 'stats' | 'search' | 'text' | 'prune'> = {
  async passage(payload, scene) {
    const charStart = requireInteger('charStart', payload.charStart, 0, MAX_OFFSET)
    const charEnd = requireInteger('charEnd', payload.charEnd, charStart + 1, charStart + MAX_PASSAGE_CHARS)
    const opening = boundedString('quote', payload.quote as string, MAX_PASSAGE_CHARS)
    const docId = boundedString('docId', payload.docId as string, MAX_PASSAGE_CHARS)
    const sessionId = payload.sessionId === undefined ? undefined : requireId('sessionId', payload.sessionId)
    const sha256 = payload.sha256 as string
    const stored = await withStore(scene, (store) => store.getText(sha256, scene))
    const file =
      stored === null && sessionId && !isRemote(docId)
        ? // An id that names no file, as that of a text given in a call, is not there either.
          await fileText(sessionId, docId, sha256, scene).catch(() => undefined)
        : undefined
    const text = stored ?? file?.text
    if (text === undefined) return { missing: file?.missing ?? 'absent' }
    const quote = text.slice(charStart, charEnd)
    const context = opening !== '' && quote.startsWith(opening) && passageIn({ quote, charStart, charEnd }, text)
    return context ? { context, from: stored === null ? 'file' : 'store' } : { missing: 'mismatch' }
  },

  stats: (_, scene) =>
    withStore(scene, async (store, path) => {
      const stats = await store.stats(scene)
      return { ...stats, path, bytes: store.path === ':memory:' ? 0 : stats.bytes }
    }),

  search(payload, scene) {
    const query = boundedString('query', payload.query as string, 1000).trim()
    const options = { limit: HITS, signal: scene.signal }
    return withStore(scene, async (store) => ({
      findings: recallCard({ hits: await store.recall(query, { ...options, includeStale: true }), expired: 0 }),
      documents: query === '' ? [] : await store.search(query, options),
    }))
  },

  async text(payload, scene) {
    const offset = requireInteger('offset', payload.offset, 0, MAX_OFFSET)
    const text = await withStore(scene, (store) => store.getText(payload.sha256 as string, scene))
    if (text === null) return null
    return { text: text.slice(offset, offset + PIECE_CHARS).replace(/[\ud800-\udbff]$/, ''), totalChars: text.length }
  },

  prune(payload, scene) {
    const what = requireOneOf('what', payload.what, PRUNINGS)
    const dryRun = requireBoolean('dryRun', payload.dryRun)
    const which = what === 'all' || what === 'oldVersions' ? { [what]: true } : { olderThan: what }
    return withStore(scene, (store) => store.prune({ ...which, dryRun }))
  },
}
