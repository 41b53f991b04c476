import { DeepResearchError } from '../errors.js'
import type { TerminalOptions } from '../render/style.js'
import { inertJson } from '../render/text.js'

/** 0: all holds. 1: something failed its check. 2: could not run. */
export type ExitCode = 0 | 1 | 2

/** What the module of a command exports. */
export interface Command {
  /** Printed for `--help`. */
  help: string
  /** Parses `args` with `parseArgs` of `node:util`. Whatever it throws is printed, and the exit code is 2. */
  run(args: string[]): Promise<ExitCode>
}

/** The error for a command line that makes no sense. */
export function usageError(message: string): DeepResearchError {
  return new DeepResearchError('INVALID_ARGUMENT', message)
}

/** Colour and width for standard output. `NO_COLOR` outranks `FORCE_COLOR`, which outranks the terminal. */
function terminal(): TerminalOptions {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  const { isTTY, columns } = process.stdout
  const wanted = FORCE_COLOR ? !['0', 'false'].includes(FORCE_COLOR) : isTTY && TERM !== 'dumb'
  return { color: !NO_COLOR && wanted, width: Math.min(columns || 100, 120) }
}

/** Prints a result as JSON or, through `render`, for a person. */
export function printResult(
  result: unknown,
  json: boolean | undefined,
  render: (options: TerminalOptions) => string,
): void {
  process.stdout.write(json ? `${inertJson(result)}\n` : render(terminal()))
}

/** The name under which `-` is shown. */
export const STDIN = '<stdin>'
