import { anchorQuotesAsync, contentHash } from '../anchor/index.js'
import { sideOf } from '../report/standing.js'
import type { Report, ReportSentence } from '../report/types.js'
import type { Research } from '../research/types.js'
import type { Citation, Claim, Verification } from '../verify/types.js'
import type { BundleProblemCode } from './types.js'

/** Records a problem. `fault` goes on from the name of the part at `path`. */
export type Complain = (code: BundleProblemCode, path: string, fault: string) => void

/** Anchors each passage of each claim again, and gives how many hold. */
export async function anchorAgain(
  { sources, claims }: Research | Verification,
  complain: Complain,
  signal: AbortSignal | undefined,
): Promise<number> {
  const bySource = new Map<string, { citation: Citation; path: string }[]>()
  for (const [index, { citations }] of claims.entries()) {
    for (const [at, citation] of citations.entries()) {
      const cited = { citation, path: `/result/claims/${index}/citations/${at}` }
      bySource.get(citation.docId)?.push(cited) ?? bySource.set(citation.docId, [cited])
    }
  }
  const byId = new Map(sources.map((source) => [source.id, source]))
  if (byId.size < sources.length) complain('INCONSISTENT', '/result/sources', 'has one id twice')
  let anchored = 0
  for (const [id, cited] of bySource) {
    const { text = null, url = null } = byId.get(id) ?? {}
    const hash = text === null ? null : contentHash(text)
    const quotes = cited.map(({ citation }) => citation.quote)
    const anchors = await anchorQuotesAsync(quotes, text ?? '', { minChars: 1, allowFuzzy: false, signal })
    for (const [at, { citation, path }] of cited.entries()) {
      const { quote, charStart, charEnd, sha256 } = citation
      const isCut = ['ALTERED', 'NOT_FOUND'].includes(anchors[at]?.code ?? '')
      const fault =
        (text === null && 'has no text in the bundle') ||
        ((!quote || text?.slice(charStart, charEnd) !== quote) && `is not at characters ${charStart}-${charEnd}`) ||
        (isCut && 'cuts a word or number') ||
        (hash !== sha256 && 'names a text with another hash than the bundle holds')
      if (fault) complain('NOT_ANCHORED', path, fault)
      else anchored++
      if ((citation.url ?? null) !== url) complain('INCONSISTENT', path, 'gives another address than that source has')
    }
  }
  return anchored
}

/** Whether a verdict is one that the stances of its passages allow. */
function follows({ verdict, contested, citations }: Claim): boolean {
  const has = (stance: string): boolean => citations.some((each) => sideOf(each) && each.stance === stance)
  if (contested !== (has('SUPPORTED') && has('CONTRADICTED'))) return false
  if (verdict === 'SUPPORTED') return has('SUPPORTED') && !has('CONTRADICTED')
  if (verdict === 'PARTIAL') return has('SUPPORTED') || has('PARTIAL')
  return verdict !== 'CONTRADICTED' || has('CONTRADICTED')
}

function checkReport(report: Report, claims: Claim[], complain: Complain): void {
  const keyOf = (claimId: string, { docId, url, sha256, quote, charStart, charEnd, stance, discounted }: Citation) =>
    JSON.stringify([claimId, docId, url, sha256, quote, charStart, charEnd, stance, discounted])
  const admitted = new Set(claims.flatMap(({ id, citations }) => citations.map((each) => keyOf(id, each))))
  const references = new Map(report.references.map(({ number, docId }) => [number, docId]))
  for (const [index, citation] of report.citations.entries()) {
    const path = `/result/report/citations/${index}`
    if (!admitted.has(keyOf(citation.claimId, citation))) complain('NOT_ANCHORED', path, 'is no passage of its claim')
    if (references.get(citation.reference) !== citation.docId) complain('INCONSISTENT', path, 'has the wrong reference')
  }
  const quotes = new Map(report.citations.map(({ id, quote }) => [id, quote]))
  const checkSentences = (sentences: ReportSentence[], where: string): void => {
    for (const [index, { text, status, citations }] of sentences.entries()) {
      const path = `/result/report/${where}/${index}`
      if (citations.some((id) => !quotes.has(id)) || (status !== 'stated' && citations.length === 0)) {
        complain('INCONSISTENT', path, 'cites no passage of the report')
      } else if (status === 'quoted' && quotes.get(citations[0] ?? '') !== text) {
        complain('NOT_ANCHORED', path, 'is not the passage that it cites')
      }
    }
  }
  for (const part of ['conclusion', 'dissent', 'limits', 'nextStep'] as const) checkSentences(report[part], part)
  const verdicts = new Map(claims.map(({ id, verdict }) => [id, verdict]))
  for (const [index, { claimId, verdict, sentences }] of report.evidence.entries()) {
    checkSentences(sentences, `evidence/${index}/sentences`)
    if (verdict !== 'UNVERIFIED' && verdict !== verdicts.get(claimId)) {
      complain('INCONSISTENT', `/result/report/evidence/${index}`, 'gives another verdict than its claim has')
    }
  }
}

/** Checks that verdicts, report and passages agree with each other. */
export function checkAgreement(result: Research | Verification, complain: Complain): void {
  for (const [index, claim] of result.claims.entries()) {
    if (!follows(claim))
      complain('INCONSISTENT', `/result/claims/${index}/verdict`, 'does not follow from its passages')
  }
  if ('report' in result) checkReport(result.report, result.claims, complain)
}
