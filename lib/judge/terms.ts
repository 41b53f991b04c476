/** The words of a list that is written with spaces between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}

const STOP_WORDS =
  wordSet(`a an the of in on at to for by with from and or but as is are was were be been being am it its
  this that these those there their they them he she his her him we our us you your i has have had do does did not no
  than then so such which who whom whose what when where why how will would can could may might shall should also into
  about if s t`)

const IRREGULAR = new Map(
  `rise:rose:risen fall:fell:fallen grow:grew:grown win:won lose:lost make:made take:took:taken give:gave:given go:went:gone
  write:wrote:written build:built sell:sold buy:bought pay:paid lead:led hold:held begin:began:begun become:became
  find:found say:said see:saw:seen show:shown know:knew:known meet:met run:ran spend:spent send:sent leave:left
  bring:brought come:came get:got keep:kept fly:flew:flown shrink:shrank:shrunk break:broke:broken choose:chose:chosen
  teach:taught tell:told think:thought fight:fought speak:spoke:spoken sink:sank:sunk strike:struck drive:drove:driven
  eat:ate:eaten bind:bound have:has:had die:died:dies:dying child:children woman:women man:men mouse:mice`
    .split(/\s+/)
    .flatMap((forms) => forms.split(':').map((form, _, [base]): [string, string] => [form, base as string])),
)

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}'
const TERM = new RegExp(`([${UNSPACED}]+)|\\d+(?:[.,]\\d+)*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, 'gu')
const DERIVED =
  /(?<=.{4})(?:ational|ation|ition|ion|ment|ness|ity|ive|ical|ic|al|ous|anc|enc|ant|ent|ly|at|iz|is|er|or)$/

/** Whether a word is an irregular form of another, such as "rose". */
export function isIrregular(word: string): boolean {
  return (IRREGULAR.get(word) ?? word) !== word
}

/** An English word in lower case without its inflection: the same for "rises", "rose" and "rising". */
export function lemmaOf(word: string): string {
  return (IRREGULAR.get(word) ?? word)
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^sui])s$/, '')
    .replace(/(?<=[aeiouy].{0,20}[^e]|^us)(?:ed|ing)$/, '')
    .replace(/(?<=..)e$/, '')
    .replace(/(?<=..)([^aeiou\d])\1$/, '$1')
}

/** What a text is searched by: stems without common words, numbers, and pairs of characters where there are no spaces. */
export function termsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u00ad]|(?<=\p{Ll})-\r?\n(?=\p{Ll})/gu, '')
    .normalize('NFC')
    .toLowerCase()
  const terms: string[] = []
  for (const [word, run] of folded.matchAll(TERM)) {
    if (run) {
      const chars = [...run]
      if (chars.length === 1) terms.push(run)
      for (let at = 1; at < chars.length; at++) terms.push(`${chars[at - 1]}${chars[at]}`)
    } else if (/^\d/.test(word)) terms.push(word.replaceAll(',', ''))
    else if (!STOP_WORDS.has(word)) terms.push(word.length > 40 ? word : lemmaOf(word).replace(DERIVED, ''))
  }
  return terms
}

/** How many of a claim's distinct terms a text has, and of how many. */
export function overlapOf(claim: string, text: string): { shared: number; total: number } {
  const [wanted, held] = [new Set(termsOf(claim)), new Set(termsOf(text))]
  return { shared: [...wanted].filter((term) => held.has(term)).length, total: wanted.size }
}
