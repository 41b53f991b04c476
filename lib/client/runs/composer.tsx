import { type FormEvent, useState } from 'react'
import { type Calls, EVIDENCE_PLACES } from '../../dsh/rpc/protocol.js'
import type { ResearchMode } from '../../research/types.js'
import { call, useAction, useCall, useWords } from '../host.js'
import { Button, Dialog, Icon, Loaded, Notice } from '../parts.js'
import { refreshRuns } from './watch.js'

interface Props {
  sessionId: string
  input: { draft: string }
  inputActions?: { setDraft(text: string): void }
}

function ResearchForm({ sessionId, input: { draft }, inputActions }: Props) {
  const { research: words } = useWords()
  const [question, setQuestion] = useState(draft.trim())
  const [mode, setMode] = useState<ResearchMode>('standard')
  const [place, setPlace] = useState<Calls['research']['payload']['place']>('search')
  const budgets = useCall('modes', {})
  const { busy, error, act } = useAction()
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault()
    const dialog = event.currentTarget.closest('dialog')
    if (question.trim() === '') return
    act(async () => {
      await call('research', { sessionId, question, mode, place })
      if (question.trim() === draft.trim()) inputActions?.setDraft('')
      await refreshRuns(sessionId)
      dialog?.close()
    })
  }
  return (
    <form className="part" onSubmit={submit}>
      <textarea
        data-first
        aria-label={words.question}
        placeholder={words.placeholder}
        rows={3}
        value={question}
        onChange={(event) => setQuestion(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit()
        }}
      />
      <fieldset className="modes">
        <legend>{words.mode}</legend>
        <Loaded state={budgets}>
          {(all) =>
            (Object.keys(all) as ResearchMode[]).map((name) => (
              <label key={name}>
                <input type="radio" name="mode" checked={mode === name} onChange={() => setMode(name)} />
                <b>{words.modes[name]}</b>
                <span className="hint">{words.budget(all[name])}</span>
              </label>
            ))
          }
        </Loaded>
      </fieldset>
      <fieldset className="choices">
        <legend>{words.evidence}</legend>
        {EVIDENCE_PLACES.map((name) => (
          <label key={name}>
            <input type="radio" name="place" checked={place === name} onChange={() => setPlace(name)} />
            {words.places[name]}
          </label>
        ))}
      </fieldset>
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="row spread">
        <p className="hint">{words.hint}</p>
        <Button kind="primary" disabled={busy || question.trim() === ''}>
          {words.start}
        </Button>
      </div>
    </form>
  )
}

/** The composer's control. It takes the draft as the question. */
export function ResearchButton(props: Props) {
  const { name } = useWords()
  const [open, setOpen] = useState(false)
  return (
    <>
      <button
        type="button"
        className="button ghost trigger"
        aria-haspopup="dialog"
        aria-label={name}
        onClick={() => setOpen(true)}
      >
        <Icon name="lens" />
        <span>{name}</span>
      </button>
      {open && (
        <Dialog narrow title={name} onClose={() => setOpen(false)}>
          <ResearchForm {...props} />
        </Dialog>
      )}
    </>
  )
}
