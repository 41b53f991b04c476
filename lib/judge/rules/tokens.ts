import { lemmaOf } from '../terms.js'
import { NOT_NEGATING } from './cues.js'
import { type Figure, figuresIn } from './figures.js'

/** A word, sign or figure, with the small words that lean on it. */
export interface Token {
  /** The same for tokens that can stand in one place: any two figures, or a word and its opposite. */
  key: string
  /** In lower case. */
  form: string
  /** Where its article or negation starts, if it has one. */
  start: number
  end: number
  /** The punctuation before it. */
  gap: string
  article?: 'a' | 'the'
  negation?: string
  /** The "do", "does" or "did" that carries its tense. */
  auxiliary?: string
  figure?: Figure
  /** Which of two opposites it is. */
  pole?: 1 | -1
  /** It opens a few small words in quotation marks, which may be meant in irony. */
  isScareQuoted?: boolean
  /** A figure follows that says by how much, or to what. */
  measures?: boolean
}

/** A sentence as rules read it. Tokens refer to `text`. */
export interface Reading {
  text: string
  tokens: Token[]
}

/** Each row: words that mean the same, a bar, and their opposites. */
const OPPOSITES = `increase rise grow climb raise|decrease fall decline drop shrink reduce;higher|lower;more|less fewer
  larger bigger|smaller;faster|slower;longer|shorter;better|worse;older|younger;stronger|weaker;warmer|colder cooler;win|lose
  improve|worsen;approve accept|reject;activate|inhibit;promote enhance|suppress;upregulate|downregulate;before|after
  legal|illegal;safe|unsafe;effective|ineffective;possible|impossible;guilty|innocent;positively|negatively
  增长 增加 上升 上涨 提高 升高|下降 减少 下跌 降低 下滑;高于|低于;大于|小于;多于|少于;早于|晚于;盈利|亏损;批准|否决;支持|反对;促进|抑制;有效|无效;有关|无关;合法|非法;成功|失败`
const POLES = new Map<string, { key: string; pole: 1 | -1 }>()
for (const row of OPPOSITES.split(/[;\n]\s*/)) {
  for (const [side, words] of row.split('|').entries()) {
    for (const word of words.split(' ')) POLES.set(lemmaOf(word), { key: `±${row}`, pole: side === 0 ? 1 : -1 })
  }
}

const HAN_WORDS = [...POLES.keys()].filter((word) => /\p{sc=Han}/u.test(word)).join('|')
const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]'
const WORD = new RegExp(
  `${NOT_NEGATING}|${HAN_WORDS}|并没有|没有|沒有|并未|并不|并非|从未|${UNSPACED}|(?:(?!${UNSPACED})[\\p{L}\\p{M}])+|[\\p{N}\\p{S}%/&#]|(?<=[\\p{L}\\d(/])-(?=[ )/]|$)`,
  'gu',
)
const NEGATIONS = new Map([
  ...['not', '不', '并不', '未', '并未', '没', '沒', '没有', '沒有', '并没有', '并非'].map(
    (word) => [word, 'not'] as const,
  ),
  ...['never', '从未'].map((word) => [word, 'never'] as const),
  ['no', 'no'] as const,
])
const SPELLINGS: Record<string, string> = { '&': 'and', 并非: '是' }

/** A text with one spelling for what differs in typography alone, and without citation marks. */
export function plain(text: string): string {
  return text
    .replace(/(?<=\p{L}{4}|[.,。])[⁰¹²³⁴-⁹]{1,3}/gu, '')
    .replace(/(?<=\d)[⁰¹²³⁴-⁹⁻]/g, '^$&')
    .normalize('NFKC')
    .replace(/(?<=\d ?)\*(?= ?\d)/g, '×')
    .replace(/\s+/g, ' ')
    .replace(
      / ?(?!(?<=\d )\[\d+[–-])\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]|[\p{Cf}*_`]|^(?:[-+•>]|#{1,6}|\d{1,2}[.)]) /gu,
      '',
    )
    .replace(/[‘’]/g, "'")
    .replace(/ [–-] (?!\d)| ?(?:—+|--) ?/g, ' — ')
    .replace(/[‐‑–−]/g, '-')
    .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')
    .replace(/\b(can)(?:not|'t)\b/gi, '$1 not')
    .replace(/\bwon't\b/gi, 'will not')
    .replace(/n't\b/g, ' not')
    .replace(/\b(?:\p{Lu}\.){2,4}/gu, (letters) => letters.replaceAll('.', ''))
    .trim()
}

/** One spelling for British and American. */
function spelling(word: string): string {
  return (
    (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : undefined) ??
    word
      .replace(/(?<=.{3})our(?=s?$|ed$)/, 'or')
      .replace(/(?<=.{4})is(?=e[sd]?$|ing$|ations?$)/, 'iz')
      .replace(/(?<=..t)re(?=s?$)/, 'er')
  )
}

function* wordsOf(text: string): Generator<Pick<Token, 'form' | 'start' | 'end' | 'figure'>> {
  let from = 0
  for (const figure of [...figuresIn(text), undefined]) {
    for (const { 0: word, index } of text.slice(from, figure?.start).matchAll(WORD))
      yield { form: word.toLowerCase(), start: from + index, end: from + index + word.length }
    if (!figure) return
    yield { form: '#', start: figure.start, end: figure.end, figure }
    from = figure.end
  }
}

/** Reads a sentence into tokens. */
export function read(sentence: string): Reading {
  const text = plain(sentence)
  const words = [...wordsOf(text)]
  const tokens: Token[] = []
  let leaning: Partial<Token> = {}
  for (const [at, word] of words.entries()) {
    const { form, start, end } = word
    const next = words[at + 1]
    const gap = text.slice(words[at - 1]?.end ?? 0, start).trim()
    const leans = next !== undefined && /^ ?["“'(]?$/.test(text.slice(end, next.start))
    leaning = { start, gap, ...leaning }
    const isNegated = tokens.at(-1)?.negation !== undefined
    const isArticle =
      (/^(?:an?|the)$/.test(form) || (form === 'any' && isNegated)) &&
      text[end] === ' ' &&
      (text[start] !== 'A' || at === 0 || gap === ':')
    const negation = /^(?:only|just|doubt)$/.test(next?.form ?? '') ? undefined : NEGATIONS.get(form)
    if (leans && isArticle && !leaning.article && !/^(?:few|little)$/.test(next.form)) {
      leaning.article = form === 'the' ? 'the' : 'a'
    } else if (leans && /^(?:do|does|did)$/.test(form) && next.form === 'not') leaning.auxiliary = form
    else if (leans && negation && !leaning.negation && form !== '并非') leaning.negation = negation
    else if (form === '了' && !/[解结]/.test(next?.form ?? '') && !/[为除]/.test(words[at - 1]?.form ?? ''))
      leaning = {}
    else {
      const spelled = spelling(form)
      const key = next?.figure?.date && /^(?:in|on)$/.test(form) ? 'in' : lemmaOf(spelled)
      const denied = form === '并非' ? { negation } : {}
      const isScareQuoted = start > 1 && /^["“']\p{Ll}+(?: \p{Ll}+)?[.,]?["”']/u.test(text.slice(start - 1, start + 40))
      const amount = (/^(?:by|to|from|了|至|到)$/.test(next?.form ?? '') ? words[at + 2] : next)?.figure
      const measures = amount !== undefined && !amount.date && (amount.kind === 'share' || next?.figure === undefined)
      tokens.push({
        gap,
        measures,
        isScareQuoted,
        ...word,
        ...leaning,
        ...denied,
        form: key === 'in' ? key : spelled,
        key,
        ...POLES.get(key),
      })
      leaning = {}
    }
  }
  return { text, tokens }
}
