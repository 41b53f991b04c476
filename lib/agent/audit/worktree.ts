import { quoted } from '../../render/brief.js'
import { count, some } from '../../render/text.js'
import type { PresetHost } from '../adapter.js'
import { repositoryPath } from '../project.js'
import type { AgentCall } from '../tools/define.js'
import type { Finding } from './types.js'

/** The last options overrule settings with which a repository could leave changes out. */
const STATUS =
  'git --no-optional-locks -c core.fsmonitor=false -c core.quotePath=false status --porcelain ' +
  '--untracked-files=normal --ignore-submodules=none -- .'
const TRACKED = 'git -c core.fsmonitor=false ls-files --error-unmatch -- .'

/**
 * Whether the workspace has nothing uncommitted. A repository's filters are programs that `git status` runs, so it
 * goes through DSH's shell: inside the session's sandbox, and without the host's secrets.
 */
export async function checkWorktree(
  host: PresetHost,
  call: AgentCall,
  cwd: string,
  required: boolean,
): Promise<Finding> {
  const outside = (detail: string): Finding => ({ status: required ? 'unmet' : 'not_checked', detail })
  if ((await repositoryPath(cwd)).length === 0) return outside('The workspace is in no git repository.')
  const shell = host.get('shell')
  const sandboxPolicy = host.get('sandboxPolicy')?.resolve({ session: call.agent.session })
  if (!shell || !sandboxPolicy) return { status: 'unmet', detail: 'Could not run: DSH offers no sandboxed shell.' }
  const run = (command: string) =>
    shell.run(shell.resolve({ command, workdir: cwd, sandboxPolicy, signal: call.signal }))
  const { exitCode, stdout, stderr } = await run(STATUS)
  if (exitCode !== 0) return { status: 'unmet', detail: `Could not run git: ${quoted(stderr.text, 300)}` }
  const changes = stdout.text.split('\n').filter((line) => line.trim())
  if (changes.length === 0) {
    // A folder that an outer repository ignores always looks clean.
    const tracked = (await run(TRACKED)).exitCode === 0
    return tracked
      ? { status: 'passed', detail: 'Nothing is uncommitted.' }
      : outside('Git tracks no file in the workspace.')
  }
  const shown = changes.map((line) => quoted(line, 100))
  return { status: 'unmet', detail: `${count(changes.length, 'uncommitted change')}: ${some(shown, 5)}` }
}
