import { compare } from '../judge/rules/compare.js'
import { FINITE } from '../judge/rules/cues.js'
import { read } from '../judge/rules/tokens.js'
import { pointerOf } from './pronouns.js'
import type { Statement } from './statements.js'
import type { SplitClaim } from './types.js'

const MAX_CHARS = 600
const JOINT = /; (?:and |but )?|,? (?:and|but) |；|，(?=总部|位于|是一)/g

function hasVerb(words: string): boolean {
  return (
    /\p{sc=Han}{4}/u.test(words) || words.split(' ').some((word, at) => at > 0 && FINITE.test(word.replace(/\.$/, '')))
  )
}

function sentenceOf(words: string): string {
  const stop = /[.!。！]["”]?$/.test(words) ? '' : /\p{sc=Han}/u.test(words) ? '。' : '.'
  return words.replace(/^\p{Ll}(?=\p{Ll}* )/u, (letter) => letter.toUpperCase()) + stop
}

/** The subject that the words after a joint share with those before it; empty if they have their own. */
function sharedSubject(left: string, joint: string, right: string): string {
  if (joint === '，') return /^(.{2,16}?)(?:成立于|创立于|始建于|位于|是一)/.exec(left)?.[1] ?? ''
  const words = left.split(' ')
  const verb = words.findIndex((word) => FINITE.test(word))
  return verb > 0 && FINITE.test(right.split(' ', 1)[0] as string) ? `${words.slice(0, verb).join(' ')} ` : ''
}

/**
 * A sentence as the claims that it joins with "and", "but" or a semicolon. It is split only where the rules judge would
 * confirm each part from the whole, so no part loses a condition or a speaker.
 */
export function clausesOf({ text, charStart, charEnd, marks }: Omit<Statement, 'kind' | 'block'>): SplitClaim[] {
  const joints = text.length > MAX_CHARS ? [] : [...text.matchAll(JOINT)].slice(0, 6)
  for (const { 0: joint, index } of joints) {
    const [left, right] = [text.slice(0, index), text.slice(index + joint.length)]
    const parts = [left, sharedSubject(left, joint, right) + right]
    if (!parts.every(hasVerb) || pointerOf(right)) continue
    const whole = read(text)
    if (!parts.every((part) => compare(read(part), whole)?.kind === 'states')) continue
    // A citation at the joint belongs to the first part alone.
    const cut = marks.find(({ at }) => at >= index && at <= index + 1)?.charEnd
    const [first, second] = parts.map(sentenceOf) as [string, string]
    const later = marks
      .filter(({ at }) => at > index + 1)
      .map((mark) => ({ ...mark, at: mark.at - text.length + second.length }))
    const rest = { text: second, charStart: cut ?? charStart, charEnd, marks: later }
    return [{ text: first, charStart, charEnd: cut ?? charEnd }, ...clausesOf(rest)]
  }
  return [{ text, charStart, charEnd }]
}
