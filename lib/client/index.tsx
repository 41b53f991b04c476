import type { ComponentType } from 'react'
import { EditCall } from './cards/edit.js'
import { ToolCall } from './cards/tool-call.js'
import { connect, currentWords, SessionContext, type Shell, type Slot } from './host.js'
import { ResearchButton } from './runs/composer.js'
import { ResearchDock } from './runs/dock.js'
import { VerifyAction } from './runs/verify.js'
import { SettingsPage } from './settings/page.js'
import { STYLE } from './style.js'

const ID = 'deep-research'

/** The services that the client waits for. */
export const inject = ['slots', 'connection', 'locale']

/** Adds the cards, the Verify action, the composer's control and the settings page. */
export function apply(shell: Shell): void {
  connect(shell)
  shell.effect(() => {
    const sheet = Object.assign(document.createElement('style'), { textContent: STYLE })
    document.head.append(sheet)
    return () => sheet.remove()
  })
  function add<Props extends { sessionId?: string }>(slot: Slot, View: ComponentType<Props>): void {
    const Scoped = (props: Props) => (
      <SessionContext.Provider value={props.sessionId}>
        <div className="ddr">
          <div className="evidence-view">
            <View key={props.sessionId} {...props} />
          </div>
        </div>
      </SessionContext.Provider>
    )
    shell.slots.inject(slot.name, () => shell.slots.register(slot, Scoped))
  }
  for (const key of Object.keys(currentWords().tools)) add({ name: 'tool.call.toolview', key }, ToolCall)
  add({ name: 'tool.call.toolview', key: 'edit_apply' }, EditCall)
  add({ name: 'conversation.chat.assistant-actions', id: ID, order: 30 }, VerifyAction)
  add({ name: 'conversation.input.left', id: ID, order: 30 }, ResearchButton)
  add({ name: 'conversation.input.dock', id: ID, order: -10 }, ResearchDock)
  add({ name: 'settings.section', id: ID, order: 60, label: () => currentWords().name }, SettingsPage)
}
