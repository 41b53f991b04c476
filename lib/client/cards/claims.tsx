import { Fragment, useState } from 'react'
import type { CardClaim, CardFrame, CardSentence, ClaimsCard } from '../../dsh/cards/types.js'
import { plain, withoutAddresses } from '../../report/plain.js'
import { marksOn, nameOf, warningsOn } from '../../report/standing.js'
import { passageTone, tallyView, verdictBadge } from '../../report/views/claim.js'
import { flagsView, type ShownSource } from '../../report/views/passage.js'
import type { Citation } from '../../verify/types.js'
import { useWords } from '../host.js'
import { Fold, Lines, Notice, Shared } from '../parts.js'
import { Passage } from './passage.js'

/** The passages of a claim that are shown before the rest is asked for. */
const AT_FIRST = 3

type Sources = ReadonlyMap<string, ShownSource>

const keyOf = ({ docId, charStart, stance }: Citation): string => `${stance} ${charStart} ${docId}`

function nameIn(sources: Sources, id: string): string {
  const source = sources.get(id)
  return source ? nameOf(source) : id
}

function CitationRow({ citation, claim, sources }: { citation: Citation; claim: CardClaim; sources: Sources }) {
  const { report } = useWords()
  const { docId, stance, quote, origins } = citation
  const source = sources.get(docId)
  const roots = origins.filter((origin) => origin !== docId).map((origin) => nameIn(sources, origin))
  const label = (
    <>
      <b className={passageTone(citation, claim)}>{report.stances[stance]}</b>
      <bdi className="name">{nameIn(sources, docId)}</bdi>
      <Shared view={flagsView(warningsOn(citation, source, report))} />
      <bdi className="glimpse">{withoutAddresses(quote)}</bdi>
    </>
  )
  return (
    <Fold className="citation-row" label={label}>
      <Passage citation={citation} source={source} />
      {roots.length > 0 && <p className="hint">{report.labels.origins + report.colon + roots.join(' · ')}</p>}
    </Fold>
  )
}

function ClaimRow({ claim, sources }: { claim: CardClaim; sources: Sources }) {
  const words = useWords()
  const { report } = words
  const [showsAll, setShowsAll] = useState(false)
  const citations = showsAll ? claim.citations : claim.citations.slice(0, AT_FIRST)
  const folded = claim.citations.length - citations.length
  const flags = [
    claim.miscited && report.marks.miscited,
    claim.incomplete && words.claims.incomplete,
    claim.expired && words.claims.expired,
    claim.supplied && words.claims.supplied,
  ].filter((flag) => flag !== false)
  return (
    <article className={claim.expired || claim.supplied ? 'item unchecked' : 'item'}>
      <div className="row">
        <Shared view={[verdictBadge(claim, report), flagsView(flags), tallyView(claim, report, claim.tallies)]} />
        {claim.recalledFrom && <span className="hint">{words.claims.recalled(claim.recalledFrom)}</span>}
      </div>
      <h3 dir="auto">{plain(claim.claim)}</h3>
      {citations.map((citation) => (
        <CitationRow key={keyOf(citation)} {...{ citation, claim, sources }} />
      ))}
      {claim.citations.length > AT_FIRST && (
        <button type="button" className="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? words.claims.fewer : words.claims.morePassages(folded)}
        </button>
      )}
      {folded === 0 && claim.moreCitations > 0 && <p className="hint">{words.noRoom(claim.moreCitations)}</p>}
      {claim.notes.length > 0 && (
        <Fold label={report.labels.notes} startsOpen={claim.verdict === 'UNVERIFIED'}>
          <Lines lines={claim.notes} />
        </Fold>
      )}
    </article>
  )
}

function Conclusion({ sentences, sources }: { sentences: CardSentence[]; sources: Sources }) {
  const { report } = useWords()
  const [open, setOpen] = useState<Citation>()
  const cited = [...new Set(sentences.flatMap(({ citations }) => citations.map(({ docId }) => docId)))]
  return (
    <section className="item">
      <h4>{report.headings.conclusion}</h4>
      <div className="conclusion" dir="auto">
        {sentences.map((sentence) => (
          <Fragment key={sentence.text}>
            {sentence.status === 'quoted' ? <q>{withoutAddresses(sentence.text)}</q> : sentence.text}
            {sentence.citations.map((citation) => (
              <button
                key={keyOf(citation)}
                type="button"
                className="cite"
                aria-label={nameIn(sources, citation.docId)}
                title={nameIn(sources, citation.docId)}
                aria-expanded={open === citation}
                onClick={() => setOpen(open === citation ? undefined : citation)}
              >
                {cited.indexOf(citation.docId) + 1}
              </button>
            ))}
            <Shared view={flagsView(marksOn({ ...sentence, citations: [] }, report))} />{' '}
          </Fragment>
        ))}
      </div>
      {open && <Passage citation={open} source={sources.get(open.docId)} />}
    </section>
  )
}

/** Claims with their verdicts and passages, after the conclusion if they answer a question. */
export function Claims({ card }: { card: CardFrame & ClaimsCard }) {
  const words = useWords()
  const { report } = words
  const { research, claims, total } = card
  const sources = new Map(card.sources.map((source) => [source.id, source]))
  return (
    <>
      {research?.partial && <Notice>{report.partial(research.stopReason, research.unchecked)}</Notice>}
      {!!research?.conclusion.length && <Conclusion sentences={research.conclusion} sources={sources} />}
      {total === 0 && !research && <p className="item hint">{card.run ? report.noClaims : words.claims.noneStored}</p>}
      {claims.map((claim, index) => (
        <ClaimRow key={index} claim={claim} sources={sources} />
      ))}
      {total > claims.length && <Notice>{words.noRoom(total - claims.length)}</Notice>}
      {!!card.expired && <p className="item hint">{words.claims.expiredLeftOut(card.expired)}</p>}
      {!!research?.limits.length && (
        <section className="item">
          <h4>{report.headings.limits}</h4>
          <Lines lines={research.limits} />
        </section>
      )}
    </>
  )
}
