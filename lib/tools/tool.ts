import type { ChatEndpoint, ChatModel } from '../chat/types.js'
import type { SearchOption } from '../search/types.js'
import type { LoadOptions } from '../sources/types.js'
import type { RunProgress } from '../verify/types.js'
import { type ObjectSchema, parseValue } from './schema.js'

/** What a host tells a tool about one call. A model's arguments never widen it. */
export interface ToolContext extends LoadOptions {
  baseDir: string
  /** `undefined` means that any file may be read, so a host has to choose. */
  allowedRoots: readonly string[] | undefined
  /** The configured judge. Without one, `chat` judges if there is one. */
  judge?: 'rules' | 'local'
  /** The configured endpoint, or else the host's model. */
  chat?: ChatEndpoint | ChatModel
  /** The configured search, or else the host's. */
  search?: SearchOption
  /** The folder for a tool's report files, which is made if need be. Without one, none is written. */
  outputDir?: string
  /** Hears of each step of a long call. */
  onStep?: (progress: RunProgress) => void
}

/** A tool, for any host. */
export interface Tool<Args = unknown, Result = unknown> {
  name: string
  /** For people. */
  title: string
  /** For the model. */
  description: string
  parameters: ObjectSchema
  /** Whether it changes nothing, so that calls may run side by side. */
  readOnly: boolean
  /** Whether calls may run side by side although it is not `readOnly`. */
  concurrent?: boolean
  /** A label for a call that should run as a job, where the host has jobs. */
  jobLabel?(args: Args): string | undefined
  /** Gives a value that JSON can hold. */
  run(args: Args, context: ToolContext): Promise<Result>
  /** What the model is shown: plain text of bounded length. */
  render(result: Result, args: Args): string
}

/** Makes a tool that checks its arguments against its parameters before it runs. */
export function defineTool<Args, Result>(tool: Tool<Args, Result>): Tool {
  const parse = (args: unknown): Args => parseValue('', tool.parameters, args) as Args
  return {
    ...tool,
    run: async (args, context) => tool.run(parse(args), context),
    jobLabel: (args) => tool.jobLabel?.(parse(args)),
    render: (result, args) => tool.render(result as Result, parse(args)),
  }
}
