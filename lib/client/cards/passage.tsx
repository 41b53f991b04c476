import { passageView, type ShownSource } from '../../report/views/passage.js'
import type { Citation } from '../../verify/types.js'
import { useCall, useSessionId, useWords } from '../host.js'
import { Loaded, Shared } from '../parts.js'

interface Props {
  citation: Citation
  source: ShownSource | undefined
  /** In place of "found word for word", for a passage that is not what was quoted. */
  found?: string
}

/** A passage highlighted in its source, whose text is asked for now. */
export function Passage({ citation, source, found }: Props) {
  const { report, passage } = useWords()
  const { docId, sha256, quote, charStart, charEnd } = citation
  const state = useCall('passage', { sessionId: useSessionId(), docId, sha256, quote, charStart, charEnd })
  return (
    <Loaded state={state}>
      {(answer) => {
        if ('context' in answer) {
          const labels = {
            ...report.labels,
            found: found ?? (answer.from === 'file' ? passage.inFile : report.labels.found),
          }
          return <Shared view={passageView(citation, answer.context, source, { ...report, labels })} />
        }
        const labels = { ...report.labels, notFound: passage[answer.missing] }
        const shown = { ...citation, quote: quote.length < charEnd - charStart ? `${quote} <…>` : quote }
        return <Shared view={passageView(shown, null, source, { ...report, labels })} />
      }}
    </Loaded>
  )
}
