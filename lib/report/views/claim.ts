import { type Content, html, type Markup } from '../../render/html/markup.js'
import type { Citation, Claim } from '../../verify/types.js'
import { plain } from '../plain.js'
import { type ClaimFacts, isMiscited, labelOf, sideOf, type Tally, talliesOf } from '../standing.js'
import type { Wording } from '../wording.js'

const MAX_DOTS = { origins: 8, copies: 24 }
const LOOKS = {
  SUPPORTED: { tone: 'good', path: 'M3 8.5l3.2 3.2L13 4.5' },
  CONTRADICTED: { tone: 'bad', path: 'M4 4l8 8M12 4l-8 8' },
  contested: { tone: 'doubt', path: 'M8 3v6M8 12.5v.1' },
  PARTIAL: { tone: 'doubt', path: 'M2.5 9.5c2-5 4-2 5.5-1.5s3.5 3.5 5.5-1.5' },
  NEUTRAL: { tone: 'quiet', path: 'M4 8h8' },
  UNVERIFIED: { tone: 'quiet', path: 'M5.5 5.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .8-1 1.5M8 12.5v.1' },
}

/** The class that colours a verdict. Only a claim that is supported and not contested is `good`. */
export function toneOf(claim: Pick<Claim, 'verdict' | 'contested'>): string {
  return LOOKS[labelOf(claim)].tone
}

/** The class that colours a passage. One that supports a claim is `good` only if that claim is. */
export function passageTone(citation: Citation, claim: Pick<Claim, 'verdict' | 'contested'> | undefined): string {
  const side = sideOf(citation)
  if (side !== 'for') return side ? 'bad' : 'quiet'
  return claim && citation.stance === 'SUPPORTED' && toneOf(claim) === 'good' ? 'good' : 'plain'
}

/** The verdict in words and as a sign, so that colour never carries it alone. */
export function verdictBadge(claim: Pick<Claim, 'verdict' | 'contested'>, words: Wording): Markup {
  const label = labelOf(claim)
  const { tone, path } = LOOKS[label]
  return html`<span class="badge ${tone}"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>${words.verdicts[label]}</span>`
}

/** "N sources, M origins" for each side, with a full dot for each origin and a hollow one for each further source. */
export function tallyView(claim: ClaimFacts, words: Wording, tallies: Tally[] = talliesOf(claim)): Content {
  const dots = (length: number, kind: string): Content => Array.from({ length }, () => html`<i class="${kind}"></i>`)
  const sides = tallies.map(({ side, sources, origins }) => {
    const tone = side === 'against' ? 'bad' : toneOf(claim) === 'good' ? 'good' : 'plain'
    return html`<span class="tally ${tone}"><b>${words.stances[side === 'for' ? 'SUPPORTED' : 'CONTRADICTED']}</b>
      <span>${words.tally(sources, origins)}</span>
      <span class="dots" aria-hidden="true">${dots(Math.min(origins, MAX_DOTS.origins), 'origin')}${dots(Math.min(sources - origins, MAX_DOTS.copies), 'copy')}</span></span>`
  })
  return sides.length > 0 && html`<p class="tallies">${sides}</p>`
}

/** A claim with its verdict and counts, and `content` below. The page needs `VIEW_STYLE` and the class `evidence-view`. */
export function claimView(claim: ClaimFacts & { claim: string }, words: Wording, content?: Content): Markup {
  const miscited = isMiscited(claim) && html` <span class="flag">${words.marks.miscited}</span>`
  return html`<article class="claim ${toneOf(claim)}">
    <header>${verdictBadge(claim, words)}${miscited}<h3 dir="auto">${plain(claim.claim)}</h3>${tallyView(claim, words)}</header>
    ${content}</article>`
}
