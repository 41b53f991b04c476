import { isChatOption, resolveChat } from '../chat/index.js'
import type { Config } from '../config/types.js'
import { DeepResearchError, messageOf, throwIfAborted } from '../errors.js'
import { pacer } from '../pace.js'
import { invalid } from '../validate.js'
import { chatJudge } from './chat.js'
import { failure, functionJudge, readJudgement, unverified } from './judgement.js'
import { localJudge } from './local/index.js'
import { type PreparedText, prepareText } from './passages.js'
import { rulesJudge } from './rules/index.js'
import { rule } from './ruling.js'
import type { Judge, JudgeCase, JudgeOption, Passage, Ruling } from './types.js'

/** How many sentences of a document a judge is shown. */
const PASSAGES = 8

/** What a judge may need beside its option. */
export interface JudgeContext {
  config: Config
  /** Forbids the download of the local model. */
  offline?: boolean
  /** Told how far the download of the local model is, in bytes. */
  onDownload?: (progress: { message: string; done?: number; total?: number }) => void
}

/** A claim and a document to judge it by. */
export interface JudgePair {
  claim: string
  document: { id: string; title?: string | null; text: string }
}

/**
 * The judge that an option names. Nothing is loaded or sent until it judges.
 * @throws `INVALID_ARGUMENT`
 */
export function resolveJudge(option: JudgeOption, { config, offline, onDownload }: JudgeContext): Judge {
  if (option === 'rules') return rulesJudge
  if (option === 'local') {
    return localJudge({
      config,
      offline,
      onProgress: ({ file, done, total }) =>
        onDownload?.({ message: `downloading ${file} of the entailment model`, done, total }),
    })
  }
  if (typeof option === 'function') return functionJudge(option)
  if (isChatOption(option)) return chatJudge(resolveChat(option, config, 'options.judge'))
  throw invalid('options.judge', '"rules", "local", a chat endpoint, a chat model or a function', option)
}

/** The best sentences, and in the room that is left the first ones: a claim in another language shares no word. */
function passagesFor(claim: string, prepared: PreparedText): Passage[] {
  const best = prepared.best(claim, PASSAGES)
  const first = prepared.sentences
    .slice(0, PASSAGES)
    .filter((each) => best.every((own) => own.charStart !== each.charStart))
  return [...best, ...structuredClone(first)].slice(0, PASSAGES)
}

async function judgementsOf(judge: Judge, cases: JudgeCase[], signal: AbortSignal | undefined): Promise<unknown[]> {
  if (cases.length === 0) return []
  try {
    const judgements = await judge.judge(cases, { signal })
    if (judgements.length === cases.length) return judgements
    return cases.map(() => failure(`The judge gave ${judgements.length} answers to ${cases.length} cases.`))
  } catch (error) {
    if (error instanceof DeepResearchError && error.code.startsWith('INVALID_')) throw error
    return cases.map(() => failure(`The judge failed: ${messageOf(error)}`))
  }
}

/**
 * One ruling for each pair, in order. The judge sees the best passages of the whole document, and its verdict stands
 * only on quotes that code finds there. Whatever fails gives `UNVERIFIED` with the reason. Rejects with `ABORTED`.
 */
export async function judgeAll(
  judge: Judge,
  pairs: readonly JudgePair[],
  { signal }: { signal?: AbortSignal } = {},
): Promise<Ruling[]> {
  const pause = pacer(signal)
  const texts = new Map<string, PreparedText>()
  const cases: JudgeCase[] = []
  for (const { claim, document } of pairs) {
    const { id, title = null, text } = document
    const prepared = texts.get(text) ?? (await prepareText(text, signal))
    texts.set(text, prepared)
    cases.push({ claim, document: { id, title, text, passages: passagesFor(claim, prepared) } })
    await pause()
  }
  const hasText = ({ document }: JudgeCase): boolean => document.passages.length > 0
  const judgements = (await judgementsOf(judge, cases.filter(hasText), signal)).values()
  throwIfAborted(signal)
  const rulings: Ruling[] = []
  for (const each of cases) {
    const judgement = hasText(each) ? judgements.next().value : unverified('The source has no text.')
    const { sentences } = texts.get(each.document.text) as PreparedText
    const ruling = await rule(each, readJudgement(judgement), { sentences, distrust: judge.kind !== 'rules', signal })
    rulings.push(ruling.verdict === 'UNVERIFIED' && Object(judgement).failed ? { ...ruling, failed: true } : ruling)
    await pause()
  }
  return rulings
}
