import { useId } from 'react'
import { type Refusal, SETTINGS, type SettingName, type SettingState } from '../../dsh/rpc/protocol.js'
import { useWords } from '../host.js'
import { Button, Notice } from '../parts.js'

interface Props {
  name: SettingName
  state: SettingState
  services: readonly string[]
  /** What the user has entered: `undefined` if nothing yet, and `null` to remove the setting. */
  edit: unknown
  refusal: Refusal | undefined
  onEdit(edit: unknown): void
}

/** What an edit puts in the file. Text that is not of the setting's kind goes as it is, for the host to refuse. */
export function settingOf(name: SettingName, edit: unknown): unknown {
  if (typeof edit !== 'string') return edit
  const text = edit.trim()
  if (text === '') return null
  if (SETTINGS[name] === 'list') return text.split(/[\s,;，；、]+/).filter(Boolean)
  if (SETTINGS[name] === 'number' && /^\d+$/.test(text)) return Number(text)
  return name === 'proxy' && text === 'false' ? false : text
}

function Places({ state, services, edit, onEdit, id }: Props & { id: string }) {
  const { settings: words } = useWords()
  const listed = (value: unknown): string[] => [value || []].flat().map((place) => JSON.stringify(place))
  const value = edit === undefined ? state.value : edit
  const chosen = listed(value)
  const toggle = (place: string) => {
    const next = chosen.includes(place) ? chosen.filter((each) => each !== place) : [...chosen, place]
    onEdit(next.length > 0 ? next.map((each) => JSON.parse(each)) : null)
  }
  return (
    <fieldset className="choices" aria-labelledby={`${id}-name`}>
      {[...new Set([...listed(services), ...listed(state.value)])].map((place) => (
        <label key={place}>
          <input type="checkbox" checked={chosen.includes(place)} onChange={() => toggle(place)} />
          {String(JSON.parse(place)?.folder ?? JSON.parse(place))}
        </label>
      ))}
      <label>
        <input type="checkbox" checked={value === false} onChange={() => onEdit(value === false ? null : false)} />
        {words.noSearch}
      </label>
    </fieldset>
  )
}

function Control(props: Props & { id: string }) {
  const { name, state, edit, refusal, onEdit, id } = props
  const { settings: words } = useWords()
  const kind = SETTINGS[name]
  const value = edit === undefined ? state.value : edit
  const common = { id, 'aria-describedby': `${id}-about`, 'aria-invalid': refusal !== undefined }
  if (kind === 'places') return <Places {...props} />
  if (kind === 'judge' || kind === 'switch') {
    const options =
      kind === 'judge'
        ? Object.entries(words.judges)
        : ([
            [true, words.on],
            [false, words.off],
          ] as const)
    return (
      <select {...common} value={JSON.stringify(value)} onChange={(event) => onEdit(JSON.parse(event.target.value))}>
        {[[null, words.byDefault] as const, ...options].map(([option, label]) => (
          <option key={label} value={JSON.stringify(option)}>
            {label}
          </option>
        ))}
      </select>
    )
  }
  return (
    <div className="row tight">
      <input
        {...common}
        type={kind === 'secret' ? 'password' : 'text'}
        autoComplete={kind === 'secret' ? 'new-password' : 'off'}
        spellCheck={false}
        placeholder={state.hidden ? (edit === null ? words.removing : words.hidden) : ''}
        value={[value ?? []].flat().join(', ')}
        // An empty field leaves a hidden value as it is.
        onChange={({ target }) => onEdit(state.hidden && target.value.trim() === '' ? undefined : target.value)}
      />
      {state.hidden && (
        <Button onClick={() => onEdit(edit === null ? undefined : null)}>
          {edit === null ? words.keep : words.remove}
        </Button>
      )}
    </div>
  )
}

/** One setting, with what outranks it and why a change of it was refused. */
export function Field(props: Props) {
  const { name, state, refusal } = props
  const [{ settings: words }, id] = [useWords(), useId()]
  const [label, hint] = words.fields[name]
  const { outrankedBy } = state
  return (
    <div className="field">
      <div>
        <label id={`${id}-name`} htmlFor={id}>
          {label}
        </label>
        <p id={`${id}-about`} className="hint">
          {hint}
        </p>
      </div>
      <Control {...props} id={id} />
      {outrankedBy && <Notice>{outrankedBy === 'plugin' ? words.byPlugin : words.byVariable(outrankedBy)}</Notice>}
      {refusal && <Notice tone="bad">{refusal.why ? words.refusals[refusal.why] : refusal.message}</Notice>}
    </div>
  )
}
