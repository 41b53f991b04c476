import { clip } from '../render/text.js'

const SECTIONS: Record<string, string> = {
  conclusion: 'the conclusion',
  dissent: 'the dissent',
  limits: 'the limits',
  nextStep: 'the next step',
}
const WHOLES: Record<string, string> = {
  '': 'the heading of the bundle',
  '/markdown': 'the Markdown report',
  '/result': 'the record of the run (its cost, warnings or totals)',
  '/result/question': 'the question',
  '/result/lineage': 'the lineage',
  '/result/sources': 'the list of sources',
  '/result/claims': 'the list of claims',
  '/result/report': "the report's kind or reference list",
  '/result/report/evidence': "the report's list of claims",
  '/result/report/citations': "the report's list of citations",
}

/** What the part at a JSON Pointer is, in words. The bundle may have any shape. */
export function nameOfPart(bundle: object, path: string): string {
  const keys = path.split('/').slice(1)
  const [, list, index = '', member, inner = '', sentence] = keys
  const said = (depth: number, key: string): string => {
    const value = [...keys.slice(0, depth), key].reduce<unknown>((parent, each) => Object(parent)[each], bundle)
    return typeof value === 'string' ? ` (${clip(value.slice(0, 400), 70)})` : ''
  }
  const nth = (position: string): number => Number(position) + 1
  if (Object.hasOwn(WHOLES, path)) return WHOLES[path] as string
  if (list === 'sources') return `the ${member ? 'text' : 'description'} of source ${nth(index)}${said(3, 'id')}`
  if (list === 'claims') {
    const claim = `claim ${nth(index)}${said(3, 'claim')}`
    if (inner !== '') return `quote ${nth(inner)}${said(5, 'quote')} of ${claim} in its source${said(5, 'docId')}`
    return member === 'verdict' ? `the verdict on ${claim}` : member ? `the list of quotes of ${claim}` : claim
  }
  if (list === 'report' && member !== undefined && index === 'citations') {
    return `the report's quote ${nth(member)}${said(4, 'quote')} in its source${said(4, 'docId')}`
  }
  if (list === 'report' && member !== undefined && index === 'evidence') {
    const section = `section ${nth(member)} of the report's evidence`
    return sentence ? `sentence ${nth(sentence)}${said(6, 'text')} in ${section}` : section + said(4, 'heading')
  }
  if (list === 'report' && Object.hasOwn(SECTIONS, index)) {
    return `${member ? `sentence ${nth(member)}${said(4, 'text')} of ` : ''}${SECTIONS[index]}`
  }
  return `the part ${clip(path, 100)}`
}
