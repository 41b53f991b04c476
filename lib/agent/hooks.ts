import { failureNotice, fieldsOf, REFUSAL } from '../failures/index.js'
import { type Agent, type Call, isMember, type Message, membersOf, notice, type PresetHost, textOf } from './adapter.js'
import { isChange } from './audit/gate.js'
import { closingNote } from './audit/render.js'
import type { Audit } from './audit/types.js'
import { briefing } from './briefing.js'
import { stateOf } from './state.js'
import type { Surface } from './surface.js'
import { givesWork, isTeamTool, MAX_MEMBERS } from './team.js'

function teamRefusal(agent: Agent, call: Call): string | undefined {
  const { lanes, team } = stateOf(agent)
  if (isMember(agent)) return 'a member of a team cannot direct other agents.'
  if (!(givesWork(call.name) ? lanes.collaboration : lanes.ever.collaboration)) {
    return 'the user has not asked for collaboration. Do the work yourself; they can type /lane open collaboration.'
  }
  if (team.admit(call)) return undefined
  return `a team has at most ${MAX_MEMBERS} members. Give one of them more work with send_message, or do it yourself.`
}

/** A tool that starts several agents in one call gets past the count of calls, so each member is checked too. */
function isSurplus(host: PresetHost, agent: Agent): boolean {
  return isMember(agent) && membersOf(host, agent.session.header.parentSession).indexOf(agent) >= MAX_MEMBERS
}

function completesGoal({ name, arguments: args }: Call): boolean {
  return name === 'update_goal' && fieldsOf(args).action === 'complete'
}

/** Routes each message, and gives each step its tools and protocols. */
export function hookSteps(host: PresetHost, surface: Surface): void {
  host.on('agent/inbox/claimed', ({ agent, message }) => {
    const state = stateOf(agent)
    const working = membersOf(host, agent.id).map(({ id }) => id)
    state.hear(message, working)
    surface.update(agent)
    if (state.allTools || message.source.kind !== 'user') return
    const text = textOf(message.content)
    // Names of one word, such as `edit`, are in many a trivial request.
    if (!surface.hidden(agent).some((name) => name.includes('_') && text.includes(name))) return
    state.widen()
    surface.update(agent)
  })

  host.on('system-prompt/assemble', async (_draft, { agent }, next) => {
    const assembly = await next()
    return agent ? { ...assembly, sections: surface.sections(agent, assembly.sections) } : assembly
  })

  host.on('agent/pre-step', async ({ agent, step }, next) => {
    if (isSurplus(host, agent)) return { kind: 'reject' }
    const decision = await next()
    // A turn that has nothing to say ends here, and a notice would keep it going.
    if (decision.kind === 'reject' || (step === 1 && decision.messages.length === 0)) return decision
    surface.update(agent)
    return { ...decision, messages: [...decision.messages, ...(await briefing(agent, stateOf(agent)))] }
  })
}

/** Enforces the size of a team and the audit gate, and follows failures and changes. */
export function hookCalls(host: PresetHost, surface: Surface): void {
  /** The audit under which each call may complete a Goal. */
  const admitted = new WeakMap<Call, Audit>()

  async function refusal(agent: Agent, call: Call): Promise<string | undefined> {
    if (isTeamTool(call.name)) return teamRefusal(agent, call)
    const state = stateOf(agent)
    if (surface.hidden(agent).includes(call.name)) {
      state.widen()
      surface.update(agent)
    }
    if (call.name === 'run_code' && surface.addedCode(agent) && !surface.mayRunCode(agent)) {
      return 'run_code is not sandboxed, and this session now is. Call tools directly.'
    }
    if (!completesGoal(call) || state.lanes.gating().length === 0) return undefined
    const verdict = await state.gate.admit(call.signal)
    if (typeof verdict === 'string') return verdict
    admitted.set(call, verdict)
    return undefined
  }

  host.on('tools/pre-execute', async (call, next) => {
    const reason = call.agent && (await refusal(call.agent, call))
    return reason ? { kind: 'deny', reason: REFUSAL + reason } : next()
  })

  host.on('tools/post-execute', async (call, { content, isError, value }, next) => {
    const decision = await next()
    const { agent, name } = call
    if (!agent) return decision
    const state = stateOf(agent)
    const notices: Message[] = []
    state.team.settle(call)
    const family = state.observe({ name, arguments: call.arguments, text: textOf(content), isError, value })
    if (family) notices.push(notice(agent, `Repeated failure: ${family.failureClass}`, failureNotice(family)))
    const audit = isError ? undefined : admitted.get(call)
    if (audit) notices.push(notice(agent, ...closingNote(audit)))
    surface.update(agent)
    if (notices.length === 0) return decision
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), ...notices] }
  })

  // Unlike the hook above, this one sees every call.
  host.on('tools/result', (call) => {
    const { agent, name } = call
    if (!agent) return
    const { team, gate } = stateOf(agent)
    team.settle(call)
    if (!isChange(name, call.arguments)) return
    gate.changed(name)
    const lead = isMember(agent) && host.get('agents')?.get(agent.session.header.parentSession ?? '')
    if (lead) stateOf(lead).gate.disturbed()
  })
}
