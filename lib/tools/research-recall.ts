import { recollect, withExistingStore } from '../recall/existing.js'
import { briefRecall } from '../render/recall.js'
import type { Store } from '../store/types.js'
import { defineTool, type Tool } from './tool.js'

interface Args {
  query: string
  include_stale?: boolean
}

/** `research_recall`: what earlier fact checks and research found. */
export const researchRecallTool: Tool = defineTool({
  name: 'research_recall',
  title: 'Recall findings',
  description:
    'Look up claims that verify_text or deep_research checked before, with their verdicts, quotes and sources. ' +
    'It is instant and uses no network, so try it before new research.',
  parameters: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Words, a name, or the URL of a source.' },
      include_stale: { type: 'boolean', description: 'Also give expired findings.' },
    },
    required: ['query'],
    additionalProperties: false,
  },
  readOnly: true,
  run({ query, include_stale: includeStale }: Args, { store, storePath, allowedRoots, signal }) {
    const work = (opened: Store) => recollect(opened, query, { includeStale, allowedRoots, signal })
    return store ? work(store) : withExistingStore(storePath, work)
  },
  render: (result) => briefRecall(result),
})
