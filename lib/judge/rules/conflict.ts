import { termsOf } from '../terms.js'
import { compareFigures, type Figure, figuresIn } from './figures.js'
import { plain } from './tokens.js'

/** A figure with the word after it, which tells what a bare number counts. */
type Counted = Figure & { noun: string | undefined; opensRange: boolean }

function countedIn(words: string): Counted[] {
  const text = plain(words)
  return figuresIn(text).map((figure) => {
    const rest = text.slice(figure.end, figure.end + 30)
    return { ...figure, noun: termsOf(rest)[0], opensRange: /^ ?(?:to|and|or|[-~至到]) ?\d/.test(rest) }
  })
}

function agrees(claimed: Counted, stated: Counted): boolean {
  // In "5 to 10 million" the first number has no scale or unit of its own.
  const [ours, theirs] = [claimed, stated].map(({ written }) => /\d[\d.,]*/.exec(written)?.[0])
  if ((claimed.opensRange || stated.opensRange) && ours !== undefined && ours === theirs) return true
  return ['same', 'near'].includes(compareFigures(claimed, stated))
}

function unmatched(claimed: Counted[], stated: Counted[]): Counted[] {
  const isIdiom = ({ written }: Figure): boolean => /^(?:one|一)$/i.test(written)
  return claimed.filter((ours) => !ours.isLabel && !isIdiom(ours) && !stated.some((theirs) => agrees(ours, theirs)))
}

/** The figures and dates of a claim that a passage has in no spelling, unit or rounding, as the claim writes them. */
export function missingFigures(claim: string, passage: string): string[] {
  return unmatched(countedIn(claim), countedIn(passage)).map(({ written }) => written)
}

/**
 * A figure or date of the claim that the passage lacks, beside one of the same kind that the passage has in its place.
 * It is a reason to refuse support, and too little to prove a contradiction.
 */
export function figureConflict(claim: string, passage: string): { claimed: string; stated: string } | undefined {
  const [claimed, stated] = [countedIn(claim), countedIn(passage)]
  const spare = stated.filter((theirs) => !theirs.isLabel && !claimed.some((ours) => agrees(ours, theirs)))
  for (const ours of unmatched(claimed, stated)) {
    const rival = spare.find((theirs) => {
      const isOfKind = ours.date
        ? theirs.date
        : ours.kind !== 'count' || ours.noun === theirs.noun || (ours.step > 1 && theirs.step > 1)
      return isOfKind && compareFigures(ours, theirs) === 'different'
    })
    if (rival) return { claimed: ours.written, stated: rival.written }
  }
  return undefined
}
