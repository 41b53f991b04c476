import type { Research } from '../research/types.js'
import { invalid, requireArray, requireBoolean, requireInteger, requireObject, requireString } from '../validate.js'
import type { Verification } from '../verify/types.js'

/** Throws if the value called `name` has another shape. Fields that it does not know are let through. */
type Shape = (name: string, value: unknown) => unknown

const text: Shape = requireString
const flag: Shape = requireBoolean
const whole: Shape = (name, value) => requireInteger(name, value, 0, Number.MAX_SAFE_INTEGER)
const amount: Shape = (name, value) => {
  if (!Number.isFinite(value)) throw invalid(name, 'a number', value)
}
const orNull =
  (shape: Shape): Shape =>
  (name, value) =>
    value === null || shape(name, value)
const optional =
  (shape: Shape): Shape =>
  (name, value) =>
    value === undefined || value === null || shape(name, value)
const list =
  (shape: Shape): Shape =>
  (name, value) =>
    requireArray(name, value as unknown[], shape)
const oneOf =
  (...choices: string[]): Shape =>
  (name, value) => {
    if (!choices.includes(value as string)) throw invalid(name, `one of ${choices.join(', ')}`, value)
  }
const record =
  (fields: Record<string, Shape>): Shape =>
  (name, value) => {
    const object = requireObject(name, value) as Record<string, unknown>
    for (const [key, shape] of Object.entries(fields)) shape(`${name}.${key}`, object[key])
  }

const STANCES = ['SUPPORTED', 'PARTIAL', 'CONTRADICTED', 'NEUTRAL']
const verdict = oneOf(...STANCES, 'UNVERIFIED')
const texts = list(text)
const maybeText = optional(text)
const CITATION = {
  ...{ docId: text, url: maybeText, sha256: text, quote: text, charStart: whole, charEnd: whole },
  ...{ stance: oneOf(...STANCES), origins: texts, discounted: orNull(text) },
}
const RUN = {
  claims: list(
    record({
      ...{ id: text, claim: text, verdict, contested: flag, notes: texts, checkedAt: text },
      cited: optional(list(record({ marker: text, verdict }))),
      ...{ ics: whole, supportIcs: whole, refuteIcs: whole, citations: list(record(CITATION)) },
    }),
  ),
  sources: list(
    record({
      ...{ id: text, text: orNull(text), title: maybeText, url: maybeText, sha256: maybeText, doi: maybeText },
      ...{ author: maybeText, venue: maybeText, siteName: maybeText, publishedAt: maybeText, fetchedAt: maybeText },
      standing: optional(oneOf('retracted', 'concern', 'preprint')),
    }),
  ),
  capabilities: record({ judge: text, model: maybeText, search: texts }),
  spend: record({
    ...{ timeMs: amount, modelCalls: amount, inputTokens: amount, outputTokens: amount },
    ...{ searches: amount, fetches: amount },
  }),
  warnings: texts,
}
const sentences = list(
  record({
    ...{ text, citations: texts, caveat: optional(oneOf('disputed', 'partial')) },
    status: oneOf('checked', 'repaired', 'unconfirmed', 'quoted', 'stated'),
  }),
)
const LINEAGE = record({
  ...{ ics: whole, circular: list(texts), origins: list(record({ id: text, members: texts })) },
  edges: list(record({ from: text, to: text, evidence: record({ reason: text, spans: list(record({ text })) }) })),
})
const VERIFICATION = record({ ...RUN, lineage: optional(LINEAGE), setAside: list(record({ text })) })
const RESEARCH = record({
  ...RUN,
  ...{ question: text, language: text, mode: text, startedAt: text, partial: flag },
  stopReason: oneOf('resolved', 'no-progress', 'budget', 'cancelled', 'unavailable'),
  lineage: LINEAGE,
  report: record({
    kind: oneOf('drafted', 'arranged', 'no-evidence'),
    ...{ conclusion: sentences, dissent: sentences, limits: sentences, nextStep: sentences },
    evidence: list(record({ heading: text, claimId: text, verdict, sentences, notes: texts })),
    citations: list(record({ ...CITATION, id: text, claimId: text, reference: whole })),
    references: list(record({ number: whole, docId: text })),
  }),
})

/** Returns `value` if it is a result of `research` or `verifyText`, which may have been read from a file. */
export function requireResult(name: string, value: unknown): Research | Verification {
  const object = requireObject(name, value)
  if (!('claims' in object)) throw invalid(name, 'the result of research or verifyText', value)
  const shape = 'report' in object ? RESEARCH : VERIFICATION
  shape(name, object)
  return object as Research | Verification
}
