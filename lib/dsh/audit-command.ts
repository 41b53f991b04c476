import { messageOf } from '../errors.js'
import { auditLiveSession, eventsOf, type LiveSession } from '../session/live.js'
import { fields } from '../session/values.js'

interface Command {
  name: string
  description: string
  input: { hint: string }
  handler(call: { agent: { session: LiveSession }; rawInput: string; signal: AbortSignal }): Promise<Outcome>
}

interface Outcome {
  kind: 'success' | 'error'
  text: string
}

interface Scope {
  commands: { register(command: Command): unknown }
  get(service: 'sessions'): { list(): LiveSession[] } | undefined
}

/** The part of a plugin's context that waits for a service without holding up the plugin. */
interface Injecting {
  inject?(services: string[], use: (scope: Scope) => void): unknown
}

/**
 * Adds `/audit-citations` to every session, whatever its preset. `ready` throws if the addon cannot be used. A profile
 * without slash commands is left as it is.
 */
export function registerAuditCommand(host: object, ready: () => Promise<void>): void {
  const context: Injecting = host
  context.inject?.(['commands'], (scope) => {
    scope.commands.register({
      name: 'audit-citations',
      description: 'Check that the agent really read what it quoted and linked in this session',
      input: { hint: '[last]' },
      async handler({ agent: { session }, rawInput, signal }) {
        const scopeWord = rawInput.trim()
        if (!['', 'last'].includes(scopeWord)) return { kind: 'error', text: 'Usage: /audit-citations [last]' }
        try {
          await ready()
          const events = eventsOf(session)
          const turn =
            scopeWord === 'last' ? events.findLast((event) => fields(event).type === 'turn/start') : undefined
          const options = {
            since: fields(turn).seq as number | undefined,
            sessions: scope.get('sessions')?.list(),
            signal,
          }
          return { kind: 'success', text: (await auditLiveSession(session.header, events, options)).text }
        } catch (error) {
          return { kind: 'error', text: `The audit could not run. ${messageOf(error)}` }
        }
      },
    })
  })
}
