import type { CardFrame, CardQuote, Pieces, QuotesCard } from '../../dsh/cards/types.js'
import { html, type Markup } from '../../render/html/markup.js'
import { useWords } from '../host.js'
import { Fold, Notice, Shared, type Tone } from '../parts.js'
import { Passage } from './passage.js'

const WRONG: CardQuote['status'][] = ['ALTERED', 'WRONG_SOURCE', 'NOT_FOUND', 'NEVER_SEEN']

/** An address that was fetched verifies nothing, and nor does a quotation that may be out of its context. */
function toneOf({ kind, status, warnings }: CardQuote): Tone {
  if (WRONG.includes(status)) return 'bad'
  if (status === 'TOO_SHORT' || status === 'USER_SUPPLIED') return 'quiet'
  if ((status !== 'VERIFIED' && status !== 'READ') || warnings.length > 0) return 'doubt'
  return kind === 'quote' ? 'good' : 'plain'
}

/** An empty mark stands where the other side has words. */
function marked(pieces: Pieces, side: 'quote' | 'source'): Markup {
  const change = (text: string): Markup => (side === 'quote' ? html`<del>${text}</del>` : html`<ins>${text}</ins>`)
  return html`<blockquote dir="auto">${pieces.map(([text, changed]) => (changed ? change(text) : text))}</blockquote>`
}

function QuoteRow({ quote, card }: { quote: CardQuote; card: CardFrame }) {
  const { quotes: words, report } = useWords()
  const { kind, status, reason, original, passage, where, warnings } = quote
  const source = card.sources.find(({ id }) => id === passage?.docId)
  const diff =
    original &&
    html`<dl class="diff"><dt>${words.quoted}</dt><dd>${marked(quote.words, 'quote')}</dd>
      <dt>${words.original}</dt><dd>${marked(original, 'source')}</dd></dl>`
  return (
    <article className="item">
      <div className="row">
        <span className={`badge status ${toneOf(quote)}`}>
          {kind !== 'quote' && status === 'READ' ? words.fetched : words.statuses[status]}
        </span>
        {!passage && where && <bdi className="hint">{where}</bdi>}
      </div>
      <Shared view={diff || marked(quote.words, 'quote')} />
      {status !== 'VERIFIED' && status !== 'READ' && !diff && <p className="hint reason">{report.message(reason)}</p>}
      {warnings.map((warning) => (
        <Notice key={warning}>{warning}</Notice>
      ))}
      {passage && (
        <Fold className="citation-row" label={<bdi>{where}</bdi>}>
          <Passage citation={passage} source={source} found={status === 'VERIFIED' ? undefined : words.ownWords} />
        </Fold>
      )}
    </article>
  )
}

/** Checked quotations and addresses. */
export function Quotes({ card }: { card: CardFrame & QuotesCard }) {
  const words = useWords()
  return (
    <>
      {card.total === 0 && <p className="item hint">{words.quotes.none}</p>}
      {card.quotes.map((quote, index) => (
        <QuoteRow key={index} quote={quote} card={card} />
      ))}
      {card.total > card.quotes.length && <Notice>{words.noRoom(card.total - card.quotes.length)}</Notice>}
    </>
  )
}
