import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { checkBundle, createBundle, extractDocument, renderReport, verifyText } from '../dist/index.js'
import { chineseFindings, DRAFT, findingsOf, QUOTES, researchOf, verificationOf } from './support/findings.mjs'
import { text as drawn, pdf } from './support/pdf.mjs'
import { folder, root, run } from './support/process.mjs'

const research = await researchOf(findingsOf(), DRAFT)
const bundle = createBundle(research)
const FIXTURE = join(root, '__test__/fixtures/bundle-format-1.json')

function edited(value, edit) {
  const copy = structuredClone(value)
  edit(copy)
  return copy
}

const messagesOf = ({ problems }) => problems.map(({ code, message }) => `${code} ${message}`).join('\n')

test('a new bundle holds, with every passage anchored and every count made again', async () => {
  for (const each of [bundle, createBundle(verificationOf())]) {
    const { ok, sha256, expected, origins, totals, notes } = await checkBundle(JSON.stringify(each))
    assert.deepEqual([ok, sha256, expected, totals.anchored], [true, each.sha256, null, 9])
    assert.deepEqual(
      origins.map(({ recorded, recomputed }) => [recorded, recomputed]),
      [
        [1, 1],
        [2, 2],
        [2, 2],
      ],
    )
    assert.match(notes[0], /No expected digest/)
  }
  assert.equal(bundle.markdown, renderReport(research))
  assert.equal(createBundle(structuredClone(research)).sha256, bundle.sha256)
})

test('a change is named', async () => {
  for (const [edit, named] of [
    [({ result }) => (result.sources[4].text += ' '), /CHANGED the text of source 5 \(https:\/\/maritime.example/],
    [({ result }) => (result.sources[0].title = 'X'), /CHANGED the description of source 1/],
    [({ result }) => (result.claims[0].citations[4].quote += '!'), /CHANGED quote 5 \(The log shows.* of claim 1/],
    [({ result }) => (result.claims[0].verdict = 'SUPPORTED'), /CHANGED the verdict on claim 1 \(The Aurora crossed/],
    [({ result }) => (result.claims[0].verdict = 'CONTRADICTEE'), /CHANGED the verdict on claim 1/],
    [({ result }) => (result.report.conclusion[1].text = 'No.'), /CHANGED sentence 2 \(No\.\) of the conclusion/],
    [({ result }) => result.report.dissent.pop(), /MISSING sentence 1 of the dissent/],
    [({ result }) => result.sources.push(result.sources[0]), /ADDED the description of source 8/],
    [(whole) => (whole.markdown += '.'), /CHANGED the Markdown report/],
    [(whole) => (whole.approvedBy = 'someone'), /CHANGED the heading/],
    [(whole) => (whole.sha256 = '0'.repeat(64)), /DIGEST_MISMATCH/],
  ]) {
    const check = await checkBundle(edited(bundle, edit))
    assert.equal(check.ok, false)
    assert.match(messagesOf(check), named)
  }
})

test('no changed byte passes', async () => {
  const bytes = Buffer.from(JSON.stringify(createBundle(await researchOf(chineseFindings()))))
  for (let at = 0; at < bytes.length; at += 97) {
    const changed = Buffer.from(bytes)
    changed[at] ^= 1
    const ok = await checkBundle(changed).then(
      (check) => check.ok,
      (error) => assert.match(error.code, /^BUNDLE_/),
    )
    assert.ok(!ok, `byte ${at}`)
  }
})

test('a forgery with new hashes fails on the digest, and on its own evidence where that shows it', async () => {
  for (const [edit, named] of [
    [
      ({ sources }) => (sources[4].text = sources[4].text.replace('31', '42')),
      /NOT_ANCHORED quote 5 .* is not at characters/,
    ],
    [({ claims }) => (claims[0].verdict = 'SUPPORTED'), /INCONSISTENT the verdict on claim 1.* does not follow/],
    [
      ({ claims }) => (claims[0].supportIcs = 4),
      /ORIGINS_OVERSTATED claim 1 .* gives 4 origins for it, but its texts show 1/,
    ],
    [({ claims }) => (claims[1].citations[0].url = 'https://a.example/'), /another address/],
    [({ report }) => (report.evidence[0].sentences[1].text = 'It flew.'), /is not the passage that it cites/],
    [({ report }) => (report.citations[0].quote = 'It flew.'), /is no passage of its claim/],
    [({ report }) => report.conclusion[0].citations.push('e99'), /cites no passage/],
  ]) {
    assert.match(messagesOf(await checkBundle(createBundle(edited(research, edit)))), named)
  }
  const reworded = createBundle(edited(research, ({ report }) => (report.conclusion[1].text = 'It never sailed.')))
  const { ok, expected, problems } = await checkBundle(reworded, { sha256: `SHA256:${bundle.sha256.toUpperCase()}` })
  assert.deepEqual([ok, expected, problems.map(({ code }) => code)], [false, false, ['DIGEST_MISMATCH']])
})

test('a count that the texts alone do not give is said not to be confirmed', async () => {
  const check = await checkBundle(createBundle(edited(research, ({ claims }) => (claims[1].supportIcs = 1))))
  assert.match(check.summary, /2 of 3 origin counts confirmed/)
  assert.match(check.notes[0], /gives 1 origin for it, and the texts alone show 2.*not confirmed/)
})

test('a bundle that was saved again is the same bundle', async () => {
  const own = createBundle(await researchOf(chineseFindings()))
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value
  const text = `\ufeff${JSON.stringify(own, reversed, '\t').replaceAll('\n', '\r\n')}\r\n`
  for (const input of [text, Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    assert.equal((await checkBundle(input, { sha256: own.sha256 })).ok, true)
  }
})

test('what cannot be checked is refused, with the cause', async () => {
  const text = JSON.stringify(bundle)
  for (const [input, code, message] of [
    [text.slice(0, 900), 'BUNDLE_DAMAGED', /cut short/],
    [Buffer.alloc(0), 'BUNDLE_DAMAGED', /empty/],
    [research, 'BUNDLE_DAMAGED', /not a bundle/],
    [{ ...bundle, hashes: null }, 'BUNDLE_DAMAGED', /hashes/],
    [`{"deep":${'['.repeat(5000)}${']'.repeat(5000)},${text.slice(1)}`, 'BUNDLE_DAMAGED', /nested/],
    [{ ...bundle, version: 2 }, 'BUNDLE_TOO_NEW', /format 2.*update/],
    [Buffer.alloc(33 * 2 ** 20), 'INPUT_TOO_LARGE', /32 MiB/],
    ['nowhere.json', 'FILE_NOT_FOUND', /nowhere.json/],
    [7, 'INVALID_ARGUMENT', /bundle must be/],
  ]) {
    await assert.rejects(checkBundle(input), { code, message })
  }
  await assert.rejects(checkBundle(bundle, { sha256: 'abc' }), { code: 'INVALID_ARGUMENT' })
  await assert.rejects(checkBundle(bundle, { signal: AbortSignal.abort() }), { code: 'ABORTED' })
})

test('a bundle of format 1 still holds', async () => {
  const { ok, totals } = await checkBundle(FIXTURE, {
    sha256: 'da512a932dc49833108c9b5e0f720fa139674a5b63f496cf19e7b5852d977aab',
  })
  assert.deepEqual([ok, totals.anchored], [true, 3])
})

test('the command seals, checks and takes the report out', async () => {
  const cwd = folder({
    'result.json': Buffer.from(`\ufeff${renderReport(research, 'json')}`, 'utf16le'),
    'forged.json': JSON.stringify(edited(research, ({ sources }) => (sources[0].text = 'Gone.'))),
    'changed.json': JSON.stringify(bundle).replace('Fares have not', 'Fares have now'),
    'chinese.json': JSON.stringify(await researchOf(chineseFindings())),
  })
  const cli = (line) => run(process.execPath, [join(root, 'dist/cli/bin.js'), 'bundle', ...line.split(' ')], { cwd })
  const ends = async (line, status, pattern) => {
    const { stdout, stderr, ...rest } = await cli(line)
    assert.equal(rest.status, status, stderr)
    assert.match(stdout + stderr, pattern)
  }
  await ends('result.json --out b.json', 0, new RegExp(`sha256 ${bundle.sha256}`))
  await Promise.all([
    ends(`b.json --sha256 ${bundle.sha256} --report r.html`, 0, /has the expected digest: 9 of 9 passages/),
    ends('--check changed.json --report no.md', 1, /error: the text of source 6 \(https:\/\/gazette.*was changed/),
    ends('--check result.json', 2, /not a bundle/),
    ends('result.json --out result.json', 2, /would overwrite/),
    ends('forged.json --out no.json', 1, /No bundle was written/),
    ends('chinese.json', 0, /^[\n -~]+$/),
  ])
  assert.equal(readFileSync(join(cwd, 'r.html'), 'utf8'), renderReport(research, 'html'))
  assert.ok(!existsSync(join(cwd, 'no.md')) && !existsSync(join(cwd, 'no.json')))
})

test('a real fact check of a PDF is sealed, and its link names the page', async () => {
  const bytes = pdf(['Inspectors boarded at the north quay.', QUOTES.service].map((row) => drawn(72, 700, row)))
  const source = await extractDocument(bytes, { url: 'https://maritime.example/17.pdf' })
  const verification = await verifyText(QUOTES.service, { sources: [source], judge: 'rules' })
  assert.match(renderReport(verification, 'html'), /href="https:\/\/maritime.example\/17.pdf#page=2"/)
  const { ok, totals } = await checkBundle(createBundle(verification))
  assert.deepEqual([ok, totals.anchored], [true, 1])
})
