import { createHash } from 'node:crypto'
import { html, Markup } from './markup.js'

/** Stands in the first kilobyte of every page. */
export const SIGNATURE = '<meta name="generator" content="dsh-deep-research">'

/** The parts of a page. `style` and `script` must be constants of this package. */
export interface PageParts {
  title: string
  body: Markup
  style: string
  script: string
  /** A BCP 47 tag. Default `en`. */
  language?: string
}

/** One file that loads nothing. Its policy allows its own style and script, by their hashes, and nothing else. */
export function htmlDocument({ title, body, style, script, language = 'en' }: PageParts): string {
  const hash = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`
  const policy = `default-src 'none'; style-src ${hash(style)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`
  return html`<!doctype html>
    <html lang="${language}">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    ${new Markup(SIGNATURE)}
    <title>${title}</title>
    <style>${new Markup(style)}</style>
    </head>
    <body>${body}<script>${new Markup(script)}</script></body>
    </html>
    `.source
}
