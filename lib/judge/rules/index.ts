import { before } from '../../check/spans.js'
import { languageOf } from '../../claims/language.js'
import { pointerOf, resolvePronoun } from '../../claims/pronouns.js'
import { pacer } from '../../pace.js'
import { MAX_SENTENCE_CHARS, sentencesOf } from '../sentences.js'
import { overlapOf } from '../terms.js'
import type { Judge, JudgeCase, JudgedDocument, Judgement, Passage } from '../types.js'
import { compare, type Finding } from './compare.js'
import { figureConflict, missingFigures } from './conflict.js'
import { disowned, isInstruction, isQuoted } from './context.js'
import { plain, type Reading, read } from './tokens.js'

export { figureConflict } from './conflict.js'

/** A sentence with less of a claim's terms does not bear on it. */
const BEARS = 0.25
/** How far before a pronoun its subject is looked for. */
const SUBJECT_CHARS = 1000
/** A claim of more sentences is a text, and should be split first. */
const MAX_SENTENCES = 8

/** Reads a sentence of a source. A hyphen at the end of a line is dropped where the claim has the word whole. */
function readSource(words: string, claim: Reading): Reading {
  const known = claim.text.toLowerCase()
  const mend = (broken: string, head: string, tail: string): string =>
    known.includes((head + tail).toLowerCase())
      ? head + tail
      : known.includes(`${head}- `.toLowerCase())
        ? broken
        : `${head}-${tail}`
  return read(words.replace(/(?<!\p{L})(\p{L}+)[-‐]\s*\n\s*(\p{L}+)/gu, mend))
}

/** How a sentence contradicts a claim, in words. */
export function contradictionIn(claim: string, sentence: string): string | undefined {
  const reading = read(claim)
  const finding = compare(reading, readSource(sentence, reading))
  return finding && finding.kind !== 'states' ? describe(finding) : undefined
}

function describe(finding: Exclude<Finding, { kind: 'states' }>): string {
  if (finding.kind === 'negation') return 'One of the two negates what the other states.'
  const [claimed, stated] = [finding.claimed, finding.stated].map((each) =>
    typeof each === 'string' ? each : each.written,
  )
  return `The source has “${stated}” where the claim has “${claimed}”.`
}

/** Whether another sentence may be the one that the claim's figure comes from: a second win, a later count. */
function isStatedElsewhere(claim: Reading, finding: Finding, own: Passage, { passages }: JudgedDocument): boolean {
  if (finding.kind !== 'figure') return false
  const { claimed } = finding
  const name = claim.text
    .slice(0, claimed.end)
    .split(' ')
    .slice(/ $/.test(claim.text.slice(0, claimed.start)) ? -2 : -1)
    .join(' ')
  return passages.some((passage) => {
    if (passage === own) return false
    if (claimed.isLabel) return plain(passage.text).includes(name)
    const { shared, total } = overlapOf(claim.text, passage.text)
    return shared >= total / 2 && missingFigures(claimed.written, passage.text).length === 0
  })
}

/** A sentence with the subject that its pronoun stands for, and the sentences of its paragraph that give it. */
function withSubject(text: string, { text: words, charStart }: Passage): { text: string; from: string[] } | undefined {
  if (!pointerOf(words)) return undefined
  const paragraph = before(text, charStart, SUBJECT_CHARS)
    .split(/\n\s*\n/)
    .at(-1) as string
  const earlier = sentencesOf(paragraph).slice(Number(paragraph.length === SUBJECT_CHARS))
  let [previous, from]: [string, string[]] = ['', []]
  for (const { text: sentence } of earlier) {
    const resolved = resolvePronoun(sentence, previous)
    if (!resolved) from = [sentence]
    previous = resolved?.text ?? sentence
  }
  const resolved = resolvePronoun(words, previous)
  return resolved && { text: resolved.text, from }
}

function abstain(claim: string, { text, passages }: JudgedDocument): Judgement {
  const overlaps = passages.map((passage) => ({ passage, ...overlapOf(claim, passage.text) }))
  const closest = overlaps.find(
    ({ shared, total }) => shared >= Math.max(1, Math.min(total / 2, Math.max(2, total * BEARS))),
  )
  if (closest) {
    const reason =
      'The source is on the subject, but in other words. Rules cannot tell what it says of the claim; a model can.'
    const conflict = figureConflict(claim, closest.passage.text)
    const hint = conflict ? ` Its closest sentence has “${conflict.stated}”, and not “${conflict.claimed}”.` : ''
    return { verdict: 'UNVERIFIED', quote: closest.passage.text, score: 0, reason: reason + hint }
  }
  if (languageOf(claim) !== languageOf(text))
    return { verdict: 'UNVERIFIED', score: 0, reason: 'The source is in another language, which rules cannot compare.' }
  return {
    verdict: 'NEUTRAL',
    score: 0.5,
    reason: 'No sentence of the source shares enough words with the claim to bear on it.',
  }
}

async function decideSentence(claim: string, document: JudgedDocument, pause: () => Promise<void>): Promise<Judgement> {
  const reading = read(claim)
  const findings: { finding: Finding; quote: string[] }[] = []
  let doubt: Judgement | undefined
  for (const passage of document.passages) {
    await pause()
    const direct = compare(reading, readSource(passage.text, reading))
    const resolved = direct ? undefined : withSubject(document.text, passage)
    const finding = resolved ? compare(reading, readSource(resolved.text, reading)) : direct
    if (!finding || isInstruction(passage.text)) continue
    const why =
      disowned(document.text, passage) ?? (isQuoted(document.text, passage) && 'they are a quotation of someone else')
    if (why)
      doubt ??= {
        verdict: 'UNVERIFIED',
        quote: passage.text,
        score: 0,
        reason: `The source has such words, but ${why}.`,
      }
    else if (!isStatedElsewhere(reading, finding, passage, document))
      findings.push({ finding, quote: [passage.text, ...(resolved?.from ?? [])] })
  }
  const stated = findings.find(({ finding }) => finding.kind === 'states')
  const reversed = findings.find(({ finding }) => finding.kind === 'negation' || finding.kind === 'opposite')
  if (stated && reversed) {
    const quote = [...stated.quote, ...reversed.quote]
    return { verdict: 'UNVERIFIED', quote, score: 0, reason: 'The source says both this and the opposite.' }
  }
  const { finding, quote } = stated ?? findings[0] ?? {}
  if (!finding) return doubt ?? abstain(claim, document)
  if (finding.kind !== 'states') return { verdict: 'CONTRADICTED', quote, score: 0.8, reason: describe(finding) }
  const reason = finding.whole ? 'The source states this.' : 'The source states this, and more.'
  return { verdict: 'SUPPORTED', quote, score: finding.whole ? 0.95 : 0.85, reason }
}

/** A claim of several sentences holds if each does. */
async function decide({ claim, document }: JudgeCase, pause: () => Promise<void>): Promise<Judgement> {
  const sentences = sentencesOf(claim)
  if (
    /[?？]\s*$/.test(claim) ||
    sentences.length === 0 ||
    sentences.length > MAX_SENTENCES ||
    claim.length > 2 * MAX_SENTENCE_CHARS
  )
    return { verdict: 'UNVERIFIED', score: 0, reason: 'The claim is not one statement that rules can check.' }
  const whole = await decideSentence(claim, document, pause)
  if (sentences.length === 1 || whole.verdict === 'SUPPORTED' || whole.verdict === 'CONTRADICTED') return whole
  const parts: Judgement[] = []
  for (const { text } of sentences) parts.push(await decideSentence(text, document, pause))
  const held = parts.filter(({ verdict }) => verdict === 'SUPPORTED')
  const refuted = parts.find(({ verdict }) => verdict === 'CONTRADICTED')
  if (refuted || held.length === 0) return refuted ?? whole
  const quote = held.flatMap((part) => part.quote ?? [])
  const reason = `The source states ${held.length} of the claim's ${parts.length} sentences.`
  return { verdict: held.length === parts.length ? 'SUPPORTED' : 'PARTIAL', quote, score: 0.8, reason }
}

/** The judge that needs no model. It confirms what a source states, catches one change to it, and else abstains. */
export const rulesJudge: Judge = {
  kind: 'rules',
  name: 'rules',
  async judge(cases, { signal }) {
    const pause = pacer(signal)
    const judgements: Judgement[] = []
    for (const each of cases) {
      judgements.push(await decide(each, pause))
      await pause()
    }
    return judgements
  },
}
