import { contentHash } from '../anchor/index.js'
import { requireReportSize } from '../check/report.js'
import { splitClaims } from '../claims/index.js'
import type { SplitClaim } from '../claims/types.js'
import { throwIfAborted } from '../errors.js'
import type { Verdict } from '../judge/types.js'
import { inParallel, paced } from '../parallel.js'
import { count } from '../render/text.js'
import { isMiscited } from '../report/standing.js'
import type { Member } from '../sources/collection.js'
import { invalid, requireBoolean, requireObject, requireString } from '../validate.js'
import { type Citing, readCiting } from './citing.js'
import { conclude, withLeads } from './conclude.js'
import { Dossier, examine } from './dossier.js'
import { gather } from './gather.js'
import { keepClaims, recallClaim, scopeOf } from './memory.js'
import { type OwnTest, ownTest } from './own.js'
import { plainQueries } from './queries.js'
import { type Run, withRun } from './run.js'
import { tryOn, UNFINISHED } from './trial.js'
import type { Claim, Verification, VerifyOptions, VerifyTextOptions } from './types.js'

const LIMITS = { budget: { tokens: 1_000_000, searches: 200, fetches: 400 }, reserve: false }
const MAX_CLAIM_CHARS = 4000
const CLAIMS_AT_ONCE = 4
/** How many origins are read for a claim, if the searches give that many. */
const ORIGINS_WANTED = 6

/** The text that claims come from. */
interface Setting {
  citing: Citing
  isOwn: OwnTest
}

/** One claim on its way to a verdict. */
interface Matter {
  dossier: Dossier
  span: Claim['span']
  /** Whether the finding may stand in for a later search. */
  reusable?: boolean
  recalled?: Claim
}

function matterOf(text: string, split?: SplitClaim): Matter {
  const dossier = new Dossier(text)
  dossier.gaps.add(UNFINISHED)
  if (split?.note) dossier.notes.add(split.note)
  return { dossier, span: split ? { charStart: split.charStart, charEnd: split.charEnd } : null }
}

/** Judges a claim by the sources that the text names for it. Tells whether there are any. */
async function tryCited(run: Run, { dossier, span }: Matter, { citing, isOwn }: Setting): Promise<boolean> {
  const { cited, nearby } = span ? citing.namingOf(span) : { cited: [], nearby: [] }
  const members: Member[] = []
  for (const { marker, member, why } of await citing.read([...cited, ...nearby])) {
    const own = member !== undefined && (await isOwn(member, true))
    if (member && !own) members.push(member)
    if (cited.length > 0)
      dossier.cited.push(own ? { marker, why: 'it is this text, or a copy' } : { marker, member, why })
  }
  await examine(run, dossier, members)
  return cited.length + nearby.length > 0
}

async function settle(run: Run, matters: Matter[], scope: string, setting?: Setting): Promise<void> {
  const isBarred = setting && ((member: Member) => setting.isOwn(member, run.shelf.given.has(member)))
  // Every cited source is read before a search can use up the budget.
  const names = await inParallel(matters, CLAIMS_AT_ONCE, async (matter) => setting && tryCited(run, matter, setting))
  const named = new Set(matters.filter((_, index) => names[index]))
  let done = 0
  await inParallel(matters, CLAIMS_AT_ONCE, async (matter) => {
    const { dossier } = matter
    matter.recalled = named.has(matter) ? undefined : await recallClaim(run, dossier.claim, scope)
    if (!matter.recalled)
      await tryOn(run, dossier, await gather(run, plainQueries(dossier.claim), ORIGINS_WANTED), isBarred)
    dossier.gaps.delete(UNFINISHED)
    matter.reusable = !named.has(matter) && dossier.isWhole
    run.tell('judge', `checked: ${dossier.claim}`, { done: ++done, total: matters.length })
  })
}

/** Settles claims, as far as the time allows. `mark` narrows the scope of what is recalled and kept. */
async function verify(run: Run, matters: Matter[], mark = '', prepare?: () => Promise<Setting>): Promise<Claim[]> {
  let scope = ''
  await run.untilStopped(async () => {
    await run.shelf.addFiles()
    await run.shelf.addAddresses()
    const setting = await prepare?.()
    scope = (await run.access.network.archive.use(() => scopeOf(run, mark))) ?? ''
    await settle(run, matters, scope, setting)
  })
  throwIfAborted(run.options.signal)
  const claims = await paced(matters, async ({ dossier, span, recalled }) => {
    return { ...(recalled ?? withLeads(await conclude(run, dossier), dossier)), span }
  })
  const reusable = new Set<Claim>(claims.filter((_, index) => matters[index]?.reusable))
  await keepClaims(run, claims, { scope, reusable: (claim) => reusable.has(claim) })
  return claims
}

function totalsOf(claims: Claim[], unread: number): Pick<Verification, 'ok' | 'totals' | 'summary'> {
  const those = (wanted: Verdict): number => claims.filter(({ verdict }) => verdict === wanted).length
  const verdicts = {
    supported: those('SUPPORTED'),
    partial: those('PARTIAL'),
    contradicted: those('CONTRADICTED'),
    neutral: those('NEUTRAL'),
    unverified: those('UNVERIFIED'),
  }
  const [total, miscited] = [claims.length, claims.filter(isMiscited).length]
  const parts = Object.entries(verdicts).flatMap(([name, amount]) => (amount > 0 ? `${amount} ${name}` : []))
  const incomplete = claims.filter((claim) => claim.incomplete).length
  const caveat =
    (miscited > 0 ? ` For ${miscited} of the supported, no cited source was shown to bear it out.` : '') +
    (incomplete > 0 ? ` The check of ${incomplete} is incomplete.` : '') +
    (unread > 0 ? ` ${count(unread, 'given source')} could not be read.` : '')
  return {
    ok: total > 0 && verdicts.supported === total && caveat === '',
    totals: { total, ...verdicts, miscited },
    summary: total > 0 ? `${count(total, 'claim')}: ${parts.join(', ')}.${caveat}` : 'No claim was found to check.',
  }
}

/**
 * Checks one claim as it is worded, against `sources` or by searching for evidence on both sides. Its `notes` name all
 * that was missing or failed.
 * @throws `INVALID_ARGUMENT` or `ABORTED`
 */
export async function verifyClaim(claim: string, options: VerifyOptions = {}): Promise<Claim> {
  const text = requireString('claim', claim).trim()
  if (text === '' || text.length > MAX_CLAIM_CHARS) {
    throw invalid('claim', `a statement of 1 to ${MAX_CLAIM_CHARS} characters`, claim)
  }
  return withRun(options, LIMITS, async (run) => {
    const [result] = (await verify(run, [matterOf(text)])) as [Claim]
    return { ...result, notes: [...new Set([...result.notes, ...run.warnings])] }
  })
}

/**
 * Splits a Markdown or plain text into claims and checks each, first against the source that it cites. The text and
 * its copies are never evidence for it.
 * @throws `INVALID_ARGUMENT`, `INPUT_TOO_LARGE` or `ABORTED`
 */
export async function verifyText(text: string, options: VerifyTextOptions = {}): Promise<Verification> {
  requireReportSize(requireString('text', text))
  const { reportPath: path, reportUrl: url, followLinks = false } = requireObject('options', options)
  if (path !== undefined) requireString('options.reportPath', path)
  if (url !== undefined) requireString('options.reportUrl', url)
  requireBoolean('options.followLinks', followLinks)
  return withRun(options, LIMITS, async (run) => {
    run.tell('plan', 'splitting the text into claims')
    const split = await splitClaims(text, { chat: run.chat ?? undefined, signal: run.signal }).catch((error) => {
      if (!run.signal?.aborted) throw error
      return splitClaims(text, { signal: options.signal })
    })
    for (const warning of split.warnings) run.warn(warning)
    const matters = split.claims.map((claim) => matterOf(claim.text, claim))
    // A finding that was reached without this text may rest on its copies.
    const mark = matters.length > 1 || url || path ? contentHash(text) : ''
    const claims = await verify(run, matters, mark, async () => {
      const citing = await readCiting(run, text, options)
      return { citing, isOwn: await ownTest(run, { text, visible: citing.visible, claims: matters.length, path, url }) }
    })
    const [totals, lineage] = [totalsOf(claims, run.shelf.unread), await run.shelf.lineageOf(claims)]
    return { ...totals, claims, setAside: split.setAside, lineage, ...(await run.record(claims)) }
  })
}
