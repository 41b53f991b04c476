// Runs the test files of one folder, since on Windows neither the shell nor Node 20 expands a pattern.
// Usage: node scripts/test.mjs FOLDER [flags for node --test]
import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'

const [folder, ...flags] = process.argv.slice(2)
const files = readdirSync(folder).flatMap((name) => (name.endsWith('.test.mjs') ? join(folder, name) : []))
if (files.length === 0) throw new Error(`${folder} holds no test file`)
process.exitCode = spawnSync(process.execPath, ['--test', ...flags, ...files], { stdio: 'inherit' }).status ?? 1
