import { askJson, type JsonReply } from '../chat/json.js'
import { asData, DATA_RULE, estimateTokens } from '../chat/prompt.js'
import type { ChatModel } from '../chat/types.js'
import { clip } from '../render/text.js'
import type { Findings } from '../research/types.js'
import { isDecided } from './arrange.js'
import { type Evidence, oneForEachOrigin } from './evidence.js'
import { plain, withoutAddresses } from './plain.js'
import { labelOf, nameOf, sideOf } from './standing.js'

/** The most tokens of evidence in the prompt, and of the reply. */
const DRAFT_TOKENS = { evidence: 4500, reply: 2600 }
const MAX_SENTENCES = { conclusion: 5, evidence: 24 }

/** A sentence as the model wrote it. */
export interface DraftSentence {
  text: string
  cites: string[]
}

/** What the model wrote. Nothing in it has been checked. */
export type Draft = Record<keyof typeof MAX_SENTENCES, DraftSentence[]>

const SYSTEM = `You draft a research report from the evidence given, and from nothing else.
Reply with one JSON object: {"conclusion": [SENTENCE, ...], "evidence": [SENTENCE, ...]}, where a SENTENCE is {"text": "...", "cites": ["e1"]}.
- "conclusion" answers the question directly, in one to three sentences.
- "evidence" tells what the passages say, in one or two sentences for each claim and at most ${MAX_SENTENCES.evidence} in all.
- Each "text" is one sentence with at least one id in "cites". It is checked against those passages alone, and dropped if it fails.
- So it names its subject, and says only what they say. Keep their figures, dates and hedges, and use no figure or date that they lack, not even the question's.
- If a claim has passages on both sides, each sentence on it gives both and cites both. Never state a contested or contradicted claim as fact.
- If the passages answer only a part of the question, answer that part. Do not fill the rest from what you know.
- Write plain text: no Markdown, URLs, DOIs or citation marks. Put words in quotation marks only if they are a passage's own, untranslated.
- Do not write about the number of sources, the limits or the references: they are added for you.
- Write in the language of the question, whatever the language of the passages.
${DATA_RULE}`

/** The claims with the passages that count, as many as fit. */
function materialOf(findings: Findings, { claims }: Evidence): unknown[] {
  const names = new Map(findings.sources.map((source) => [source.id, plain(nameOf(source), 100)]))
  const decided = claims.filter(isDecided)
  const material: unknown[] = []
  let left = DRAFT_TOKENS.evidence
  for (const claim of decided) {
    const passages = (['for', 'against'] as const).flatMap((side) => {
      const own = claim.citations.filter((citation) => sideOf(citation) === side)
      return oneForEachOrigin(own, decided.length > 8 ? 2 : 3).map(({ id, docId, quote }) => {
        return { id, side, source: names.get(docId), text: clip(withoutAddresses(quote), 700) }
      })
    })
    const item = { claim: plain(claim.claim), verdict: labelOf(claim).toLowerCase(), passages }
    left -= estimateTokens(JSON.stringify(item))
    if (left < 0 && material.length > 0) break
    material.push(item)
  }
  return material
}

function readSentences(value: unknown, max: number): DraftSentence[] {
  return (Array.isArray(value) ? value : value ? [value] : []).slice(0, max).map((item) => {
    const { text, cites, citations } = typeof item === 'string' ? { text: item } : Object(item)
    return {
      text: typeof text === 'string' ? text : '',
      cites: [cites ?? citations ?? []].flat().map((id) => (typeof id === 'string' ? id : '')),
    }
  })
}

function readDraft(value: unknown): Draft | undefined {
  const reply = Object(value)
  const conclusion = readSentences(reply.conclusion, MAX_SENTENCES.conclusion)
  return conclusion.length > 0
    ? { conclusion, evidence: readSentences(reply.evidence, MAX_SENTENCES.evidence) }
    : undefined
}

/** Asks the model for a draft. It sees the admitted passages by id, and no address. */
export function askForDraft(
  chat: ChatModel,
  findings: Findings,
  evidence: Evidence,
  signal: AbortSignal | undefined,
): Promise<JsonReply<Draft>> {
  const { question, language } = findings
  const prompt = `Draft the report.\n${asData({ question, language, claims: materialOf(findings, evidence) })}`
  return askJson(chat, { system: SYSTEM, prompt, maxTokens: DRAFT_TOKENS.reply, signal }, readDraft)
}
