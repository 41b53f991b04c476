import { isIrregular } from '../terms.js'
import { EXISTENTIAL, FINITE, LIMIT, NEGATION, SPEECH } from './cues.js'
import { compareFigures, type Figure } from './figures.js'
import { type Omission, omissionsOf, startsOf, widensWhenShortened } from './omissions.js'
import type { Reading, Token } from './tokens.js'

/** A longer sentence is a table or a list, and is compared only as a whole. */
const MAX_TOKENS = 300
/** With fewer words around it, another number in a name makes another subject, not a misquotation. */
const MIN_TOKENS_AROUND_LABEL = 8

/** The most characters that the subject of a Chinese sentence is taken to have. */
const MAX_SUBJECT = 8

/** What one sentence of a source does to a claim. */
export type Finding =
  | { kind: 'states'; whole: boolean }
  | { kind: 'figure'; claimed: Figure; stated: Figure }
  | { kind: 'negation' }
  | { kind: 'opposite'; claimed: string; stated: string }

interface Alignment {
  pairs: [claimed: Token, stated: Token][]
  omitted: Omission[]
}

/** Pairs each token of the claim with one of the source, in order, leaving out only what may be left out. */
function align(claim: Token[], source: Token[], omissions: Omission[], exact: boolean): Alignment | undefined {
  const failed = new Set<number>()
  const from = (i: number, j: number): Alignment | undefined => {
    if (i === claim.length && j === source.length) return { pairs: [], omitted: [] }
    if (failed.has(i * (source.length + 1) + j)) return undefined
    const [claimed, stated] = [claim[i], source[j]]
    const fits = claimed && stated && claimed.key === stated.key && (!exact || isSame(claimed, stated))
    const rest = fits ? from(i + 1, j + 1) : undefined
    if (claimed && stated && rest) return { ...rest, pairs: [[claimed, stated], ...rest.pairs] }
    for (const omission of omissions) {
      const after = omission.from === j && omission.to > j ? from(i, omission.to) : undefined
      if (after) return { ...after, omitted: [omission, ...after.omitted] }
    }
    failed.add(i * (source.length + 1) + j)
    return undefined
  }
  return from(0, 0)
}

function isPast({ form, auxiliary }: Token): boolean {
  return auxiliary ? auxiliary === 'did' : /ed$/.test(form) || (isIrregular(form) && !/(?:s|ing)$/.test(form))
}

/** Whether two tokens agree in all but negation, direction and figure. "A cause" does not make "the cause". */
function isAlike(claimed: Token, stated: Token): boolean {
  if (stated.isScareQuoted && !claimed.isScareQuoted) return false
  if (claimed.article === 'the' && stated.article === 'a' && claimed.start > 0) return false
  if (claimed.form === stated.form && claimed.auxiliary === stated.auxiliary) return true
  return Boolean(claimed.auxiliary ?? stated.auxiliary ?? claimed.pole) && isPast(claimed) === isPast(stated)
}

function isSame(claimed: Token, stated: Token): boolean {
  const figures = claimed.figure && stated.figure && compareFigures(claimed.figure, stated.figure)
  const words =
    claimed.form === stated.form ||
    (stated.pole !== undefined && claimed.pole === stated.pole && areTwins(claimed, stated))
  return words && isAlike(claimed, stated) && claimed.negation === stated.negation && (figures ?? 'same') === 'same'
}

/** Words for one direction mean the same only of a figure: "rose 5%" and "grew 5%", but not "grew rice". */
function areTwins(claimed: Token, stated: Token): boolean {
  return claimed.measures === true && stated.measures === true
}

/** The one figure that differs. Where several do, the sentence is about something else, unless two changed places. */
function changedFigure(changes: Alignment['pairs'], { pairs, omitted }: Alignment): Finding | undefined {
  const figures = changes.map((pair) => pair.map((token) => token.figure) as [Figure, Figure])
  const [[claimed, stated], second] = figures as [[Figure, Figure], ...[Figure, Figure][]]
  if (figures.some((pair) => compareFigures(...pair) !== 'different')) return undefined
  const isRepeated = figures.every(
    ([ours, theirs]) => Object.is(ours.value, claimed.value) && Object.is(theirs.value, stated.value),
  )
  const isSwapped = figures.length === 2 && second?.[0].value === stated.value && second[1].value === claimed.value
  const areAllDates = figures.every(([ours]) => ours.date)
  if (!isRepeated && !isSwapped && !areAllDates) return undefined
  if (stated.isLabel && (pairs.length < MIN_TOKENS_AROUND_LABEL || omitted.some(({ narrows }) => narrows)))
    return undefined
  return { kind: 'figure', claimed, stated }
}

/** A negation or an opposite in the main clause of a statement that cannot be true both ways. */
function reversal(claim: Reading, start: number, [claimed, stated]: [Token, Token]): Finding | undefined {
  const from = claim.tokens[start]?.start ?? 0
  const [lead, rest] = [claim.text.slice(from, claimed.start), claim.text.slice(claimed.end)]
  const isEmbedded = /\b(?:that|to|with|without)\b/.test(lead) || SPEECH.test(lead) || /^\p{sc=Han}{0,3}的./u.test(rest)
  if (isEmbedded || EXISTENTIAL.test(lead) || NEGATION.test(lead)) return undefined
  if (claimed.pole === stated.pole)
    return Boolean(claimed.negation) !== Boolean(stated.negation) ? { kind: 'negation' } : undefined
  // "Higher doses harm" and "lower doses harm" can both hold: only what is said of the subject reverses.
  const isSaidOfSubject = lead !== '' && !claimed.article && !/(?:\b(?:of|in|for|by|at|on|from|and)|,) ?$/.test(lead)
  if (claimed.negation || stated.negation || !isSaidOfSubject || LIMIT.test(lead) || /\bcan\b/.test(lead))
    return undefined
  return { kind: 'opposite', claimed: claimed.form, stated: stated.form }
}

function findingOf(claim: Reading, start: number, alignment: Alignment): Finding | undefined {
  const { pairs, omitted } = alignment
  if (!pairs.every((pair) => isAlike(...pair))) return undefined
  const changes = pairs.filter((pair) => !isSame(...pair))
  const narrowed = omitted.some(({ narrows }) => narrows)
  const asStated = pairs
    .map(([, { negation, form, figure }]) => `${negation ?? ''} ${figure?.written ?? form}`)
    .join(' ')
  if (narrowed && widensWhenShortened(asStated.replace(/(?<=\p{sc=Han}) +/gu, ''))) return undefined
  const [first] = changes
  if (!first) return { kind: 'states', whole: omitted.length === 0 }
  if (changes.every(([claimed, stated]) => claimed.figure && claimed.negation === stated.negation))
    return changedFigure(changes, alignment)
  const [claimed, stated] = first
  const agrees = !claimed.figure || !stated.figure || compareFigures(claimed.figure, stated.figure) === 'same'
  return changes.length === 1 && agrees ? reversal(claim, start, first) : undefined
}

/** A Chinese date stands before the subject or after it. Before 的 it belongs to a noun, and stays. */
function chineseOrders(tokens: Token[]): Token[][] {
  const at = tokens.findIndex(({ figure }) => figure?.date)
  const date = tokens[at]
  const rest = tokens.filter((token, n) => token !== date && !(n === at - 1 && /^[于在]$/.test(token.form)))
  if (
    !date ||
    at > MAX_SUBJECT ||
    rest.slice(0, MAX_SUBJECT + 2).some(({ form }) => /^[的自从到至比较前后]$/.test(form))
  )
    return [tokens]
  const places = at > 0 ? [0] : Array.from({ length: Math.min(MAX_SUBJECT, rest.length) }, (_, n) => n + 1)
  return [tokens, ...places.map((place) => rest.toSpliced(place, 0, date))]
}

/** The claim as it stands, and with its date at the other end: "In 2004, X formed" is "X formed in 2004". */
function wordOrders(tokens: Token[]): Token[][] {
  if (tokens.some(({ form }) => /\p{sc=Han}/u.test(form))) return chineseOrders(tokens)
  const isDate = (at: number): boolean => tokens.at(at)?.form === 'in' && tokens.at(at + 1)?.figure?.date !== undefined
  // With two clauses or dates, it is not plain which of them a date belongs to.
  const isSimple = tokens.filter(({ form }) => FINITE.test(form) && !/^(?:was|were|had)$/.test(form)).length <= 1
  if (!isSimple || tokens.some(({ form }) => /^(?:that|who|which|and)$/.test(form))) return [tokens]
  if (isDate(0)) return [tokens, [...tokens.slice(2), ...tokens.slice(0, 2)]]
  return isDate(-2) ? [tokens, [...tokens.slice(-2), ...tokens.slice(0, -2)]] : [tokens]
}

/** What a sentence does to a claim that repeats it but for harmless omissions and one change; else `undefined`. */
export function compare(claim: Reading, source: Reading): Finding | undefined {
  const isWhole = claim.tokens.length === source.tokens.length && claim.tokens.length > 0
  if (
    isWhole &&
    claim.tokens.every((token, at) => token.key === source.tokens[at]?.key && isSame(token, source.tokens[at]))
  )
    return { kind: 'states', whole: true }
  if (source.tokens.length > MAX_TOKENS) return undefined
  const keys = new Set(source.tokens.map(({ key }) => key))
  const starts = startsOf(claim)
  const start = starts.at(-1) as number
  // A claim's own "However," says nothing, but its "The study found that" does.
  const isBare = !/that|according|显示|表明|发现|证实|据/i.test(claim.text.slice(0, claim.tokens[start]?.start))
  const forms = [claim.tokens, ...(start > 0 && isBare ? [claim.tokens.slice(start)] : [])]
    .filter((tokens) => tokens.length >= 2 && tokens.every(({ key }) => keys.has(key)))
    .flatMap(wordOrders)
  if (forms.length === 0) return undefined
  const omissions = omissionsOf(source)
  for (const exact of [true, false]) {
    for (const tokens of forms) {
      const alignment = align(tokens, source.tokens, omissions, exact)
      const finding = alignment && findingOf(claim, start, alignment)
      if (finding) return finding
    }
  }
  return undefined
}
