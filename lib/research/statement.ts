import { wordSet } from '../judge/terms.js'

const AUXILIARY = /^(is|are|was|were|has|have|had|can|could|will|would|should|must|may|do|does|did) (.+)$/i
const WRAPPER = /^(?:is it (?:true|correct|the case) that|true or false:) (.+)$/i
const LINKS = wordSet('a an the of in on at to for by with from and its their his her this that these those than about')
const PRONOUNS = wordSet('it he she they we you i there')
const ADJECTIVES =
  wordSet(`able available bad better bigger cheaper closed dangerous dead effective false faster good harmful
  healthy higher illegal larger legal less likely lower more older open real reliable responsible safe safer smaller still true worse
  already ever been be`)
/** Verbs with a past of their own; then the regular ones. */
const PASTS = new Map(
  `become:became begin:began build:built buy:bought come:came cost:cost cut:cut fall:fell find:found get:got give:gave go:went
  grow:grew have:had hold:held lead:led leave:left lose:lost make:made meet:met pay:paid rise:rose run:ran say:said sell:sold
  sink:sank spend:spent take:took win:won write:wrote ban:banned drop:dropped stop:stopped carry:carried apply:applied`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
)
const VERBS =
  wordSet(`${[...PASTS.keys()].join(' ')} acquire adopt affect allow announce approve cause change close collapse contain
  cover cure decline decrease die double earn employ end exceed exist fail happen help improve include increase invent kill launch
  lower need open order pass prevent produce protect raise reach receive reduce release reopen require resign sign start support use work`)

function inflect(verb: string, auxiliary: string): string {
  if (auxiliary === 'did') return PASTS.get(verb) ?? `${verb.replace(/e$/, '')}ed`
  if (auxiliary === 'do') return verb
  return verb === 'have' ? 'has' : `${verb.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?<=[sxo]|[cs]h)$/, 'e')}s`
}

/** Where the subject ends, judged by the first word that can open a predicate; -1 if there is none. */
function predicateStart(words: string[], takesVerb: boolean): number {
  if (PRONOUNS.has(words[0]?.toLowerCase() ?? '') || words.length === 2) return 1
  const opens = (word: string, at: number): boolean => {
    if (at === 0 || LINKS.has(words[at - 1]?.toLowerCase() ?? '') || /['’]s$/.test(words[at - 1] ?? '')) return false
    // In "did the price increase cause it", the first of two verbs is a noun.
    if (takesVerb) return (VERBS.has(word) || word === 'be') && !VERBS.has(words[at + 1] ?? '')
    return (
      /^(?:an?|the|[$€£]?\d.*|[a-z]{3,}(?:ed|ing)|born)$/.test(word) ||
      ADJECTIVES.has(word) ||
      [...PASTS.values()].includes(word)
    )
  }
  return words.findIndex(opens)
}

function english(question: string): string | undefined {
  const [, written, rest = ''] = AUXILIARY.exec(question) ?? []
  if (!written || / or /.test(rest)) return undefined
  const auxiliary = written.toLowerCase()
  const words = rest.split(' ')
  const at = predicateStart(words, !/^(?:is|are|was|were|ha(?:s|ve|d))$/.test(auxiliary))
  const word = words[at]
  if (word === undefined) return undefined
  const isDo = /^d/.test(auxiliary)
  const verb = isDo && VERBS.has(word) ? inflect(word, auxiliary) : `${auxiliary} ${word}`
  return words.toSpliced(at, 1, verb).join(' ')
}

function chinese(question: string): string | undefined {
  if (/什么|怎么|怎样|如何|为何|多少|哪|谁|几|还是|是否.*是否/.test(question)) return undefined
  const plain = question
    .replace(/^请问[，,]?/, '')
    .replace(/[，,]?(?:是真的|对|是)?[吗嗎]$/, '')
    .replace(/是否|是不是(?=[已在会能有])|有没有(?=.*[过了])/, '')
    .replace(/能否/, '能')
    .replace(/有没有/, '有')
    .replace(/(\p{sc=Han})不\1/u, '$1')
  return plain === question.replace(/^请问[，,]?/, '') ? undefined : plain
}

/**
 * The statement that a yes/no question asks about, in English or Chinese, made without a model. A statement is its
 * own. An open question has none, and neither has one whose subject these rules cannot tell from its predicate.
 */
export function statementOf(question: string): string | undefined {
  const text = question.replace(/\s+/g, ' ').trim()
  const bare = text.replace(/ ?[?？.。]$/, '')
  if (/\p{sc=Han}/u.test(bare) && !AUXILIARY.test(bare)) {
    const statement = chinese(bare)
    return statement ? `${statement}。` : text.endsWith('。') && !/^请|什么|如何/.test(text) ? text : undefined
  }
  const isOpen = /^(?:wh|how|find|tell|explain|compare|research|list|describe|summari[sz]e)/i.test(bare)
  const statement =
    WRAPPER.exec(bare)?.[1] ??
    english(bare) ??
    (text.endsWith('.') && !isOpen && !AUXILIARY.test(bare) ? bare : undefined)
  return statement && `${statement.charAt(0).toUpperCase()}${statement.slice(1)}.`
}
