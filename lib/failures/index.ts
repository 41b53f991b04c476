export { failureNotice, RECOVERY } from './advice.js'
export { classifyCall, fieldsOf, REFUSAL } from './classify.js'
export { FailureTracker } from './tracker.js'
export type * from './types.js'
