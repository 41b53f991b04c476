import { requireReportSize } from '../check/report.js'
import { pacer } from '../pace.js'
import { count } from '../render/text.js'
import { requireString } from '../validate.js'
import { clausesOf } from './clauses.js'
import { type Answer, type Asked, splitByModel } from './model.js'
import { pointerOf, resolvePronoun } from './pronouns.js'
import { readStatements, type Statement } from './statements.js'
import type { Split, SplitClaim, SplitOptions } from './types.js'
import { hasFigure, isFragment, isTitle, REASONS, reasonToSetAside, withoutOwnView } from './worth.js'

export type * from './types.js'

/** How many statements before a sentence a model may take names from, and how many characters of them. */
const CONTEXT = { statements: 6, chars: 900 }

/** A statement with what rules make of it. */
interface Sorted extends Asked {
  statement: Statement
  /** Why it is set aside, or its claims. */
  outcome: string | SplitClaim[]
}

/** A claim with a note if it still points to something outside itself. */
function flagged(claim: SplitClaim): SplitClaim {
  const pointer = pointerOf(claim.text)
  return pointer
    ? { ...claim, note: `“${pointer}” points to something outside the claim, which was checked as it stands.` }
    : claim
}

/** Sorts the statements by rules. An item that is no sentence is read with the line that introduces its list. */
function* sort(statements: Statement[]): Generator<Sorted> {
  let leadIn = ''
  let previous = { text: '', block: -1 }
  for (const [at, statement] of statements.entries()) {
    const { kind, block } = statement
    const earlier = statements.slice(Math.max(0, at - CONTEXT.statements), at)
    const before = earlier
      .map((each) => each.text)
      .join(' ')
      .slice(-CONTEXT.chars)
    const completes = kind === 'item' && leadIn !== '' && isFragment(statement.text)
    const text = completes ? `${leadIn} ${statement.text}` : withoutOwnView(statement.text)
    const introduces = /[:：]$/.test(text) && statements[at + 1]?.kind === 'item'
    if (kind !== 'item') leadIn = introduces && text.length < 200 && !isFragment(text) ? text : ''
    const isBare = kind !== 'row' && !completes && isTitle(text) && !(hasFigure(text) && /\S\s\S|[:：]/.test(text))
    const isUsedUp = introduces && !hasFigure(text) && isFragment(statements[at + 1]?.text ?? '')
    const reason =
      kind === 'heading'
        ? REASONS.heading
        : (reasonToSetAside(completes ? statement.text : text) ?? ((isBare || isUsedUp) && REASONS.fragment))
    const resolved = previous.block === block ? resolvePronoun(text, previous.text) : undefined
    previous = { text: resolved?.text ?? text, block }
    if (reason) {
      // A title of a few words says nothing that a reader would miss.
      if (kind !== 'heading' || !isTitle(text) || hasFigure(text)) yield { statement, text, before, outcome: reason }
      continue
    }
    const shift = previous.text.length - statement.text.length
    const marks = statement.marks.map((mark) => ({ ...mark, at: mark.at + shift }))
    const whole = { ...statement, text: previous.text, marks }
    const parts =
      kind === 'row' || completes ? [{ text, charStart: whole.charStart, charEnd: whole.charEnd }] : clausesOf(whole)
    const note = resolved && { note: `“${resolved.pronoun}” was read as “${resolved.subject}”.` }
    yield { statement, text, before, outcome: parts.map((part) => flagged({ ...part, ...note })) }
  }
}

/**
 * Splits a Markdown or plain text into claims, each with its place. A chat model makes them smaller and resolves more
 * pronouns; wherever its answer fails the checks, rules split that sentence, with a warning.
 * @throws `ABORTED`, `INPUT_TOO_LARGE`, `INVALID_ARGUMENT`
 */
export async function splitClaims(text: string, { chat, signal }: SplitOptions = {}): Promise<Split> {
  requireReportSize(requireString('text', text))
  const { statements, warnings } = await readStatements(text, signal)
  const pause = pacer(signal)
  const sorted: Sorted[] = []
  for (const each of sort(statements)) {
    sorted.push(each)
    await pause()
  }
  const asked = sorted.filter(({ outcome }) => typeof outcome !== 'string')
  const answers = new Map<Sorted, Answer>(
    chat && (await splitByModel(chat, asked, signal)).map((answer, at) => [asked[at] as Sorted, answer]),
  )
  const split: Split = { claims: [], setAside: [], warnings }
  const faults: string[] = []
  for (const each of sorted) {
    const { text: words, charStart, charEnd } = each.statement
    const answer = answers.get(each)
    let { outcome } = each
    if (answer && 'fault' in answer) faults.push(answer.fault)
    else if (answer && 'reason' in answer) outcome = answer.reason
    else if (answer) outcome = answer.claims.map((claim) => flagged({ text: claim, charStart, charEnd }))
    if (typeof outcome === 'string') split.setAside.push({ text: words, charStart, charEnd, reason: outcome })
    else split.claims.push(...outcome)
  }
  if (faults.length > 0) {
    const why = [...new Set(faults)].slice(0, 4).join('; ')
    warnings.push(`Rules split ${faults.length} of ${count(asked.length, 'sentence')} in place of the model: ${why}.`)
  }
  return split
}
