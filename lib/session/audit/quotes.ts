import { anchorQuotesAsync } from '../../anchor/index.js'
import type { Anchor } from '../../anchor/types.js'
import { DeepResearchError } from '../../errors.js'
import { fieldsOf } from '../../failures/index.js'
import { some } from '../../render/text.js'
import { extractDocument } from '../../sources/extract.js'
import { isRemote } from '../../sources/urls.js'
import { orFault } from '../family.js'
import type { Addresses } from './addresses.js'
import { stringsIn } from './arguments.js'
import type { Dossier } from './evidence.js'
import { type Evidence, type Finding, type Moment, origin, precedes, reference } from './model.js'

/** The most pairs of a quotation and a result. */
const MAX_PAIRS = 5_000_000

interface Hit {
  evidence: Evidence
  anchor: Anchor
}

/** A quotation to look for, and the best that was found. */
export interface Quote {
  words: string
  at: Moment
  /** The addresses that it cites. */
  cites: string[]
  best?: Hit
  /** Where the words came back that the model had written itself. */
  echo?: Evidence
  /** Whether a text was too repetitive to search. */
  unsearched?: boolean
}

/** A result as the model read it, and without the markup that stands between its words. */
async function readingsOf(text: string, signal: AbortSignal | undefined): Promise<string[]> {
  const readings = [
    text,
    text.replace(/\[([^[\]\n]{1,300})\]\((?:[^()\s]|\([^()\s]{0,200}\)){1,1000}(?: "[^"\n]{0,300}")?\)/g, '$1'),
    text.replace(/^[ \t]{0,80}\/\/[/!]?/gm, ''),
  ]
  if (/^\s*[[{]/.test(text)) readings.push(stringsIn(fieldsOf(`{"value":${text}}`)).join('\n\n'))
  if (/<\/(?:p|div|body|article)>/i.test(text)) {
    const page = await orFault(extractDocument(Buffer.from(text), { contentType: 'text/html; charset=utf-8', signal }))
    if (!(page instanceof Error)) readings.push(page.fullText)
  }
  return [...new Set(readings)].filter((reading) => reading !== '')
}

/** Searches the evidence for quotations, and says what became of each. */
export class Quotes {
  readonly #dossier: Dossier
  readonly #addresses: Addresses
  readonly #cited = new Map<Quote, Set<Evidence>>()

  constructor(dossier: Dossier, addresses: Addresses) {
    this.#dossier = dossier
    this.#addresses = addresses
  }

  /** Whether the session has seen what a quotation cites, and `evidence` is known to be something else. */
  #isElsewhere(quote: Quote, evidence: Evidence): boolean {
    const cited =
      this.#cited.get(quote) ?? new Set(quote.cites.flatMap((address) => this.#addresses.from(address, quote.at)))
    this.#cited.set(quote, cited)
    // A file may be a download of the page that is cited.
    const mayBeCopy = !evidence.locations.some(isRemote) && quote.cites.some(isRemote)
    return cited.size > 0 && evidence.locations.length > 0 && !cited.has(evidence) && !mayBeCopy
  }

  /** A user's wording does not excuse changing a source that is cited for it. */
  #rank(quote: Quote, { evidence, anchor }: Hit): number {
    if (!anchor.ok) return (quote.cites.length > 0 && evidence.standing !== 'user' ? 4 : 1) + anchor.score / 2
    if (evidence.standing === 'doubtful') return 2
    if (evidence.standing === 'user') return 3
    if (this.#isElsewhere(quote, evidence)) return 5
    return evidence.standing === 'snippet' ? 6 : 7
  }

  async search(quotes: Quote[], signal: AbortSignal | undefined): Promise<void> {
    let [open, pairs] = [quotes, 0]
    for (const evidence of this.#dossier.evidence) {
      const later = open.filter(({ at }) => precedes(evidence, at))
      pairs += later.length
      if (pairs > MAX_PAIRS) {
        const advice = 'Audit one message, or the later ones'
        throw new DeepResearchError('INPUT_TOO_LARGE', `The audit needs more than ${MAX_PAIRS} comparisons. ${advice}`)
      }
      for (const text of later.length > 0 ? await readingsOf(evidence.text, signal) : []) {
        const anchors = await anchorQuotesAsync(
          later.map(({ words }) => words),
          text,
          { signal },
        )
        for (const [n, quote] of later.entries()) this.#weigh(quote, { evidence, anchor: anchors[n] as Anchor })
      }
      open = open.filter((quote) => !quote.best || this.#rank(quote, quote.best) < 7)
    }
  }

  #weigh(quote: Quote, hit: Hit): void {
    const { evidence, anchor } = hit
    if (anchor.code === 'SEARCH_LIMIT') quote.unsearched = true
    if (anchor.kind === 'FAILED' || (!anchor.ok && evidence.standing === 'doubtful')) return
    if (quote.best && this.#rank(quote, hit) <= this.#rank(quote, quote.best)) return
    if (!this.#dossier.ownWords.wrote(anchor.matchedText, evidence)) quote.best = hit
    else if (anchor.ok) quote.echo ??= evidence
  }

  /** What the search found of a quotation. */
  judge(quote: Quote): Finding {
    const { best, echo, at } = quote
    if (quote.unsearched && !best?.anchor.ok)
      return { status: 'UNKNOWN', reason: 'a result is too repetitive to search' }
    if (!best && !echo) {
      const reason = 'no tool returned these words before this answer'
      const image = this.#dossier.images.findLast((shown) => precedes(shown, at))
      if (!image) return { status: 'NEVER_SEEN', reason }
      return {
        status: 'UNKNOWN',
        reason: `${reason}, but an image may show them (event ${image.seq} of ${image.sessionId})`,
      }
    }
    if (!best) {
      const reason = `these are the model's own words, which came back in ${origin(echo as Evidence, at)}`
      return { status: 'NEVER_SEEN', reason, evidence: reference(echo as Evidence) }
    }
    const { evidence, anchor } = best
    const { matchedText, differences, warnings } = anchor
    const where = origin(evidence, at)
    const [status, reason]: [Finding['status'], string] = !anchor.ok
      ? ['ALTERED', `it changes the words of ${where}`]
      : evidence.standing === 'doubtful'
        ? ['UNKNOWN', `it is in ${where}, which may hold a model's words as well as a source's`]
        : evidence.standing === 'user'
          ? ['USER_SUPPLIED', `only in ${where}`]
          : this.#isElsewhere(quote, evidence)
            ? ['WRONG_SOURCE', `it cites ${some(quote.cites)}, but was seen only in ${where}`]
            : evidence.standing === 'snippet'
              ? ['SNIPPET_ONLY', `only in a snippet from ${where}`]
              : ['READ', `in ${where}`]
    return { status, reason, evidence: reference(evidence), matchedText, differences, warnings }
  }
}
