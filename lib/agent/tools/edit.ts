import { tmpdir } from 'node:os'
import { resolve } from 'node:path'
import { toolValue } from '../../dsh/adapter.js'
import { DeepResearchError } from '../../errors.js'
import { applyEdit } from '../../workspace/edit.js'
import { endsAsFolder } from '../../workspace/paths.js'
import type { EditOptions, EditResult } from '../../workspace/types.js'
import { EDIT_PARAMETERS, editOf } from './edit-arguments.js'
import { type EditValue, editValue } from './edit-result.js'
import type { WorkspaceSettings } from './workspace.js'
import { type CardTool, markObserved, policyOf, requireWritable, type WorkspaceHost } from './workspace-host.js'

/** Edits the file if it is in one of `roots`. */
async function applyWithin(roots: string[], edit: Omit<EditOptions, 'workspace'>): Promise<EditResult> {
  let refusal: unknown
  for (const workspace of roots) {
    try {
      return await applyEdit({ ...edit, workspace })
    } catch (error) {
      if (!(error instanceof DeepResearchError) || error.code !== 'OUTSIDE_WORKSPACE') throw error
      refusal = error
    }
  }
  throw refusal
}

function diffCard(args: unknown): { card: 'diff'; title: string; diffs: object[] } | undefined {
  try {
    const { path, oldString, newString, content } = editOf(args)
    const diffs = [{ path, oldText: oldString ?? null, newText: newString ?? content }]
    // No `locations`: DSH would list the file as produced even by an edit that did not land.
    return { card: 'diff', title: `Edit ${path}`, diffs }
  } catch {
    // The call itself reports bad arguments.
    return undefined
  }
}

/** `edit_apply`. A file outside the workspace needs both the setting and a sandbox mode that allows it. */
export function editTool(host: WorkspaceHost, settings: WorkspaceSettings): CardTool {
  return {
    name: 'edit_apply',
    description:
      'Edit or create one file atomically, keeping its encoding and line endings. Give old_string and new_string, ' +
      'or content. Check status: only "applied" means done; a conflict returns the closest text.',
    parameters: EDIT_PARAMETERS,
    output: {
      schema: { type: 'object' },
      render: (_args, value) => [{ type: 'text', text: (value as EditValue).text }],
      presentationMeta: (_args, value) => ({ status: (value as EditValue).status }),
    },
    async execute(args, execution) {
      const policy = policyOf(host, execution)
      requireWritable(policy, 'no file was changed')
      const edit = editOf(args)
      const { allowOutsideWorkspace = false, maxFileBytes } = settings
      const temporary = process.platform === 'win32' ? [tmpdir()] : ['/tmp', tmpdir()]
      const result = await applyWithin([policy.workspaceRoot, ...(allowOutsideWorkspace ? temporary : [])], {
        ...edit,
        path: resolve(policy.workspaceRoot, edit.path) + (endsAsFolder(edit.path) ? '/' : ''),
        allowOutsideWorkspace: allowOutsideWorkspace && policy.mode === 'danger-full-access',
        maxFileBytes,
        signal: execution.signal,
      })
      if (result.applied) await markObserved(host, execution, result.path)
      return toolValue(editValue(result, edit.path))
    },
    isConcurrencySafe: () => false,
    presentCall: (args) => diffCard(args) ?? { card: 'generic', title: 'Edit a file' },
    // An edit that did not land must not look like a diff that did.
    presentResult: (args, { meta, content }) =>
      meta?.status === 'applied' ? diffCard(args) : { card: 'generic', content },
  }
}
