/** A pattern for any of some English words or phrases, or Chinese strings. Both are alternatives of a regular expression. */
export function anyOf(english: string, chinese: string): RegExp {
  const [words, strings] = [english, chinese].map((list) => list.trim().replace(/\s*\n\s*/g, '|'))
  return new RegExp(`\\b(?:${words})\\b|${strings}`, 'iu')
}

/** Chinese words that hold a negating character and negate nothing. */
export const NOT_NEGATING: string =
  '不同|不仅|不但|不断|不少|不过|不久|不管|不论|不得不|不锈钢|差不多|非常|非洲|南非|未来|无论|无线|无人机|无锡|淹没|沉没|没收'

/** Words that negate. */
export const NEGATION: RegExp = anyOf(
  `not|no|never|none|neither|nor|nothing|nobody|cannot|without|hardly|scarcely|barely|rarely|seldom|unable|unlikely
  fail(?:s|ed)?|lack(?:s|ed)?|\\w+n['’]t`,
  `(?!${NOT_NEGATING})(?:[不没沒未无無]|并非|绝非)`,
)

/** Words that call a statement untrue or unproven. Common in other senses, as in "false positive", they need a frame. */
export const DENIAL: RegExp = anyOf(
  `falsely|wrongly|mistakenly|erroneously|untrue|myths?|hoax(?:es)?|misconceptions?|misinformation|disinformation|rumou?rs?
  baseless|unfounded|debunk(?:s|ed)?|disprove[dn]|discredited|conspiracy theor(?:y|ies)|not true|not the case|fake news
  (?:is|are|was|were|be|proved|proven|rated) (?:\\w+ly )?(?:false|wrong|incorrect|a lie|nonsense)|false (?:claims?|reports?|beliefs?)
  (?:den(?:y|ies|ied)|disputes?d?|doubts?|refute[sd]?) (?:that|claims?|reports?)|reject(?:s|ed)? (?:the )?(?:claims?|idea|notion)
  no (?:\\w+ )?(?:evidence|proof)`,
  '谣言|謠言|辟谣|造谣|谣传|不实|不属实|误传|误区|网传|否认|驳斥|毫无根据|没有证据|无证据|是错误的|是假的|无稽之谈|并非事实|系伪造',
)

/** Words that make a statement someone's own, and not the source's. */
export const SPEECH: RegExp = anyOf(
  `sa(?:y|ys|id|ying)|t(?:ell|ells|old)|wr(?:ite|ites|ote)|th(?:ink|inks|ought)|according|reportedly|allegedly|supposedly
  (?:claim|insist|assert|contend|maintain|suggest|predict|warn|report|suspect|fear|expect|add|tweet|boast)(?:s|ed|ing)?
  (?:argu|alleg|believ|stat|speculat|propos|hop|promis|estimat|assum|suppos|imagin|jok|li|accus)(?:e|es|ed|ing)|allegations?
  hypothes\\w+|theor(?:y|ies)|belief|opinion|view|idea|notion|assertion|legend|story|fiction\\w*|dream\\w*|satir\\w+`,
  '[说說称稱]|表示|认为|指出|相信|觉得|怀疑|质疑|猜测|推测|预测|预计|估计|传言|据传|据悉|指控|宣传|观点|假设|假如|设想',
)

/** Words that make a statement conditional, uncertain or narrower than it sounds. */
export const LIMIT: RegExp = anyOf(
  `if|unless|whether|provided|providing|assuming|pending|barring|depending|subject to|until|when|whenever|as long as|otherwise
  except\\w*|excluding|only|solely|merely|at least|at most|or|may|might|could|would|should|perhaps|maybe|possibl[ey]|probabl[ey]
  likely|apparent(?:ly)?|seem\\w*|appear(?:s|ed)?|unclear|uncertain|unconfirmed|unverified|unproven|preliminary|former(?:ly)?
  caveats?|planned|projected|forecast|target|false|fake|wrong|incorrect|inaccurate|misleading|error|mistaken?|doubt\\w*|den(?:y|ies|ied)
  (?:disput|refut|retract|reject|overturn|revers|revis|correct|contest|question|contradict|challeng)(?:e|es|s|ed|ion)?|withdr[ae]wn?`,
  '如果|若|除非|除了|除外|只要|只有|只是|只在|仅|前提|条件|一旦|是否|可能|或|也许|大概|似乎|有望|疑似|涉嫌|有待|尚待|存疑|撤回|推翻|更正|错误|有误|虚假|的话',
)

/** Whether words that a claim leaves out could change what the rest says. */
export function mayQualify(words: string): boolean {
  return [NEGATION, DENIAL, SPEECH, LIMIT].some((cue) => cue.test(words.replace(/\bMay\b/g, '')))
}

/** Words under which a statement about some cases says nothing of the others, or a shorter statement says more. */
export const EXCLUSIVE: RegExp = anyOf(
  'only|all|every|each|any|few|fewer|less|least|most|first|last|if|unless|whether|(?!interest|[a-z]?[a-z]est\\b)[a-z]+est',
  '唯一|所有|全部|任何|每|只|仅|最|首|第一|如果',
)

/** Words under which a statement and its negation can both be true. */
export const EXISTENTIAL: RegExp = anyOf(
  'some|many|several|certain|few|others?|sometimes|often|may|might|could|if|unless|whether|or|percent|who|whose|which|when|where|because',
  '有些|有的|一些|部分|许多|很多|有时|有人|可能|也许|或|如果|因为|%',
)

/** An English verb that can be the main verb of a clause, as far as its form shows. */
export const FINITE: RegExp =
  /^(?:is|are|was|were|has|have|had|will|can|does|did|died|used|found|said|came|saw|rose|fell|grew|won|lost|made|took|gave|went|wrote|built|sold|bought|paid|led|held|began|became|met|ran|spent|left|employs|contains|includes|remains|lies|stands|serves|owns|operates|produces|makes|sells|[a-z]{2,}[^e]ed)$/
