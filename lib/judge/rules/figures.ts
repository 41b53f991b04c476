import { before, outermost, type Span } from '../../check/spans.js'
import { NUMERAL, type Numeral, ORDINALS, readNumeral } from './numerals.js'
import { type Unit, unitAt, unitNamed } from './units.js'

/** A number with its unit, or a date. */
export interface Figure extends Span, Numeral, Unit {
  written: string
  bound: 'exact' | 'about' | 'over' | 'under'
  /** It is one of the bounds that may equal the figure or lie just below: "at least", "up to", "nearly". */
  isSoft?: boolean
  /** Year, month and day, as far as they are given. */
  date?: (number | undefined)[]
  /** It names a thing and measures none: "IL-6", "type 2", "the first trial". */
  isLabel: boolean
}

/** How a claim's figure stands to a source's. `near` is a rounding or a bound that may hold. */
export type Agreement = 'same' | 'near' | 'different' | 'unrelated'

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')
const MONTH =
  '(?<m>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b'
const DAY = '(?<d>[0-3]?\\d)(?:st|nd|rd|th)?\\b'
const YEAR = '(?<y>[12]\\d{3})\\b'
const HAN_MONTH =
  '(?<m>[01]?\\d|十?[一二]|[三四五六七八九十]) ?月份?(?: ?(?<d>[0-3]?\\d|[一二三四五六七八九十]{1,3}) ?[日号])?'
const DATES = [
  `\\b${DAY} (?:of )?${MONTH}(?:\\.? ?,? ${YEAR})?`,
  `\\b${MONTH}\\.? ${DAY}(?: ?, ?${YEAR.replace('<y>', '<y2>')}| ${YEAR})?`,
  `\\b${MONTH}\\.?(?: of|,)? ${YEAR}`,
  `(?<=\\b(?:[Ii]n|[Ss]ince|until|last|early|late) )${MONTH}`,
  '\\b(?<y>[12]\\d{3})[-/](?<m>[01]?\\d)[-/](?<d>[0-3]?\\d)\\b',
  `(?<!\\d)(?<y>[12]\\d{3}|[一二][〇零一二三四五六七八九]{3}) ?年(?![代多前])(?: ?${HAN_MONTH})?`,
  `(?<!\\d)${HAN_MONTH}`,
].map((pattern) => new RegExp(pattern, 'g'))

const BOUNDS: [Figure['bound'], RegExp][] = [
  ['about', /(?:\b(?:about|around|approximately|roughly|an estimated) |[~∼≈] ?|大约|(?<![纽合条节])约)$/i],
  ['over', /(?:(?<!\bnot? )\b(?:more than|greater than|over|above|at least) |(?<!不)超过|至少|逾)$/i],
  ['under', /(?:(?<!\bnot? )\b(?:less than|fewer than|under|below|at most|up to) |不到|不足|不超过)$/i],
]
const NEARLY = /(?:\b(?:nearly|almost) |[将接]近|(?<![最附])近)$/i
const SOFT = /^(?:at |up to|nearly|almost|至少|不超过|[将接]?近)/i
const NUMBER = new RegExp(
  `(?<currency>(?:US|HK)?\\$ ?|[€£¥] ?|\\b(?:USD|EUR|GBP|RMB|CNY) ?)?(?<lead>百分之|第)?(?<minus>(?<![^\\s(=:,\\p{sc=Han}])-(?=[\\d.])|\\bminus |零下|负(?=\\d))?` +
    `(?<number>${NUMERAL})(?<nth>(?<=\\d)(?:st|nd|rd|th)\\b)?|\\b(?<ordinal>${ORDINALS.join('|')})\\b`,
  'giu',
)
const MEASURE_WORD = /^[个名位人次家项种条件所座只台辆艘架例起份届场部本枚颗层倍成]/
const NAMES_A_THING =
  /(?:\p{sc=Latin}-?|\p{sc=Greek}-?|\b(?:[Tt]ype|[Pp]hase|[Ss]tage|[Gg]rade|class|group|version|chromosome|season) |(?<!\p{L})(?!(?:The|These|Those|In|Of|On|At|For|From|With|After|Among|All|Only|Just|Some|Another)\b)\p{Lu}\p{Ll}+ )$/u
const RANKS =
  /(?:\b(?:is|was|are|were|ranks?|ranked|finished|came|placed) (?:the |its |his |her )?|排名|位居|位列|[是为]\p{sc=Han}{0,4})$/u

function datesIn(text: string): Figure[] {
  return DATES.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ({ 0: written, index: start, groups = {} }): Figure => {
      const date = [groups.y ?? groups.y2, groups.m, groups.d].map((part) =>
        part === undefined ? undefined : MONTHS.indexOf(part.slice(0, 3)) + 1 || readNumeral(part).value,
      )
      const value = date[1] === undefined ? (date[0] as number) : Number.NaN
      const end = start + written.length
      return { start, end, written, date, value, step: 1, kind: 'date', size: 1, bound: 'exact', isLabel: false }
    }),
  )
}

function numberOf(text: string, { 0: found, index, groups = {} }: RegExpExecArray): Figure | undefined {
  const { currency, lead, minus, number = '', nth, ordinal } = groups
  let [start, end] = [index, index + found.length]
  const short = currency ? (/^(?:[kmb])\b/i.exec(text.slice(end, end + 2))?.[0] ?? '') : ''
  end += short.length
  const { value, step } = ordinal
    ? { value: ORDINALS.indexOf(ordinal.toLowerCase()) + 1, step: 1 }
    : readNumeral(number + short)
  const preceding = before(text, start, 24)
  const isOrdinal = Boolean(nth ?? ordinal) || lead === '第'
  const isGlued = !currency && /(?:\p{sc=Latin}|\p{sc=Greek})-?$/u.test(preceding)
  const after = isOrdinal || isGlued ? undefined : unitAt(text, end)
  // Alone, a Chinese numeral is mostly part of a word: 一些, 统一, 十分.
  if (/^\p{sc=Han}$/u.test(number) && !lead && !after && !MEASURE_WORD.test(text.charAt(end))) return undefined
  const given = currency ? unitNamed(currency.trim()) : lead === '百分之' ? unitNamed('%') : undefined
  const unit = given ?? after?.unit ?? { kind: isOrdinal ? 'ordinal' : 'count', size: 1 }
  if (after && after.unit.kind === unit.kind) end = after.end
  const isYear = unit.kind === 'count' && !isGlued && !minus && /^(?:1\d|20)\d\d$/.test(number)
  let bound: Figure['bound'] = /[多余]/.test(text.slice(start, end)) ? 'over' : 'exact'
  for (const [name, words] of isYear ? [] : [...BOUNDS, ['about', NEARLY] as const]) {
    const length: number = bound === 'exact' ? (words.exec(preceding)?.[0].length ?? 0) : 0
    if (length > 0) [bound, start] = [name, start - length]
  }
  const isPlain = unit.kind === 'count' && !isYear && bound === 'exact' && step <= 1 && !number.includes(',')
  const isNamed = NAMES_A_THING.test(preceding) || /^-?\p{sc=Latin}/u.test(text.charAt(end))
  const isLabel = isOrdinal ? !RANKS.test(preceding) : isPlain && isNamed
  const figure = {
    start,
    end,
    written: text.slice(start, end),
    value: minus ? -value : value,
    step,
    ...unit,
    bound,
    isLabel,
  }
  if (SOFT.test(figure.written)) return { ...figure, isSoft: true }
  return isYear ? { ...figure, date: [value, undefined, undefined] } : figure
}

/** The figures and dates of a text in NFKC with single spaces, in order. */
export function figuresIn(text: string): Figure[] {
  const numbers = Array.from(text.matchAll(NUMBER), (match) => numberOf(text, match) ?? []).flat()
  const dates = datesIn(text)
  // A date comes first where a bound before its day would start earlier: "about 4 June".
  const apart = numbers.filter(({ start, end }) => dates.every((date) => date.end <= start || date.start >= end))
  return outermost([...dates, ...apart])
}

function compareDates(claimed: (number | undefined)[], stated: (number | undefined)[]): Agreement {
  const both = [0, 1, 2].filter((at) => claimed[at] !== undefined && stated[at] !== undefined)
  if (both.length === 0) return 'unrelated'
  if (both.some((at) => claimed[at] !== stated[at])) return 'different'
  return both.length === claimed.filter((part) => part !== undefined).length ? 'same' : 'near'
}

/** Whether `other` lies on the open side of a bound. */
function allows({ bound }: Figure, own: number, other: number): boolean {
  return (bound === 'over' && other >= own) || (bound === 'under' && other <= own)
}

/** How a figure of a claim stands to one of a source. */
export function compareFigures(claimed: Figure, stated: Figure): Agreement {
  if (claimed.date && stated.date) return compareDates(claimed.date, stated.date)
  if (claimed.kind !== stated.kind) return claimed.value === stated.value ? 'near' : 'unrelated'
  if (Number.isNaN(claimed.value + stated.value)) return claimed.written === stated.written ? 'same' : 'different'
  const converted = claimed.size !== stated.size
  if (converted && typeof claimed.size === 'string') return claimed.value === stated.value ? 'different' : 'unrelated'
  const [ours, theirs] = [claimed, stated].map(({ size }) => (typeof size === 'number' ? size : 1)) as [number, number]
  const [a, b] = [claimed.value * ours, stated.value * theirs]
  const [gap, larger] = [Math.abs(a - b), Math.max(Math.abs(a), Math.abs(b))]
  const bounds = [claimed.bound, stated.bound]
  if (gap <= larger * 1e-12) {
    if (claimed.bound === stated.bound && claimed.isSoft !== stated.isSoft) return 'near'
    if (claimed.bound === stated.bound || (claimed.bound === 'about' && stated.bound === 'exact')) return 'same'
    return bounds.includes('over') && bounds.includes('under') ? 'different' : 'near'
  }
  if (claimed.isLabel || stated.isLabel) return 'different'
  // "Up to" gives the greatest case, so another value is another statement.
  if ([claimed, stated].every(({ written }) => /^up to/i.test(written))) return 'different'
  if (allows(claimed, a, b) || (claimed.bound !== stated.bound && allows(stated, b, a))) return 'near'
  if (claimed.bound !== stated.bound && bounds.includes('about') && gap <= larger * 0.1) return 'near'
  // Zeros at the end may be rounding, but only of a figure that is within a twentieth of the other.
  const [stepA, stepB] = [claimed, stated].map(({ value, step }) => {
    const zeros = step === 1 && value >= 1000 ? (/0*$/.exec(String(value))?.[0].length ?? 0) : 0
    return step * 10 ** zeros
  }) as [number, number]
  const rounds = gap <= Math.max(stepA * ours, stepB * theirs) / 2 && gap <= larger * 0.05
  return rounds || (converted && gap <= larger * 0.02) ? 'near' : 'different'
}
