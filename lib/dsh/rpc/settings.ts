import { researchFromEnvironment, variable } from '../../config/environment.js'
import { refuseUnknownKeys, serviceUrl } from '../../config/fields.js'
import { readConfigFile, writeConfigFile } from '../../config/file.js'
import { configPath } from '../../config/load.js'
import { SEARCH_SERVICES, settingsOf } from '../../config/research.js'
import { messageOf } from '../../errors.js'
import { fields } from '../../session/values.js'
import { Queue } from '../../store/queue.js'
import { requireObject } from '../../validate.js'
import { userSettings } from '../access.js'
import type { Handlers } from './handler.js'
import { type Refusal, SETTINGS, type SettingName, type SettingState, type SettingsState } from './protocol.js'

type Content = Record<string, unknown>

const NAMES = Object.keys(SETTINGS) as SettingName[]
const saves = new Queue()

const partsOf = (name: SettingName) => name.split('.') as [key: string, inner?: string]

function valueAt(content: Content, name: SettingName): unknown {
  const [key, inner] = partsOf(name)
  return inner ? fields(content[key])[inner] : content[key]
}

/** The content with one setting changed. A group that is left empty goes too. */
function withValue(content: Content, name: SettingName, value: unknown): Content {
  const [key, inner] = partsOf(name)
  if (!inner) return { ...content, [key]: value ?? undefined }
  const group = { ...fields(content[key]), [inner]: value ?? undefined }
  return { ...content, [key]: Object.values(group).some((each) => each !== undefined) ? group : undefined }
}

/** The file's chat address in its usual spelling, if it is valid. */
function chatAddress(written: unknown): string | undefined {
  try {
    return serviceUrl('', written).replace(/\/chat\/completions$/, '')
  } catch {
    // A missing or invalid address is the same as no other.
    return undefined
  }
}

function outranking(name: SettingName, content: Content, config: unknown): string | null {
  const [key, inner] = partsOf(name)
  if (fields(config)[key] !== undefined) return 'plugin'
  const own = key === 'services' ? `${inner}_URL` : name.replace('.', '_').replace(/[A-Z]/g, '_$&')
  // The file's model and key are not used with another server than the file's.
  const elsewhere =
    chatAddress(variable(process.env, 'CHAT_BASE_URL')) !== chatAddress(valueAt(content, 'chat.baseUrl'))
  const found = [own.toUpperCase(), ...(key === 'chat' && elsewhere ? ['CHAT_BASE_URL'] : [])].find((each) =>
    variable(process.env, each),
  )
  return found ? `DSH_DEEP_RESEARCH_${found}` : null
}

function stateOf(name: SettingName, content: Content, config: unknown): SettingState {
  const value = valueAt(content, name) ?? null
  const mayHoldKey =
    SETTINGS[name] === 'address' && value !== false && (typeof value !== 'string' || /[@?#]/.test(value))
  const hidden = value !== null && value !== '' && (SETTINGS[name] === 'secret' || mayHoldKey)
  return { value: hidden ? null : value, hidden, outrankedBy: outranking(name, content, config) }
}

/** Refuses to let a key go to an address that it was not entered for. */
function strayKey(before: Content, after: Content, changes: Content): Refusal[] {
  const [from, to] = [before, after].map((content) => chatAddress(valueAt(content, 'chat.baseUrl')))
  if (to === undefined || to === from) return []
  if (variable(process.env, 'CHAT_API_KEY') && !variable(process.env, 'CHAT_BASE_URL')) {
    const message = 'The key in DSH_DEEP_RESEARCH_CHAT_API_KEY would go to the new address'
    return [{ field: 'chat.baseUrl', why: 'variableKey', message }]
  }
  if (!valueAt(after, 'chat.apiKey') || 'chat.apiKey' in changes) return []
  return [{ field: 'chat.apiKey', why: 'storedKey', message: 'The saved key would go to the new address' }]
}

/** The faults in the settings that were changed. One elsewhere in the file does not keep these from being mended. */
function faultsIn(content: Content, changed: SettingName[]): Refusal[] {
  return [...new Set(changed.map((name) => partsOf(name)[0]))].flatMap((key): Refusal | [] => {
    try {
      const settings = settingsOf({ [key]: content[key] }, '')
      if (key === 'chat') researchFromEnvironment(process.env, settings)
      return []
    } catch (error) {
      const message = messageOf(error)
      const field = NAMES.find((name) => message.startsWith(name)) ?? null
      return { field, message, why: field && valueAt(content, field) === undefined ? 'missing' : undefined }
    }
  })
}

/** The calls of the settings page. */
export const SETTINGS_CALLS: Handlers<'settings' | 'save'> = {
  async settings(_, { config }) {
    const { path } = configPath()
    const fault = await userSettings(config).then(() => null, messageOf)
    // `fault` tells why a file cannot be read.
    const content = await readConfigFile(path).catch(() => null)
    const states = content && Object.fromEntries(NAMES.map((name) => [name, stateOf(name, content, config)]))
    return { path, fault, fields: states as SettingsState['fields'], searchServices: SEARCH_SERVICES }
  },

  async save(payload) {
    const changes = requireObject('changes', payload.changes) as Content
    refuseUnknownKeys('', changes, NAMES)
    const changed = Object.keys(changes) as SettingName[]
    return saves.run(undefined, async () => {
      const { path } = configPath()
      const before = await readConfigFile(path)
      const after = changed.reduce((content, name) => withValue(content, name, changes[name]), before)
      const refusals = [...faultsIn(after, changed), ...strayKey(before, after, changes)]
      if (refusals.length === 0) await writeConfigFile(path, after)
      return refusals
    })
  },
}
