import type { NliModel, NliPair } from '../../binding.js'
import { DeepResearchError } from '../../errors.js'
import { Lane } from '../../fetch/lane.js'
import { runNative } from '../../native.js'

const IDLE_MS = 60_000
/** Callers take turns after this many pairs. */
const PAIRS_PER_TURN = 32

/** How the model shares its belief among the three relations. The shares add up to 1. */
export interface Scores {
  entailment: number
  neutral: number
  contradiction: number
}

/** Scores for each pair, or `null` for one that is too long or that the model's vocabulary cannot spell. */
export type Classify = (pairs: readonly NliPair[]) => Promise<(Scores | null)[]>

interface Session {
  model: NliModel
  /** Where the logits of entailment, neutral and contradiction are. */
  order: number[]
  idle?: NodeJS.Timeout
}

const sessions = new Map<string, Session>()
/** One job at a time: it uses all of the addon's threads, and holds only one of Node's. */
const lane = new Lane()

async function load(folder: string, signal: AbortSignal | undefined): Promise<Session> {
  const model = await runNative(signal, (addon, token) => addon.loadNliModel(folder, token))
  const labels = model.labels()
  const order = ['entailment', 'neutral', 'contradiction'].map((name) =>
    labels.findIndex((label) => label.toLowerCase() === name),
  )
  if (labels.length === 3 && !order.includes(-1)) return { model, order }
  await model.free()
  const reason = `config.json: id2label must name entailment, neutral and contradiction, not ${labels.join(', ')}`
  throw new DeepResearchError('MODEL_UNAVAILABLE', reason)
}

function scoresOf(logits: number[], order: number[]): Scores {
  if (!logits.every(Number.isFinite)) {
    throw new DeepResearchError('MODEL_UNAVAILABLE', 'model.safetensors: its weights give no numbers, so it is damaged')
  }
  const weights = order.map((index) => Math.exp((logits[index] as number) - Math.max(...logits)))
  const total = weights.reduce((sum, weight) => sum + weight)
  const [entailment = 0, neutral = 0, contradiction = 0] = weights.map((weight) => weight / total)
  return { entailment, neutral, contradiction }
}

async function turn(folder: string, pairs: NliPair[], signal: AbortSignal | undefined): Promise<(Scores | null)[]> {
  const session = sessions.get(folder) ?? (await load(folder, signal))
  sessions.set(folder, session)
  clearTimeout(session.idle)
  try {
    const logits = await runNative(signal, (_, token) => session.model.classify(pairs, token))
    return logits.map((row) => row && scoresOf(row, session.order))
  } finally {
    session.idle = setTimeout(() => {
      sessions.delete(folder)
      void session.model.free()
    }, IDLE_MS).unref()
  }
}

/** Runs the model in `folder`. It is loaded once for the whole process, and freed after a minute without work. */
export function classifier(folder: string, signal?: AbortSignal): Classify {
  return async (pairs) => {
    const scores: (Scores | null)[] = []
    for (let start = 0; start < pairs.length; start += PAIRS_PER_TURN) {
      const some = pairs.slice(start, start + PAIRS_PER_TURN)
      scores.push(...(await lane.run(1, signal, () => turn(folder, some, signal))))
    }
    return scores
  }
}
