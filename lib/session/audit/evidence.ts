import { pacer } from '../../judge/pace.js'
import { withNested } from '../calls.js'
import type { Conversation } from '../conversation.js'
import type { SessionToolCall, SessionToolResult } from '../types.js'
import { type Evidence, fileName, type Gap, type Moment, type Passage } from './model.js'
import { OwnWords } from './own-words.js'
import { passagesOf, RESEARCHES } from './passages.js'
import type { Party } from './subagents.js'

/** All that a citation may rest on. */
export interface Dossier {
  evidence: Evidence[]
  ownWords: OwnWords
  gaps: Gap[]
}

/** What a user puts before the model without typing it: instruction files and skills. */
const SUPPLIED = /^(?:agent-instructions|skill-invocation)$/
const SPILLED = /Full formatted result stored at: (.{1,1000}?)\. [A-Z]/
const SAVED = /[^\s"'`(]{1,300}\.(?:md|html|json)\b/g
/** How much of one piece of a source is put before the next, for a quotation that spans both. */
const OVERLAP = 2000

/** Turns results into evidence. It remembers the files that earlier results went into, and the pieces read so far. */
class Collector {
  readonly evidence: Evidence[] = []
  /** What the contents of a file are worth, where a tool and not a source filled it. `null`: nothing. */
  readonly #files = new Map<string, Partial<Passage> | null>()
  readonly #pieces = new Map<string, { end: number; tail: string; fromStart: boolean }>()

  add(sessionId: string, call: SessionToolCall, result: SessionToolResult): void {
    const passages = passagesOf(call, result)
    const asked = call.arguments.toLowerCase()
    const worth = [...this.#files].findLast(([name]) => asked.includes(name))?.[1]
    for (const passage of worth === null ? [] : passages) {
      const { seq, time } = result
      const place = { sessionId, seq, time, tool: call.name, callId: call.id, arguments: call.arguments }
      this.evidence.push({ ...passage, ...this.#joined(passage), ...(call.name !== 'check_citations' && worth), ...place })
    }
    const spill = SPILLED.exec(result.text.slice(-2000))?.[1]
    if (spill) {
      const [first] = passages
      const locations = passages.length === 1 ? first?.locations : []
      const standing = RESEARCHES.test(call.name) ? 'doubtful' : first?.standing
      const same = first && { standing, locations, exposure: first.exposure, given: first.given }
      this.#files.set(fileName(spill), same ?? null)
    }
    if (!RESEARCHES.test(call.name)) return
    // A report that one of our tools saved has a model's prose between its quotations.
    const remarks = result.text.split('\n').filter((line) => /^\w/.test(line) && /\b(?:report|saved|written|file)/i.test(line))
    for (const [path] of remarks.join('\n').matchAll(SAVED)) this.#files.set(fileName(path), { standing: 'doubtful' })
  }

  #joined({ text, piece, locations }: Passage): Pick<Evidence, 'text' | 'whole'> {
    if (!piece || piece.start < 0) return { text, whole: !piece }
    const before = this.#pieces.get(locations[0] ?? '')
    const goesOn = piece.start > 0 && before?.end === piece.start
    const fromStart = piece.start === 0 || (goesOn && before.fromStart)
    const joined = goesOn ? before.tail + piece.joint + text : text
    this.#pieces.set(locations[0] ?? '', { end: piece.end, tail: joined.slice(-OVERLAP), fromStart })
    return { text: joined, whole: fromStart && piece.last }
  }
}

/** Gathers what the tools of a session and its subagents returned, what the user supplied, and what the models wrote. */
export async function gatherDossier(main: Conversation, party: Party, signal: AbortSignal | undefined): Promise<Dossier> {
  const pace = pacer(signal)
  const collector = new Collector()
  const ownWords = new OwnWords()
  const gaps = [...party.gaps]
  const supplied: Evidence[] = []
  for (const { conversation, until } of [{ conversation: main, until: Infinity }, ...party.subagents]) {
    const sessionId = conversation.header.id
    const at = ({ seq, time }: Omit<Moment, 'sessionId'>): Moment => ({ sessionId, seq, time })
    // What a subagent inherited is its parent's, and has been counted there.
    const counts = ({ seq, time }: Omit<Moment, 'sessionId'>): boolean =>
      (conversation === main || seq >= conversation.inheritedEvents) && (time ?? 0) <= until
    for (const message of conversation.messages.filter(counts)) {
      const { author, source, text } = message
      if (['model', 'subagent', 'summary', 'coordinator'].includes(author)) ownWords.addAnswer(at(message), text)
      else if (author === 'user' || SUPPLIED.test(`${source.plugin ?? source.kind}`)) {
        const exposure = author === 'user' ? 'answers' : 'workspace'
        const call = { tool: null, callId: null, arguments: '', given: [], locations: [] }
        supplied.push({ ...at(message), ...call, standing: 'user', text, exposure, whole: true })
      }
    }
    for (const call of withNested(conversation.toolCalls).filter(counts)) {
      await pace()
      ownWords.addCall(at(call), call)
      if (call.result && counts(call.result)) collector.add(sessionId, call, call.result)
    }
    const stray = conversation.strays.find(counts)
    if (stray) gaps.push({ ...at(stray), reason: `the result at event ${stray.seq} of ${sessionId} belongs to no one call` })
  }
  return { evidence: [...collector.evidence, ...supplied], ownWords, gaps }
}
