// Installs programs for the tests into .cache/NAME, exactly as .ci/NAME locks them.
// `host`, the default, is the real DSH with pnpm, Node 20 and Node 24; `registry` is an npm registry.
import { execSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

for (const name of process.argv.length > 2 ? process.argv.slice(2) : ['host']) {
  const locked = fileURLToPath(new URL(`../.ci/${name}`, import.meta.url))
  const cache = fileURLToPath(new URL(`../.cache/${name}`, import.meta.url))
  const lock = readFileSync(join(locked, 'package-lock.json'), 'utf8')
  // Written last, so that an interrupted install is never taken for a whole one.
  const stamp = join(cache, 'installed-lock.json')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) continue
  rmSync(cache, { recursive: true, force: true })
  cpSync(locked, cache, { recursive: true })
  execSync('npm ci --legacy-peer-deps --ignore-scripts --loglevel=error', { cwd: cache, stdio: 'inherit' })
  writeFileSync(stamp, lock)
}
