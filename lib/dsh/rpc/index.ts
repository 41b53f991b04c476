import { messageOf } from '../../errors.js'
import { clip } from '../../render/text.js'
import { requireObject } from '../../validate.js'
import type { Host } from '../adapter.js'
import { requireAddon } from '../serve.js'
import { EVIDENCE_CALLS } from './evidence.js'
import { type Handlers, requireOneOf } from './handler.js'
import { type Calls, CHANNEL } from './protocol.js'
import type { Runs } from './runs.js'
import { SESSION_CALLS } from './session.js'
import { SETTINGS_CALLS } from './settings.js'

const CALLS: Handlers<keyof Calls> = { ...SESSION_CALLS, ...EVIDENCE_CALLS, ...SETTINGS_CALLS }

/** Answers the web client, for pages that DSH served on loopback. A profile without a web server is left as it is. */
export function serveClient(host: Host, config: unknown, runs: Runs): void {
  host.inject?.(['connection'], (scope) => {
    scope.effect(() => () => runs.close())
    scope.connection.rpc.handle(
      CHANNEL,
      async (endpoint, payload, signal) => {
        try {
          const call = CALLS[requireOneOf('The call', endpoint, Object.keys(CALLS) as (keyof Calls)[])]
          const given = requireObject('The payload', payload) as Record<string, unknown>
          // Every page asks for its session's runs, and that alone must not load the addon.
          if (endpoint !== 'runs') await requireAddon()
          return { ok: true, value: await call(given, { host, config, runs, signal }) }
        } catch (error) {
          return { ok: false, error: { code: 'internal', message: clip(messageOf(error), 1000), details: {} } }
        }
      },
      { authority: 'loopback' },
    )
  })
}
