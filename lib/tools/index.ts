import { checkCitationsTool } from './check-citations.js'
import { checkSourceTool } from './check-source.js'
import { compareSourcesTool } from './compare-sources.js'
import { deepResearchTool } from './deep-research.js'
import { readSourceTool } from './read-source.js'
import { researchRecallTool } from './research-recall.js'
import type { Tool } from './tool.js'
import { verifyTextTool } from './verify-text.js'

/** The tools that every host serves. */
export const TOOLS: readonly Tool[] = [
  checkCitationsTool,
  compareSourcesTool,
  checkSourceTool,
  readSourceTool,
  verifyTextTool,
  deepResearchTool,
  researchRecallTool,
]
