/** A request stands before or after what is pasted with it, so only the ends of a long prompt are read. */
const END_CHARS = 1500

const COURTESY =
  /^(?:(?:please|pls|just|now|also|ok|okay|hey|hi|(?:can|could|would) you|请你?|帮我|帮忙|麻烦你?|顺便)[ ,]*)+/

/** Lower case, with code, quotations and file names masked: their words are not the request. */
export function wording(prompt: string): string {
  const ends = prompt.length > 2 * END_CHARS ? `${prompt.slice(0, END_CHARS)}\n${prompt.slice(-END_CHARS)}` : prompt
  return ends
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/```[^`]*(?:```|$)/g, (code) =>
      /error|exception|traceback|panic/.test(code) ? ' traceback ' : ' _code_ ',
    )
    .replace(/"[^"\n]{1,200}"|“[^”\n]{1,200}”|「[^」\n]{1,200}」/g, (quote) =>
      /\werror|exception/.test(quote) ? quote : '_quote_',
    )
    .replace(/[\w./\\:-]+/g, (word) =>
      word.replace(/^.*\w\.([a-z]{1,5})(?=[.:\d]*$)/, (name, type) => {
        if (/^(?:jsonl|csv|tsv|parquet)$/.test(type)) return name.replace(/[._/\\]/g, ' ')
        return /arxiv|doi/.test(name) ? 'arxiv' : /^(?:pdf|md|txt|tex|docx)$/.test(type) ? '_document_' : '_file_'
      }),
    )
    .replace(/[^\S\n]+/g, ' ')
    .trim()
}

/** The sentences of such wording, without the courtesies that open them. */
export function sentencesOf(text: string): string[] {
  const parts = text.split(/[.?!;](?= |$)|[。\n]|[?!;](?=\p{sc=Han})/u)
  return parts.map((part) => part.trim().replace(COURTESY, '')).filter(Boolean)
}
