import { type FormEvent, useState } from 'react'
import { PRUNINGS } from '../../dsh/rpc/protocol.js'
import type { PruneResult, SearchHit, StoreCounts } from '../../store/types.js'
import { CardView } from '../cards/card.js'
import { Passage } from '../cards/passage.js'
import { call, useAction, useCall, useWords } from '../host.js'
import { Button, Fold, Lines, Loaded, Notice } from '../parts.js'

function Counts({ counts }: { counts: StoreCounts }) {
  const { store: words } = useWords()
  return (
    <dl className="counts">
      {Object.entries(words.counts).map(([name, label]) => (
        <div key={name}>
          <dt>{label}</dt>
          <dd>{counts[name as keyof StoreCounts].toLocaleString()}</dd>
        </div>
      ))}
    </dl>
  )
}

function StoredText({ sha256, offset }: { sha256: string; offset: number }) {
  const words = useWords()
  return (
    <Loaded state={useCall('text', { sha256, offset })}>
      {(piece) => {
        if (!piece) return <Notice>{words.passage.absent}</Notice>
        const end = offset + piece.text.length
        return (
          <>
            <pre dir="auto">{piece.text}</pre>
            {end < piece.totalChars && (
              <Fold className="fold flat" label={words.store.readOn}>
                <StoredText sha256={sha256} offset={end} />
              </Fold>
            )}
          </>
        )
      }}
    </Loaded>
  )
}

function DocumentRow({ hit: { docId, title, url, sha256, passage, charStart, charEnd } }: { hit: SearchHit }) {
  const { store: words } = useWords()
  const source = { id: docId, title, url, publishedAt: null, author: null, venue: null, siteName: null, standing: null }
  const place = { docId, url, sha256, quote: passage, charStart, charEnd }
  const label = (
    <>
      <bdi className="name">{title || docId}</bdi>
      <bdi className="glimpse">{passage}</bdi>
    </>
  )
  return (
    <Fold className="citation-row" label={label}>
      {passage && <Passage citation={{ ...place, stance: 'NEUTRAL', origins: [], discounted: null }} source={source} />}
      <Fold label={words.wholeText}>
        <StoredText sha256={sha256} offset={0} />
      </Fold>
    </Fold>
  )
}

function Search({ revision }: { revision: number }) {
  const { store: words } = useWords()
  const [query, setQuery] = useState('')
  const found = useCall('search', { query }, revision)
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault()
    setQuery(String(new FormData(event.currentTarget).get('query')).trim())
  }
  return (
    <section className="part">
      <form className="row tight" onSubmit={submit}>
        <input type="text" name="query" aria-label={words.query} placeholder={words.query} autoComplete="off" />
        <Button>{words.search}</Button>
      </form>
      <Loaded state={found}>
        {({ findings, documents }) => (
          <>
            <h4>{query ? words.counts.claims : words.latest}</h4>
            <CardView card={findings} />
            {query && <h4>{words.counts.documents}</h4>}
            {query && (
              <div className="card">
                <div className="item">
                  {documents.length === 0 && <p className="hint">{words.noDocuments}</p>}
                  {documents.map((hit) => (
                    <DocumentRow key={hit.docId} hit={hit} />
                  ))}
                </div>
              </div>
            )}
          </>
        )}
      </Loaded>
    </section>
  )
}

function Prune({ onPruned }: { onPruned(): void }) {
  const { store: words, runs } = useWords()
  const [what, setWhat] = useState<(typeof PRUNINGS)[number]>('90d')
  const [result, setResult] = useState<PruneResult>()
  const { busy, error, act } = useAction()
  const prune = (dryRun: boolean) =>
    act(async () => {
      setResult(await call('prune', { what, dryRun }))
      if (!dryRun) onPruned()
    })
  const isEmpty = result && Object.values(result.removed).every((number) => number === 0)
  return (
    <section className="part">
      <div className="row tight">
        <select
          aria-label={words.what}
          value={what}
          disabled={busy}
          onChange={({ target }) => {
            setWhat(target.value as typeof what)
            setResult(undefined)
          }}
        >
          {PRUNINGS.map((name) => (
            <option key={name} value={name}>
              {words.prunings[name]}
            </option>
          ))}
        </select>
        <Button onClick={() => prune(true)}>{words.preview}</Button>
      </div>
      {error && <Notice tone="bad">{error}</Notice>}
      <div role="status">{result && (isEmpty ? words.nothing : result.dryRun ? words.wouldRemove : words.removed)}</div>
      {result && !isEmpty && <Counts counts={result.removed} />}
      {!!result?.warnings.length && <Lines lines={result.warnings} />}
      {result?.dryRun && !isEmpty && (
        <div className="row tight">
          <p className="hint grow">{words.warning}</p>
          <Button onClick={() => setResult(undefined)}>{runs.cancel}</Button>
          <Button kind="danger" disabled={busy} onClick={() => prune(false)}>
            {words.confirm}
          </Button>
        </div>
      )}
    </section>
  )
}

/** The evidence store: what it holds, a search of it, and pruning. */
export function StorePage() {
  const { store: words } = useWords()
  const [revision, setRevision] = useState(0)
  return (
    <Loaded state={useCall('stats', {}, revision)}>
      {(stats) => (
        <div className="part">
          <p className="hint">{`${stats.path} · ${(stats.bytes / 1e6).toFixed(1)} MB`}</p>
          <Counts counts={stats} />
          <Fold label={words.prune}>
            <Prune onPruned={() => setRevision(revision + 1)} />
          </Fold>
          <Search revision={revision} />
        </div>
      )}
    </Loaded>
  )
}
