import { estimateTokens } from './prompt.js'
import type { ChatFailureCode, ChatReply, ChatRequest, ChatUsage } from './types.js'

/** The usage of a call that no model worked on. */
export const NO_USAGE: ChatUsage = Object.freeze({ inputTokens: 0, outputTokens: 0, estimated: false })

const OPENING = /^\s*<(think|thinking)>/i

/** A call that gave no reply. */
export function failed(code: ChatFailureCode, reason: string, usage: ChatUsage = NO_USAGE): ChatReply {
  return { ok: false, failure: { code, reason }, usage }
}

/** A call that was cancelled. */
export function cancelled(usage?: ChatUsage): ChatReply {
  return failed('CANCELLED', 'the call of the model was cancelled', usage)
}

/** The counts that a server gave, with an estimate for each that it did not. */
export function usageOf({ system, prompt }: ChatRequest, output: string, given: unknown[] = []): ChatUsage {
  const [input, made] = given.map((count) => (Number.isSafeInteger(count) && Number(count) > 0 ? Number(count) : null))
  return {
    inputTokens: input ?? estimateTokens(system + prompt),
    outputTokens: made ?? estimateTokens(output),
    estimated: !input || (!made && output !== ''),
  }
}

/** The usage of two calls. */
export function addUsage(one: ChatUsage, other: ChatUsage): ChatUsage {
  return {
    inputTokens: one.inputTokens + other.inputTokens,
    outputTokens: one.outputTokens + other.outputTokens,
    estimated: one.estimated || other.estimated,
  }
}

/**
 * A reply without the reasoning that opens it; empty if that never ends. Some chat templates write the opening tag
 * themselves, so a closing tag at the end of a line counts alone.
 */
export function withoutReasoning(text: string): string {
  const tag = OPENING.exec(text)?.[1]
  const end = (tag ? new RegExp(`</${tag}>`, 'i') : /<\/think>(?=[ \t]*(?:\r?\n|$))/).exec(text)
  if (end) return text.slice(end.index + end[0].length).trim()
  return tag ? '' : text.trim()
}
