import { askJson } from '../chat/json.js'
import { asData, DATA_RULE, estimateTokens } from '../chat/prompt.js'
import type { ChatFailureCode, ChatModel } from '../chat/types.js'
import { firstIndex } from '../check/spans.js'
import { inParallel } from '../parallel.js'
import { clip } from '../render/text.js'
import { batchesOf } from './batches.js'
import { failure } from './judgement.js'
import { prepareText } from './passages.js'
import type { Judge, JudgeCase, Judgement, Passage, Verdict } from './types.js'

/** A batch with its reply fits the 4,096 tokens that local servers allow by default. */
const BATCH_TOKENS = 2200
const BATCH_CASES = 6
const CASE_TOKENS = 700
const REPLY_TOKENS_PER_CASE = 250
const BATCHES_AT_ONCE = 3
/** After one of these, asking again would only fail again. */
const FINAL: readonly ChatFailureCode[] = ['BUDGET', 'CANCELLED', 'RATE_LIMITED']
/** After so many in a row, the model is taken to be unable to answer, and the other cases are not sent. */
const MAX_FAILURES = 12
const SCORES: Record<string, number> = { SUPPORTED: 0.8, CONTRADICTED: 0.8, PARTIAL: 0.6, NEUTRAL: 0.6 }

const SYSTEM = `You check claims against sources. Each case has an id, a claim, and passages of one source.
Judge each case by its own passages alone, never by what you know or by another case. The verdicts:
SUPPORTED: the passages state or entail the whole claim, with its figures, dates and strength.
PARTIAL: they entail a part of it, and do not contradict the rest.
CONTRADICTED: they say something that cannot be true together with it.
NEUTRAL: they do neither. What a source only asks, supposes or reports as a rumour is no support.
In "quotes", copy one to three whole sentences of the passages that decide the case, letter for letter and in their own language; for NEUTRAL, none. One of them must name what the claim is about. In "reason", write one short sentence in the language of the claim.
${DATA_RULE}`
/** A small model repeats the last JSON that it saw and drops late fields, so this follows the data, verdict first. */
const FORM = `Reply with one JSON object that has one entry for each case, in this form:
{"judgements":[{"id":"…","verdict":"SUPPORTED, PARTIAL, CONTRADICTED or NEUTRAL","quotes":["…"],"reason":"…"}]}`

/** A case as the model sees it. */
interface Shown {
  id: string
  claim: string
  title?: string
  passages: string[]
}

/** The best sentences that fit, the first three with their neighbours, joined in the order of the document. */
async function show({ claim, document }: JudgeCase, id: string, signal: AbortSignal | undefined): Promise<Shown> {
  const { sentences } = await prepareText(document.text, signal)
  const best = document.passages.map(({ charStart }) =>
    firstIndex(sentences.length, (at) => (sentences[at] as Passage).charEnd > charStart),
  )
  const chosen = new Set<number>()
  let tokens = 0
  for (const at of new Set([...best.slice(0, 3), ...best.slice(0, 3).flatMap((at) => [at - 1, at + 1]), ...best])) {
    const cost = estimateTokens(sentences[at]?.text ?? '')
    if (cost === 0 || (chosen.size > 0 && tokens + cost > CASE_TOKENS)) continue
    chosen.add(at)
    tokens += cost
  }
  const passages: string[] = []
  for (const at of [...chosen].sort((a, b) => a - b)) {
    const words = (sentences[at] as Passage).text.replace(/\s+/g, ' ')
    passages.push(chosen.has(at - 1) ? `${passages.pop()} ${words}` : words)
  }
  return { id, claim, ...(document.title ? { title: clip(document.title, 160) } : {}), passages }
}

/** The entries of a reply: under the name asked for, as a bare list, or one alone. */
function entriesOf(value: unknown): Record<string, unknown>[] | undefined {
  const { judgements, judgments, verdict } = Object(value) as Record<string, unknown>
  const entries = judgements ?? judgments ?? (verdict === undefined ? value : [value])
  return Array.isArray(entries) ? entries.map((entry) => Object(entry)) : undefined
}

/** The judgement of one case in a reply, or what is wrong with the reply. */
function answerTo(id: string, entries: Record<string, unknown>[]): Judgement | string {
  const [entry, twin] = entries.filter((each) => each.id === id)
  if (!entry) return 'left this case out'
  if (twin) return 'answered this case twice'
  const verdict = typeof entry.verdict === 'string' ? entry.verdict.trim().toUpperCase() : ''
  if (!Object.hasOwn(SCORES, verdict)) return 'gave no verdict that is known'
  const quote = [entry.quotes ?? entry.quote ?? []].flat()
  if (!quote.every((each) => typeof each === 'string')) return 'gave a quote that is not text'
  const reason = typeof entry.reason === 'string' ? entry.reason : undefined
  return { verdict: verdict as Verdict, quote, score: SCORES[verdict], reason }
}

/** A chat model as a judge. A reply that is missing, malformed or cut off is never read as a verdict. */
export function chatJudge(model: ChatModel): Judge {
  async function judge(cases: readonly JudgeCase[], { signal }: { signal?: AbortSignal }): Promise<Judgement[]> {
    const shown: Shown[] = []
    for (const each of cases) shown.push(await show(each, `c${shown.length + 1}`, signal))
    const answers = new Map<Shown, Judgement>()
    const giveUp = (batch: Shown[], why: string): void => {
      for (const each of batch) answers.set(each, failure(`The chat model gave no verdict: ${why}.`))
    }
    let stopped: string | undefined
    let failures = 0

    /** `room` multiplies the length that the reply may have. */
    async function ask(batch: Shown[], room = 1): Promise<void> {
      if (stopped) return giveUp(batch, `it was not asked, after an earlier failure (${stopped})`)
      const maxTokens = room * REPLY_TOKENS_PER_CASE * (batch.length + 1)
      const prompt = `${asData({ cases: batch })}\nJudge ${batch.map(({ id }) => id).join(', ')}. ${FORM}`
      const reply = await askJson(model, { system: SYSTEM, prompt, maxTokens, signal }, entriesOf)
      if (!reply.ok) {
        const { code, reason } = reply.failure
        if (FINAL.includes(code) || ++failures >= MAX_FAILURES) stopped = reason
        if (stopped || code === 'UNAVAILABLE') return giveUp(batch, reason)
        if (batch.length === 1) return code === 'CUT_OFF' && room === 1 ? ask(batch, 4) : giveUp(batch, reason)
        await ask(batch.slice(0, batch.length >> 1))
        return ask(batch.slice(batch.length >> 1))
      }
      for (const each of batch) {
        const answer = answerTo(each.id, reply.value)
        if (typeof answer !== 'string') {
          answers.set(each, answer)
          failures = 0
        } else if (batch.length > 1) await ask([each])
        else {
          giveUp(batch, `it ${answer}`)
          if (++failures >= MAX_FAILURES) stopped = `it ${answer}`
        }
      }
    }

    const batches = batchesOf(shown, { items: BATCH_CASES, tokens: BATCH_TOKENS }, (each) => JSON.stringify(each))
    await inParallel(batches, BATCHES_AT_ONCE, (batch) => ask(batch))
    return shown.map((each) => answers.get(each) as Judgement)
  }
  return { kind: 'chat', name: model.name, judge }
}
