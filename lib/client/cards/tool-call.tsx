import type { Card } from '../../dsh/cards/types.js'
import { clip } from '../../render/text.js'
import { type ToolBlock, useCall, useWords } from '../host.js'
import { Button, Fold, Loaded, Notice } from '../parts.js'
import { Progress } from '../runs/progress.js'
import { isLive, useRuns } from '../runs/watch.js'
import { CardView, headlineOf } from './card.js'

interface Props {
  sessionId: string
  toolName: string
  block: ToolBlock
  openFile(path: string): void
}

/** The tools that report their progress. */
const LONG = ['verify_text', 'deep_research']

/** What the call is about. Its arguments are a model's, and may be cut short or of any shape. */
function subjectOf({ argsRaw, call }: ToolBlock): string {
  try {
    const { question, query, path, url } = JSON.parse(argsRaw ?? call?.argsRaw ?? '{}')
    return clip([question, query, path, url].find((each) => typeof each === 'string' && each) ?? '', 300)
  } catch {
    return ''
  }
}

function Result({ card, text, openFile }: { card: Card; text?: string } & Pick<Props, 'openFile'>) {
  const words = useWords()
  const files = (card.kind === 'claims' && card.run?.files) || []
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

/** A call of one of our tools, in any state. */
export function ToolCall(props: Props) {
  const { toolName, block, openFile } = props
  const words = useWords()
  const isRunning = block.kind === undefined
  const card = (block.meta as Partial<Card> | null | undefined)?.version === 1 ? (block.meta as Card) : null
  const text = block.content?.map((part) => part.text ?? '').join('\n') ?? ''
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
    if (card?.kind === 'job') return <Watched {...props} />
    if (card) return <Result card={card} text={card.kind === 'reading' ? text : undefined} openFile={openFile} />
    return block.isError ? <Notice tone="bad">{clip(text, 2000)}</Notice> : <pre>{text}</pre>
  }
  const isRoutine = ['read_source', 'research_recall'].includes(toolName) || (!isRunning && !card)
  return (
    <Fold className={`tool ${toolName}`} label={label} startsOpen={block.isError || !isRoutine}>
      {body()}
    </Fold>
  )
}
