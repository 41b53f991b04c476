import { type FinishedCall, fieldsOf } from '../failures/index.js'

const SHELL_JOB = /\b(job-\d[\w-]{8,40})/
const RESEARCH = /^Started background job ([\w-]{1,40})|^The whole report: (\S[^\n]{0,300}?\.md)(?:,|$)/m

/** What a successful call gave that later work needs by name: a new job's id, or the path of a report. */
export function handleOf({ name, arguments: args, text }: FinishedCall): string | undefined {
  if (name === 'bash_job') return fieldsOf(args).action === 'start' ? SHELL_JOB.exec(text)?.[1] : undefined
  if (!['deep_research', 'verify_text', 'job_output'].includes(name)) return undefined
  const [, job, report] = RESEARCH.exec(text) ?? []
  return job ?? report
}
