import type { ProseBlock } from '../binding.js'
import type { Page, Remark } from './page.js'
import { outermost, type Span } from './spans.js'

/** Quoted words with their marks. A paragraph that the next one continues has no closing mark. */
export interface Pair extends Span {
  inner: Span
  /** Where the whole quotation ends, for a paragraph that the next one continues. */
  continuesTo?: number
}

interface Mark {
  at: number
  char: string
  family: string
  /** What the characters around it say. */
  side: 'open' | 'close' | 'either'
  /** It may be an inch mark or a possessive. */
  doubtful: boolean
  /** It is doubtful, and the next mark of its family closes beyond doubt. */
  spare?: boolean
}

const FAMILIES = ['"＂“”„‟', "'‘’‚", '«»', '‹›', '「」', '『』', '｢｣', '〝〞〟', '﹁﹂', '﹃﹄']
const SINGLE = FAMILIES[1]
const MARKS = new RegExp(`[${FAMILIES.join('')}]`, 'g')
const ALWAYS_OPEN = '„‟‚「『｢〝﹁﹃'
const ALWAYS_CLOSE = '」』｣〞〟﹂﹄'
/** Marks that close in one language and open in another, with the opener that makes them close. */
const CLOSES: Record<string, string> = { '“': '„', '‘': '‚', '«': '»', '‹': '›', '»': '«', '›': '‹' }
const SPACED_LETTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}]/u
const MAX_DEPTH = 16
const MAX_PARAGRAPHS = 8

function sideOf(previous: string, next: string): Mark['side'] {
  if (/^\s/.test(next)) return /\s/.test(previous) ? 'either' : 'close'
  if (/^(?:[,;:!?)\]，。；：！？、）]|\.(?![.\w]| \.))/.test(next)) return 'close'
  if (/[\s([{（：“‘„«「]/.test(previous) || (/[—–:/-]/.test(previous) && /^[\p{L}\p{N}]/u.test(next))) return 'open'
  return /^[[(【—–]/.test(next) && !/[\p{sc=Han}，]/u.test(previous) ? 'close' : 'either'
}

/** The quotation marks of a block, without apostrophes. */
function marksOf(text: string, block: Span): Mark[] {
  const marks: Mark[] = []
  const words = `\n${text.slice(block.start, block.end)}\n`
  // Chinese has no spaces to tell the side of a straight mark, so where one lacks a partner a verb of speech does.
  const isUnbalanced = words.split('"').length % 2 === 0
  for (const { 0: char, index } of words.matchAll(MARKS)) {
    const family = FAMILIES.find((members) => members.includes(char)) as string
    const [previous, next] = [words.charAt(index - 1), words.slice(index + 1, index + 8)]
    if (family === SINGLE && SPACED_LETTER.test(previous) && SPACED_LETTER.test(next.charAt(0))) continue
    // Seconds of arc, a size such as 2"x4", or a Hebrew abbreviation.
    if (char === '"' && /^(?:\d[\dxNSEW]|\p{sc=Hebrew}{2})/u.test(previous + next)) continue
    if (family === SINGLE && /^(?:\d\ds|em|tis|til|n)\b/.test(next)) continue
    const nested = marks.at(-1)?.at === block.start + index - 2 && marks.at(-1)?.side === 'open'
    const introduced = isUnbalanced && char === '"' && /[说称道示出]/.test(previous)
    const side = sideOf((nested || introduced) && !/^\s/.test(next) ? ' ' : previous, next)
    const doubtful =
      /\d/.test(previous) || (family === SINGLE && /[sn]/.test(previous) && /^\s[\p{L}\p{N}]/u.test(next))
    marks.push({ at: block.start + index - 1, char, family, side, doubtful: doubtful && `"”'’`.includes(char) })
  }
  const closesNext = new Map<string, boolean>()
  for (const mark of marks.toReversed()) {
    const { family, side, doubtful, char } = mark
    mark.spare = doubtful && closesNext.get(family)
    if (!mark.spare)
      closesNext.set(family, !doubtful && (side === 'close' || (side === 'either' && '”’'.includes(char))))
  }
  return marks
}

/** Whether a mark opens, given the innermost open mark of its family. One that does not open closes. */
function opens({ char, side, doubtful }: Mark, open: Mark | undefined): boolean {
  if (ALWAYS_OPEN.includes(char)) return true
  if (ALWAYS_CLOSE.includes(char) || doubtful) return false
  if (open && CLOSES[char] === open.char) return false
  if ('“‘«‹'.includes(char)) return !open || side !== 'close' || '«‹'.includes(char)
  if (char === '’') return false
  if (char === '”') return !open && side === 'open'
  if ('»›'.includes(char)) return side === 'open'
  return side === 'either' ? !open || (open.char !== char && !'„‚'.includes(open.char)) : side === 'open'
}

function pair(open: number, close: number): Pair {
  return { start: open, end: close + 1, inner: { start: open + 1, end: close } }
}

/** Pairs the marks of one block. A mark without a partner takes no other mark's. */
function pairUp(marks: Mark[]): { pairs: Pair[]; unclosed: Mark[]; unopened: Mark[] } {
  const [pairs, stack, unclosed, unopened]: [Pair[], Mark[], Mark[], Mark[]] = [[], [], [], []]
  for (const mark of marks) {
    const depth = stack.findLastIndex(({ family }) => family === mark.family)
    const open = stack[depth]
    if (mark.spare && stack.findIndex(({ family }) => family === mark.family) === depth) continue
    if (opens(mark, open)) {
      if (stack.push(mark) > MAX_DEPTH) unclosed.push(stack.shift() as Mark)
    } else if (open) {
      pairs.push(pair(open.at, mark.at))
      stack.length = depth
    } else unopened.push(mark)
  }
  return { pairs, unclosed: [...unclosed, ...stack], unopened }
}

/** A quotation that is open at the end of a paragraph. */
interface Carried {
  mark: Mark
  /** Its paragraphs so far: one part from each mark that opens it again. */
  parts: Span[]
  paragraphs: number
}

/** The outermost quotations between marks, and remarks on marks without a partner. */
export function findPairs({ masked, blocks }: Pick<Page, 'masked' | 'blocks'>): { pairs: Pair[]; remarks: Remark[] } {
  const found: Pair[] = []
  const remarks: Remark[] = []
  const remark = ({ at, char, family, doubtful }: Mark, fault: string): void => {
    if (family === SINGLE || doubtful || '»›'.includes(char)) return
    remarks.push({ start: at, end: at + 1, message: `this ${char} is never ${fault}, so its quotation is not checked` })
  }
  let carried: Carried | undefined
  let last: ProseBlock | undefined
  for (const block of blocks) {
    const marks = marksOf(masked, block)
    const { pairs, unclosed, unopened } = pairUp(marks)
    if (carried) {
      const { mark, parts } = carried
      const first = marks.find(({ family, spare }) => family === mark.family && !spare)
      const flows = block.kind !== 'heading' && block.kind !== 'row' && block.quote === last?.quote
      const reopened = first?.char === mark.char && masked.slice(block.start, first.at).trim() === ''
      const closed = reopened ? pairs.find(({ start }) => start === first.at) : undefined
      const stray = first && !first.doubtful && unopened[0] === first && mark.family !== SINGLE
      if (flows && (closed || stray)) {
        if (stray) found.push(pair((parts.pop() as Span).start, (unopened.shift() as Mark).at))
        const continuesTo = closed?.end ?? found.at(-1)?.end
        for (const { start, end } of parts) found.push({ ...pair(start, end), end, continuesTo })
        carried = undefined
      } else if (flows && ++carried.paragraphs < MAX_PARAGRAPHS && (!first || (reopened && unclosed[0] === first))) {
        if (first) parts.push({ start: (unclosed.shift() as Mark).at, end: block.end })
        else (parts.at(-1) as Span).end = block.end
      } else {
        remark(mark, 'closed')
        carried = undefined
      }
    }
    const open = unclosed.at(-1)
    const isLast = open && marks.findLast(({ family }) => family === open.family) === open
    if (!carried && isLast && block.kind !== 'heading' && block.kind !== 'row') {
      carried = { mark: unclosed.pop() as Mark, parts: [{ start: open.at, end: block.end }], paragraphs: 1 }
    }
    for (const mark of unclosed) remark(mark, 'closed')
    for (const mark of unopened) remark(mark, 'opened')
    for (const each of pairs) found.push(each)
    last = block
  }
  if (carried) remark(carried.mark, 'closed')
  return { pairs: outermost(found), remarks }
}
