import { pacer } from './pace.js'

/** Maps items through `work`, at most `width` at a time. Every call has ended before a fault is thrown. */
export async function inParallel<T, R>(
  items: readonly T[],
  width: number,
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results: R[] = []
  const queue = items.entries()
  const faults: unknown[] = []
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (faults.length > 0) return
      results[index] = await work(item, index)
    }
  }
  await Promise.all(
    Array.from({ length: Math.min(width, items.length) }, () => worker().catch((fault) => faults.push(fault))),
  )
  if (faults.length > 0) throw faults[0]
  return results
}

/** The first of each list, then the second of each, and so on. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  return lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item)
}

/** Maps items through `work`, and lets the event loop turn while it does. */
export async function paced<T, R>(items: Iterable<T>, work: (item: T) => R | Promise<R>): Promise<R[]> {
  const pause = pacer(undefined)
  const results: R[] = []
  for (const item of items) {
    results.push(await work(item))
    await pause()
  }
  return results
}
