import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './process.mjs'

const FENCE = /^( *)```(\S*).*\n([\s\S]*?)^\1```$/gm
const markdownIn = (dir) => readdirSync(join(root, dir)).filter((name) => name.endsWith('.md'))

/** A page's fenced `blocks`, and its `prose` without them. */
export function readPage(name) {
  const text = readFileSync(join(root, name), 'utf8').replaceAll('\r\n', '\n')
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => {
    return { language, code, place: `${name}:${text.slice(0, index).split('\n').length}` }
  })
  return { name, blocks, prose: text.replace(FENCE, '') }
}

/** The READMEs and docs/. */
export const PAGES = [
  ...markdownIn('.').filter((name) => name.startsWith('README')),
  ...markdownIn('docs').map((name) => `docs/${name}`),
].map(readPage)

/** The anchors that GitHub gives to a page's headings. */
export function anchorsOf({ prose }) {
  const seen = new Map()
  return [...prose.matchAll(/^#{1,6} (.+)/gm)].map(([, title]) => {
    const words = title.toLowerCase().replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
    const earlier = seen.get(words) ?? 0
    seen.set(words, earlier + 1)
    return words.replaceAll(' ', '-') + (earlier ? `-${earlier}` : '')
  })
}

/** The targets of a page's links and pictures. */
export function linksOf({ prose }) {
  const links = prose
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/\]\(([^)\s]+)|\b(?:src|srcset|href)="([^"]+)"|^\[[^\]^]+\]: (\S+)/gm)
  return [...links].map(([, ...forms]) => forms.find(Boolean))
}

/** The commands of a shell example, each as the variables set before it and its words. Output is not redirected. */
export function commandsOf(code) {
  return code
    .replaceAll('\\\n', ' ')
    .split('\n')
    .flatMap((line) => {
      const commands = [[]]
      for (const [word] of line.matchAll(/#.*|>+ *\S+|(?:"[^"]*"|'[^']*'|\S)+/g)) {
        if (['&&', '|', ';'].includes(word)) commands.push([])
        else if (!/^[#>]/.test(word)) commands.at(-1).push(word.replace(/(["'])(.*?)\1/g, '$2'))
      }
      return commands.filter((words) => words.length > 0)
    })
    .map((words) => {
      const env = {}
      while (/^[A-Z_]+=/.test(words[0] ?? '')) {
        const [, name, value] = /^(\w+)=(.*)/.exec(words.shift())
        env[name] = value
      }
      return { env, words }
    })
}
