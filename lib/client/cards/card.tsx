import type { ReactNode } from 'react'
import type { Card, CardFrame, SourceCard } from '../../dsh/cards/types.js'
import { flagsView, imprintView, sourceName } from '../../report/views/passage.js'
import { useWords } from '../host.js'
import { Fold, Lines, Notice, Shared, type Tone } from '../parts.js'
import type { Words } from '../words.js'
import { Claims } from './claims.js'
import { Picture } from './picture.js'
import { Quotes } from './quotes.js'

const FAILING_PAPERS = ['NOT_FOUND', 'TITLE_MISMATCH', 'RETRACTED']

/** The outcome in a few words. The tone says whether anything is amiss; green is left to the single items. */
export function headlineOf(card: Card, words: Words): { text: string; tone: Tone } {
  const paper = card.papers.find(({ status }) => FAILING_PAPERS.includes(status))
  const line = (text: string | false, tone: Tone = 'quiet') => {
    const parts = [text, paper && words.papers[paper.status], card.unread.length > 0 && words.someUnread]
    return { text: parts.filter(Boolean).join(' · '), tone: paper ? 'bad' : tone }
  }
  switch (card.kind) {
    case 'claims': {
      const counts = card.run ? words.claims.totals(card.supported, card.total) : words.claims.found(card.total)
      return card.research?.partial ? line(`${words.runs.statuses.partial} · ${counts}`, 'doubt') : line(counts)
    }
    case 'quotes':
      return line(words.quotes.totals(card), card.wrong > 0 ? 'bad' : card.ok ? 'quiet' : 'doubt')
    case 'origins':
      return line(words.report.tally(card.total, card.origins) + (card.uncertain ? words.origins.uncertain : ''))
    case 'source':
      return line(card.unread.length === 0 && words.source.kinds[card.sourceKind])
    case 'reading':
      return line(card.unread.length === 0 && words.source.range(card.charStart, card.charEnd, card.totalChars))
    case 'job':
      return line(words.runs.job(card.jobId))
  }
}

function Imprint({ card: { sources } }: { card: CardFrame }) {
  const { report } = useWords()
  return sources.map((source) => (
    <section key={source.id} className="item">
      <h3>
        <Shared view={[sourceName(source, source.id), source.standing && flagsView([report.marks[source.standing]])]} />
      </h3>
      <Shared view={imprintView(source)} />
    </section>
  ))
}

function Credibility({ card }: { card: SourceCard }) {
  const { source: words } = useWords()
  return (
    <section className="item">
      <div className="row">
        <span className="badge status quiet">{words.kinds[card.sourceKind]}</span>
        <b>{words.score(card.score)}</b>
      </div>
      <p className="hint">{words.caveat}</p>
      <Lines lines={card.signals.map(({ weight, reason }) => `${weight > 0 ? '+' : ''}${weight} · ${reason}`)} />
    </section>
  )
}

function Body({ card }: { card: Card }) {
  const words = useWords()
  switch (card.kind) {
    case 'claims':
      return <Claims card={card} />
    case 'quotes':
      return <Quotes card={card} />
    case 'origins':
      if (!card.lineage) return <p className="item hint">{words.origins.tooFew}</p>
      return (
        <section className="item">
          <Picture card={card} />
        </section>
      )
    case 'source':
      return (
        <>
          <Imprint card={card} />
          <Credibility card={card} />
        </>
      )
    case 'reading':
      return <Imprint card={card} />
    case 'job':
      return null
  }
}

/** A result. `children` are more rows for its foot. */
export function CardView({ card, children }: { card: Card; children?: ReactNode }) {
  const words = useWords()
  const { report } = words
  const { papers, unread, problems, notes, lineage } = card
  const run = card.kind === 'claims' ? card.run : undefined
  const unreadLines = unread
    .filter(({ id }) => !run || !notes.some((note) => note.startsWith(`${id} could not be read`)))
    .map(({ id, reason }) => report.unread(id, report.message(reason)))
  const hasPicture = lineage !== null && card.kind !== 'origins'
  return (
    <div className={card.inline > 0 ? 'card unchecked' : 'card'}>
      {card.inline > 0 && <Notice>{words.inline(card.inline)}</Notice>}
      {papers.map(({ id, status, reason }) => (
        <Notice key={id} tone={FAILING_PAPERS.includes(status) ? 'bad' : 'doubt'}>
          <b>{words.papers[status]}</b> <bdi>{id}</bdi>
          {report.colon + report.message(reason)}
        </Notice>
      ))}
      {[...new Set([...problems, ...(run ? [] : unreadLines)])].map((problem) => (
        <Notice key={problem}>{problem}</Notice>
      ))}
      <Body card={card} />
      <footer className="item">
        {hasPicture && (
          <Fold label={report.labels.lineage}>
            <Picture card={card} />
          </Fold>
        )}
        {(notes.length > 0 || (run && unread.length > 0)) && (
          <Fold label={words.notes} startsOpen={card.kind !== 'claims' || !card.research}>
            <Lines lines={[...notes, ...(run ? unreadLines : [])]} />
          </Fold>
        )}
        {card.omitted > 0 && <p className="hint">{words.notesOmitted(card.omitted)}</p>}
        {children}
        {run && (
          <p className="hint">
            {[report.judge + report.colon + run.capabilities.judge, ...report.spend(run.spend)].join(' · ')}
          </p>
        )}
      </footer>
    </div>
  )
}
