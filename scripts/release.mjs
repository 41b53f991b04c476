// Packs a release from a built checkout: a package for each addon in the folder, and the entry package, which has none.
// Usage: node scripts/release.mjs OUT_FOLDER [--partial]. It prints the tarballs in the order in which to publish them.
import { execSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const NOTICES = 'THIRD-PARTY-NOTICES.txt'
const root = fileURLToPath(new URL('..', import.meta.url))
const { values, positionals } = parseArgs({ options: { partial: { type: 'boolean' } }, allowPositionals: true })
const out = resolve(positionals[0] ?? 'release')
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

/**
 * @param {string} cwd
 * @param {string} flags
 * @returns {{ filename: string, files: { path: string }[] }}
 */
function npmPack(cwd, flags = '') {
  const env = { ...process.env, npm_config_pack_destination: out }
  return Object.values(
    JSON.parse(execSync(`npm pack --json --ignore-scripts ${flags}`, { cwd, env, encoding: 'utf8' })),
  )[0]
}

/**
 * Packs some files of the checkout under a manifest, and prints the tarball's path.
 * @param {object} manifest
 * @param {[from: string, to: string][]} files
 */
function pack(manifest, files) {
  const stage = mkdtempSync(join(tmpdir(), 'ddr-release-'))
  try {
    for (const [from, to] of files) cpSync(join(root, from), join(stage, to))
    // Provenance needs the manifest to name the repository that built it.
    const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env
    const repository = path && { type: 'git', url: `git+${server}/${path}.git` }
    writeFileSync(join(stage, 'package.json'), `${JSON.stringify({ repository, ...manifest }, null, 2)}\n`)
    console.log(join(out, npmPack(stage).filename))
  } finally {
    rmSync(stage, { recursive: true, force: true })
  }
}

const { scripts: _scripts, devDependencies: _tools, ...entry } = manifestIn(root)
const platforms = readdirSync(join(root, 'npm')).map((folder) => ({
  folder,
  manifest: manifestIn(join(root, 'npm', folder)),
}))
const built = platforms.filter(({ manifest }) => existsSync(join(root, manifest.main)))
const faults = platforms.flatMap((platform) => {
  const { name, version, main } = platform.manifest
  if (version !== entry.version) return `${name} has version ${version}, and not ${entry.version}`
  return built.includes(platform) || (values.partial && built.length > 0) ? [] : `${main} is missing`
})
if (faults.length > 0) {
  console.error(`Nothing was packed:\n${faults.join('\n')}`)
  process.exit(1)
}

mkdirSync(out, { recursive: true })
for (const { folder, manifest } of built) {
  pack({ ...manifest, files: [...manifest.files, NOTICES] }, [
    [manifest.main, manifest.main],
    [`npm/${folder}/README.md`, 'README.md'],
    [`dist/${NOTICES}`, NOTICES],
    ['LICENSE', 'LICENSE'],
  ])
}
const optionalDependencies = Object.fromEntries(platforms.map(({ manifest }) => [manifest.name, entry.version]))
const paths = npmPack(root, '--dry-run').files.map(({ path }) => path)
const kept = paths.filter((path) => !path.endsWith('.node') && !path.startsWith('scripts/'))
pack(
  { ...entry, optionalDependencies },
  kept.map((path) => [path, path]),
)
