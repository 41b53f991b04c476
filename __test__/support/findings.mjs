import { analyzeLineage, anchorQuote, contentHash } from '../../dist/index.js'
import { writeReport } from '../../dist/report/write.js'

const RELEASE = `Northwind Ferries today announced the end of sea trials for the Aurora, its first battery-electric ferry.
The vessel crossed the strait 42 times on a single charge during the trials in March, the company said. Its battery holds 6.5 megawatt-hours and can be charged at either quay.
"This changes what an island route can be," said the chief executive, Ingrid Holm. The company plans to order two sister ships if the county renews its licence next year.`

export const QUOTES = {
  crossings: 'The vessel crossed the strait 42 times on a single charge during the trials in March, the company said.',
  log: 'The log shows that the ferry was recharged after 31 crossings, and never made more on one charge.',
  crew: 'Two engineers who were aboard said that the battery was empty after 31 crossings.',
  service: 'The Aurora entered regular passenger service on 2 May 2025.',
  timetable:
    'Passengers have been able to travel on the Aurora since 2 May 2025, when it took over the morning sailings.',
  noise: 'Underwater noise along the route fell by 90 percent after the change.',
}

const reprint = (name, day) => ({
  id: `https://${name.toLowerCase().replace(' ', '-')}.example/aurora`,
  title: `Electric ferry ends its sea trials | ${name}`,
  siteName: name,
  publishedAt: `2025-04-0${day}`,
  text: RELEASE,
})

export const DOCUMENTS = [
  {
    id: 'https://northwind.example/press/aurora',
    title: 'Aurora completes sea trials',
    siteName: 'Northwind Ferries',
    publishedAt: '2025-04-01',
    text: RELEASE,
  },
  reprint('Shipping Weekly', 2),
  reprint('Green Digest', 3),
  reprint('Coast Radio', 5),
  {
    id: 'https://maritime.example/inspections/2025-17',
    title: 'Inspection 2025-17: MV Aurora',
    author: 'Maritime Safety Authority',
    publishedAt: '2025-05-12',
    text: `Inspectors boarded at the north quay and copied the engine room records for the whole period of testing.\n${QUOTES.log} No fault was found in the cells or in their cooling.\n${QUOTES.service} Its certificate is valid for five years.`,
  },
  {
    id: 'https://gazette.example/news/ferry',
    title: 'Crew doubt the range of the new ferry',
    author: 'Mara Lind; Tom Ek',
    siteName: 'Island Gazette',
    publishedAt: '2025-05-20',
    text: `Islanders like the quiet, but those who run the boat have doubts. ${QUOTES.crew} They asked not to be named.\n${QUOTES.timetable} Fares have not changed.`,
  },
  {
    id: 'https://journal.example/10.5555/demo.7',
    title: 'Quiet straits: noise after electrification',
    venue: 'Journal of Coastal Acoustics',
    doi: '10.5555/demo.7',
    standing: 'retracted',
    publishedAt: '2025-06-02',
    text: `We moored hydrophones at four places for six weeks. ${QUOTES.noise} Porpoises were heard more often.`,
  },
].map((document) => ({ url: document.id, ...document }))

const CLAIMS = [
  [
    'The Aurora crossed the strait 42 times on a single charge.',
    [
      [0, QUOTES.crossings],
      [1, QUOTES.crossings],
      [2, QUOTES.crossings],
      [3, QUOTES.crossings],
      [4, QUOTES.log, 'CONTRADICTED'],
      [5, QUOTES.crew, 'CONTRADICTED'],
    ],
  ],
  [
    'The Aurora has carried passengers since 2 May 2025.',
    [
      [4, QUOTES.service],
      [5, QUOTES.timetable],
    ],
  ],
  ['The Aurora cut underwater noise by 90 percent.', [[6, QUOTES.noise]]],
]

function claimOf([claim, passages], index, documents) {
  const originsOf = (stance) => {
    const own = passages.filter(
      ([at, , side = 'SUPPORTED']) => side === stance && documents[at].standing !== 'retracted',
    )
    return analyzeLineage(own.map(([at, quote]) => ({ ...documents[at], passages: [quote] }))).origins
  }
  const sides = { SUPPORTED: originsOf('SUPPORTED'), CONTRADICTED: originsOf('CONTRADICTED') }
  const citations = passages.map(([at, quote, stance = 'SUPPORTED']) => {
    const { id, url = null, text, standing } = documents[at]
    const { matchedText, charStart, charEnd } = anchorQuote(quote, text)
    const discounted = standing === 'retracted' ? 'it is retracted' : null
    const origins = discounted
      ? [id]
      : (sides[stance] ?? []).filter(({ members }) => members.includes(id)).map(({ id }) => id)
    return {
      docId: id,
      url,
      sha256: contentHash(text),
      quote: matchedText,
      charStart,
      charEnd,
      stance,
      origins,
      discounted,
    }
  })
  const [supportIcs, refuteIcs] = [sides.SUPPORTED.length, sides.CONTRADICTED.length]
  const verdict =
    refuteIcs > supportIcs ? 'CONTRADICTED' : supportIcs === 0 ? 'UNVERIFIED' : refuteIcs ? 'PARTIAL' : 'SUPPORTED'
  return {
    ...{ id: `c${index + 1}`, claim, span: null, verdict, confidence: 0.4, ics: Math.max(supportIcs, refuteIcs) },
    ...{ supportIcs, refuteIcs, contested: supportIcs > 0 && refuteIcs > 0, sourceCount: passages.length, citations },
    ...{ notes: [], volatility: 'slow', checkedAt: '2025-07-01T09:00:00.000Z', recalled: false },
  }
}

/**
 * Findings with real anchors and origins. A claim is `[text, [[index of a document, quote, stance?], ...]]`. In the
 * default story e1 to e4 are copies of one release, e5 and e6 contradict it, e7 and e8 agree, and e9 is retracted.
 */
export function findingsOf({ documents = DOCUMENTS, claims = CLAIMS, ...rest } = {}) {
  const blank = { title: null, url: null, publishedAt: null, fetchedAt: '2025-07-01T09:00:00.000Z', failure: null }
  const paper = { author: null, venue: null, siteName: null, doi: null, arxivId: null, standing: null }
  return {
    ...{ id: 'run-1', question: 'How far can the electric ferry Aurora go on one charge?', language: 'en' },
    ...{ mode: 'standard', startedAt: '2025-07-01T09:00:00.000Z', rounds: 2, stopReason: 'resolved', partial: false },
    subQuestions: [],
    claims: claims.map((claim, index) => claimOf(claim, index, documents)),
    lineage: analyzeLineage(documents),
    sources: documents.map((document) => {
      return {
        ...blank,
        ...paper,
        incomplete: null,
        warnings: [],
        credibility: null,
        sha256: contentHash(document.text),
        ...document,
      }
    }),
    capabilities: { judge: 'rules', model: null, search: ['searxng'] },
    spend: {
      timeMs: 41_300,
      modelCalls: 9,
      inputTokens: 18_240,
      outputTokens: 2_115,
      estimated: false,
      searches: 6,
      fetches: 8,
    },
    warnings: [],
    ...rest,
  }
}

/** The findings of a question in Chinese. */
export function chineseFindings() {
  const [range, log] = [
    '该船在三月的试航中一次充电往返海峡42次。',
    '航行日志显示，该船每航行31次就要充电，从未超过此数。',
  ]
  const release = `北风轮渡公司今天宣布，首艘纯电动渡轮极光号已完成海上试航。${range}船上电池容量为6.5兆瓦时，两岸码头均可充电。公司计划明年再订购两艘同型船。`
  const documents = [
    { id: 'https://beifeng.example/news/1', title: '极光号完成海上试航', publishedAt: '2025-04-01', text: release },
    { id: 'https://hangyun.example/a/2', title: '首艘电动渡轮试航成功', publishedAt: '2025-04-03', text: release },
    {
      id: 'https://haishi.example/jiancha/17',
      title: '海事局检查报告',
      publishedAt: '2025-05-12',
      text: `检查人员在北码头登船，复制了机舱的全部记录。${log}电池及冷却系统未见故障。`,
    },
  ].map((document) => ({ url: document.id, ...document }))
  const claims = [
    [
      '极光号一次充电可往返海峡42次。',
      [
        [0, range],
        [1, range],
        [2, log, 'CONTRADICTED'],
      ],
    ],
  ]
  return findingsOf({ documents, claims, question: '电动渡轮极光号充一次电能跑多远？', language: 'zh' })
}

/** A chat model that gives one reply, and keeps what it was asked. */
export function drafter(reply) {
  const requests = []
  const usage = { inputTokens: 1, outputTokens: 1, estimated: false }
  const complete = async (request) => {
    requests.push(request)
    return reply.failure ? { ok: false, ...reply, usage } : { ok: true, text: JSON.stringify(reply), usage }
  }
  return { name: 'scripted', requests, complete }
}

/** A judge that gives each sentence the verdict of `decide`, and quotes the first passage. */
export function judgeBy(decide = () => 'SUPPORTED') {
  const judge = async (cases) =>
    cases.map(({ claim, document }) => ({ verdict: decide(claim), quote: document.passages[0].text, score: 0.9 }))
  return { kind: 'function', name: 'scripted', judge }
}

/** A fair draft of the default story. */
export const DRAFT = {
  conclusion: [
    {
      text: 'The operator says that the Aurora crossed the strait 42 times on one charge, but its log shows 31.',
      cites: ['e1', 'e5'],
    },
    { text: 'It has been in passenger service since 2 May 2025.', cites: ['e7', 'e8'] },
  ],
  evidence: [{ text: 'An inspection found that it "entered regular passenger service" on 2 May 2025.', cites: ['e7'] }],
}

/** The findings with their report. */
export async function researchOf(findings = findingsOf(), draft = null, judge = judgeBy()) {
  const { report, warnings } = await writeReport(findings, { chat: draft && drafter(draft), judge })
  return { ...findings, warnings: [...findings.warnings, ...warnings], report, summary: 'A summary.' }
}

/** The claims of some findings as a fact check. */
export function verificationOf({ claims, sources, capabilities, spend, warnings } = findingsOf()) {
  const totals = {
    total: claims.length,
    supported: 0,
    partial: 0,
    contradicted: 0,
    neutral: 0,
    unverified: 0,
    miscited: 0,
  }
  for (const { verdict } of claims) totals[verdict.toLowerCase()]++
  return { ok: false, claims, sources, capabilities, spend, warnings, setAside: [], totals, summary: 'A summary.' }
}
