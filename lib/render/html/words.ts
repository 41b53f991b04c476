import type { EdgeKind } from '../../lineage/types.js'
import { count } from '../text.js'

/** The fixed words of the lineage picture. */
export interface PictureWords {
  kinds: Record<EdgeKind, string>
  labels: Record<
    | 'source'
    | 'origin'
    | 'drawsOn'
    | 'undated'
    | 'archived'
    | 'loop'
    | 'alone'
    | 'links'
    | 'close'
    | 'from'
    | 'to'
    | 'notCounted'
    | 'unknownDirection'
    | 'inLoop'
    | 'noSharedText'
    | 'noLink',
    string
  >
  legend: Record<'loop' | 'unsure' | 'uncounted' | 'gap', string>
  sources(total: number, shownAbove: number): string
  originTag(origin: number): string
  alsoOrigin(origins: string): string
  ends(from: string, to: string, directionKnown: boolean): string
  notDrawn(links: number): string
  moreCharacters(characters: number): string
  morePassages(passages: number): string
}

/** The picture in English. */
export const ENGLISH_PICTURE: PictureWords = {
  kinds: {
    syndication: 'Copy',
    derivation: 'Excerpt or rewrite',
    citation: 'Citation',
    identity: 'Same document',
    publisher: 'Same publisher',
  },
  labels: {
    source: 'Source',
    origin: 'Origin',
    drawsOn: 'Draws on it',
    undated: 'undated',
    archived: 'archived',
    loop: 'loop',
    alone: 'Origins of one source each',
    links: 'Links between the sources',
    close: 'Close',
    from: 'from',
    to: 'to',
    notCounted: 'not counted',
    unknownDirection: 'direction unknown',
    inLoop: 'in a loop',
    noSharedText: 'This link does not rest on shared text.',
    noLink: 'No link to another source was found.',
  },
  legend: {
    loop: 'Citation loop',
    unsure: 'Direction unknown',
    uncounted: 'A link alone, not counted',
    gap: 'A long gap in time, shortened',
  },
  sources: (total, above) => count(total, 'source') + (above > 0 ? `, ${above} shown above` : ''),
  originTag: (origin) => `origin ${origin}`,
  alsoOrigin: (origins) => `also origin ${origins}`,
  ends: (from, to, directionKnown) => (directionKnown ? `from ${from} to ${to}` : `${from} and ${to}`),
  notDrawn: (links) => `Not drawn: ${count(links, 'more link')}.`,
  moreCharacters: (characters) => `and ${count(characters, 'more character')}`,
  morePassages: (passages) => `and ${count(passages, 'more shared passage')}`,
}

/** The picture in Chinese. */
export const CHINESE_PICTURE: PictureWords = {
  kinds: {
    syndication: '转载',
    derivation: '摘录或改写',
    citation: '引用',
    identity: '同一文档',
    publisher: '同一发布者',
  },
  labels: {
    source: '来源',
    origin: '源头',
    drawsOn: '取材于它',
    undated: '无日期',
    archived: '存档于',
    loop: '循环',
    alone: '各自独立的源头',
    links: '来源之间的关联',
    close: '关闭',
    from: '←',
    to: '→',
    notCounted: '不计入',
    unknownDirection: '方向不明',
    inLoop: '处于循环中',
    noSharedText: '这条关联的依据不是相同的文字。',
    noLink: '没有发现与其他来源的关联。',
  },
  legend: { loop: '循环引用', unsure: '方向不明', uncounted: '仅有链接，不计入', gap: '较长的时间间隔，已缩短' },
  sources: (total, above) => `${total} 个来源${above > 0 ? `，其中 ${above} 个见上` : ''}`,
  originTag: (origin) => `源头 ${origin}`,
  alsoOrigin: (origins) => `也属于源头 ${origins}`,
  ends: (from, to, directionKnown) => (directionKnown ? `从 ${from} 到 ${to}` : `${from} 与 ${to}`),
  notDrawn: (links) => `另有 ${links} 条关联未画出。`,
  moreCharacters: (characters) => `另有 ${characters} 个字符`,
  morePassages: (passages) => `另有 ${passages} 段相同的文字`,
}
