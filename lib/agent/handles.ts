import { type FinishedCall, fieldsOf } from '../failures/index.js'

const JOB_ID = /\bjob-\d[\w-]{8,40}/

/** What a successful call gave that later work needs by name: a new job's id, or the path of a report. */
export function handlesIn({ name, arguments: args, text }: FinishedCall): string[] {
  if (name === 'bash_job') return fieldsOf(args).action === 'start' ? [...(JOB_ID.exec(text) ?? [])] : []
  if (name !== 'deep_research' && name !== 'verify_text') return []
  return []
}
