import { wordSet } from '../judge/terms.js'

const AUXILIARY =
  /^(is|are|was|were|has|have|had|can|could|will|would|should|must|may|do|does|did)(?:n['’]t|['’]t)? (.+)$/i
/** What stands before a question and is no part of it. */
const OPENING =
  /^(?:(?:(?:deep )?research|question|fact[ -]?check|verify) ?[:：] ?|(?:please|so|well),? |(?:can|could|would|will) you (?=\w)|请问[，,]?|(?:深度)?(?:研究|调研|问题|核查|核实)[:：] ?|请?(?:帮我|帮忙)?(?:核实|核查|查证|查一?下|查查)(?:一下)?[，,:：]?)+/i
/** What puts a statement up for checking. */
const WRAPPER =
  /^(?:is it (?:really )?(?:true|correct|right|the case) that|is there (?:any |good )?(?:evidence|proof) that|true or false[:,]|(?:check|verify|confirm) that|(?:check|verify|confirm|find out|research|tell me|do you know|i wonder|i want to know) (?:whether|if)) (.+)$/i
const TAG =
  /^(.+)[,.] (?:right|correct|true|true or false|is (?:that|this) (?:true|right|correct)|\w+n['’]t (?:it|he|she|they|there))$/i
const OPEN =
  /^(?:wh(?:at|o|om|ose|ich|en|ere|y)|how|find|tell|explain|compare|research(?! (?:show|suggest|ha|i)s\b)|list|describe|summari[sz]e|give|show|write|investigate|analy[sz]e|review|look|help|do you|i (?:want|need|wonder))\b/i
const LINKS = wordSet('a an the of in on at to for by with from and its their his her this that these those than about')
const PLACES = wordSet('in on at from under near behind part made')
const PRONOUNS = wordSet('it he she they we you i there')
const ADJECTIVES =
  wordSet(`able available bad better bigger cheaper closed dangerous dead effective false faster good harmful
  healthy higher illegal larger legal less likely lower more older open real reliable responsible safe safer smaller still true worse
  already ever been be longer shorter taller slower stronger weaker necessary possible essential associated born known grown
  shown taken given written seen done now currently`)
/** Verbs with a past of their own; then the regular ones. */
const PASTS = new Map(
  `become:became begin:began build:built buy:bought come:came cost:cost cut:cut fall:fell find:found get:got give:gave go:went
  grow:grew have:had hold:held lead:led leave:left lose:lost make:made meet:met pay:paid rise:rose run:ran say:said sell:sold
  sink:sank spend:spent take:took win:won write:wrote ban:banned drop:dropped stop:stopped beat:beat bind:bound break:broke
  bring:brought choose:chose drive:drove eat:ate fight:fought fly:flew hit:hit keep:kept know:knew put:put see:saw send:sent
  set:set shrink:shrank shut:shut speak:spoke spread:spread steal:stole teach:taught tell:told withdraw:withdrew admit:admitted
  commit:committed emit:emitted occur:occurred permit:permitted plan:planned ship:shipped blow:blew catch:caught draw:drew feed:fed
  flee:fled freeze:froze hear:heard hide:hid hurt:hurt lend:lent overtake:overtook ride:rode seek:sought shoot:shot sing:sang
  strike:struck throw:threw undergo:underwent uphold:upheld wear:wore`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
)
const VERBS =
  wordSet(`${[...PASTS.keys()].join(' ')} accelerate achieve acquire activate add adopt affect agree allow alter announce apply
  approve arrive belong block boil boost carry cause change close collapse contain contribute correlate cover create cure damage
  decline decrease depend destroy develop die differ discover double earn employ enable end enhance exceed exist expand fail follow
  generate happen harm help impair improve include increase induce influence inhibit introduce invent involve join kill land
  launch live lower matter melt merge move need offer open orbit order outperform own pass play predict prevent produce promote protect
  provide publish raise reach receive recommend reduce regulate reject relieve release remain remove reopen replace require resign
  return serve shorten show sign slow start succeed support suppress survive treat trigger use visit vote weigh work worsen`)

function inflect(verb: string, auxiliary: string): string {
  const stem = verb.replace(/(?<=[^aeiou])y$/, 'ie')
  if (auxiliary === 'did') return PASTS.get(verb) ?? `${stem.replace(/e$/, '')}ed`
  if (auxiliary === 'do') return verb
  return verb === 'have' ? 'has' : `${stem.replace(/(?<=[sxo]|[cs]h)$/, 'e')}s`
}

/** Where the subject ends, judged by the first word that can open a predicate; -1 if there is none. */
function predicateStart(words: string[], takesVerb: boolean): number {
  if (PRONOUNS.has(words[0]?.toLowerCase() ?? '') || words.length === 2) return 1
  const isFree = (at: number): boolean =>
    at > 0 && !LINKS.has(words[at - 1]?.toLowerCase() ?? '') && !/['’]s$/.test(words[at - 1] ?? '')
  const first = (test: (word: string, next: string, at: number) => boolean): number | undefined => {
    const found = words.findIndex((word, at) => isFree(at) && test(word, words[at + 1] ?? '', at))
    return found < 0 ? undefined : found
  }
  if (takesVerb) {
    // In "did the price increase cause it", the first of two verbs is a noun.
    const known = first((word, next, at) => {
      return (VERBS.has(word) || word === 'be') && !(VERBS.has(next) && at + 2 < words.length) && next !== 'of'
    })
    return known ?? first((word, next) => /^[a-z]+$/.test(word) && !LINKS.has(word) && /^(?:an?|the)$/.test(next)) ?? -1
  }
  const describes = (word: string): boolean =>
    /^(?:an?|the|[a-z]{3,}(?:ed|ing))$/.test(word) || ADJECTIVES.has(word) || [...PASTS.values()].includes(word)
  const afterName = words.findIndex((word, at) => !/^\p{Lu}/u.test(word) && (at > 0 || word !== 'the'))
  return (
    first((word, next) => describes(word) || (/^[$€£]?\d/.test(word) && !describes(next))) ??
    first((word, _, at) => at === words.length - 1 && /^[a-z]{3,}(?:ive|ous|ful|[ai]ble|ic|[ae]nt|less)$/.test(word)) ??
    first((word, _, at) => PLACES.has(word) && at === afterName) ??
    -1
  )
}

function english(question: string): string | undefined {
  const [, written, rest = ''] = AUXILIARY.exec(question) ?? []
  if (!written || / or /.test(rest)) return undefined
  const auxiliary = written.toLowerCase()
  const words = rest.split(' ').filter((word) => word !== 'really' && word !== 'actually')
  const at = predicateStart(words, !/^(?:is|are|was|were|ha(?:s|ve|d))$/.test(auxiliary))
  const word = words[at]
  if (word === undefined) return undefined
  const isDo = /^d/.test(auxiliary)
  // Of a verb that is not listed, only the spelling tells whether the last letter doubles.
  const isPlain = VERBS.has(word) || /^[a-z]+(?:ss|[cs]h|[nrs]t|ck|[ai]te|[is]ze|ce|fy)$/.test(word)
  const verb = isDo && isPlain ? inflect(word, auxiliary) : `${auxiliary} ${word}`
  return words.toSpliced(at, 1, verb).join(' ')
}

function chinese(question: string): string | undefined {
  if (/什么|什麼|怎么|怎样|如何|为何|多少|哪|谁|几(?!乎)|还是|是否.*是否|^你|^能否?(?:帮|告诉|介绍)/.test(question))
    return undefined
  const plain = question
    .replace(
      /[，,。]?(?:这|这个说法)?(?:是真的[吗嗎]|是不是真的|是否属实|属实[吗嗎]|对不对|对[吗嗎吧])$|[，,]是[吗嗎吧]$|[吗嗎]$/,
      '',
    )
    .replace(/(?<=[了过])没有?$/, '')
    .replace(/是否|是不是(?=[已在会能有]|.*[了过])|有没有(?=.*[过了])/, '')
    .replace(/[能可]否/, '能')
    .replace(/有没有/, '有')
    .replace(/(?<!不)(\p{sc=Han}{1,2})不\1/u, '$1')
  return plain === question ? undefined : plain.replace('真的', '')
}

/**
 * The statement that a yes/no question asks about, in English or Chinese, made without a model. A statement is its
 * own. An open question has none, and neither has one whose subject these rules cannot tell from its predicate.
 */
export function statementOf(question: string): string | undefined {
  const whole = question.replace(/\s+/g, ' ').trim()
  const text = whole.replace(OPENING, '')
  const bare = text.replace(/ ?[?？.。!！]{1,3}$/, '').replace(/,? or not$/i, '')
  if (/\p{sc=Han}/u.test(bare) && !AUXILIARY.test(bare)) {
    const statement = chinese(bare)
    if (statement) return `${statement}。`
    return text.endsWith('。') && !/^(?:请|帮|介绍|比较|总结|分析|列出)|什么|如何|怎[么样]|哪/.test(text)
      ? text
      : undefined
  }
  const wrapped = (WRAPPER.exec(bare) ?? TAG.exec(bare))?.[1]
  if (!wrapped && OPEN.test(bare.replace(/^WHO\b/, 'It'))) return undefined
  const statement = wrapped ?? english(bare) ?? (text.endsWith('.') && !AUXILIARY.test(bare) ? bare : undefined)
  // A word such as "mRNA" keeps its case.
  return statement && `${statement.replace(/^\p{Ll}(?!\S*\p{Lu})/u, (first) => first.toUpperCase())}.`
}
