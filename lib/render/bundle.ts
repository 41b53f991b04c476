import type { BundleCheck } from '../bundle/types.js'
import { painter, type TerminalOptions } from './style.js'
import { count, inert } from './text.js'

const MAX_SHOWN = 40

/** The check of a bundle, for a terminal. */
export function renderBundleCheck(name: string, check: BundleCheck, options: TerminalOptions): string {
  const paint = painter(options)
  const { ok, problems, notes, summary, sha256 } = check
  const lines = [
    ...problems.slice(0, MAX_SHOWN).map(({ code, path, message }) => {
      return `${inert(name)}: ${paint('red', 'error:')} ${inert(message)} ${paint('dim', inert(`[${code} ${path || '/'}]`))}`
    }),
    ...(problems.length > MAX_SHOWN
      ? [`… and ${count(problems.length - MAX_SHOWN, 'more problem')}; --json lists them`]
      : []),
    paint(ok ? 'green' : 'red', summary),
    `sha256 ${sha256}${ok ? '' : paint('dim', ' (as the file is now)')}`,
    ...notes.map((note) => paint('dim', `note: ${inert(note)}`)),
  ]
  return `${lines.join('\n')}\n`
}
