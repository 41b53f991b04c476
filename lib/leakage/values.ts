// One spelling for the numbers, dates and truth values that spreadsheets write in many.

/** How one file writes what could be read in two ways: `1.234` and `01/02/2024`. */
export interface Locale {
  decimalComma: boolean
  dayFirst: boolean
}

const MAX_CHARS = 40
const PLAIN: Locale = { decimalComma: false, dayFirst: false }
const ALREADY_PLAIN = /^(?:-?(?:0|[1-9]\d*)(?:\.\d?[1-9])?|\d{4}-\d\d-\d\d)$/
const TRUTH = /^(?:(true|wahr|vrai)|false|falsch|faux)$/i
const NUMBER = /^'?(-?)[$€£¥￥]? ?(-?)(\d[\d.,' \u00a0\u202f]*?)\s?[$€£¥￥]?(%?)$/
const GROUPED = /^([1-9]\d{0,2}([.,' \u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/
const DATE = /^(\d{1,4})([-/.年])(\d\d?)(?:\2|月)(\d{1,4})日?(?:[ T](\d\d?):(\d\d)(?::(\d\d))?(?: ?([AP])M)?)?$/

/** The locale that most of some cells show. Where none does, semicolons between them suggest a decimal comma. */
export function localeOf(cells: string[], separator: string): Locale {
  const times = (pattern: RegExp): number =>
    cells.filter((cell) => cell.length <= MAX_CHARS && pattern.test(cell)).length
  const commas = times(/^\D?(?:[\d.]*\d,(?:\d\d?|\d{4,})|(?:0|\d{4,}),\d+)\s?\D?$/)
  const points = times(/^\D?(?:[\d,]*,\d{3}\.\d+|\d+\.(?:\d\d?|\d{4,})|(?:0|\d{4,})\.\d+)\s?\D?$/)
  return {
    decimalComma: commas === points ? separator === ';' : commas > points,
    dayFirst: times(/^(?:1[3-9]|[23]\d)[-/]\d\d?[-/]\d{4}/) > 0,
  }
}

/** A number with no more digits than a spreadsheet shows: ten, or six of a very small one. */
function shown(number: number): string {
  const size = Math.abs(number)
  return String(Number(size < 1e-4 ? number.toPrecision(6) : size < 1 ? number.toFixed(9) : number.toPrecision(10)))
}

function plainNumber(value: string, { decimalComma }: Locale): string | undefined {
  // A greater one may be an id that has lost its digits, which must stay visible.
  const power = /^-?\d+(?:[.,]\d+)?e[+-]\d+$/i.test(value) ? Number(value.replace(',', '.')) : Number.NaN
  if (Math.abs(power) < 1e11) return Number.isInteger(power) ? String(power) : shown(power)
  const [, before, after, digits = '', percent] = NUMBER.exec(value) ?? []
  const grouped = GROUPED.exec(digits)
  const isFraction = digits.length <= 7 && grouped?.[2] === (decimalComma ? ',' : '.') && !grouped[3]
  const bare = grouped && !isFraction ? `${grouped[1]?.replace(/\D/g, '')}.${grouped[3] ?? ''}` : digits
  const [, whole, fraction] = /^0*(\d+?)(?:[.,](\d*?)0*)?$/.exec(bare) ?? []
  if (!whole) return undefined
  const number = `${before || after}${whole}${fraction ? `.${fraction}` : ''}`
  return (fraction && fraction.length > 2 && whole.length < 8 ? shown(Number(number)) : number) + percent
}

function plainDate(value: string, { dayFirst }: Locale): string | undefined {
  const [, first = '', mark, second = '', third = '', hour = '0', minute = '00', seconds = '00', half] =
    DATE.exec(value) ?? []
  if (first.length !== 4 && third.length !== 4) return undefined
  const isDayFirst = dayFirst || mark === '.' || Number(first) > 12
  const parts =
    first.length === 4 ? [first, second, third] : isDayFirst ? [third, second, first] : [third, first, second]
  const hours = half ? (Number(hour) % 12) + (half === 'P' ? 12 : 0) : Number(hour)
  const time = ` ${String(hours).padStart(2, '0')}:${minute}:${seconds}`
  return parts.map((part) => part.padStart(2, '0')).join('-') + (time === ' 00:00:00' ? '' : time)
}

/** A cell in one spelling: `007` as `7`, `1.234,50 €` as `1234.5`, `2024/1/5` as `2024-01-05`. Other text stays. */
export function plainValue(value: string, locale: Locale = PLAIN): string {
  if (value.length > MAX_CHARS || ALREADY_PLAIN.test(value)) return value
  const truth = TRUTH.exec(value)
  if (truth) return String(truth[1] !== undefined)
  if (/^[０-９][０-９．，.,/-]*$/.test(value)) return plainValue(value.normalize('NFKC'), locale)
  return /^\D{0,3}\d/.test(value) ? (plainNumber(value, locale) ?? plainDate(value, locale) ?? value) : value
}

/** Whether a cell is a number or a date. */
export function isFigure(cell: string): boolean {
  return /^-?\d[\d\s.:%eE+-]*$/.test(plainValue(cell))
}
