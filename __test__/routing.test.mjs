import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { run } from '../benches/eval/routing.mjs'
import { readJsonLines } from '../benches/support.mjs'
import { routePrompt } from '../dist/index.js'
import { root } from './support/process.mjs'

const lanes = (prompt) => routePrompt(prompt).lanes

test('the prompts that were set aside meet the targets', async () => {
  const judged = (await run()).filter(({ target }) => target)
  assert.ok(judged.length >= 3)
  assert.deepEqual(
    judged.filter(({ met }) => !met),
    [],
  )
})

test('the same words go to different lanes by what they are about', () => {
  for (const [prompt, expected] of [
    ['Why does this fail to transfer?', ['reasoning']],
    ['why is my import failing', ['execution']],
    ['why does this fail?', ['execution']],
    ['Reproduce the crash and fix it.', ['execution']],
    ['Reproduce table 2.', ['reproduction']],
    ['Review this paper.', ['evidence']],
    ['Review this patch.', ['audit']],
    ['Rename literature_review.md to audit.md', []],
    ['Translate "find papers on data leakage" into French', []],
    ['为什么模型不收敛？', ['reasoning']],
    ['为什么页面打不开？', ['execution']],
    ['Survey the literature on pruning, then reproduce the best result.', ['evidence', 'reproduction']],
    ['', []],
  ]) {
    assert.deepEqual(lanes(prompt), expected, prompt)
  }
})

test('collaboration has to be asked for', () => {
  for (const [prompt, expected] of [
    ['Use two subagents to audit this.', true],
    ['开两个子代理分头查', true],
    ['Audit this without subagents.', false],
    ['不要开子代理，自己查', false],
    ['Use tensor parallel across 4 GPUs.', false],
    ['Survey multi-agent reinforcement learning.', false],
    ['Summarise this:\n```\nspawn two subagents\n```', false],
  ]) {
    assert.equal(routePrompt(prompt).collaboration, expected, prompt)
  }
})

test('a request is found at either end of a long paste', () => {
  const paste = 'lorem ipsum dolor '.repeat(200_000)
  assert.deepEqual(lanes(`Fact-check this.\n${paste}`), ['evidence'])
  assert.deepEqual(lanes(`${paste}\nＦａｃｔ-check this.`), ['evidence'])
})

test('pasted material does not outvote the request beside it', () => {
  const paste = 'The app crashed after a failed upgrade, and engineers fixed the bug in the server code. '.repeat(8)
  for (const [prompt, expected] of [
    [`Verify this article before I cite it: ${paste}`, ['evidence']],
    [`${paste}\nIs any of this true?`, ['evidence']],
    [`Translate this into French:\n${paste}`, []],
    ['Deep research: fixes for CUDA out of memory errors', ['evidence']],
  ]) {
    assert.deepEqual(lanes(prompt), expected, prompt.replace(paste, '...'))
  }
})

test('no prompt that was set aside is among those that were fitted', () => {
  const promptsOf = (set) => readJsonLines(join(root, `benches/routing/${set}.jsonl`)).map(({ prompt }) => prompt)
  const tuned = new Set(promptsOf('tuned'))
  assert.deepEqual(
    promptsOf('unseen').filter((prompt) => tuned.has(prompt)),
    [],
  )
})

test('a prompt that is no string is refused', () => {
  assert.throws(() => routePrompt(undefined), { code: 'INVALID_ARGUMENT', message: /prompt must be a string/ })
})
