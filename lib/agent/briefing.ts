import { type Agent, isNotice, type Message, notice, textOf } from './adapter.js'
import { instructionFiles } from './project.js'
import { type Protocol, protocolBlock } from './protocols.js'
import type { AgentState } from './state.js'

const PROTOCOL_MARK = /^<protocol name="(\w+)"( ended\/)?>$/gm
const WORKSPACE_MARK = 'Working directory: '

/** The protocols that some notices leave in force. */
function protocolsIn(notices: readonly string[]): Set<Protocol> {
  const given = new Set<Protocol>()
  for (const [, name, ended] of notices.join('\n').matchAll(PROTOCOL_MARK)) {
    given[ended ? 'delete' : 'add'](name as Protocol)
  }
  return given
}

function protocolNotice(agent: Agent, { lanes }: AgentState, notices: readonly string[]): Message[] {
  const given = protocolsIn(notices)
  const wanted = lanes.protocols()
  const added = wanted.filter((name) => !given.has(name))
  const ended = [...given].filter((name) => !wanted.includes(name))
  if (added.length + ended.length === 0) return []
  const lines = [
    `${lanes.describe()} Follow each protocol until it is ended.`,
    ...ended.map((name) => `<protocol name="${name}" ended/>`),
    ...added.map(protocolBlock),
  ]
  return [notice(agent, lanes.describe(), lines.join('\n'))]
}

async function workspaceNotice(agent: Agent, notices: readonly string[]): Promise<Message[]> {
  const { cwd } = agent.session.header
  if (!cwd || notices.some((text) => text.startsWith(WORKSPACE_MARK))) return []
  const files = (await instructionFiles(cwd)).map((path) => JSON.stringify(path)).join(', ')
  const hint = files && `\nRead these instruction files before you work here, and any that a subfolder has: ${files}`
  return [notice(agent, files ? 'Instruction files' : 'Working directory', WORKSPACE_MARK + JSON.stringify(cwd) + hint)]
}

function handleNotice(agent: Agent, state: AgentState, visible: readonly Message[]): Message[] {
  if (!state.shortened) return []
  state.shortened = false
  const text = state.handles.length > 0 ? visible.map(({ content }) => textOf(content)).join('\n') : ''
  const lost = state.handles.filter((handle) => !text.includes(handle))
  if (lost.length === 0) return []
  const lines = ['Jobs and reports from earlier in this session:', ...lost.map((handle) => `- ${handle}`)]
  return [notice(agent, 'Earlier jobs and reports', lines.join('\n'))]
}

/**
 * What the model should have in sight and has not: at the start, when lanes change, and after compaction.
 * It comes as messages, since a change to the system prompt would empty the provider's prefix cache.
 */
export async function briefing(agent: Agent, state: AgentState): Promise<Message[]> {
  const visible = agent.session.deriveMessages()
  const notices = visible.filter(isNotice).map(({ content }) => textOf(content))
  return [
    ...(await workspaceNotice(agent, notices)),
    ...handleNotice(agent, state, visible),
    ...protocolNotice(agent, state, notices),
  ]
}
