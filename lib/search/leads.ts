import { clip } from '../render/text.js'
import { plain } from '../scholar/wire.js'
import { identifiersOf } from '../sources/remote/index.js'
import { paperKey } from '../sources/remote/network.js'
import { urlKey } from '../sources/urls.js'
import type { Lead } from './types.js'

const MAX_TITLE_CHARS = 300
const MAX_SNIPPET_CHARS = 600

function line(value: unknown, max: number): string | null {
  const text = plain(value)
  return text && clip(text, max)
}

/** A lead with its title and snippet as short lines without markup. */
export function leadOf(address: string, title: unknown, snippet: unknown): Lead {
  return { address, title: line(title, MAX_TITLE_CHARS), snippet: line(snippet, MAX_SNIPPET_CHARS) }
}

/** One key for the addresses of one paper or page. */
function keyOf({ address, source }: Lead): string {
  return source ? `source:${source.id}` : (paperKey(identifiersOf(address)) ?? urlKey(address))
}

/** The leads, each paper or page once, where it first appears. */
export function distinctLeads(leads: readonly Lead[]): Lead[] {
  const kept = new Map<string, Lead>()
  for (const lead of leads) kept.set(keyOf(lead), kept.get(keyOf(lead)) ?? lead)
  return [...kept.values()]
}
