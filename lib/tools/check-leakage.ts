import { checkLeakage } from '../leakage/index.js'
import { briefLeakage } from '../render/leakage.js'
import type { Schema } from './schema.js'
import { defineTool, type Tool } from './tool.js'

interface Args {
  train: string | string[]
  test: string | string[]
  fields?: string[]
  group_fields?: string[]
  whole_files?: boolean
}

const NAMES = { type: 'array', items: { type: 'string' } } as const
const PATHS: Schema = { oneOf: [{ type: 'string' }, NAMES], description: 'Files or folders.' }

/** `check_leakage`: what a test set shares with a training set. */
export const checkLeakageTool: Tool = defineTool({
  name: 'check_leakage',
  title: 'Check leakage',
  description:
    'Find exact and near duplicates, and shared group ids, between training and test data ' +
    '(JSON Lines, JSON, CSV, text or folders). It does not see paraphrases or leaks through time.',
  parameters: {
    type: 'object',
    properties: {
      train: PATHS,
      test: PATHS,
      fields: { ...NAMES, description: 'The columns or keys to compare. Default: the input text.' },
      group_fields: { ...NAMES, description: 'Columns such as patient_id whose values must not be in both sets.' },
      whole_files: { type: 'boolean', description: 'Each .txt file is one example, not one a line.' },
    },
    required: ['train', 'test'],
    additionalProperties: false,
  },
  readOnly: true,
  run: ({ group_fields: groupFields, whole_files: wholeFiles, ...args }: Args, { baseDir, allowedRoots, signal }) =>
    checkLeakage({ ...args, groupFields, wholeFiles, maxExamples: 3, baseDir, allowedRoots, signal }),
  render: (result) => briefLeakage(result),
})
