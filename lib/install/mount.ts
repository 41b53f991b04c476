import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { PRESET_ID } from '../agent/preset.js'
import { toYaml } from '../agent/yaml.js'
import { messageOf } from '../errors.js'
import { clip } from '../render/text.js'
import { within } from './dsh.js'
import type { Mirror } from './mirror.js'
import { runProgram } from './program.js'
import type { Finding } from './types.js'

const SECONDS = 180
const OVERLAY = 'doctor.patch.yml'

const BY_HAND = 'Start DSH, choose Deep Performance for a new session, and see that it answers the /lane command.'

interface Answer {
  result?: { ok?: boolean; value?: { agentPreset?: string }; error?: { code?: string; message?: string } }
}

async function createSession(port: number, cwd: string, signal: AbortSignal): Promise<Answer> {
  const method = 'session.create'
  const headers = { 'content-type': 'application/json' }
  const call = request({
    host: '127.0.0.1',
    port,
    path: `/api/${method}`,
    method: 'POST',
    headers,
    agent: false,
    signal,
  })
  call.end(
    JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload: { cwd, agentPreset: PRESET_ID } }),
  )
  const [response] = await once(call, 'response')
  const body = await text(response)
  if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`)
  return JSON.parse(body)
}

/** What DSH's answer to `session.create` shows. Only a session that names the preset is a pass. */
export function judgeAnswer({ result }: Answer, fix: string): Finding {
  if (result?.ok === true && result.value?.agentPreset === PRESET_ID) {
    return { status: 'passed', detail: `DSH started a session with ${PRESET_ID}.` }
  }
  if (result?.error?.code?.startsWith('agent-preset')) {
    const cause = clip(result.error.message ?? result.error.code, 1500)
    return { status: 'failed', detail: `The preset does not mount, so choosing it gives Standard.\n${cause}`, fix }
  }
  const detail = `DSH's answer does not show whether the preset mounts: ${clip(JSON.stringify(result ?? null), 500)}`
  return { status: 'not_run', detail, fix: BY_HAND }
}

/** Boots a profile in a mirror, on a free loopback port, and has it create an empty session with the preset. */
export async function proveMount(
  dsh: string,
  profile: string,
  { cwd, env }: Mirror,
  options: { fix: string; signal: AbortSignal | undefined },
): Promise<Finding> {
  const workspace = join(cwd, 'workspace')
  await mkdir(workspace)
  // These outrank a patch of the user's that sets an address, or keeps data outside the home.
  const overlay = [
    { id: 'webserver', config: { host: '127.0.0.1', port: 0 } },
    { id: 'web-runtime', config: { openBrowser: false, printUrl: true } },
    { id: 'session-persistence-jsonl', config: { root: join(cwd, 'sessions') } },
    { id: 'storage-json', config: { root: join(cwd, 'storages') } },
  ]
  await writeFile(join(cwd, OVERLAY), toYaml(overlay))

  const finished = new AbortController()
  const stop = (): void => finished.abort()
  const limit = within(SECONDS, options.signal)
  if (limit.aborted) stop()
  limit.addEventListener('abort', stop, { once: true })
  let finding: Promise<Finding> | undefined
  const args = ['--profile', profile, '--patch', OVERLAY, '--port', '0', '--no-open']
  const { fault } = await runProgram(dsh, args, {
    cwd,
    env,
    signal: finished.signal,
    onOutput(stdout) {
      const port = /^dsh web: http:\/\/127\.0\.0\.1:(\d+)\D/m.exec(stdout)?.[1]
      if (!port || finding) return
      finding = createSession(Number(port), workspace, finished.signal)
        .then((answer) => judgeAnswer(answer, options.fix))
        .catch((error): Finding => {
          return { status: 'not_run', detail: `DSH started, but could not be asked: ${messageOf(error)}`, fix: BY_HAND }
        })
        .finally(stop)
    },
  })
  if (finding) return finding
  if (limit.aborted) return { status: 'not_run', detail: `DSH had not started after ${SECONDS} seconds.`, fix: BY_HAND }
  const fix = `Mend what DSH names; "dsh --profile ${profile}" shows it in full. DSH was run without your .env file and keys.`
  return { status: 'failed', detail: `DSH does not start with this profile: it ${fault ?? 'ended at once'}`, fix }
}
