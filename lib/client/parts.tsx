import { Component, type ReactNode, type SyntheticEvent, useEffect, useId, useRef, useState } from 'react'
import { type Content, html } from '../render/html/markup.js'
import { type Loading, useWords } from './host.js'

/** A colour. `good` is for what was verified, and for nothing else. */
export type Tone = 'good' | 'bad' | 'doubt' | 'plain' | 'quiet'

const ICONS = {
  shield: 'M8 1.6l5.4 1.9v4.2c0 3.2-2.2 5.6-5.4 6.7-3.2-1.1-5.4-3.5-5.4-6.7V3.5zM5.7 8l1.6 1.6 3-3.2',
  lens: 'M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2zM10.7 10.7l3.5 3.5M4.9 5.9h4.2M4.9 8.2h2.6',
  chevron: 'M6 3.5l4.5 4.5L6 12.5',
  close: 'M3.5 3.5l9 9M12.5 3.5l-9 9',
}

/** A line icon. */
export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg className={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  )
}

/** One of the views that the HTML report has too. `html` escapes every string, so only our own markup passes. */
export function Shared({ view }: { view: Content }) {
  return <div className="shared" dangerouslySetInnerHTML={{ __html: html`${view}`.source }} />
}

/** A sentence that must not be missed. One of the host's is put in the page's language if it is known. */
export function Notice({ tone = 'doubt', children }: { tone?: Tone; children: ReactNode }) {
  const { report } = useWords()
  return (
    <p className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'note'}>
      {typeof children === 'string' ? report.message(children) : children}
    </p>
  )
}

/** Shows `instead` if its content cannot be drawn. A fault that reached DSH would take the view from every call. */
export class Guard extends Component<{ instead: ReactNode; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError() {
    return { failed: true }
  }

  override render() {
    return this.state.failed ? this.props.instead : this.props.children
  }
}

/** What a call gave, or that it is under way, or why it failed. */
export function Loaded<T>({ state, children }: { state: Loading<T>; children: (value: T) => ReactNode }) {
  const words = useWords()
  if (state.error !== undefined) return <Notice tone="bad">{state.error}</Notice>
  return state.value === undefined ? <p className="hint">{words.loading}</p> : children(state.value)
}

interface ButtonProps {
  kind?: 'outline' | 'primary' | 'danger' | 'ghost'
  disabled?: boolean
  /** Without it, the button submits its form. */
  onClick?(): void
  children: ReactNode
}

/** A button in DSH's style. One that becomes disabled keeps the keyboard's focus. */
export function Button({ kind = 'outline', disabled, onClick, children }: ButtonProps) {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      className={`button ${kind}`}
      aria-disabled={disabled}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {children}
    </button>
  )
}

/** A button with an icon alone. */
export function IconButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <button type="button" className="button ghost round" aria-label={label} title={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  )
}

interface FoldProps {
  label: ReactNode
  className?: string
  startsOpen?: boolean
  children: ReactNode
}

/** A label that opens its content, which is not made until then. */
export function Fold({ label, className = 'fold', startsOpen = false, children }: FoldProps) {
  const [chosen, setOpen] = useState<boolean>()
  const open = chosen ?? startsOpen
  return (
    <div className={className}>
      <button type="button" className="opener" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        {label}
      </button>
      {open && <div className="opened">{children}</div>}
    </div>
  )
}

/** A list of the library's notes, in the page's language as far as they are known. */
export function Lines({ lines }: { lines: readonly string[] }) {
  const { report } = useWords()
  return (
    <ul className="lines">
      {[...new Set(lines)].map((line) => (
        <li key={line} dir="auto">
          {report.message(line)}
        </li>
      ))}
    </ul>
  )
}

/** Keeps an event from DSH's handlers, which would close its settings or move the focus to the composer. */
const contain = (event: SyntheticEvent): void => event.stopPropagation()

interface DialogProps {
  title: string
  narrow?: boolean
  onClose(): void
  children: ReactNode
}

/** A modal dialog. The browser holds the focus in it, closes it on Escape, and gives the focus back. */
export function Dialog({ title, narrow, onClose, children }: DialogProps) {
  const [ref, id, words] = [useRef<HTMLDialogElement>(null), useId(), useWords()]
  useEffect(() => {
    ref.current?.showModal()
    ref.current?.querySelector<HTMLElement>('[data-first]')?.focus()
  }, [])
  return (
    <dialog
      ref={ref}
      className={narrow ? 'modal narrow' : 'modal'}
      aria-labelledby={id}
      onClose={(event) => event.target === ref.current && onClose()}
      onKeyDown={contain}
      onClick={contain}
      onMouseDown={(event) => {
        contain(event)
        if (event.target !== ref.current) return
        event.preventDefault()
        ref.current.close()
      }}
    >
      <header>
        <h2 id={id} dir="auto">
          {title}
        </h2>
        <IconButton label={words.report.labels.close} onClick={() => ref.current?.close()} />
      </header>
      <div className="modal-body">{children}</div>
    </dialog>
  )
}
