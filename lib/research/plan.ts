import { askJson } from '../chat/json.js'
import type { ChatRequest } from '../chat/types.js'
import { throwIfAborted } from '../errors.js'
import { clip } from '../render/text.js'
import { bareUrls } from '../sources/urls.js'
import { MAX_QUERY_CHARS, plainQueries, type Query } from '../verify/queries.js'
import type { Run } from '../verify/run.js'
import type { Mode } from './modes.js'
import { answersRequest, followUpRequest, planRequest } from './prompts.js'
import { statementOf } from './statement.js'

const MAX_WORDING_CHARS = 500

/** A sub-question as it is planned. */
export interface Part {
  question: string
  /** What "yes" would affirm; `null` for an open question. */
  claim: string | null
  queries: Query[]
}

type Loose = Record<string, unknown> | null | undefined

const listAt = (value: unknown, key: string): unknown[] | undefined => {
  const list = (value as Loose)?.[key]
  return Array.isArray(list) ? list : undefined
}

/** Proposes sub-questions, queries and candidate answers: through the chat model if it can, else by rules. */
export class Planner {
  /** Whether the model failed at some step. */
  failed = false
  readonly #run: Run
  readonly #question: string
  readonly #mode: Mode
  readonly #languages: string[]
  readonly #perLanguage: number

  constructor(run: Run, question: string, language: string, mode: Mode) {
    this.#run = run
    this.#question = question
    this.#mode = mode
    this.#languages = [...new Set([language, 'en'])]
    this.#perLanguage = Math.ceil(mode.perSide / this.#languages.length)
  }

  /** A step of the model, from the checkpoint if it is there. */
  #ask<T extends object>(
    step: unknown[],
    task: string,
    request: ChatRequest,
    read: (value: unknown) => T | undefined,
  ): Promise<T | undefined> {
    const { chat, journal, signal } = this.#run
    return journal.once(step, async () => {
      if (!chat) return undefined
      this.#run.tell('plan', `asking the model to ${task}`)
      const reply = await askJson(chat, { ...request, signal }, read)
      if (reply.ok) return reply.value
      throwIfAborted(signal)
      this.failed = true
      this.#run.warn(`The model could not ${task}: ${clip(reply.failure.reason, 300)}`)
      return undefined
    })
  }

  /** A model's words, if a report may show them: one short line with no citation mark, and no address of its own. */
  #wording(value: unknown): string | undefined {
    if (typeof value !== 'string' || value.length > MAX_WORDING_CHARS) return undefined
    const text = clip(value.replace(/ ?[[【]\^?\w{1,4}[\]】]/g, ''), MAX_WORDING_CHARS)
    const isClean = bareUrls(text).every(({ start, end }) => this.#question.includes(text.slice(start, end)))
    return isClean && /\p{L}/u.test(text) && !/^(?:null|none)$/i.test(text) ? text : undefined
  }

  #queries(value: unknown): Query[] {
    const taken = new Map<string, number>()
    return (listAt(value, 'queries') ?? []).flatMap((item) => {
      const { query, side, language: tag } = (item as Loose) ?? {}
      if (typeof query !== 'string' || query.trim() === '' || (side !== 'for' && side !== 'against')) return []
      const language = this.#languages.find((each) => String(tag).toLowerCase().startsWith(each.slice(0, 2))) ?? 'en'
      const amount = (taken.get(side + language) ?? 0) + 1
      taken.set(side + language, amount)
      return amount <= this.#perLanguage ? [{ query: clip(query, MAX_QUERY_CHARS), language, side }] : []
    })
  }

  /** The queries, with plain ones for a side that has none. */
  #bothSides(queries: Query[], words: string, round: number): Query[] {
    const attempts = Math.min(this.#mode.perSide, 2)
    const plain = Array.from({ length: attempts }, (_, index) => plainQueries(words, round * attempts + index)).flat()
    return [...queries, ...plain.filter(({ side }) => queries.every((query) => query.side !== side))]
  }

  /** The sub-questions. */
  async parts(): Promise<Part[]> {
    const { subQuestions: most } = this.#mode
    const request = planRequest(this.#question, most, this.#perLanguage, this.#languages)
    const planned = await this.#ask(['plan'], 'plan the research', request, (value) => {
      const parts = (listAt(value, 'subQuestions') ?? []).flatMap((item): Part[] => {
        const question = this.#wording((item as Loose)?.question)
        return question
          ? [{ question, claim: this.#wording((item as Loose)?.claim) ?? null, queries: this.#queries(item) }]
          : []
      })
      return parts.length > 0 ? parts : undefined
    })
    const sentences = this.#question.split(/(?<=[?？])\s*(?=\S{2})/)
    const asked =
      sentences.every((each) => /[?？]$/.test(each)) && sentences.length <= most ? sentences : [this.#question]
    const parts =
      planned ?? asked.map((question): Part => ({ question, claim: statementOf(question) ?? null, queries: [] }))
    const distinct = [...new Map(parts.map((part) => [part.claim ?? part.question, part])).values()].slice(0, most)
    const english = distinct.some(({ queries }) => queries.some(({ language }) => language === 'en'))
    if (this.#run.search && this.#languages.length > 1 && !english) {
      this.#run.warn('Nothing was searched in English, because no model translated the question')
    }
    return distinct.map((part) => ({ ...part, queries: this.#bothSides(part.queries, part.claim ?? part.question, 0) }))
  }

  /** The queries of a later round, counted from 0. `words` are searched for if the model gives none. */
  async followUp(state: Parameters<typeof followUpRequest>[0], words: string, round: number): Promise<Query[]> {
    const request = followUpRequest(state, this.#perLanguage, this.#languages)
    const queries = await this.#ask(['queries', state.question, round], 'write further queries', request, (value) =>
      listAt(value, 'queries') ? this.#queries(value) : undefined,
    )
    return this.#bothSides(queries ?? [], words, round)
  }

  /** Statements that may answer an open question. None counts until a judge finds it in a source. */
  async answers(state: Parameters<typeof answersRequest>[0], most: number): Promise<string[]> {
    const step = ['answers', state.question, state.passages]
    const answers = await this.#ask(step, 'draw answers from the sources', answersRequest(state, most), (value) =>
      listAt(value, 'answers')?.flatMap((answer) => this.#wording(answer) ?? []),
    )
    return answers?.slice(0, most) ?? []
  }
}
