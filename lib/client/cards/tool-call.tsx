import type { Card } from '../../dsh/cards/types.js'
import { JOB_STARTED } from '../../dsh/rpc/protocol.js'
import { clip } from '../../render/text.js'
import { type CallProps as Props, type ToolBlock, useCall, useWords } from '../host.js'
import { Button, Fold, Guard, Loaded, Notice } from '../parts.js'
import { Progress } from '../runs/progress.js'
import { isLive, useRuns } from '../runs/watch.js'
import { CardView, headlineOf } from './card.js'

/** The tools that report their progress. */
const LONG = ['verify_text', 'deep_research']

/** What the call is about. Its arguments are a model's, and may be cut short or of any shape. */
export function subjectOf({ argsRaw, call }: ToolBlock): string {
  try {
    const { question, query, path, url } = JSON.parse(argsRaw ?? call?.argsRaw ?? '{}')
    return clip([question, query, path, url].find((each) => typeof each === 'string' && each) ?? '', 300)
  } catch {
    return ''
  }
}

/** What the model was given. */
export const textOf = ({ content }: ToolBlock): string => content?.map((part) => part.text ?? '').join('\n') ?? ''

function Result({ card, text, openFile }: { card: Card; text?: string } & Pick<Props, 'openFile'>) {
  const words = useWords()
  // The system opens these, and a log may come from anywhere.
  const files = ((card.kind === 'claims' && card.run?.files) || []).filter((file) => /\.(?:html|md)$/.test(file))
  return (
    <CardView card={card}>
      {text && (
        <Fold label={words.modelSaw}>
          <pre>{text}</pre>
        </Fold>
      )}
      {files.length > 0 && (
        <div className="row">
          {files.toReversed().map((file) => (
            <Button key={file} onClick={() => openFile(file)}>
              {file.endsWith('.html') ? words.runs.open : words.runs.openMarkdown}
            </Button>
          ))}
        </div>
      )}
    </CardView>
  )
}

function JobResult({ sessionId, id, openFile }: { id: string } & Pick<Props, 'sessionId' | 'openFile'>) {
  return <Loaded state={useCall('result', { sessionId, id })}>{(card) => <Result {...{ card, openFile }} />}</Loaded>
}

/** A long call while it runs. A job goes on after its call, so its result is shown here too. */
function Watched({ sessionId, block, openFile }: Props) {
  const words = useWords()
  const isJob = block.kind !== undefined
  const { value: runs, error } = useRuns(sessionId, !isJob)
  const run = runs?.findLast(({ kind, subject }) => kind === 'tool' && subject === block.callId)
  if (error) return <Notice tone="bad">{error}</Notice>
  if (run && isLive(run)) return <Progress sessionId={sessionId} run={run} />
  if (!isJob || !runs) return null
  if (!run) return <p className="hint">{words.runs.jobGone}</p>
  return run.error ? <Notice tone="bad">{run.error}</Notice> : <JobResult {...{ sessionId, id: run.id, openFile }} />
}

function Call({ card, ...props }: Props & { card: Card | null }) {
  const { toolName, block, openFile } = props
  const words = useWords()
  const isRunning = block.kind === undefined
  const text = textOf(block)
  // A call inside Code Mode has no card, so there only its text tells of a job.
  const isJob = card ? card.kind === 'job' : toolName === 'deep_research' && text.startsWith(JOB_STARTED)
  const state = isRunning ? words.runs.statuses.running : block.isError ? words.runs.statuses.failed : ''
  const headline = card ? headlineOf(card, words) : { text: state, tone: block.isError ? 'bad' : 'quiet' }
  const label = (
    <>
      <span>{words.tools[toolName as keyof typeof words.tools]}</span>
      {headline.text && <span className={`outcome ${headline.tone}`}>{headline.text}</span>}
      <bdi className="subject">{subjectOf(block)}</bdi>
    </>
  )
  const body = () => {
    if (isRunning) return LONG.includes(toolName) && <Watched {...props} />
    if (isJob) return <Watched {...props} />
    if (card) return <Result card={card} text={card.kind === 'reading' ? text : undefined} openFile={openFile} />
    return block.isError ? <Notice tone="bad">{clip(text, 2000)}</Notice> : <pre>{text}</pre>
  }
  const isRoutine = ['read_source', 'research_recall'].includes(toolName) || (!isRunning && !card && !isJob)
  return (
    <Fold className={`tool ${toolName}`} label={label} startsOpen={block.isError || !isRoutine}>
      {body()}
    </Fold>
  )
}

/** A call of one of our tools, in any state. A card of another version, or a damaged one, gives way to the text. */
export function ToolCall(props: Props) {
  const { meta } = props.block
  const card = (meta as Partial<Card> | null | undefined)?.version === 1 ? (meta as Card) : null
  return (
    <Guard instead={<Call {...props} card={null} />}>
      <Call {...props} card={card} />
    </Guard>
  )
}
