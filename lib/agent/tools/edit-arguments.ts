import { isUtf8 } from 'node:buffer'
import { DeepResearchError } from '../../errors.js'
import { type ObjectSchema, parseValue } from '../../tools/schema.js'
import { invalid } from '../../validate.js'
import { requirePath, requireText } from '../../workspace/paths.js'
import type { EditOptions } from '../../workspace/types.js'

/** The parameters of `edit_apply`. */
export const EDIT_PARAMETERS: ObjectSchema = {
  type: 'object',
  properties: {
    path: { type: 'string' },
    old_string: { type: 'string', description: 'Must occur once, unless replace_all' },
    new_string: { type: 'string' },
    content: { type: 'string', description: 'The whole file' },
    replace_all: { type: 'boolean' },
    expected_sha256: { type: 'string', description: 'Refuse unless the file has this digest' },
    old_string_base64: { type: 'string', description: 'The _base64 forms take UTF-8, for text that is hard to quote' },
    new_string_base64: { type: 'string' },
    content_base64: { type: 'string' },
  },
  required: ['path'],
  additionalProperties: false,
}

/** Node's decoder skips what it does not know, so the bytes must encode to the same letters again. */
function fromBase64(name: string, written: string): string {
  const letters = written.replace(/\s/g, '').replace(/={1,2}$/, '')
  const bytes = Buffer.from(letters, 'base64')
  if (bytes.toString('base64url') !== letters.replaceAll('+', '-').replaceAll('/', '_') || !isUtf8(bytes)) {
    throw invalid(name, 'base64 of UTF-8 text', written)
  }
  return bytes.toString()
}

/** The edit that a call of `edit_apply` asks for. Throws `INVALID_ARGUMENT` under the tool's own names. */
export function editOf(args: unknown): Omit<EditOptions, 'workspace'> {
  const given = parseValue('', EDIT_PARAMETERS, args) as Record<string, string | undefined>
  const [oldString, newString, content] = ['old_string', 'new_string', 'content'].map((name) => {
    const [text, encoded] = [given[name], given[`${name}_base64`]]
    if (encoded === undefined) return text === undefined ? text : requireText(name, text)
    if (text === undefined) return fromBase64(`${name}_base64`, encoded)
    throw new DeepResearchError('INVALID_ARGUMENT', `Give ${name} or ${name}_base64, not both`)
  })
  const replaceAll = Boolean(given.replace_all)
  const isWhole = oldString === undefined && newString === undefined && !replaceAll
  if (content === undefined ? oldString === undefined || newString === undefined : !isWhole) {
    throw new DeepResearchError('INVALID_ARGUMENT', 'Give either old_string with new_string, or content alone')
  }
  const path = requirePath('path', given.path)
  return { path, oldString, newString, content, replaceAll, expectedSha256: given.expected_sha256 || undefined }
}
