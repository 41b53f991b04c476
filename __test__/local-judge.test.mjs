import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { loadConfig } from '../dist/index.js'
import { judgeAll, resolveJudge } from '../dist/judge/index.js'
import { firstClause } from '../dist/judge/local/clauses.js'
import { ENGLISH_MODEL, MULTILINGUAL_MODEL } from '../dist/judge/local/models.js'
import { startSite } from './support/pages.mjs'
import { folder as newFolder } from './support/process.mjs'
import { constantModel } from './support/tiny-model.mjs'

const ENGLISH = ['The bridge opened to traffic.', 'The bridge opened to traffic in May.']
const CHINESE = ['大桥已经通车。', '大桥已经在五月通车。']

async function rulingsOn(context, ...pairs) {
  const cases = pairs.map(([claim, text]) => ({ claim, document: { id: 'd', text } }))
  return judgeAll(resolveJudge('local', context), cases)
}

async function rulingBy(files, pair = ENGLISH) {
  const [ruling] = await rulingsOn({ config: { localModel: newFolder(files) } }, pair)
  return ruling
}

test('the language picks the model, and a hub that lacks it gives no verdict', async (t) => {
  const hub = await startSite(t, {})
  const config = { ...hub.options, modelHub: hub.url(), modelsDir: newFolder() }
  for (const [pair, model] of [
    [ENGLISH, ENGLISH_MODEL],
    [['Beijing is the capital.', 'Beijing (北京) is the capital of China.'], ENGLISH_MODEL],
    [['TNF-α rose in the mice.', 'TNF-α rose by 3 µg in the mice.'], ENGLISH_MODEL],
    [CHINESE, MULTILINGUAL_MODEL],
    [[ENGLISH[0], CHINESE[1]], MULTILINGUAL_MODEL],
    [['The iPhone 15 Pro has a Lightning port.', 'The iPhone 15 Pro Max 没有 Lightning port.'], MULTILINGUAL_MODEL],
    [['Die Brücke ist nicht offen.', 'Die Brücke wurde im Mai für den Verkehr geöffnet.'], MULTILINGUAL_MODEL],
  ]) {
    const [{ verdict, reason }] = await rulingsOn({ config }, pair)
    assert.equal(verdict, 'UNVERIFIED')
    assert.match(reason, /cannot be used.*404/)
    assert.equal(hub.requests.pop().url, hub.url(`/${model}/resolve/main/config.json`), pair[1])
  }
  const [offline] = await rulingsOn({ config, offline: true }, ENGLISH)
  assert.match(offline.reason, /nothing is fetched offline/)
  const [chinese] = await rulingsOn({ config: { ...config, localModel: ENGLISH_MODEL } }, CHINESE)
  assert.match(chinese.reason, /reads only English/)
  assert.deepEqual(hub.requests, [])
})

test('the labels are read from the model, in any order and case', async () => {
  for (const [labels, logits, verdict] of [
    [['ENTAILMENT', 'neutral', 'contradiction'], [9, 0, 0], 'SUPPORTED'],
    [['contradiction', 'entailment', 'neutral'], [9, 0, 0], 'CONTRADICTED'],
    [['contradiction', 'entailment', 'neutral'], [0, 0, 9], 'NEUTRAL'],
    [['contradiction', 'entailment', 'neutral'], [0, 1, 0], 'UNVERIFIED'],
  ]) {
    assert.equal((await rulingBy(constantModel({ labels, logits }))).verdict, verdict)
  }
})

test('a model that says yes to all is not asked about text that it cannot read', async () => {
  const long = `The bridge opened to traffic ${'and so on '.repeat(100)}in May.`
  const foreign = Array.from({ length: 9 }, (_, at) => `Die Fähre ist nicht mit dem Schiff ${at} gefahren.`).join(' ')
  for (const [model, pair, reason] of [
    [{}, CHINESE, /reads only English/],
    [{ config: { vocab_size: 251_000 } }, CHINESE, /script that it lacks/],
    [{}, [ENGLISH[0], long], /too long/],
    [{ config: { vocab_size: 251_000 }, logits: [0, 9, 0] }, [ENGLISH[0], foreign], /another language/],
  ]) {
    const ruling = await rulingBy(constantModel(model), pair)
    assert.equal(ruling.verdict, 'UNVERIFIED')
    assert.match(ruling.reason, reason)
  }
})

test('a sentence that points back is read and quoted with the one before it', async () => {
  const text = `${'Rain fell. '.repeat(9)}Work ended in May. It let traffic cross the bridge. Rain fell again.`
  const { passages } = await rulingBy(constantModel(), ['Traffic can cross the bridge.', text])
  assert.deepEqual(
    passages.map((passage) => passage.text),
    ['Work ended in May.', 'It let traffic cross the bridge.'],
  )
})

test('a damaged or foreign model gives no verdict, and the reason names the file', async () => {
  const whole = constantModel()
  for (const [files, reason] of [
    [{}, /no folder with a config\.json/],
    [{ ...whole, 'config.json': '{' }, /config\.json: it is not JSON/],
    [constantModel({ config: { model_type: 'roberta' } }), /only DeBERTa-v3.*roberta/],
    [constantModel({ config: { hidden_size: 8 } }), /model\.safetensors: .* has the shape/],
    [constantModel({ labels: ['LABEL_0', 'LABEL_1', 'LABEL_2'] }), /id2label must name/],
    [constantModel({ logits: [Number.NaN, 0, 0] }), /give no numbers/],
    [{ ...whole, 'tokenizer.json': '{}' }, /tokenizer\.json: /],
    [{ ...whole, 'model.safetensors': whole['model.safetensors'].subarray(0, -1) }, /incomplete/],
    [{ ...whole, 'model.safetensors': 'version https://git-lfs.example/spec/v1' }, /not a whole safetensors file/],
  ]) {
    const ruling = await rulingBy(files)
    assert.equal(ruling.verdict, 'UNVERIFIED')
    assert.match(ruling.reason, reason)
  }
})

test('only a clause that the whole claim implies is tried for partial support', () => {
  for (const [claim, clause] of [
    ['The city opened the new bridge in May and closed the old ferry.', 'The city opened the new bridge in May'],
    ['Although rain fell on four days, the city opened the bridge.', undefined],
    ['If the city opens the new bridge in May, the ferry will close.', undefined],
    ['It is false that the city opened the new bridge and closed the ferry.', undefined],
    ['港珠澳大桥已经通车，每天有一万辆车通过。', '港珠澳大桥已经通车'],
    ['The bridge opened.', undefined],
  ]) {
    assert.equal(firstClause(claim), clause)
  }
})

test('in a configuration file a known model stays a name, and any other is a folder beside the file', async () => {
  const folder = newFolder({ 'config.json': '{ "localModel": "nli/mine", "modelsDir": "kept" }' })
  const path = join(folder, 'config.json')
  const { localModel, modelsDir } = await loadConfig({ path, env: {} })
  assert.deepEqual([localModel, modelsDir], [join(folder, 'nli/mine'), join(folder, 'kept')])
  const named = await loadConfig({ path, env: { DSH_DEEP_RESEARCH_LOCAL_MODEL: ENGLISH_MODEL } })
  assert.equal(named.localModel, ENGLISH_MODEL)
})
