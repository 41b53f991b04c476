import { createHash } from 'node:crypto'
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, rename, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { configured, folder, mustRun, root } from './process.mjs'

/** A path among the packages that scripts/setup-host.mjs installs. A missing one is an error, never a skipped test. */
export function hostPath(...parts) {
  const path = join(root, '.cache/host/node_modules', ...parts)
  if (!existsSync(path)) throw new Error(`${path} is missing. Run "npm run setup:host" (Linux, or macOS on arm64).`)
  return path
}

/** This process's environment as a user's shell would have it, with Node 20 or 24 first on the PATH. */
export function environment(nodeMajor, ...morePaths) {
  const own = /^(npm_(command|lifecycle_|package_|config_(local_prefix|allow_scripts))|INIT_CWD|NODE_TEST_CONTEXT)/
  const node = hostPath(`node${nodeMajor}-${process.platform}-${process.arch}`, 'bin')
  const inherited = process.env.PATH.split(delimiter).filter((path) => !path.includes('node_modules'))
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name))),
    ...configured(),
    PATH: [node, ...morePaths, ...inherited].join(delimiter),
  }
}

/** A digest of the name, size and time of every file that could be packed. */
function buildStamp() {
  const { files } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  const tops = new Set(files.map((pattern) => pattern.split('/')[0]))
  const names = readdirSync(root, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return [entry.name]
    const below = tops.has(entry.name) ? readdirSync(join(root, entry.name), { recursive: true }) : []
    return below.map((name) => join(entry.name, name))
  })
  const hash = createHash('sha256')
  for (const name of names.sort()) {
    const { size, ctimeMs } = lstatSync(join(root, name))
    hash.update(`${name} ${size} ${ctimeMs}\n`)
  }
  return hash.digest('hex').slice(0, 16)
}

/** Packs the checkout and gives the tarball's path. It is packed as last built, once for all test files. */
export async function pack() {
  const destination = folder()
  const cache = join(root, '.cache/pack')
  const kept = join(cache, buildStamp())
  if (existsSync(kept)) cpSync(kept, destination, { recursive: true })
  else {
    await mustRun('npm', ['pack', '--ignore-scripts', '--pack-destination', destination], {
      cwd: root,
      env: environment(24),
      timeout: 900_000,
    })
    keep(destination, cache, kept)
  }
  return join(destination, readdirSync(destination)[0])
}

/** Copies a folder into the cache in one step, and drops those of other builds. */
function keep(destination, cache, kept) {
  const stage = `${kept}-${process.pid}`
  cpSync(destination, stage, { recursive: true })
  // It fails when another test file was first.
  rename(stage, kept, () => rmSync(stage, { recursive: true, force: true }))
  for (const name of readdirSync(cache)) {
    if (!join(cache, name).startsWith(kept)) rmSync(join(cache, name), { recursive: true, force: true })
  }
}

/** A new project with the package installed from `spec`. */
export async function projectWith(spec, env = environment(24), prefix = 'project') {
  const cwd = folder({ 'package.json': '{ "private": true }' }, prefix)
  await mustRun('npm', ['install', spec], { cwd, env, timeout: 900_000 })
  return cwd
}
