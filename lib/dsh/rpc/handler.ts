import { boundedString } from '../../store/input.js'
import { invalid } from '../../validate.js'
import type { Host } from '../adapter.js'
import type { Calls } from './protocol.js'
import type { Runs } from './runs.js'

/** What every call works with. */
export interface Scene {
  host: Host
  /** The plugin's `config`, not yet checked. */
  config: unknown
  runs: Runs
  /** Fires when the page stops waiting. */
  signal: AbortSignal
}

/** The host's side of some calls. A payload is an object whose members are not yet checked. */
export type Handlers<Name extends keyof Calls> = {
  [Each in Name]: (payload: Record<string, unknown>, scene: Scene) => Promise<Calls[Each]['value']>
}

/** Returns `value` if it can be the id of a session, a message or a run. */
export function requireId(name: string, value: unknown): string {
  return boundedString(name, value as string, 500)
}

/** Returns `value` if it is among the choices. */
export function requireOneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (!choices.includes(value as T)) throw invalid(name, `one of ${choices.join(', ')}`, value)
  return value as T
}
