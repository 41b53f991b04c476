const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  )
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const HAN_DIGITS = '零一二三四五六七八九'
const SCALES: Record<string, number> = {
  ...{ dozen: 12, hundred: 100, thousand: 1e3, lakh: 1e5, million: 1e6, crore: 1e7, billion: 1e9, trillion: 1e12 },
  ...{ k: 1e3, m: 1e6, mn: 1e6, mln: 1e6, b: 1e9, bn: 1e9, tn: 1e12 },
  ...{ 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 },
}

/** The ordinals that are written as words, in order. */
export const ORDINALS: string[] =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth'.split(' ')

const DIGITS = '\\d{1,3}(?:,\\d{3}){1,5}(?!\\d)(?:\\.\\d+)?|\\d+(?:[.·]\\d+){0,3}|(?<![\\p{L}\\d.])\\.\\d+'
const BELOW_100 = `(?:(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(1, 10).join('|')})\\b)?|${SMALL.join('|')})\\b`
const SCALE_WORD = '(?:dozen|hundred|thousand|lakh|million|crore|billion|trillion)\\b'
const HAN = '[零〇一二两兩三四五六七八九十百千万萬亿億]'

/** A pattern for a number in digits, English words or Chinese numerals, with its scale. It needs the flags `iu`. */
export const NUMERAL: string =
  `(?:${DIGITS})(?:(?:[ -]?(?:${SCALE_WORD}|(?:bn|mn|mln|tn)\\b)){1,2}| ?[多余]?[百千万萬亿億]{1,2}(?![米克瓦卡])(?:\\d{1,4}[千万萬](?!米))?)?` +
  `|\\b(?:${BELOW_100}|(?:half )?a(?= ${SCALE_WORD}))(?:[ -]${SCALE_WORD}(?:(?: and)? ${BELOW_100})?){0,4}` +
  `|(?![百千万萬亿億])${HAN}{1,16}(?:点[零一二三四五六七八九]{1,6}[万萬亿億]{0,2})?`

/** A number as it was written. */
export interface Numeral {
  /** `NaN` for digits that make no number, such as a version. */
  value: number
  /** What its last digit stands for: 100,000 in "3.2 million". */
  step: number
}

function partsOf(written: string): (number | string)[] {
  const digits = written
    .toLowerCase()
    .replace(/[〇两兩]/g, (char) => (char === '〇' ? '零' : '二'))
    .replace(/[零一二三四五六七八九]/g, (char) => String(HAN_DIGITS.indexOf(char)))
    .replace(/[点·]/g, '.')
    .replace(/half a/, '0.5')
  return (digits.replaceAll(',', '').match(/[\d.]+|[a-z]+|[^\s\-多余]/g) ?? []).flatMap((part) => {
    if (part === 'and') return []
    if (TENS.includes(part)) return 20 + 10 * TENS.indexOf(part)
    return part === 'a' ? 1 : SMALL.includes(part) ? SMALL.indexOf(part) : part
  })
}

/** Reads what {@link NUMERAL} matched. */
export function readNumeral(written: string): Numeral {
  const groups: { value: number; scale: number }[] = []
  let [pending, step] = [0, 1]
  for (const part of partsOf(written)) {
    const scale = SCALES[part]
    if (scale === undefined) {
      pending += Number(part)
      step = 10 ** -(String(part).split('.')[1]?.length ?? 0)
      continue
    }
    // A scale multiplies all before it that is smaller: "two hundred five thousand", 三千五百万.
    while ((groups.at(-1)?.scale ?? scale) < scale) pending += groups.pop()?.value ?? 0
    groups.push({ value: (part === '十' ? pending || 1 : pending) * scale, scale })
    pending = 0
    step *= scale
  }
  // In speech the last scale is left out: 一万五 is 15,000.
  if (/[百千万萬][一二三四五六七八九]$/.test(written)) pending *= (groups.at(-1)?.scale ?? 10) / 10
  return { value: Number(groups.reduce((sum, group) => sum + group.value, pending).toPrecision(15)), step }
}
