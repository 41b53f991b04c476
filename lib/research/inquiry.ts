import { languageOf } from '../claims/language.js'
import { termsOf } from '../judge/terms.js'
import { inParallel } from '../parallel.js'
import { claimId } from '../recall/index.js'
import { clip } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { conclude } from '../verify/conclude.js'
import { Dossier } from '../verify/dossier.js'
import { gather, type Haul } from '../verify/gather.js'
import { MISSED, recallClaim } from '../verify/memory.js'
import { plainQueries, type Query } from '../verify/queries.js'
import type { Run } from '../verify/run.js'
import { rankGiven } from '../verify/select.js'
import { tryOn, UNFINISHED } from '../verify/trial.js'
import type { Citation, Claim } from '../verify/types.js'
import { type Coverage, coverageOf } from './coverage.js'
import type { Mode } from './modes.js'
import { excerptsOf, neutralCitations } from './passages.js'
import type { Part, Planner } from './plan.js'

/** The most candidate answers to an open question: from one round, and in all. */
const ANSWERS = { round: 3, all: 6 }
/** How many origins are read against a new candidate answer. */
const ORIGINS_AGAINST = 2

/** What the inquiries of a run share. */
export interface Brief {
  run: Run
  planner: Planner
  mode: Mode
  scope: string
  /** The dossiers by claim id, so that two sub-questions with one answer share it. */
  dossiers: Map<string, Dossier>
}

/** The work on one sub-question. */
export class Inquiry {
  readonly part: Part
  /** As of the last {@link review}. */
  claims: Claim[] = []
  coverage: Coverage = { status: 'open', gap: 'It was not looked into' }
  readonly #brief: Brief
  readonly #dossiers = new Set<Dossier>()
  /** Stands for an open question itself, and gathers what was missing or failed. */
  readonly #own: Dossier
  readonly #members = new Set<Member>()
  readonly #tried = new Map<string, string>()
  #passages: Citation[] = []
  #recalled: Claim | undefined

  constructor(brief: Brief, part: Part) {
    this.#brief = brief
    this.part = part
    this.#own = part.claim === null ? new Dossier(part.question) : this.#admit(part.claim)
    this.#own.gaps.add(UNFINISHED)
  }

  #admit(claim: string): Dossier {
    const { dossiers } = this.#brief
    const dossier = dossiers.get(claimId(claim)) ?? new Dossier(claim)
    if (!dossiers.has(claimId(claim))) dossier.gaps.add(UNFINISHED)
    dossiers.set(claimId(claim), dossier)
    this.#dossiers.add(dossier)
    return dossier
  }

  /** Whether nothing was left undone. */
  get isWhole(): boolean {
    return this.#recalled !== undefined || [this.#own, ...this.#dossiers].every((each) => each.isWhole)
  }

  /** Searches for what was not searched for before, in whatever order of words. */
  async #search(queries: readonly Query[], origins: number): Promise<Haul> {
    const novel = queries.filter(({ query }) => {
      const key = [...new Set(termsOf(query))].sort().join(' ')
      return !this.#tried.has(key) && this.#tried.set(key, query)
    })
    const haul = await gather(this.#brief.run, novel, origins, this.#members)
    for (const member of haul.members) this.#members.add(member)
    return haul
  }

  #queries(round: number): Query[] | Promise<Query[]> {
    const { question, claim, queries } = this.part
    if (round === 0 || !this.#brief.run.search) return queries
    const claims = this.claims.map(({ claim, verdict, supportIcs, refuteIcs }) => ({
      claim,
      verdict,
      supportIcs,
      refuteIcs,
    }))
    const state = { question, gap: this.coverage.gap, claims, tried: [...this.#tried.values()] }
    return this.#brief.planner.followUp(state, claim ?? this.claims[0]?.claim ?? question, round)
  }

  /** Draws candidate answers from what was read, and searches against each. */
  async #propose(read: readonly Member[]): Promise<Haul[]> {
    const { run, planner } = this.#brief
    const { question, queries } = this.part
    const room = Math.min(ANSWERS.round, ANSWERS.all - this.#dossiers.size)
    if (!run.chat || room <= 0) return []
    const english = queries.filter(({ side }) => side === 'for').map(({ query }) => query)
    const passages = (await excerptsOf(run, [question, ...english], read)).map(({ member, matches }) => {
      return { title: clip(member.title ?? '', 200), sentences: matches.map(({ passage }) => clip(passage.text, 600)) }
    })
    if (passages.length === 0) return []
    const known = Array.from(this.#dossiers, ({ claim }) => claim)
    const answers = (await planner.answers({ question, known, passages }, room)).map((answer) => this.#admit(answer))
    const against = answers.flatMap(({ claim }) => plainQueries(claim).filter(({ side }) => side === 'against'))
    return [await this.#search(against, ORIGINS_AGAINST * answers.length)]
  }

  /** One round, counted from 0: both sides search, and every claim is tried on all that either found. */
  async pursue(round: number): Promise<void> {
    const { run, mode, scope } = this.#brief
    const { question, claim } = this.part
    const stored = round === 0 && claim !== null ? await recallClaim(run, claim, scope) : undefined
    if (stored && coverageOf([stored], false, mode).status === 'resolved') {
      this.#recalled = stored
      return
    }
    const before = new Set(this.#members)
    const hauls = [await this.#search(await this.#queries(round), mode.origins)]
    const given = round === 0 ? await rankGiven(run, question, languageOf(question)) : []
    const fresh = [...new Set([...given, ...this.#members])].filter((member) => !before.has(member))
    if (claim === null) hauls.push(...(await this.#propose(fresh)))
    const gaps = hauls.flatMap((haul) => haul.gaps)
    const notes = hauls.flatMap((haul) => haul.notes).filter((note) => round === 0 || note === MISSED)
    for (const gap of gaps) this.#own.gaps.add(gap)
    for (const note of notes) this.#own.notes.add(note)
    await inParallel([...this.#dossiers], 2, async (dossier) => {
      await tryOn(run, dossier, { members: [...this.#members], gaps, notes })
      dossier.gaps.delete(UNFINISHED)
    })
    this.#own.gaps.delete(UNFINISHED)
    await this.review()
    if (this.#passages.length === 0 && this.claims.every(({ citations }) => citations.length === 0)) {
      this.#passages = await neutralCitations(run, await excerptsOf(run, [claim ?? question], fresh))
    }
  }

  /** Works out the verdicts and what is lacking. It uses no network, so it serves after a cancel too. */
  async review(): Promise<void> {
    const { run, mode } = this.#brief
    const isOpen = this.part.claim === null
    const dossiers = [...this.#dossiers]
    const tried = this.#recalled ? [this.#recalled] : await inParallel(dossiers, 1, (dossier) => conclude(run, dossier))
    // A candidate that was tried and found in no source is only the model's guess.
    const kept = tried.filter(({ citations, incomplete }) => !isOpen || citations.length > 0 || incomplete)
    const claims = kept.length > 0 ? kept : [await conclude(run, this.#own)]
    const [first] = claims as [Claim]
    if (isOpen && kept.length === 0) {
      const lack = run.chat
        ? 'No answer that the judge confirmed was drawn from the sources'
        : 'It takes a chat model to draw answers to an open question from the sources'
      first.notes = [lack, ...this.#own.gaps, ...this.#own.notes]
    }
    if (claims.every(({ citations }) => citations.length === 0)) first.citations = this.#passages
    this.claims = claims
    this.coverage =
      this.#own.gaps.has(UNFINISHED) && !this.#recalled
        ? { status: 'open', gap: UNFINISHED }
        : coverageOf(claims, isOpen, mode)
  }
}
