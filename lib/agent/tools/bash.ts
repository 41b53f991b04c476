import { type Execution, toolValue } from '../../dsh/adapter.js'
import { DeepResearchError } from '../../errors.js'
import { clip } from '../../render/text.js'
import { type ObjectSchema, parseValue } from '../../tools/schema.js'
import { classifyExit, type ProcessFailureClass } from '../../workspace/failure-class.js'
import type { CommandOptions } from '../../workspace/launch.js'
import { type CommandResult, runCommand } from '../../workspace/run.js'
import type { WorkspaceSettings } from './workspace.js'
import { type CardTool, type Confined, type Policy, policyOf, service, type WorkspaceHost } from './workspace-host.js'

/** What `bash` returns. */
export interface BashValue {
  /** Standard output, then standard error. After a failure it opens with the exit code. */
  text: string
  /** `null` if a signal ended the command. */
  exitCode: number | null
  ok: boolean
  failureClass?: ProcessFailureClass
}

interface BashArgs {
  command: string
  workdir?: string
  timeoutMs?: number
}

const PARAMETERS: ObjectSchema = {
  type: 'object',
  properties: {
    command: { type: 'string' },
    workdir: { type: 'string' },
    timeoutMs: { type: 'integer' },
    description: { type: 'string', description: 'A few words for the user' },
  },
  required: ['command'],
  additionalProperties: false,
}

/** How a session's commands are started. `onConfined` is told of the sandbox that one gets. */
export function sessionShell(
  host: WorkspaceHost,
  { bashPath }: WorkspaceSettings,
  execution: Execution,
  policy: Policy,
  onConfined?: (confined: Confined) => void,
): Omit<CommandOptions, 'command'> {
  const confine = (argv: string[]): string[] => {
    if (policy.mode === 'danger-full-access') return argv
    const confined = service(host, 'sandbox')?.confine(argv, policy)
    if (!confined)
      throw new DeepResearchError(
        'SPAWN_FAILED',
        `The command could not be started: no sandbox enforces ${policy.mode} mode`,
      )
    onConfined?.(confined)
    return confined.argv
  }
  const env = service(host, 'shellEnv')?.collect(execution)
  return { workspace: policy.workspaceRoot, bashPath, env, confine, signal: execution.signal }
}

/** The line in which the sandbox's own program says that it could not start the command. */
function sandboxFault({ exitCode, stdout, stderr }: CommandResult, confined?: Confined): string | undefined {
  if (!exitCode || stdout) return undefined
  const rules = confined?.runnerFailureRules?.filter((rule) => rule.allowedExitCodes?.includes(exitCode) ?? true)
  return stderr
    .split(/\r?\n/)
    .find((line) =>
      rules?.some(
        ({ fatalSignatures, informationalLines }) =>
          !informationalLines?.includes(line) && fatalSignatures.some((signature) => line.startsWith(signature)),
      ),
    )
}

function bashValue(result: CommandResult, { mode }: Policy, confined?: Confined): BashValue {
  const { exitCode, signal, stdout, leftRunning } = result
  const notices = confined?.runnerFailureRules?.flatMap((rule) => rule.informationalLines ?? []) ?? []
  const stderr = notices.reduce((text, notice) => text.replace(`${notice}\n`, ''), result.stderr)
  const output = stdout && stderr && !stdout.endsWith('\n') ? `${stdout}\n${stderr}` : stdout + stderr
  const ok = exitCode === 0
  const denied = !ok && confined?.denialSignatures?.some((words) => output.toLowerCase().includes(words.toLowerCase()))
  const notes = [
    denied && `[The sandbox is in ${mode} mode, and may have refused this. Only the user can change that.]`,
    leftRunning && '[A background process is still running, and its output is not kept. bash_job keeps it.]',
  ].filter(Boolean)
  const heading = ok ? '' : exitCode === null ? `ended by ${signal}, without an exit code` : `exit code: ${exitCode}`
  const text = [heading, notes.length > 0 ? output.trimEnd() : output, ...notes].filter(Boolean).join('\n')
  return { text, exitCode, ok, failureClass: ok ? undefined : classifyExit(exitCode, output) }
}

/** `bash`, inside the session's sandbox. Only a failure to start, a timeout or a cancellation throws. */
export function bashTool(host: WorkspaceHost, settings: WorkspaceSettings): CardTool {
  return {
    name: 'bash',
    description:
      'Run a command in a new bash, without input. A non-zero exit is a result, not an error. ' +
      'Use bash_job for anything that takes minutes or keeps running.',
    parameters: PARAMETERS,
    output: {
      schema: { type: 'object' },
      render: (_args, value) => [{ type: 'text', text: (value as BashValue).text || '(no output)' }],
      presentationMeta: (_args, value) => ({ exitCode: (value as BashValue).exitCode }),
    },
    async execute(args, execution) {
      const { command, workdir, timeoutMs = Infinity } = parseValue('', PARAMETERS, args) as BashArgs
      const policy = policyOf(host, execution)
      let confined: Confined | undefined
      const shell = sessionShell(host, settings, execution, policy, (sandbox) => {
        confined = sandbox
      })
      const limitMs = Math.min(timeoutMs, settings.bashTimeoutMs ?? 300_000)
      const result = await runCommand({ ...shell, command, workdir, timeoutMs: limitMs })
      const fault = sandboxFault(result, confined)
      if (fault) throw new DeepResearchError('SPAWN_FAILED', `The sandbox could not start it: ${clip(fault, 300)}`)
      return toolValue(bashValue(result, policy, confined))
    },
    isConcurrencySafe: () => false,
    presentCall(args) {
      const { command, description } = (args ?? {}) as Record<string, unknown>
      if (typeof command !== 'string') return { card: 'generic', title: 'bash' }
      return { card: 'terminal', title: command, ...(typeof description === 'string' && { description }) }
    },
    presentResult: (_args, { meta, content }) =>
      typeof meta?.exitCode === 'number'
        ? { card: 'terminal', output: content[0]?.text ?? '', exitCode: meta.exitCode }
        : { card: 'generic', content },
  }
}
