import { estimateTokens } from '../chat/prompt.js'

/** Groups items in order, so that no batch passes a limit unless it is one item. */
export function batchesOf<T>(
  items: readonly T[],
  most: { items: number; tokens: number },
  textOf: (item: T) => string,
): T[][] {
  const batches: T[][] = []
  let tokens = 0
  for (const item of items) {
    const [last, cost] = [batches.at(-1), estimateTokens(textOf(item))]
    const fits = last !== undefined && last.length < most.items && tokens + cost <= most.tokens
    tokens = fits ? tokens + cost : cost
    if (fits) last.push(item)
    else batches.push([item])
  }
  return batches
}
