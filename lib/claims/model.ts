import { askJson } from '../chat/json.js'
import { asData, DATA_RULE, estimateTokens } from '../chat/prompt.js'
import type { ChatModel } from '../chat/types.js'
import { throwIfAborted } from '../errors.js'
import { batchesOf } from '../judge/batches.js'
import { missingFigures } from '../judge/rules/conflict.js'
import { anyOf, DENIAL, NEGATION } from '../judge/rules/cues.js'
import { contradictionIn } from '../judge/rules/index.js'
import { overlapOf } from '../judge/terms.js'
import { inParallel } from '../parallel.js'
import { hasFigure, REASONS } from './worth.js'

const BATCH_TOKENS = 600
const BATCH_SENTENCES = 12
const BATCHES_AT_ONCE = 3
const MAX_CLAIMS = 12
const HEDGE = anyOf(
  'may(?! \\d)|might|could|possibly|probably|likely|allegedly|reportedly|if|unless',
  '可能|或许|也许|据称|如果|除非',
)

const SYSTEM = `You split sentences into claims for a fact checker. Each sentence has an id; "before" is the text that precedes the first.
A claim is one short statement that can be checked alone. Replace each pronoun by the name that it stands for. Keep the sentence's language and words, with every figure, date, negation, hedge, condition and speaker. Add nothing and correct nothing, even if it is false. Together the claims say all that the sentence says.
"kind" is "fact", or else "opinion", "question", "instruction" or "remark", which have no claims.
${DATA_RULE}`
/** It stands after the data, because a small model repeats the last JSON that it saw. */
const FORM = `Reply with one JSON object that has one entry for each sentence, in this form:
{"sentences":[{"id":"…","kind":"fact","claims":["…"]}]}`

/** A sentence for the model to split, with the text before it, from which its claims may take a name or a date. */
export interface Asked {
  text: string
  before: string
}

/** What the model made of a sentence: its claims, why it has none, or why the answer cannot be used. */
export type Answer = { claims: string[] } | { reason: string } | { fault: string }

/** What keeps some claims from being a faithful split of a sentence. */
function faultIn(claims: string[], { text, before }: Asked): string | undefined {
  const [all, known] = [claims.join('\n'), `${before}\n${text}`]
  if (claims.some((claim) => missingFigures(claim, known).length > 0)) return 'it added a figure'
  if (missingFigures(text, all).length > 0) return 'it left out a figure'
  const names = all.match(/\p{Lu}[\p{L}\d]*/gu) ?? []
  if (names.some((name) => overlapOf(name, known).shared < overlapOf(name, name).total)) return 'it added a name'
  for (const claim of claims) {
    const { shared, total } = overlapOf(claim, known)
    // Chinese marks no names, so any run of characters that the text lacks may be one.
    const isNew = (claim.match(/\p{sc=Han}/gu) ?? [])
      .map((char) => (known.includes(char) ? ' ' : char))
      .join('')
      .match(/\S{2}/u)
    if (isNew || shared < total * 0.65 || overlapOf(claim, text).shared === 0) return 'it added words of its own'
    if (contradictionIn(claim, text)) return 'it changed what is said'
  }
  if ([NEGATION, DENIAL, HEDGE].some((cue) => cue.test(text) !== cue.test(all)))
    return 'it changed a negation or a hedge'
  const { shared, total } = overlapOf(text, all)
  return shared < total * 0.65 ? 'it left out a part' : undefined
}

function answerTo(asked: Asked, entries: Record<string, unknown>[]): Answer {
  const [entry, twin] = entries
  if (!entry || twin) return { fault: twin ? 'it answered twice' : 'it gave no answer' }
  const { kind, claims = [] } = entry
  if (!Array.isArray(claims) || claims.length > MAX_CLAIMS || !claims.every((claim) => typeof claim === 'string'))
    return { fault: 'its answer was malformed' }
  const own = [...new Set(claims.map((claim) => claim.replace(/\s+/g, ' ').trim()))].filter(Boolean)
  if (own.length > 0) {
    const fault = faultIn(own, asked)
    return fault ? { fault } : { claims: own }
  }
  if (typeof kind !== 'string' || !Object.hasOwn(REASONS, kind)) return { fault: 'it gave no claim' }
  if (hasFigure(asked.text)) return { fault: 'it set a figure aside' }
  return { reason: REASONS[kind as keyof typeof REASONS].replace(/\.$/, ', says the model.') }
}

function entriesOf(value: unknown): Record<string, unknown>[] | undefined {
  const entries = Object(value).sentences ?? (Object(value).id === undefined ? value : [value])
  return Array.isArray(entries) ? entries.map((entry) => Object(entry)) : undefined
}

/** One answer for each sentence, in order. Code checks each against the sentence's words. Rejects with `ABORTED`. */
export async function splitByModel(
  chat: ChatModel,
  sentences: Asked[],
  signal: AbortSignal | undefined,
): Promise<Answer[]> {
  const answers = new Map<Asked, Answer>()
  let stopped: string | undefined
  async function ask(batch: Asked[]): Promise<void> {
    const shown = batch.map(({ text }, at) => ({ id: `s${at + 1}`, text }))
    const prompt = `${asData({ before: batch[0]?.before, sentences: shown })}\n${FORM}`
    const maxTokens = 200 + 4 * estimateTokens(JSON.stringify(shown))
    const reply = stopped ? undefined : await askJson(chat, { system: SYSTEM, prompt, maxTokens, signal }, entriesOf)
    throwIfAborted(signal)
    const failure = reply?.ok === false ? reply.failure : undefined
    if (failure?.code === 'CUT_OFF' && batch.length > 1) {
      await ask(batch.slice(0, batch.length >> 1))
      return ask(batch.slice(batch.length >> 1))
    }
    if (failure && ['BUDGET', 'CANCELLED', 'RATE_LIMITED', 'UNAVAILABLE'].includes(failure.code))
      stopped = failure.reason
    for (const [at, asked] of batch.entries()) {
      const entries = reply?.ok && reply.value.filter(({ id }) => id === shown[at]?.id)
      answers.set(asked, entries ? answerTo(asked, entries) : { fault: failure?.reason ?? (stopped as string) })
    }
  }
  const batches = batchesOf(sentences, { items: BATCH_SENTENCES, tokens: BATCH_TOKENS }, ({ text }) => text)
  await inParallel(batches, BATCHES_AT_ONCE, ask)
  return sentences.map((asked) => answers.get(asked) as Answer)
}
