import { languageOf } from '../claims/language.js'
import type { Lineage } from '../lineage/types.js'
import type { Research } from '../research/types.js'
import type { Claim, EvidenceSource, Verification } from '../verify/types.js'
import { arrangeVerification, isDecided } from './arrange.js'
import { gatherEvidence } from './evidence.js'
import { plain } from './plain.js'
import type { Report, ReportCitation } from './types.js'
import { type Wording, wordingFor } from './wording.js'

/** A research or a fact check, as every format shows it. */
export interface Outline {
  words: Wording
  /** The language of the prose, which may have no fixed words of its own. */
  language: string
  title: string
  /** The day and the mode. */
  particulars: string[]
  /** That the run is partial, if it is. */
  alert: string | null
  /** Whether there is a verdict, and so something to dissent from. */
  hasVerdicts: boolean
  /** Who wrote the report. */
  form: string
  report: Report
  cost: string[]
  tools: string[]
  claims: Map<string, Claim>
  citations: Map<string, ReportCitation>
  sources: Map<string, EvidenceSource>
  references: { number: number; source: EvidenceSource }[]
  lineage: Lineage | null
}

/** Whether a result is that of `research`. */
function isResearch(result: Research | Verification): result is Research {
  return 'report' in result
}

/** Gathers what the formats share. */
export function outlineOf(result: Research | Verification, chosen?: string): Outline {
  const research = isResearch(result) ? result : null
  const language = research?.language ?? languageOf(result.claims.map(({ claim }) => claim).join(' '))
  const words = wordingFor(chosen ?? language)
  const report = isResearch(result) ? result.report : arrangeVerification(result, words)
  const sources = new Map(result.sources.map((source) => [source.id, source]))
  const { claims } = gatherEvidence(result)
  const unchecked = report.evidence.filter(({ verdict }) => verdict === 'UNVERIFIED').length
  const { judge, model, search } = result.capabilities
  const tools = { [words.judge]: judge, [words.model]: model, [words.search]: search.join(', ') }
  const day = (research?.startedAt ?? result.claims[0]?.checkedAt)?.slice(0, 10)
  return {
    words,
    language,
    hasVerdicts: research !== null && claims.some(isDecided),
    title: research?.question ?? words.headings.factCheck,
    particulars: [research && words.headings.research, day, research?.mode].flatMap((part) => part || []),
    alert: research?.partial ? words.partial(research.stopReason, unchecked) : null,
    form: words.forms[research ? report.kind : 'factCheck'],
    report,
    cost: words.spend(result.spend),
    tools: Object.entries(tools).flatMap(([label, name]) => (name ? label + words.colon + plain(name, 120) : [])),
    claims: new Map(claims.map((claim) => [claim.id, claim])),
    citations: new Map(report.citations.map((citation) => [citation.id, citation])),
    sources,
    references: report.references.flatMap(({ number, docId }) => {
      const source = sources.get(docId)
      return source ? [{ number, source }] : []
    }),
    lineage: result.lineage ?? null,
  }
}
