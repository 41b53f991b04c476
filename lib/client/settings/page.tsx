import { useState } from 'react'
import { useWords } from '../host.js'
import { SettingsForm } from './form.js'
import { StorePage } from './store.js'

const TABS = ['configuration', 'store'] as const

/** The page in DSH's settings. */
export function SettingsPage(_: { sessionId?: string }) {
  const words = useWords()
  const [tab, setTab] = useState<(typeof TABS)[number]>('configuration')
  return (
    <div className="part settings">
      <h2>{words.name}</h2>
      <div className="tabs">
        {TABS.map((name) => (
          <button key={name} type="button" aria-pressed={tab === name} onClick={() => setTab(name)}>
            {words.settings.tabs[name]}
          </button>
        ))}
      </div>
      {/* The form stays, so that a look at the store loses no edit. */}
      <div hidden={tab !== 'configuration'}>
        <SettingsForm />
      </div>
      {tab === 'store' && <StorePage />}
    </div>
  )
}
