import { useState } from 'react'
import { CardView, headlineOf } from '../cards/card.js'
import { call, useAction, useCall, useWords } from '../host.js'
import { Button, Loaded, Notice } from '../parts.js'

/** How long a report's address stays valid: enough for a tab to load it or a download to begin. */
const ADDRESS_MS = 60_000
const COPIED_MS = 2000

/** The result of a user's run, with its report to copy, open or save. */
export function RunResult({ sessionId, id }: { sessionId: string; id: string }) {
  const all = useWords()
  const words = all.runs
  const { error, act } = useAction()
  const [copied, setCopied] = useState(false)
  const report = (format: 'markdown' | 'html') => call('report', { sessionId, id, format })
  const copy = async () => {
    await navigator.clipboard.writeText(await report('markdown'))
    setCopied(true)
    setTimeout(() => setCopied(false), COPIED_MS)
  }
  // The page's own policy lets it run our script alone, and load nothing.
  const follow = async (how: Partial<HTMLAnchorElement>) => {
    const href = URL.createObjectURL(new Blob([await report('html')], { type: 'text/html' }))
    Object.assign(document.createElement('a'), { href, rel: 'noopener', ...how }).click()
    setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MS)
  }
  const download = `report-${new Date().toISOString().slice(0, 10)}.html`
  return (
    <Loaded state={useCall('result', { sessionId, id })}>
      {(card) => {
        const file = card.kind === 'claims' ? card.run?.files.at(-1) : undefined
        return (
          <>
            <div className="row">
              <span className="grow">{headlineOf(card, all).text}</span>
              <Button onClick={() => act(() => follow({ target: '_blank' }))}>{words.open}</Button>
              <Button onClick={() => act(() => follow({ download }))}>{words.save}</Button>
              <Button onClick={() => act(copy)}>
                <span aria-live="polite">{copied ? words.copied : words.copy}</span>
              </Button>
            </div>
            {error && <Notice tone="bad">{error}</Notice>}
            <CardView card={card}>
              <p className="hint">{file ? words.written(file) : words.notWritten}</p>
            </CardView>
          </>
        )
      }}
    </Loaded>
  )
}
