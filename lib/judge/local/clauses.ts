import { termsOf } from '../terms.js'

const MIN_TERMS = 4
/** A clause with less of a claim's terms is too little of it to count. */
const MIN_SHARE = 1 / 3
const MAX_CLAIM_CHARS = 1000
const BOUNDARY =
  /[;；，]|, | (?=(?:and|but|while|where|which|before|after|because) )|(?<=\p{Ll}{2}\.) (?=\p{Lu})|。(?=.)/gu
/** What follows such words is not asserted, or not without the rest of the claim. */
const DEPENDENT =
  /\b(?:if|unless|whether|when|only|either|neither|or|not|no|never|between|both|provided|except|false|myth)\b|n['’]t\b|如果|假如|只要|只有|除非|若|或|并非|谣言/i
const OPENS_WITHOUT_SUBJECT =
  /^(?:although|though|while|after|before|because|since|despite|according|with|as)\b|^(?:虽然|尽管|由于|因为|根据|据|随着)/i

/** The shortest start of a compound claim that is a claim by itself and is implied by the whole; else `undefined`. */
export function firstClause(claim: string): string | undefined {
  if (claim.length > MAX_CLAIM_CHARS || DEPENDENT.test(claim)) return undefined
  const total = termsOf(claim).length
  const ends = [...claim.matchAll(BOUNDARY)].map(({ index }) => index).slice(Number(OPENS_WITHOUT_SUBJECT.test(claim)))
  return ends
    .map((end) => claim.slice(0, end))
    .find((start) => {
      const held = termsOf(start).length
      return held >= Math.max(MIN_TERMS, total * MIN_SHARE) && held < total
    })
}
