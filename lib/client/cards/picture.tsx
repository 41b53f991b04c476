import { type MouseEvent, useId } from 'react'
import type { CardFrame } from '../../dsh/cards/types.js'
import { lineageView, picturedOf } from '../../report/views/lineage.js'
import { useWords } from '../host.js'
import { Shared } from '../parts.js'

/** Does for one picture what a report's script does: a link opens its panel as a dialog. */
function follow(event: MouseEvent): void {
  const target = event.target as Element
  const link = target.closest('[data-open]')?.getAttribute('href')
  if (link) {
    event.preventDefault()
    ;(document.getElementById(link.slice(1)) as HTMLDialogElement).showModal()
  } else if (target.matches('dialog, [data-close]')) target.closest('dialog')?.close()
}

/** Who draws on whom. */
export function Picture({ card: { lineage, sources } }: { card: CardFrame }) {
  const [words, prefix] = [useWords(), `ddr${useId()}`]
  if (!lineage) return null
  if (lineage === 'too-large') return <p className="hint">{words.origins.tooLarge}</p>
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: it hears the links inside it.
    <div onClick={follow}>
      <Shared view={lineageView(lineage, picturedOf(lineage, sources), words.report, prefix)} />
    </div>
  )
}
