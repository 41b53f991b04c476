import { DeepResearchError, messageOf, throwIfAborted } from '../../errors.js'
import { pacer } from '../../pace.js'
import { failure, unverified } from '../judgement.js'
import type { Judge, Judgement } from '../types.js'
import { decide, settle } from './decide.js'
import type { DownloadOptions } from './download.js'
import { type Excerpt, excerptOf } from './excerpt.js'
import { folderOf, isMultilingual, provide } from './locate.js'
import { ENGLISH_MODEL, MULTILINGUAL_MODEL } from './models.js'
import { classifier } from './session.js'

/** A model that failed is left alone for this long, so that a hub which is down does not slow every claim. */
const REST_MS = 60_000

interface Item {
  at: number
  claim: string
  excerpt: Excerpt
}

/** The judge that runs an entailment model on this computer. A model is downloaded when a case first needs it. */
export function localJudge(options: Omit<DownloadOptions, 'signal'>): Judge {
  const { localModel, modelsDir } = options.config
  const faults = new Map<string, { until: number; reason: string }>()

  async function ask(model: string, items: Item[], signal: AbortSignal | undefined): Promise<Judgement[]> {
    const folder = folderOf(model, modelsDir)
    const readsAll = await isMultilingual(model, folder)
    const classify = classifier(folder, signal)
    const work = items.map(function* ({ claim, excerpt }) {
      if (readsAll || excerpt.isEnglish) return yield* decide(claim, excerpt)
      return unverified(`The local model ${model} reads only English, and the claim or its source is not in English.`)
    })
    return settle(work, async (pairs) => {
      await provide(model, folder, { ...options, signal })
      return classify(pairs)
    })
  }

  async function judgeWith(model: string, items: Item[], signal: AbortSignal | undefined): Promise<Judgement[]> {
    const fault = faults.get(model)
    if (fault && Date.now() < fault.until) return items.map(() => failure(fault.reason))
    try {
      return await ask(model, items, signal)
    } catch (error) {
      throwIfAborted(signal)
      if (error instanceof DeepResearchError && error.code.startsWith('INVALID_')) throw error
      const reason = `The local model ${model} cannot be used: ${messageOf(error)}.`
      faults.set(model, { until: Date.now() + REST_MS, reason })
      return items.map(() => failure(reason))
    }
  }

  return {
    kind: 'local',
    name: localModel ? `local (${localModel})` : 'local',
    async judge(cases, { signal }) {
      const pause = pacer(signal)
      const byModel = new Map<string, Item[]>()
      for (const [at, each] of cases.entries()) {
        const excerpt = excerptOf(each)
        const model = localModel ?? (excerpt.isEnglish ? ENGLISH_MODEL : MULTILINGUAL_MODEL)
        const items = byModel.get(model) ?? []
        items.push({ at, claim: each.claim, excerpt })
        byModel.set(model, items)
        await pause()
      }
      const judgements: Judgement[] = []
      for (const [model, items] of byModel) {
        const given = await judgeWith(model, items, signal)
        for (const [index, { at }] of items.entries()) judgements[at] = given[index] as Judgement
      }
      return judgements
    },
  }
}
