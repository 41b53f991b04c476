import { clip } from '../../render/text.js'
import { type CallProps, useWords } from '../host.js'
import { Button, Fold, type Tone } from '../parts.js'
import type { Words } from '../words.js'
import { subjectOf, textOf } from './tool-call.js'

const MAX_CHARS = 20_000
const UNTOUCHED = /^(?:conflict|ambiguous|stale|missing|read_failure|too_large|write_failure)$/

/** An edit that did not land is no error to DSH, whose own row would show it just like one that did. */
function outcomeOf(status: string, { edit }: Words): [text: string, tone: Tone] {
  if (status === 'applied' || status === 'unchanged') return [edit[status], 'quiet']
  return UNTOUCHED.test(status) ? [edit.notApplied, 'bad'] : [edit.uncertain, 'doubt']
}

function signed(sign: string, text: unknown): string {
  if (typeof text !== 'string' || text === '') return ''
  const lines = text.slice(0, MAX_CHARS).replace(/\r?\n$/, '')
  return `${sign} ${lines.replace(/\r?\n/g, `\n${sign} `)}${text.length > MAX_CHARS ? ' <…>' : ''}`
}

/** A call of `edit_apply`. Its status opens its text, which a call inside Code Mode has too. */
export function EditCall({ block, openFile }: CallProps) {
  const words = useWords()
  const [text, path] = [textOf(block), subjectOf(block)]
  const status = block.isError ? '' : (/^\w+(?=:)/.exec(text)?.[0] ?? '')
  const { running, failed } = words.runs.statuses
  const [outcome, tone] = !block.kind ? [running, 'quiet'] : block.isError ? [failed, 'bad'] : outcomeOf(status, words)
  const diff = status === 'applied' ? block.resultView?.diffs?.[0] : undefined
  const [before, after] = [signed('-', diff?.oldText), signed('+', diff?.newText)]
  const label = (
    <>
      <span>{words.edit.name}</span>
      <span className={`outcome ${tone}`}>{outcome}</span>
      <bdi className="subject">{path}</bdi>
    </>
  )
  return (
    <Fold className="tool edit_apply" label={label}>
      {(before || after) && (
        <pre>
          {before && <del>{before}</del>}
          {after && <ins>{after}</ins>}
        </pre>
      )}
      {text && <pre>{block.isError ? clip(text, 2000) : text}</pre>}
      {status === 'applied' && path && (
        <div className="row">
          <Button onClick={() => openFile(path)}>{words.edit.open}</Button>
        </div>
      )}
    </Fold>
  )
}
