import type { Command } from './command.js'

/** Every command, in the order of the help. A module is loaded only when its command runs. */
export const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {
  demo: { summary: 'Check a made-up report, offline', load: () => import('./demo.js') },
  check: { summary: "Check a report's quotations against its sources", load: () => import('./check.js') },
  compare: { summary: 'Count the independent origins of some sources', load: () => import('./compare.js') },
  source: { summary: "Show a source's date, credibility and standing", load: () => import('./source.js') },
  verify: { summary: 'Check the claims of a text against evidence', load: () => import('./verify.js') },
  research: { summary: 'Research a question from both sides, and write a report', load: () => import('./research.js') },
  recall: { summary: 'Look up earlier findings, or export them as notes', load: () => import('./recall.js') },
  bundle: { summary: 'Seal a report with its sources, or check such a file', load: () => import('./bundle.js') },
  session: { summary: 'List, show, export, audit or cost DSH sessions', load: () => import('./session.js') },
  leakage: { summary: 'Look for test rows in a training set', load: () => import('./leakage.js') },
  store: { summary: 'Show the size of the store, or prune it', load: () => import('./store.js') },
  mcp: { summary: 'Serve the research tools to other agents', load: () => import('./mcp.js') },
  install: { summary: 'Add the tools and the preset to DeepSeek Harness', load: () => import('./install.js') },
  doctor: { summary: 'Check the installation, and that the preset mounts', load: () => import('./doctor.js') },
  uninstall: { summary: 'Take them out of DeepSeek Harness again', load: () => import('./uninstall.js') },
}
