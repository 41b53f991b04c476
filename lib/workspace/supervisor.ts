// The process that stays with one job. It reads its request from standard input, and answers on standard output
// with one line: "started", or the cause of its failure.

import { readFileSync, writeSync } from 'node:fs'
import type { JobSupervisor } from '../binding.js'
import { messageOf } from '../errors.js'
import { callNative } from '../native.js'

// This process is outside the job's sandbox, and Node would answer this signal by opening its debugger.
if (process.platform !== 'win32') process.on('SIGUSR1', () => {})

let supervisor: JobSupervisor | undefined
let answer = 'started'
try {
  supervisor = callNative((addon) => new addon.JobSupervisor(JSON.parse(readFileSync(0, 'utf8'))))
} catch (error) {
  answer = messageOf(error)
}
try {
  writeSync(1, `${answer.replaceAll('\n', ' ')}\n`)
} catch {
  // The caller has gone, which is no reason to end the job.
}
supervisor?.run()
