import type { RunProgress, Spend } from '../verify/types.js'
import { clip, count } from './text.js'

/** What a run has used, on one line. */
export function spendLine({
  timeMs,
  searches,
  fetches,
  modelCalls,
  inputTokens,
  outputTokens,
  estimated,
}: Spend): string {
  const tokens = `${estimated ? 'about ' : ''}${(inputTokens + outputTokens).toLocaleString('en')} tokens`
  return [
    `${Math.round(timeMs / 1000)} s`,
    `${searches} search${searches === 1 ? '' : 'es'}`,
    `${fetches} fetch${fetches === 1 ? '' : 'es'}`,
    ...(modelCalls > 0 ? [`${tokens} in ${count(modelCalls, 'call')}`] : []),
  ].join(', ')
}

/** A step with the spend so far. */
export function progressLine({ phase, message, done, total, spend }: RunProgress): string {
  const known = done !== undefined && total !== undefined && total > 0
  const share = !known ? '' : phase === 'model' ? `${Math.floor((100 * done) / total)}% ` : `${done}/${total} `
  return `[${spendLine(spend)}] ${share}${clip(message, 140)}`
}
