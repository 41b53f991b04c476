import { briefResearch } from '../render/brief-run.js'
import { clip } from '../render/text.js'
import { research } from '../research/index.js'
import { MODES } from '../research/modes.js'
import type { ResearchMode } from '../research/types.js'
import { deliver, EVIDENCE, type EvidenceArgs, runOptions } from './runs.js'
import { inlineCaveat } from './sources.js'
import { defineTool, type Tool } from './tool.js'

interface Args extends EvidenceArgs {
  question: string
  mode?: ResearchMode
  background?: boolean
}

/** `deep_research`: a report on a question, from both sides. */
export const deepResearchTool: Tool = defineTool({
  name: 'deep_research',
  title: 'Deep research',
  description:
    'Research a question: split it, search for and against each part, read the sources, and write a report whose ' +
    'every citation code has found in its source. Pass on its dissent and gaps with its conclusion. Asking the same ' +
    'again resumes a run that was stopped.',
  parameters: {
    type: 'object',
    properties: {
      question: { type: 'string', description: "Complete in itself, and in the user's language." },
      mode: {
        type: 'string',
        enum: Object.keys(MODES),
        description:
          'Default standard. quick is one round. deep and forensic cost far more: use them only when asked to.',
      },
      ...EVIDENCE,
      background: {
        type: 'boolean',
        description: 'Run as a job, if the host has jobs. Default: true for deep and forensic.',
      },
    },
    required: ['question'],
    additionalProperties: false,
  },
  readOnly: false,
  concurrent: true,
  jobLabel: ({ question, mode, background = mode === 'deep' || mode === 'forensic' }: Args) =>
    background ? clip(question, 120) : undefined,
  async run(args: Args, context) {
    return deliver(
      await research(args.question, { ...runOptions(args, context), mode: args.mode }),
      args.question,
      context,
    )
  },
  render: (result, { sources = [] }) => briefResearch(result) + inlineCaveat(sources),
})
