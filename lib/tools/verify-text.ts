import { briefVerification } from '../render/brief-run.js'
import { isRemote } from '../sources/urls.js'
import { verifyText } from '../verify/index.js'
import { reportOf } from './check-citations.js'
import { deliver, EVIDENCE, type EvidenceArgs, runOptions } from './runs.js'
import { inlineCaveat } from './sources.js'
import { defineTool, type Tool } from './tool.js'

interface Args extends EvidenceArgs {
  text?: string
  path?: string
}

/** `verify_text`: a verdict on each claim of a text. */
export const verifyTextTool: Tool = defineTool({
  name: 'verify_text',
  title: 'Verify claims',
  description:
    'Fact-check a claim, a passage or an article. Each claim is tried against the source that it cites, then against ' +
    'searches for and against it. Verdicts rest only on quotes that code found in sources it read, and reprints count ' +
    'as one origin. NEUTRAL and UNVERIFIED do not mean false.',
  parameters: {
    type: 'object',
    properties: {
      text: { type: 'string', description: 'The text, with its citation marks, links and references.' },
      path: { type: 'string', description: 'In place of text: a file, relative to the workspace, or a URL.' },
      ...EVIDENCE,
    },
    required: [],
    additionalProperties: false,
  },
  readOnly: false,
  concurrent: true,
  async run(args: Args, context) {
    const { text, reportPath, reportUrl } = await reportOf(args, context)
    const followLinks = !args.sources?.length && !isRemote(args.path ?? '')
    const result = await verifyText(text, { ...runOptions(args, context), reportPath, reportUrl, followLinks })
    return deliver(result, `check ${result.claims[0]?.claim ?? ''}`, context)
  },
  render: (result, { sources = [] }) => briefVerification(result) + inlineCaveat(sources),
})
