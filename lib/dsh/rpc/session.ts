import { DeepResearchError } from '../../errors.js'
import { renderReport } from '../../report/index.js'
import { MAX_QUESTION_CHARS, research } from '../../research/index.js'
import { MODES, modeName } from '../../research/modes.js'
import type { Research } from '../../research/types.js'
import { auditLiveSession, eventsOf, liveAnswer } from '../../session/live.js'
import { boundedString } from '../../store/input.js'
import { deliver, runOptions } from '../../tools/runs.js'
import type { ToolContext } from '../../tools/tool.js'
import { verifyText } from '../../verify/index.js'
import type { Verification } from '../../verify/types.js'
import { contextOf } from '../access.js'
import { agentOf } from '../adapter.js'
import { runCard } from '../cards/claims.js'
import { auditCard } from '../cards/quotes.js'
import { type Handlers, requireId, requireOneOf, type Scene } from './handler.js'
import { type Calls, EVIDENCE_PLACES } from './protocol.js'
import type { Outcome } from './runs.js'

async function outcomeOf(result: Research | Verification, title: string, context: ToolContext): Promise<Outcome> {
  const card = runCard((await deliver(result, title, context)) as Parameters<typeof runCard>[0])
  return { card, reports: { markdown: renderReport(result, 'markdown'), html: renderReport(result, 'html') } }
}

function runOf({ sessionId, id }: Record<string, unknown>): [sessionId: string, id: string] {
  return [requireId('sessionId', sessionId), requireId('id', id)]
}

function part<Key extends keyof Outcome>(payload: Record<string, unknown>, { runs }: Scene, key: Key) {
  const found = runs.outcome(...runOf(payload))?.[key]
  if (!found) throw new DeepResearchError('INVALID_ARGUMENT', 'This run has no result')
  return found
}

type Name = 'audit' | 'modes' | 'research' | 'check' | 'runs' | 'result' | 'report' | 'cancel' | 'dismiss'

/** The calls that work for one session, with its model, workspace and sandbox. */
export const SESSION_CALLS: Handlers<Name> = {
  async audit(payload, { host, signal }) {
    const messageId = requireId('messageId', payload.messageId)
    const { session } = await agentOf(host, requireId('sessionId', payload.sessionId))
    const options = { messageId, sessions: host.get('sessions')?.list(), signal }
    return auditCard(await auditLiveSession(session.header, eventsOf(session), options), signal)
  },

  modes: async () =>
    Object.fromEntries(Object.entries(MODES).map(([name, { budget }]) => [name, budget])) as Calls['modes']['value'],

  async research(payload, { host, config, runs, signal }) {
    const sessionId = requireId('sessionId', payload.sessionId)
    const question = boundedString('question', payload.question as string, MAX_QUESTION_CHARS).trim()
    if (question === '') throw new DeepResearchError('INVALID_ARGUMENT', 'question must not be empty')
    const mode = modeName('mode', payload.mode)
    const place = requireOneOf('place', payload.place, EVIDENCE_PLACES)
    const context = await contextOf(host, config, { agent: await agentOf(host, sessionId), signal })
    const evidence = { sources: place === 'search' ? [] : ['.'], search: place !== 'workspace' }
    return runs.start(sessionId, { kind: 'research', subject: question, mode }, async (reins) => {
      const options = runOptions(evidence, Object.assign(context, reins))
      return outcomeOf(await research(question, { ...options, mode }), question, context)
    })
  },

  async check(payload, { host, config, runs, signal }) {
    const [sessionId, messageId] = [
      requireId('sessionId', payload.sessionId),
      requireId('messageId', payload.messageId),
    ]
    const agent = await agentOf(host, sessionId)
    const text = await liveAnswer(agent.session, messageId, signal)
    const context = await contextOf(host, config, { agent, signal })
    return runs.start(sessionId, { kind: 'check', subject: messageId }, async (reins) => {
      const result = await verifyText(text, { ...runOptions({}, Object.assign(context, reins)), followLinks: true })
      return outcomeOf(result, `check ${result.claims[0]?.claim ?? ''}`, context)
    })
  },

  runs: async ({ sessionId }, { runs }) => runs.list(requireId('sessionId', sessionId)),

  result: async (payload, scene) => part(payload, scene, 'card'),

  report: async (payload, scene) =>
    part(payload, scene, 'reports')[requireOneOf('format', payload.format, ['markdown', 'html'])],

  async cancel(payload, { runs }) {
    runs.cancel(...runOf(payload))
    return null
  },

  async dismiss(payload, { runs }) {
    runs.dismiss(...runOf(payload))
    return null
  },
}
