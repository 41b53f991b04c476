// Bundles the libraries that dist/ imports, and lists their folders for the licence notices.
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))

const BUNDLES = [{ entryPoints: ['lib/mcp/sdk.ts'], outfile: 'dist/mcp/sdk.js', platform: 'node', format: 'esm' }]

const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: 'es2023',
  metafile: true,
  logLevel: 'warning',
}
const results = await Promise.all(BUNDLES.map((bundle) => build({ ...common, ...bundle })))

const inputs = results.flatMap(({ metafile }) =>
  Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
)
const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []))
writeFileSync(new URL('../dist/bundled.json', import.meta.url), `${JSON.stringify([...folders].sort())}\n`)
