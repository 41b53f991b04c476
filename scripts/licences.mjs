// Checks the licence of all that is linked into the addon or bundled into dist/, and writes their notices.
// With --all-targets it covers the addon of every platform, and otherwise that of this one.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import satisfies from 'spdx-satisfies'

/** Licences that ask for no more than their notice. */
const ALLOWED = `0BSD Apache-2.0 BSD-2-Clause BSD-3-Clause BSL-1.0 CC0-1.0 CDLA-Permissive-2.0 ISC MIT MIT-0 Unicode-3.0
  Unlicense Zlib`.split(/\s+/)
const NOTICE_FILE = /^(?:licen[cs]e|copying|copyright|notice)/i

const root = fileURLToPath(new URL('..', import.meta.url))
const readJson = (...parts) => JSON.parse(readFileSync(join(root, ...parts), 'utf8'))
const cargo = (...args) =>
  execFileSync('cargo', [...args, '--locked'], { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 })

/** @typedef {{ name: string, licence: string | null, folder: string }} Part */

/** @returns {Part[]} the crates in the binary, without those that only build it */
function crates() {
  const targets = process.argv.includes('--all-targets') ? readJson('package.json').napi.targets : ['host-tuple']
  const flags = (name) => targets.flatMap((target) => [name, target])
  const tree = cargo('tree', '--edges', 'normal,no-proc-macro', '--prefix', 'none', ...flags('--target'))
  const linked = new Set(tree.split('\n').map((line) => line.split(' ', 2).join(' ')))
  return JSON.parse(cargo('metadata', '--format-version', '1', ...flags('--filter-platform')))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({
      name: `${name} ${version}`,
      licence: license,
      folder: dirname(manifest_path),
    }))
}

/** @returns {Part[]} */
function bundled() {
  return readJson('dist/bundled.json').map((folder) => {
    const { name, version, license } = readJson(folder, 'package.json')
    return { name: `${name} ${version}`, licence: license, folder: join(root, folder) }
  })
}

/**
 * The notices of a part, with those of the C code and the data that it holds.
 * @param {Part} part
 * @returns {string[]}
 */
function noticesOf({ folder }) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
  // zstd offers the GPL, in COPYING, as a second choice beside the licence that is taken.
  const files = entries.filter(
    (entry) => entry.isFile() && NOTICE_FILE.test(entry.name) && !/\.(?:rs|[cm]?[jt]s)$/.test(entry.name),
  )
  const texts = files.map((entry) =>
    readFileSync(join(entry.parentPath, entry.name), 'utf8').replaceAll('\r\n', '\n').trim(),
  )
  return texts.filter((text) => !/^\s*GNU GENERAL PUBLIC LICENSE/.test(text))
}

const parts = [...crates(), ...bundled()]
const refused = parts.filter(({ licence }) => !licence || !satisfies(licence.replace(/\s*\/\s*/g, ' OR '), ALLOWED))
for (const { name, licence } of refused) console.error(`${name} has the licence ${licence}, which is not on the list`)
if (refused.length > 0) process.exit(1)

const holders = new Map()
for (const part of parts) {
  for (const text of new Set(noticesOf(part))) holders.set(text, [...(holders.get(text) ?? []), part.name])
}
const sections = [
  `This package holds the following software.\n\n${parts.map(({ name, licence }) => `${name}: ${licence}`).join('\n')}`,
  ...[...holders].map(([text, names]) => `${names.join(', ')}\n\n${text}`),
]
writeFileSync(join(root, 'dist/THIRD-PARTY-NOTICES.txt'), `${sections.join(`\n\n${'='.repeat(79)}\n`)}\n`)
