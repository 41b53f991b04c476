import type { HostTool } from '../../dsh/adapter.js'
import { clip, count } from '../../render/text.js'
import { invalid } from '../../validate.js'
import type { PresetHost, Skill } from '../adapter.js'
import { type AgentCall, agentTool } from './define.js'

const MAX_RESULTS = 20

function lookup({ agent, signal }: AgentCall): object {
  return { cwd: agent.session.header.cwd, scope: agent, signal }
}

/** The skills that have most of the query's words, best first. A query without words finds all. */
function matching(skills: readonly Skill[], query: string): Skill[] {
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(query.slice(0, 400).toLowerCase())]
  const terms = words.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment)
  const scored = skills.map((skill) => {
    const text = `${skill.name} ${skill.description} ${skill.whenToUse ?? ''}`.toLowerCase()
    return { skill, score: terms.filter((term) => text.includes(term)).length }
  })
  const found = scored.filter(({ score }) => score > 0 || terms.length === 0)
  return found.sort((a, b) => b.score - a.score).map(({ skill }) => skill)
}

/** `skill_search` and `skill_load`, which stand in for a catalogue in every request. */
export function skillTools(host: PresetHost): HostTool[] {
  const offered = async (call: AgentCall): Promise<Skill[]> =>
    ((await host.get('skills')?.list(lookup(call))) ?? []).filter(({ invocation }) => invocation.modelInvocable)
  const takes = (name: string) =>
    ({
      type: 'object',
      properties: { [name]: { type: 'string' } },
      required: [name] as string[],
      additionalProperties: false,
    }) as const

  const search = agentTool({
    name: 'skill_search',
    title: 'Search skills',
    description: 'Find installed skills (instructions for special tasks) by keywords. An empty query lists them.',
    parameters: takes('query'),
    readOnly: true,
    async run({ query }: { query: string }, call) {
      const all = await offered(call)
      const found = matching(all, query)
      const skills = found.slice(0, MAX_RESULTS).map(({ name, description }) => ({ name, description }))
      return { skills, matches: found.length, installed: all.length }
    },
    render: ({ skills, matches, installed }) =>
      [
        `${matches} of ${count(installed, 'skill')} found${matches > skills.length ? `; the best ${skills.length}` : ''}.`,
        ...skills.map(({ name, description }) => `- ${name}: ${clip(description, 240)}`),
      ].join('\n'),
  })

  const load = agentTool({
    name: 'skill_load',
    title: 'Load a skill',
    description: "Read a skill's instructions, by its exact name.",
    parameters: takes('name'),
    readOnly: true,
    async run({ name }: { name: string }, call) {
      const listed = (await offered(call)).some((skill) => skill.name === name)
      const skill = listed ? await host.get('skills')?.get(name, lookup(call)) : undefined
      if (!skill?.invocation.modelInvocable) throw invalid('name', 'a skill that skill_search lists', name)
      const { path, url, description } = skill.resourceBase ?? {}
      return { name, resources: path ?? url ?? description, content: skill.content ?? '' }
    },
    render: ({ name, resources, content }) =>
      `Skill ${name}.${resources ? ` Its relative paths start from ${JSON.stringify(resources)}.` : ''}\n\n${content}`,
  })

  return [search, load]
}
