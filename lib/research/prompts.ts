import { asData, DATA_RULE } from '../chat/prompt.js'
import type { ChatRequest } from '../chat/types.js'

const QUERY = '{"side": "for" | "against", "language": "en", "query": "..."}'

function queryRule(perLanguage: number, languages: readonly string[]): string {
  return (
    `Give ${perLanguage} for each side in each of these languages: ${languages.join(', ')}. A query is a few plain keywords. ` +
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
    `You plan research. Split the question into at most ${most} sub-questions, as few as will answer it; the first is the main one.`,
    "Write them in the question's language, each complete in itself.",
    'If a sub-question can be answered by yes or no, "claim" is the one plain statement that "yes" would affirm. Otherwise "claim" is null: never guess an answer.',
    `Each has search queries. ${queryRule(perLanguage, languages)}`,
    `Reply with JSON alone: {"subQuestions": [{"question": "...", "claim": "..." | null, "queries": [${QUERY}]}]}`,
    DATA_RULE,
  ]
  return {
    system: system.join('\n'),
    prompt: asData({ question }),
    maxTokens: 300 + most * (100 + 70 * perLanguage * languages.length),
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
    `Repeat nothing that was tried. ${queryRule(perLanguage, languages)}`,
    `Reply with JSON alone: {"queries": [${QUERY}]}`,
    DATA_RULE,
  ]
  return { system: system.join('\n'), prompt: asData(state), maxTokens: 200 + 80 * perLanguage * languages.length }
}

/** Asks for the answers that some passages give to an open question. */
export function answersRequest(
  state: { question: string; known: string[]; passages: object[] },
  most: number,
): ChatRequest {
  const system = [
    `You draw candidate answers to a question from passages. Give at most ${most}, the most direct first, and rival answers where passages differ.`,
    "Each is one short statement of one fact that a passage states, complete in itself and in the question's language. Keep close to the passage's words.",
    'Use nothing that you know from elsewhere, and repeat none that is known. If no passage answers the question, give none.',
    'Reply with JSON alone: {"answers": ["..."]}',
    DATA_RULE,
  ]
  return { system: system.join('\n'), prompt: asData(state), maxTokens: 150 + 120 * most }
}
