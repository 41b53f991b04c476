import { type FormEvent, useEffect, useRef, useState } from 'react'
import type { Refusal, SettingName, SettingsState } from '../../dsh/rpc/protocol.js'
import { call, useAction, useCall, useWords } from '../host.js'
import { Button, Loaded, Notice } from '../parts.js'
import { Field, settingOf } from './field.js'

const GROUPS = {
  judging: ['judge', 'localModel', 'chat.baseUrl', 'chat.model', 'chat.apiKey'],
  search: ['search', 'services.searxng', 'tavilyApiKey', 'braveApiKey'],
  papers: ['scholarly', 'wayback', 'contactEmail', 'openalexApiKey'],
  network: ['proxy', 'allowHosts', 'allowFakeIp', 'timeoutMs', 'storePath'],
} satisfies Record<string, SettingName[]>

function Form({ first }: { first: SettingsState }) {
  const { settings: words } = useWords()
  const [{ path, fault, fields, searchServices }, setState] = useState(first)
  const [edits, setEdits] = useState<Partial<Record<SettingName, unknown>>>({})
  // `undefined` until the present edits have been sent.
  const [refusals, setRefusals] = useState<Refusal[]>()
  const { busy, error, act } = useAction()
  const form = useRef<HTMLFormElement>(null)
  useEffect(() => {
    if (refusals?.length) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus()
  }, [refusals])
  const changes = (Object.entries(edits) as [SettingName, unknown][]).filter(([, edit]) => edit !== undefined)
  const save = (event: FormEvent) => {
    event.preventDefault()
    act(async () => {
      const refused = await call('save', {
        changes: Object.fromEntries(changes.map(([name, edit]) => [name, settingOf(name, edit)])),
      })
      if (refused.length === 0) {
        setState(await call('settings', {}))
        setEdits({})
      }
      setRefusals(refused)
    })
  }
  if (!fields) return <Notice tone="bad">{`${words.unreadable} ${fault}`}</Notice>
  const status = refusals?.length ? words.refused : changes.length > 0 ? words.unsaved : refusals && words.saved
  const faults = [error, ...(refusals ?? []).map(({ field, message }) => !field && message)].filter(Boolean)
  return (
    <form ref={form} className="part" onSubmit={save}>
      <p className="hint">{words.file(path)}</p>
      {fault && <Notice tone="bad">{fault}</Notice>}
      {Object.entries(GROUPS).map(([group, names]) => (
        <section key={group}>
          <h4>{words.groups[group as keyof typeof GROUPS]}</h4>
          {names.map((name) => (
            <Field
              key={name}
              {...{ name, state: fields[name], services: searchServices, edit: edits[name] }}
              refusal={refusals?.find(({ field }) => field === name)}
              onEdit={(edit) => setEdits({ ...edits, [name]: edit })}
            />
          ))}
        </section>
      ))}
      <div className="saving">
        {faults.length > 0 && <Notice tone="bad">{faults.join(' ')}</Notice>}
        <div className="row spread">
          <span className="hint" role="status">
            {status}
          </span>
          <Button kind="primary" disabled={busy || changes.length === 0}>
            {words.save}
          </Button>
        </div>
      </div>
    </form>
  )
}

/** The configuration file as a form. */
export function SettingsForm() {
  return <Loaded state={useCall('settings', {})}>{(state) => <Form first={state} />}</Loaded>
}
