import type { Config } from '../config/types.js'
import { parseJson, type Reply } from '../fetch/service.js'
import { distinctLeads } from './leads.js'
import type { Lead, SearchRequest } from './types.js'

/** What one service found, and why it may have missed more. */
export interface Found {
  leads: Lead[]
  fault?: string
}

/** The search of one service. */
export type ServiceSearch = (request: SearchRequest, config: Config) => Promise<Found>

/** An answer of another form, such as a captive portal's. It never counts as "nothing matched". */
export const NOT_UNDERSTOOD = 'its answer was not understood'

/** With this many leads, a query is not loosened. */
const ENOUGH = 3

/** A search that failed. */
export function nothing(fault: string): Found {
  return { leads: [], fault }
}

/** What `read` finds in the JSON of a reply. `hints` say what a status means for the user. */
export function foundIn(reply: Reply, read: (answer: unknown) => Found, hints: Record<number, string> = {}): Found {
  if (reply.fault === undefined && reply.status !== 404) return read(parseJson(reply.body))
  const hint = hints[reply.status ?? 0]
  return nothing(`${reply.fault ?? 'it answered with status 404; check its URL'}${hint ? `: ${hint}` : ''}`)
}

/** Tries each query in turn until there are enough leads, or one fails. */
export async function loosening(
  queries: string[],
  limit: number,
  ask: (query: string) => Promise<Found>,
): Promise<Found> {
  let leads: Lead[] = []
  for (const query of queries) {
    const found = await ask(query)
    leads = distinctLeads([...leads, ...found.leads])
    if (found.fault !== undefined) return { leads, fault: found.fault }
    if (leads.length >= Math.min(limit, ENOUGH)) break
  }
  return { leads }
}
