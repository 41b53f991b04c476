import { createHash } from 'node:crypto'
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DeepResearchError } from '../errors.js'
import { PACKAGE_DIR, PACKAGE_NAME } from '../package.js'
import { runProgram } from './program.js'

/** The running copy of the package as a tarball. */
export interface Archive {
  version: string
  /** It holds a digest of the bytes, so pnpm never takes a rebuilt tarball for one that it has already. */
  fileName: string
  bytes: Buffer
  /** The paths of its files, relative to the package. */
  files: string[]
}

interface PackReport {
  version: string
  filename: string
  files: { path: string }[]
}

/** Packs the running copy as it is, without building it. The same files give the same bytes. */
export async function packSelf(npm: string, signal?: AbortSignal): Promise<Archive> {
  const destination = await mkdtemp(join(tmpdir(), `${PACKAGE_NAME}-`))
  try {
    const flags = ['--json', '--ignore-scripts', '--no-foreground-scripts', '--no-dry-run']
    const { stdout, fault } = await runProgram(npm, ['pack', '.', ...flags], {
      cwd: PACKAGE_DIR,
      env: { npm_config_pack_destination: destination },
      signal,
    })
    if (fault) throw new DeepResearchError('INSTALL_FAILED', `Nothing was changed: "npm pack" ${fault}`)
    const [{ version, filename, files }] = Object.values(JSON.parse(stdout)) as [PackReport]
    const bytes = await readFile(join(destination, filename))
    const digest = createHash('sha256').update(bytes).digest('hex').slice(0, 12)
    return {
      version,
      fileName: `${PACKAGE_NAME}-${version}-${digest}.tgz`,
      bytes,
      files: files.map(({ path }) => path),
    }
  } finally {
    await rm(destination, { recursive: true, force: true })
  }
}
