import { checkCitations } from '../check/index.js'
import { loadReport, type ReportFile } from '../check/report-file.js'
import { DeepResearchError } from '../errors.js'
import { briefCheck } from '../render/brief.js'
import type { SourceInput } from '../sources/types.js'
import { isRemote } from '../sources/urls.js'
import { inlineCaveat, SOURCES } from './sources.js'
import { defineTool, type Tool, type ToolContext } from './tool.js'

interface Args {
  text?: string
  path?: string
  sources?: SourceInput[]
}

/** The text that the arguments give, or name by its path or URL. */
export async function reportOf({ text, path }: Pick<Args, 'text' | 'path'>, context: ToolContext): Promise<ReportFile> {
  if (text && !path) return { text, converted: false }
  if (text || !path) throw new DeepResearchError('INVALID_ARGUMENT', 'Give the report as either text or path')
  return loadReport(path, context)
}

/** `check_citations`: whether the quotations of a report are in the sources that it cites. */
export const checkCitationsTool: Tool = defineTool({
  name: 'check_citations',
  title: 'Check citations',
  description:
    'Check, by code, that each quotation in a report is in the source that it cites. It fetches cited URLs ' +
    'and DOIs, and flags retracted papers. For an altered quotation it ' +
    "gives the source's own words. It does not judge paraphrases. Use it before you hand over text that quotes sources.",
  parameters: {
    type: 'object',
    properties: {
      text: { type: 'string', description: 'The report, as Markdown or plain text, with its quotation marks.' },
      path: {
        type: 'string',
        description: "In place of text: the report's file, relative to the workspace, or its URL.",
      },
      sources: SOURCES,
    },
    required: [],
    additionalProperties: false,
  },
  readOnly: true,
  async run(args: Args, context) {
    const { text, reportPath, reportUrl } = await reportOf(args, context)
    const fetchCited = args.sources?.length ? 'quoted' : 'all'
    return checkCitations(text, {
      ...context,
      sources: args.sources,
      reportPath,
      reportUrl,
      followLinks: !isRemote(args.path ?? ''),
      fetchCited,
    })
  },
  render: (result, { sources = [] }) => briefCheck(result) + inlineCaveat(sources),
})
