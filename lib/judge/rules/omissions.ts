import { Clauses } from './clauses.js'
import { EXCLUSIVE, mayQualify, NEGATION } from './cues.js'
import type { Reading, Token } from './tokens.js'

/** A run of tokens that a claim may leave out. */
export interface Omission {
  from: number
  to: number
  /** It narrows the statement, so without it a negative or exclusive statement would say more than the source. */
  narrows: boolean
}

const CONNECTIVE =
  '(?:however|moreover|furthermore|additionally|in addition|also|thus|therefore|hence|consequently|as a result|indeed|in fact|' +
  'notably|importantly|interestingly|surprisingly|remarkably|finally|overall|meanwhile|nevertheless|similarly|conversely|' +
  '(?:in|by) contrast|in (?:conclusion|summary|short)|(?:taken )?together|collectively|for (?:example|instance)),|(?:but|and|yet|however|thus) '
const RECORD =
  '(?:stud(?:y|ies)|results?|data|findings|analys[ie]s|trial|experiments?|figures|statistics|census|survey|records|filings?|(?:annual )?report)'
const OWN = '(?:(?:the|this|these|our|its|official|new|latest|government) ){0,3}'
const FINDING = `(?:here,? |in this study, )?(?:we|${OWN}${RECORD}|(?:the )?researchers) (?:also |further |have |now )?(?:show(?:s|ed|n)?|f(?:ind|inds|ound)|demonstrate[sd]?|confirm(?:s|ed)?|reveal(?:s|ed)?|observed?|conclude[sd]?|(?<=we )report) that `
const BY_RECORD = `according to ${OWN}${RECORD}`
const HAN_LEAD =
  '(?:此外|另外|同时|因此|所以|然而|不过|但是|其中|事实上|实际上|总之|值得注意的是),?|但|(?:官方|最新|该|这项|本)?(?:数据|统计|研究|结果|调查|报告|财报|年报){1,2}(?:显示|表明|发现|证实)[,:]?|据统计,?|根?据\\p{sc=Han}{0,10}(?:数据|年报|财报)(?:显示)?,'
/** Words at the start of a sentence that only join it to the text, or say that the source itself found it. */
const LEAD = new RegExp(
  `^(?:${CONNECTIVE}|${FINDING}|${BY_RECORD},|(?:background|results?|conclusions?|findings|summary|abstract|fact|note|update):|${HAN_LEAD})`,
  'iu',
)
/** The heading of a part of an abstract, or the dateline of a news story. */
const CAPITALS =
  /^(?:(?:(?:BACKGROUND|CONTEXT|OBJECTIVES?|PURPOSE|AIMS?|METHODS?|DESIGN|SETTING|RESULTS?|FINDINGS|CONCLUSIONS?|INTERPRETATION|PARTICIPANTS|PATIENTS|INTERVENTIONS?|MAIN|OUTCOMES?|MEASURES?|SIGNIFICANCE|RELEVANCE|IMPORTANCE|AND)(?:\(S\))?[ ,:/]+)+|[A-Z][A-Z ]{2,24}(?:, [\w. ]{2,16})?(?: \([\w ]{2,20}\))? — |(?:\p{sc=Han}{2,10}#?\d+月\d+日(?:[电讯]|消息)|【?\p{sc=Han}{1,8}[报网社]讯】?)(?: ?\((?:\p{sc=Han}{0,4}记者|通讯员)[^()]{0,30}\))?)/u
const ADVERB =
  /^(?:also|indeed|significantly|markedly|substantially|greatly|strongly|sharply|dramatically|successfully|officially|already)$/
const ASIDE =
  /^(?:which|who|whose|an?|however|therefore|for example|(?:also |better )?known as|born|founded|located|based|aged) /i
const TAIL =
  /^(?:which|who|whose|and|while|whereas|including|making|bringing|marking|leaving|becoming|resulting|beating|exceeding|reaching|killing|ending|prompting|pushing|carrying|setting|lifting|earning|breaking|topping|surpassing|injuring|creating|replacing|linking|connecting|causing|forcing|representing|winning|driven|with(?=.*\d)|up|down|compared|an?|but(?! (?:in|for|at|on|among|under|with|after|then)\b)) /i
/** Chinese commas join conditions and speakers too, so only a clause that plainly adds a fact may go. */
const HAN_TAIL =
  /^(?!.*[就才则便])(?:并|且|同时|其中|同比|环比|总部|位于|成为|是(?:一|中国|世界|全)|(?![在对限])\p{sc=Han}.*\d)/u
/** What an amount was part of. */
const OCCASION =
  /^(?:across |in an? |in (?:its|the) (?:\S+ ){1,2}(?:round|quarter)\b)(?!.*\b(?:per|each|average|simulat|model|scenario))/
const AUXILIARY = /^(?:is|are|was|were|has|have|had)$/
const CAUSE = /^(?:after|because|despite|following|amid|due to|thanks to) /
const RECENT = /^(?:(?:last|this) (?:year|month|week)|yesterday|on [a-z]+day(?<!holiday))\b(?!')/i
const TAIL_OF_RECORD = new RegExp(`^(?:${BY_RECORD}|${OWN}${RECORD} show(?:s|ed)?)\\.?$`, 'i')
/** What happens once, so that its place can be left out. */
const EVENT =
  /\b(?:(?:was|were) (?:born|founded|established|built|completed|opened|released|published|held|signed|launched|discovered|invented|formed)|died|opened|premiered)\b/
const PLACE = /^(?:in|at) (?:the )?\p{Lu}[\p{L}-]*(?:,? \p{Lu}[\p{L}-]*){0,4}/u
const HAN_PREDICATE = /^(?:成立于|创立于|创建于|始建于|建于|出生于|生于|位于|是一[家个位名种座所])/

/** The tokens at which the statement itself may start, the first among them. */
export function startsOf(reading: Reading): number[] {
  const clauses = new Clauses(reading)
  const starts = [0]
  for (
    let at = clauses.past(0, CAPITALS) ?? clauses.past(0, LEAD);
    at && at > (starts.at(-1) as number);
    at = clauses.past(at, LEAD)
  )
    starts.push(at)
  return starts
}

/** Whether some tokens tell of something that happened, with no second clause that later words might belong to. */
function isPastEvent(clauses: Clauses, from: number, to: number): boolean {
  return (
    clauses.hasVerb(from, to) &&
    !/\b(?:is|are|has|have|will|can|would|that|who|which)\b/.test(
      clauses.words(from, to).replace(/, wh(?:ich|o) [^,]*,/, ''),
    )
  )
}

/** Whether a count or a sum, which someone reached, stands just before a token. */
function endsInAmount(clauses: Clauses, at: number): boolean {
  const isAmount = ({ figure }: Token): boolean => /^(?:count|money)$/.test(figure?.kind ?? '') && !figure?.date
  return clauses.tokens.slice(Math.max(0, at - 2), at).some(isAmount) && !/\b(?:was|were)\b/.test(clauses.words(0, at))
}

/** A clause before the one that the claim repeats, or the first of two things said of one subject. */
function* openings(clauses: Clauses, start: number): Generator<Omission> {
  const { tokens } = clauses
  const pause = clauses.next(start, /[,;:—]/)
  const [opening, joint] = [clauses.words(start, pause), tokens[pause]]
  if (joint && !mayQualify(opening) && !/\bthat\b/.test(opening)) {
    const isClause =
      clauses.hasVerb(start + 1, pause) &&
      !/^(?:in|among|for|under|with|at|on|after|before|once|were|had)\b/i.test(opening)
    if (/^(?:although|though|whereas|虽然|尽管)/i.test(opening) || (isClause && joint.gap === ';'))
      yield { from: start, to: pause + Number(joint.form === '但'), narrows: false }
    else if (isClause && joint.gap === ',' && /^(?:and|but)$/.test(joint.form))
      yield { from: start, to: pause + 1, narrows: false }
  }
  const verb = tokens.findIndex(
    (_, at) => at > start && (clauses.isVerb(at) || HAN_PREDICATE.test(clauses.words(at, at + 4))),
  )
  if (verb < 0 || /\b(?:that|who|which)\b|的/.test(clauses.words(start, verb))) return
  const and = tokens.findIndex(({ form }, at) => at > verb && form === 'and')
  const isHan = !clauses.isVerb(verb)
  const to = isHan ? clauses.next(verb, /,/) : and + 1
  // After "was attacked and", "killed" is passive too.
  const sharesVoice =
    AUXILIARY.test(tokens[verb]?.form ?? '') && !/(?:s|^are|^were|^ha[vd]e?)$/.test(tokens[to]?.form ?? '')
  // With a second verb, the first was part of the subject: "Drugs tested in mice cured it and …".
  if (!isHan && clauses.hasVerb(verb + (AUXILIARY.test(tokens[verb]?.form ?? '') ? 2 : 1), and)) return
  const dropped = clauses.words(verb, to)
  if (
    to > verb &&
    (isHan || (clauses.isVerb(to) && !sharesVoice)) &&
    !mayQualify(dropped) &&
    !/\b(?:that|who|which)\b/.test(dropped)
  )
    yield { from: verb, to, narrows: true }
}

/** Brackets, asides between commas, and all that follows the clause. */
function* asides(clauses: Clauses, from: number): Generator<Omission> {
  const { tokens } = clauses
  const { gap, form, article } = tokens[from] as Token
  if (/[([]/.test(gap)) {
    const to = clauses.next(from, /[)\]]/)
    const words = clauses.words(from, to)
    // Figures, short names and facts of birth add to a statement; other words in brackets may restrict it.
    const adds =
      /^(?:born |[^a-z\p{sc=Han}]+$|\S+\)|(?:简称|又称|英语))|[=<%]|\bet al\b/u.test(words) &&
      !/^[a-z]+\)|^\p{sc=Han}+\)(?<!称.*)/u.test(words)
    if (adds && !/^(?:in|for|among|at|with) /.test(words) && !mayQualify(words.replace(/\bOR\b|[简又]称/g, '')))
      yield { from, to, narrows: false }
  }
  const rest = clauses.words(from)
  if (/[,;—]/.test(gap)) {
    const to = clauses.next(from, /[,—]/)
    const words = clauses.words(from, to).replace(/[,—] ?$/, ' ')
    const isApposition = article !== undefined && !clauses.hasVerb(from, to)
    if (to < tokens.length && (isApposition || ASIDE.test(words)) && !mayQualify(words))
      yield { from, to, narrows: false }
    // An unknown verb of speech would stand last: "…, a spokesman gloated."
    const mayBeSpeech =
      article !== undefined && /^(?:\S+ ){1,5}[a-z]+(?:ed|s)\b[^ ]*(?: on \w+\.?)?$/.test(rest) && !/\d| of /.test(rest)
    const isClause = gap.includes(';') || TAIL.test(rest) || HAN_TAIL.test(rest)
    if (
      (isClause && !mayBeSpeech && !/, (?:in|at|on|for) /.test(rest) && !mayQualify(rest)) ||
      TAIL_OF_RECORD.test(rest)
    )
      yield { from, to: tokens.length, narrows: false }
  } else if (
    (CAUSE.test(rest) || (OCCASION.test(rest) && endsInAmount(clauses, from))) &&
    isPastEvent(clauses, 0, from) &&
    !mayQualify(rest)
  )
    yield { from, to: tokens.length, narrows: true }
  else if (form === 'and' && clauses.isVerb(from + 1) && clauses.hasVerb(0, from) && !mayQualify(rest))
    yield { from, to: tokens.length, narrows: true }
}

/** The time of a past event, and the place of one that happens once, where nothing else follows in the clause. */
function* circumstances(clauses: Clauses, start: number): Generator<Omission> {
  const { tokens, text } = clauses
  const isPast = !/\b(?:is|are|has|have|will|can)\b|[将会]/.test(text)
  const fronted =
    tokens[start]?.figure?.date && tokens[start + 1]?.gap === ','
      ? start + 1
      : (clauses.pastDate(start) ?? clauses.past(start, RECENT))
  if (fronted && isPast) yield { from: start, to: fronted, narrows: true }
  const closes = new Set([tokens.length])
  for (let from = tokens.length - 1; from > start; from--) {
    const { gap, form, negation } = tokens[from] as Token
    if (/^(?:in|at|on|last|this|yesterday)$/.test(form)) {
      const lead = clauses.words(start, from)
      const date = isPastEvent(clauses, start, from)
        ? (clauses.pastDate(from) ?? clauses.past(from, RECENT))
        : undefined
      const to = date ?? (EVENT.test(lead) && !negation ? clauses.past(from, PLACE) : undefined)
      if (to && closes.has(to)) {
        closes.add(from)
        yield { from, to, narrows: true }
      }
    }
    if (/[,;]/.test(gap) || form === 'and' || form === 'by' || form === 'after') closes.add(from)
  }
}

/** The parts of a source's sentence that a claim may leave out and still say no more than the source. */
export function omissionsOf(reading: Reading): Omission[] {
  const clauses = new Clauses(reading)
  const starts = startsOf(reading)
  const start = starts.at(-1) as number
  const omissions: Omission[] = starts.slice(1).map((to, at) => ({ from: starts[at] as number, to, narrows: false }))
  omissions.push(...openings(clauses, start), ...circumstances(clauses, start))
  for (const [from, { form, negation, article }] of reading.tokens.entries()) {
    if (from > 0) omissions.push(...asides(clauses, from))
    if (ADVERB.test(form) && !negation && !article) omissions.push({ from, to: from + 1, narrows: form !== 'also' })
  }
  return omissions
}

/** Whether a statement would say more if something that narrows it were left out. */
export function widensWhenShortened(words: string): boolean {
  return NEGATION.test(words) || EXCLUSIVE.test(words)
}
