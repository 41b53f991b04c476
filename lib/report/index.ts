import { inertJson } from '../render/text.js'
import type { Research } from '../research/types.js'
import { invalid, requireObject, requireString } from '../validate.js'
import type { Verification } from '../verify/types.js'
import { renderHtml } from './html.js'
import { renderMarkdown } from './markdown.js'
import { outlineOf } from './outline.js'
import { renderBibtex, renderCsl } from './references.js'
import { requireResult } from './shape.js'
import type { RenderOptions, ReportFormat } from './types.js'

const RENDERERS = { markdown: renderMarkdown, html: renderHtml, bibtex: renderBibtex, csl: renderCsl }

/** The formats of {@link renderReport}. */
export const REPORT_FORMATS: readonly ReportFormat[] = ['markdown', 'html', 'json', 'bibtex', 'csl']

/**
 * Writes out the result of `research` or `verifyText`. It uses no model and no network.
 * @throws `INVALID_ARGUMENT`
 */
export function renderReport(
  result: Research | Verification,
  format: ReportFormat = 'markdown',
  options: RenderOptions = {},
): string {
  const { language } = requireObject('options', options)
  if (language !== undefined) requireString('options.language', language)
  if (!REPORT_FORMATS.includes(format)) throw invalid('format', `one of ${REPORT_FORMATS.join(', ')}`, format)
  requireResult('result', result)
  return format === 'json' ? `${inertJson(result)}\n` : RENDERERS[format](outlineOf(result, language))
}
