// Fiction: the town, the outlets and the figures are made up.
import { launch } from './browser.mjs'
import { byFigure, CLAIM, DISSENT, modelOf, RELEASE, startDispute } from './dispute.mjs'
import { createDsh } from './dsh.mjs'
import { article } from './newsroom.mjs'
import { configured, folder } from './process.mjs'
import { STORY } from './story.mjs'
import { pack } from './toolchain.mjs'

const VESSELS = 'Two electric vessels are on order for the Marrowgate crossing.'
export const ORDER_QUESTION = 'Are electric vessels on order for the Marrowgate crossing?'
export const ARTICLE = `${CLAIM} ${VESSELS}`
export const HOSTILE = '<img src=x onerror=alert(1)>'

const outlet = (name, title, more) => ({ url: `https://${name}.example/ferry`, title, text: `${RELEASE} ${more}` })

export const DOCUMENTS = [
  outlet('ferry-company', 'Annual review of the crossing', ''),
  outlet('courier', 'Record year for the ferry', 'Our reporter asked for the ticket records.'),
  outlet('coast-radio', 'Ferry hails its best year', 'Listen again at six.'),
  { ...DISSENT[0], title: 'County audit of the ferry subsidy' },
  DISSENT[1],
  {
    url: 'https://shipyard.example/orders',
    title: 'Order book of the Tern Point yard',
    text: `The yard has work for three more years. Two electric vessels are on order from us for the Marrowgate crossing. Steel for the first hull will be cut in spring, and forty welders are to be taken on before then.`,
  },
]

function ruling(claim, text) {
  if (!/electric/.test(claim)) return byFigure(claim, { text })
  const quote = /Two electric vessels are on order[^.]*\./.exec(text)?.[0]
  return quote ? { verdict: 'SUPPORTED', quote, score: 0.9 } : { verdict: 'NEUTRAL' }
}

const ROLES = {
  split: ({ sentences }) => ({ sentences: sentences.map(({ id, text }) => ({ id, kind: 'fact', claims: [text] })) }),
  plan: ({ question }) => ({
    subQuestions: [
      {
        question,
        claim: question === ORDER_QUESTION ? VESSELS : CLAIM,
        queries: [{ side: 'for', language: 'en', query: question }],
      },
    ],
  }),
  judge: ({ cases }) => ({
    judgements: cases.map(({ id, claim, passages }) => ({ id, ...ruling(claim, passages.join(' ')) })),
  }),
}

/** The real DSH with the plugin, a web of {@link DOCUMENTS}, a workspace, and a page in Chromium. `t.after` ends them. */
export async function startWebClient(t, { settings: more, env } = {}) {
  const { settings, pages } = await startDispute(t, DOCUMENTS)
  for (const [n, { url, title, text }] of DOCUMENTS.entries())
    pages[url] = article(title, text, { date: `2022-03-${10 + 3 * n}` })
  const find = () => DOCUMENTS.map(({ url, title }) => ({ url, title, text: 'A snippet.' }))
  const dsh = await createDsh({ ask: modelOf(ROLES), find })
  t.after(() => dsh.model.close())
  await dsh.plugin('web', 'add', await pack())
  const config = configured({ ...settings, ...more })
  const web = await dsh.web({ ...config, ...env })
  t.after(() => web.stop())
  const browser = await launch()
  t.after(() => browser.close())
  const cwd = folder(STORY, 'ferry')
  const { workspace } = await web.rpc('workspace.create', { path: cwd })
  const context = await browser.newContext({
    locale: 'en-US',
    viewport: { width: 1280, height: 1000 },
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  context.setDefaultTimeout(60_000)
  const page = await context.newPage()
  return { dsh, web, page, pages, cwd, workspace, configFile: config.DSH_DEEP_RESEARCH_CONFIG }
}
