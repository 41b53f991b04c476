import { asData, DATA_RULE } from '../chat/prompt.js'
import type { ChatRequest } from '../chat/types.js'

const QUERY = '{"side": "for" | "against", "language": "en", "query": "..."}'

/** A model does not know the date, and would take its last year of training for "now". */
const todayRule = (): string => `Today is ${new Date().toISOString().slice(0, 10)}.`

function queryRule(perLanguage: number, languages: readonly string[]): string {
  return (
    `In each of these languages (${languages.join(', ')}) give this many queries "for", and as many "against": ${perLanguage}. ` +
    'A query is two to eight plain keywords that name the subject, with no operators or quotation marks. ' +
    'Those "for" look for evidence of the likeliest answer; those "against" look for refutations, corrections and rival answers.'
  )
}

/** Asks for the parts of a question, with the first queries of each. */
export function planRequest(
  question: string,
  most: number,
  perLanguage: number,
  languages: readonly string[],
): ChatRequest {
  const system = [
    `You plan research. Split the question into at most ${most} sub-questions, the main one first. ${todayRule()}`,
    'The report can say only what they ask. A simple fact needs one. Otherwise add what a careful reader needs next, such as what exactly, when or how much, and any premise of the question that may be false.',
    "Write them in the question's language. Each asks for one fact and names its subject in full, since it is researched alone.",
    'If a sub-question can be answered by yes or no, "claim" is the one plain statement that "yes" would affirm, in the same language, even if you think it false. Otherwise "claim" is null: never guess an answer.',
    `Each has search queries. ${queryRule(perLanguage, languages)}`,
    `Reply with JSON alone: {"subQuestions": [{"question": "...", "claim": "..." | null, "queries": [${QUERY}]}]}`,
    DATA_RULE,
  ]
  return {
    system: system.join('\n'),
    prompt: asData({ question }),
    maxTokens: 300 + most * (140 + 110 * perLanguage * languages.length),
  }
}

/** Asks for queries that aim at what a sub-question still lacks. */
export function followUpRequest(
  state: { question: string; gap: string | null; claims: object[]; tried: string[] },
  perLanguage: number,
  languages: readonly string[],
): ChatRequest {
  const system = [
    'You write the next search queries of a research run. Aim at the gap: a second independent source, the primary record behind a dispute, or other words for the subject.',
    `${todayRule()} Repeat nothing that was tried. ${queryRule(perLanguage, languages)}`,
    `Reply with JSON alone: {"queries": [${QUERY}]}`,
    DATA_RULE,
  ]
  return { system: system.join('\n'), prompt: asData(state), maxTokens: 200 + 120 * perLanguage * languages.length }
}

/** Asks for the answers that some passages give to an open question. */
export function answersRequest(
  state: { question: string; known: string[]; passages: object[] },
  most: number,
): ChatRequest {
  const system = [
    `You draw candidate answers to a question from passages. Give at most ${most}, the most direct first, and rival answers where passages differ.`,
    "Each is one short statement of one fact that a passage states, in the question's language. It is a whole sentence that names its subject, with no pronoun and no mention of the passage. Keep close to the passage's words, figures and hedges.",
    'Use nothing that you know from elsewhere, and repeat none of those in "known". If no passage answers the question, give none.',
    'Reply with JSON alone: {"answers": ["..."]}',
    DATA_RULE,
  ]
  return { system: system.join('\n'), prompt: asData(state), maxTokens: 200 + 160 * most }
}
