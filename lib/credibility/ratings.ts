import { realpath } from 'node:fs/promises'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gunzip } from 'node:zlib'
import { DeepResearchError, messageOf, throwIfAborted } from '../errors.js'
import { expandHome } from '../home.js'
import { runNative } from '../native.js'
import { clip, count, some } from '../render/text.js'
import { readBytes } from '../sources/access.js'
import { MAX_BYTES, tooLarge } from '../sources/extract.js'
import { fileError } from '../sources/file-errors.js'
import { invalid, optionalSignal, requireArray, requireObject, requireString } from '../validate.js'
import { listedSiteKey } from './address.js'
import { itemsOf, type Mark, markOf, scaleOf } from './scale.js'
import { asJson, delimitedRows, jsonRows } from './table.js'
import type { Ratings, RatingsOptions } from './types.js'

/** The usual names of the two columns, the surest first. */
const SITE_COLUMNS = 'domain domains domainname host hostname site website url urls source 域名 网站 网址'.split(' ')
const RATING_COLUMNS = 'quality rating score credibility reliability trust pc1 label status 评分 评级 可信度'.split(' ')
const ROWS_PER_TURN = 1000

const columnKey = (name: string): string =>
  name
    .slice(0, 100)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '')

async function textOf(path: string, signal: AbortSignal | undefined): Promise<string> {
  let bytes = await readBytes(await realpath(path).catch((cause: unknown) => Promise.reject(fileError(cause))))
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    bytes = await promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES }).catch((cause: NodeJS.ErrnoException) => {
      throw cause.code === 'ERR_BUFFER_TOO_LARGE'
        ? tooLarge()
        : new Error(`its gzip data is damaged (${cause.message})`)
    })
  }
  const decoded = await runNative(signal, (addon, token) => addon.decodeText(bytes, null, token))
  if (!decoded) throw new Error('it is not text; save it as CSV or JSON Lines')
  // Files that were joined keep a byte order mark at each seam.
  return decoded.text.replaceAll('\ufeff', '')
}

/** The site and rating of each row. */
function* entriesOf(
  text: string,
  options: RatingsOptions,
): Generator<{ where: string; site: unknown; rating: unknown }> {
  const wanted = [
    options.siteColumn === undefined ? SITE_COLUMNS : [columnKey(options.siteColumn)],
    options.ratingColumn === undefined ? RATING_COLUMNS : [columnKey(options.ratingColumn)],
  ]
  const columnsIn = (names: string[]): (string | undefined)[] => {
    const keys = names.map(columnKey)
    return wanted.map((usual) => names[keys.indexOf(usual.find((name) => keys.includes(name)) as string)])
  }
  const isHeader = (names: string[]): boolean => !columnsIn(names).includes(undefined)
  const isBareRow = (cells: string[]): boolean => cells.length === 2 && listedSiteKey(cells[0] as string) !== undefined
  const bareNames = wanted.map((usual) => usual[0] as string)
  const json = asJson(text)
  const rows = json ? jsonRows(json, isHeader, bareNames) : delimitedRows(text, isHeader, isBareRow, bareNames)
  for (const { where, cells } of rows) {
    const [site, rating] = columnsIn(Object.keys(cells)).map((name) => (name === undefined ? name : cells[name]))
    yield { where, site, rating }
  }
}

async function readRatings(path: string, options: RatingsOptions): Promise<Ratings> {
  const rated: { where: string; keys: string[]; mark: Mark }[] = []
  const skipped: string[] = []
  let rows = 0
  for (const { where, site, rating } of entriesOf(await textOf(path, options.signal), options)) {
    if (++rows % ROWS_PER_TURN === 0) await setImmediate().then(() => throwIfAborted(options.signal))
    const keys = itemsOf(site, /[\s,;|]+/).map(listedSiteKey)
    const usable = keys.filter((key) => key !== undefined)
    try {
      const mark = usable.length > 0 ? markOf(rating) : undefined
      if (mark) rated.push({ where, keys: usable, mark })
      if (!mark || usable.length < keys.length) skipped.push(where)
    } catch (error) {
      throw new Error(`${where}: ${messageOf(error)}`)
    }
  }
  if (rated.length === 0) {
    const [site, rating] = [options.siteColumn ?? 'domain', options.ratingColumn ?? 'rating'].map((name) =>
      clip(name, 40),
    )
    throw new Error(`it rates no site; it needs a column "${site}" of sites and a column "${rating}" of ratings`)
  }

  const [worst, best] = options.scale ?? scaleOf(rated.flatMap(({ mark }) => ('number' in mark ? mark.number : [])))
  const sites = new Map<string, number>()
  const disputed = new Set<string>()
  for (const { where, keys, mark } of rated) {
    const exact = 'number' in mark ? (mark.number - worst) / (best - worst) : mark.fraction
    if (options.scale && (exact < 0 || exact > 1))
      throw new Error(`${where}: the rating is not from ${worst} to ${best}`)
    const fraction = Number(Math.max(0, exact).toFixed(6))
    for (const key of keys) {
      const earlier = sites.get(key) ?? fraction
      if (earlier !== fraction) disputed.add(key)
      sites.set(key, Math.min(earlier, fraction))
    }
  }
  const warnings = [
    skipped.length > 0 &&
      `a site or rating is missing or unusable in ${count(skipped.length, 'row')} (${some(skipped)})`,
    disputed.size > 0 && `the lowest of differing ratings counts for ${some([...disputed])}`,
  ]
  return { sites, warnings: warnings.flatMap((warning) => (warning ? `${path}: ${warning}` : [])) }
}

function checkOptions(options: RatingsOptions): void {
  const { siteColumn = '', ratingColumn = '', scale = [0, 1], signal } = requireObject('options', options)
  requireString('options.siteColumn', siteColumn)
  requireString('options.ratingColumn', ratingColumn)
  optionalSignal('options.signal', signal)
  if (!Array.isArray(scale) || scale.length !== 2 || !scale.every(Number.isFinite) || scale[0] === scale[1]) {
    throw invalid('options.scale', 'two different numbers, [worst, best]', scale)
  }
}

/**
 * Reads the user's own ratings of sites, for the `reputation` of `assessCredibility`. A file is CSV, JSON Lines or
 * JSON, gzipped or not. Where several files rate a site, the last one counts.
 * @throws `INVALID_RATINGS`, naming the line, if a rating cannot be read or its scale is in doubt.
 */
export async function loadRatings(path: string | readonly string[], options: RatingsOptions = {}): Promise<Ratings> {
  const paths = Array.isArray(path) ? requireArray('path', path, requireString) : [requireString('path', path)]
  checkOptions(options)
  const all = { sites: new Map<string, number>(), warnings: [] as string[] }
  for (const each of paths) {
    const { sites, warnings } = await readRatings(expandHome(each), options).catch((cause: unknown) => {
      const code = cause instanceof DeepResearchError ? cause.code : 'INVALID_RATINGS'
      throw new DeepResearchError(code, `${each}: ${messageOf(cause)}`, { cause })
    })
    for (const [site, rating] of sites) all.sites.set(site, rating)
    all.warnings.push(...warnings)
  }
  return all
}
