// Writes preset/ with the default options. Run it after `npm run build:js`.
import { mkdirSync, writeFileSync } from 'node:fs'
import { PRESET_ID, presetFiles, presetPatch } from '../dist/agent/preset.js'

const directory = new URL(`../preset/${PRESET_ID}/`, import.meta.url)
mkdirSync(directory, { recursive: true })
for (const [name, text] of Object.entries(presetFiles())) writeFileSync(new URL(name, directory), text)
writeFileSync(new URL(`../${PRESET_ID}.patch.yml`, directory), presetPatch())
