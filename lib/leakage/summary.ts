import { NO_LEAK } from '../render/leakage.js'
import { count, some } from '../render/text.js'
import type { Leakage } from './types.js'

/** A result in one sentence. */
export function summaryOf(
  { ok, train, test, exact, near, contained, groups, unread }: Omit<Leakage, 'summary'>,
  exactOnly: boolean,
): string {
  const sizes = `${count(test.rows, 'test row')} against ${count(train.rows, 'training row')}`
  const ids =
    groups.length > 0 ? `, and no shared ${some(groups.map(({ field }) => field))}` : '; no group ids were compared'
  if (ok) return `${NO_LEAK} in ${sizes}: no ${exactOnly ? 'exact ' : ''}duplicate${ids}.`
  const found = [
    ...(exact > 0 ? [count(exact, 'exact duplicate')] : []),
    ...(near > 0 ? [count(near, 'near duplicate')] : []),
    ...(contained > 0 ? [`${contained} inside a longer training row`] : []),
    ...groups.flatMap(({ field, shared, testRows }) =>
      shared > 0 ? `${shared} shared ${field} in ${count(testRows, 'test row')}` : [],
    ),
  ]
  const gap = unread.length > 0 ? ' Not everything could be read.' : ''
  return found.length > 0
    ? `Leakage in ${sizes}: ${found.join(', ')}.${gap}`
    : `Not shown to be disjoint: ${sizes}.${gap}`
}
