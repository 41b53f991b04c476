import { DeepResearchError } from '../errors.js'
import { fetchUrl } from '../fetch/index.js'
import { runNative } from '../native.js'
import { type Access, permittedPath, readBytes, withAccess } from '../sources/access.js'
import { docxReport } from '../sources/docx-report.js'
import { extractDocument } from '../sources/extract.js'
import { naming } from '../sources/file-errors.js'
import { binaryFormat, contentTypeOf } from '../sources/formats.js'
import { htmlToMarkdown } from '../sources/html.js'
import { absolutePath } from '../sources/load.js'
import { pdfReport } from '../sources/pdf-report.js'
import type { ExtractOptions, LoadOptions } from '../sources/types.js'
import { isRemote } from '../sources/urls.js'
import { requireString } from '../validate.js'

/** A report as `checkCitations` takes it: `text`, and the options that keep it from being its own source. */
export interface ReportFile {
  /** Markdown or plain text. */
  text: string
  /** Whether `text` was made from HTML, PDF or DOCX, so that its lines are not those of the file. */
  converted: boolean
  reportPath?: string
  reportUrl?: string
}

function unreadable(reason: string): DeepResearchError {
  return new DeepResearchError('FILE_UNREADABLE', `the report cannot be checked: ${reason}`)
}

/** Reads a report of any format, keeping its links, notes and block quotes. One that is read only in part is refused. */
export async function reportFromBytes(bytes: Buffer, options: ExtractOptions): Promise<ReportFile> {
  const binary = binaryFormat(bytes)
  if (binary) {
    const read = await (binary === 'pdf' ? pdfReport : docxReport)(bytes, options.signal)
    if ('failure' in read) throw unreadable(read.failure.reason)
    if (read.incomplete) throw unreadable(read.incomplete)
    return { text: read.markdown, converted: true, reportUrl: options.url }
  }
  const { format, fullText, failure, url, canonicalUrl, encoding } = await extractDocument(bytes, options)
  if (failure) throw unreadable(failure.code === 'NO_TEXT' ? 'it is empty' : failure.reason)
  if (format !== 'html') return { text: fullText, converted: false, reportUrl: options.url }
  const reportUrl = url ?? canonicalUrl ?? undefined
  const markup = await runNative(options.signal, (addon, token) => addon.decodeText(bytes, encoding, token))
  return { text: await htmlToMarkdown(markup?.text ?? '', options.signal), converted: true, reportUrl }
}

async function read(location: string, access: Access): Promise<ReportFile> {
  const { network, signal } = access
  if (!isRemote(location)) {
    const reportPath = absolutePath(location, access)
    const bytes = await readBytes(await permittedPath(reportPath, access))
    return { ...(await reportFromBytes(bytes, { contentType: contentTypeOf(reportPath), signal })), reportPath }
  }
  if (network.offline) throw unreadable('a report at a URL cannot be read offline')
  const answer = await fetchUrl(location, { ...network.config, signal })
  if (!answer.ok) throw unreadable(answer.failure.reason)
  return reportFromBytes(Buffer.from(answer.bytes), { url: answer.url, headers: answer.headers, signal })
}

/**
 * Reads a report from a file or URL: Markdown, text, HTML, PDF or DOCX. Pass its `text` to `checkCitations`, and the
 * rest as options.
 * @throws `FILE_UNREADABLE` if any part of it cannot be read, and the errors of `loadSource`
 */
export function loadReport(location: string, options: LoadOptions = {}): Promise<ReportFile> {
  return withAccess(options, (access) => naming(requireString('location', location), read(location, access)))
}
