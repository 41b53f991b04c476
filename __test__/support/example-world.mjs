// The files, sites and services that the manual's examples name. All of it is fiction.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { openStore } from '../../dist/index.js'
import { docx, paragraph, run } from './docx.mjs'
import { quay } from './lineage.mjs'
import { article, PAPER, startNewsroom } from './newsroom.mjs'
import { lines, pdf } from './pdf.mjs'
import { configured, folder, root } from './process.mjs'
import { searchPages } from './search-servers.mjs'
import { homeWith, Log } from './session-log.mjs'
import { constantModel } from './tiny-model.mjs'

const FERRY = join(root, 'examples/ferry')
const CLAIM = 'The vessel crossed the strait 42 times on a single charge'
const QUOTING = `The operator says "${CLAIM}" (https://news.example/story).`
const ROW = `${JSON.stringify({ question: 'How far does the ferry go on one charge?', patient_id: 1 })}\n`

async function storeFile() {
  const path = join(folder(), 'store.sqlite')
  const store = openStore(path)
  await store.add([{ id: 'quay', text: quay }])
  await store.close()
  return readFileSync(path)
}

const FILES = {
  'other.sqlite': await storeFile(),
  'report.md': readFileSync(join(FERRY, 'report.md')),
  'report.docx': docx(paragraph(run(QUOTING))),
  'report.pdf': pdf([lines(20, 700, [QUOTING]).join('')]),
  'article.md': QUOTING,
  'paper.pdf': PAPER,
  'notes.txt': quay,
  'history.md': 'The bridge opened in 1932. It was widened after the war.',
  'story.html': article('Quay closed', quay),
  'ratings.csv': 'domain,rating\ngazette.example,0.9\n',
  'app.ini': 'port=80\n',
  'train.jsonl': ROW,
  'shards/1.jsonl': ROW,
  'extra.jsonl.gz': gzipSync(ROW),
  'test.csv': 'question,patient_id\nWhen did the bridge open?,2\n',
  'test.tsv': 'question\tpatient_id\nWhen did the bridge open?\t2\n',
}

/** A project that has the package and the files. */
export function exampleFolder() {
  const cwd = folder(FILES, '示例')
  for (const name of ['sources', 'papers']) cpSync(join(FERRY, 'sources'), join(cwd, name), { recursive: true })
  mkdirSync(join(cwd, 'node_modules'))
  symlinkSync(root, join(cwd, 'node_modules/dsh-deep-research'), 'junction')
  return cwd
}

/** A web on loopback where every `.example` site has a story, and the variables of a user with a DSH session. */
export async function startExampleWorld(t) {
  const web = await startNewsroom(t)
  const text = `${CLAIM}. Whether coffee can cause cancer, and the rules for foundation models, were not discussed.`
  const search = searchPages({ wikipedia: [{ title: 'Ferry', text }] })
  const services = web.pages['*']
  web.pages['*'] = (request, response, url) => {
    if (url.hostname.endsWith('.example')) return article('A story', `${text} ${quay}`)
    const name = /wikipedia|openalex|arxiv/.exec(url.hostname)?.[0]
    return (search[name] ?? services)(request, response, url)
  }
  const home = folder()
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(DSH|DEEPSEEK|XDG)_/.test(name))),
    ...Object.fromEntries(['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA'].map((name) => [name, home])),
    ...configured({ ...web.options, localModel: folder(constantModel()) }),
    DSH_HOME: homeWith(new Log({ id: 'session-9cdc0000' }).user('Hello').say('Hello.')).home,
    DEEPSEEK_API_KEY: 'test-key',
  }
  return { env, network: web.options, requests: web.requests }
}
