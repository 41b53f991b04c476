import { fieldsOf } from '../../failures/index.js'
import { pacer } from '../../pace.js'
import { withNested } from '../calls.js'
import type { Conversation } from '../conversation.js'
import type { SessionToolCall, SessionToolResult } from '../types.js'
import { stringOr } from '../values.js'
import { type Evidence, fileName, type Gap, type Moment, type Passage } from './model.js'
import { OwnWords } from './own-words.js'
import { EXCERPT, inlineIn, passagesOf, RESEARCHES, savedReport } from './passages.js'
import type { Party } from './subagents.js'

/** All that a citation may rest on. */
export interface Dossier {
  evidence: Evidence[]
  ownWords: OwnWords
  gaps: Gap[]
  /** Where a model was shown an image, whose words cannot be searched. */
  images: Moment[]
}

/** What a user puts before the model without typing it: instruction files and skills. */
const SUPPLIED = /^(?:agent-instructions|skill-invocation)$/
const READS_FILES = /^(?:read|read_source|grep|bash|pwsh|str_replace_editor)$/
const SPILLED = /Full formatted result stored at: (.{1,1000}?)\. [A-Z]/
const JOB = /^started background (?:subagent )?job (\S+?)\.?(?:\s|$)/i
/** How much of one piece of a source is put before the next, for a quotation that spans both. */
const OVERLAP = 2000

/** Turns results into evidence. It remembers the files that earlier results went into, and the pieces read so far. */
class Collector {
  readonly evidence: Evidence[] = []
  /** How to take the text of a file that a tool, and not a source, filled. */
  readonly #files = new Map<string, (text: string) => Passage[]>()
  /** The call that started each background job. */
  readonly #jobs = new Map<string, SessionToolCall>()
  /** What the model typed as a source. The store may give it back to a later call. */
  readonly #inline: string[] = []
  readonly #pieces = new Map<string, { end: number; tail: string; fromStart: boolean }>()

  add(sessionId: string, asked: SessionToolCall, result: SessionToolResult): void {
    const { seq, time, text } = result
    const job = JOB.exec(text)?.[1]
    if (job) this.#jobs.set(`${sessionId} ${job}`, asked)
    const call = this.#jobs.get(`${sessionId} ${stringOr(fieldsOf(asked.arguments).job_id)}`) ?? asked
    for (const text of inlineIn(fieldsOf(asked.arguments))) this.#inline.push(text)
    const returned = job ? [] : passagesOf(call, result, this.#inline)
    const passages = this.#reread(call, returned)
    const place = { sessionId, seq, time, tool: call.name, callId: asked.id, arguments: call.arguments }
    for (const passage of passages) this.evidence.push({ ...passage, ...this.#joined(passage), ...place })

    const spill = SPILLED.exec(text.slice(-2000))?.[1]
    if (spill) {
      const [first, other] = passages
      const locations = other ? [] : (first?.locations ?? [])
      this.#files.set(fileName(spill), (more) => (first ? [{ ...first, locations, text: more, piece: EXCERPT }] : []))
    }
    const saved = RESEARCHES.test(call.name) ? /^The whole report: (.+)$/m.exec(text)?.[1] : undefined
    for (const path of saved?.split(', ') ?? []) this.#files.set(fileName(path), savedReport)
  }

  /** The passages of a call that reads a file which a tool filled. The model may have changed the file since. */
  #reread({ name, arguments: args }: SessionToolCall, returned: Passage[]): Passage[] {
    const asked = args.toLowerCase()
    const [file, take] = [...this.#files].findLast(([known]) => asked.includes(known)) ?? []
    if (!file || !take) return returned
    if (/write|edit/.test(name) && fieldsOf(args).command !== 'view') this.#files.delete(file)
    if (!READS_FILES.test(name)) return returned
    return returned.flatMap(({ text, given }) =>
      take(text).map((found): Passage => ({ ...found, exposure: 'workspace', given: [...found.given, ...given] })),
    )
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
export async function gatherDossier(
  main: Conversation,
  party: Party,
  signal: AbortSignal | undefined,
): Promise<Dossier> {
  const pace = pacer(signal)
  const collector = new Collector()
  const ownWords = new OwnWords()
  const gaps = [...party.gaps]
  const images: Moment[] = []
  const supplied: Evidence[] = []
  for (const { conversation, until } of [{ conversation: main, until: Infinity }, ...party.subagents]) {
    const sessionId = conversation.header.id
    const at = ({ seq, time }: Omit<Moment, 'sessionId'>): Moment => ({ sessionId, seq, time })
    // What a subagent inherited is its parent's, and has been counted there.
    const counts = ({ seq, time }: Omit<Moment, 'sessionId'>): boolean =>
      (conversation === main || seq >= conversation.inheritedEvents) && (time ?? 0) <= until
    for (const message of conversation.messages.filter(counts)) {
      const { author, source, text, content } = message
      if (content.some(({ type }) => type === 'image')) images.push(at(message))
      if (['model', 'subagent', 'summary', 'coordinator'].includes(author)) ownWords.addAnswer(at(message), text)
      else if (author === 'user' || SUPPLIED.test(stringOr(source.plugin ?? source.kind) ?? '')) {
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
    if (stray)
      gaps.push({ ...at(stray), reason: `the result at event ${stray.seq} of ${sessionId} belongs to no one call` })
  }
  return { evidence: [...collector.evidence, ...supplied], ownWords, gaps, images }
}
