// Bundles the libraries that dist/ imports and the web client, and lists the libraries' folders for the licence notices.
import { writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'

const root = fileURLToPath(new URL('..', import.meta.url))

const BUNDLES = [
  { entryPoints: ['lib/mcp/sdk.ts'], outfile: 'dist/mcp/sdk.js', platform: 'node', format: 'esm' },
  // DSH loads a client as a classic script that registers a CommonJS factory, and supplies React to it.
  {
    entryPoints: ['lib/client/index.tsx'],
    outfile: 'dist/client.js',
    format: 'cjs',
    external: ['react'],
    banner: { js: "window.__ModuleLoader__.load({id:'dsh-deep-research',factory(require){const module={};" },
    footer: { js: 'return module.exports}})' },
  },
]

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
