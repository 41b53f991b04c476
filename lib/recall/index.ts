export { volatilityOf } from './expiry.js'
export { claimId } from './ids.js'
export { freshClaim, saveFindings } from './save.js'
