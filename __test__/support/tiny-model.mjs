const SIZE = 4
const PIECES = ['[PAD]', '[CLS]', '[SEP]', '[UNK]', ...'▁.0123456789äabcdefghijklmnopqrstuvwxyzDFIMRSTW']

function safetensors(tensors) {
  const [table, parts] = [{}, []]
  let end = 0
  for (const [name, shape, values] of tensors) {
    const bytes = Buffer.from(new Float32Array(values ?? shape.reduce((count, side) => count * side)).buffer)
    table[name] = { dtype: 'F32', shape, data_offsets: [end, end + bytes.length] }
    parts.push(bytes)
    end += bytes.length
  }
  const [size, json] = [Buffer.alloc(8), Buffer.from(JSON.stringify(table))]
  size.writeUInt32LE(json.length)
  return Buffer.concat([size, json, ...parts])
}

/** The files of a DeBERTa-v3 classifier whose weights are all zero, so that it gives `logits` for every pair. */
export function constantModel({
  labels = ['entailment', 'neutral', 'contradiction'],
  logits = [9, 0, 0],
  config,
} = {}) {
  const inLayer = (names) => names.split(' ').map((name) => `deberta.encoder.layer.0.${name}`)
  const projections = inLayer('attention.self.query_proj attention.self.key_proj attention.self.value_proj')
  const linears = [...projections, ...inLayer('attention.output.dense intermediate.dense output.dense'), 'pooler.dense']
  const norms = ['deberta.embeddings', 'deberta.encoder', ...inLayer('attention.output output')]
  return {
    'config.json': JSON.stringify({
      model_type: 'deberta-v2',
      relative_attention: true,
      share_att_key: true,
      position_biased_input: false,
      norm_rel_ebd: 'layer_norm',
      pos_att_type: ['p2c', 'c2p'],
      hidden_size: SIZE,
      intermediate_size: SIZE,
      num_attention_heads: 2,
      num_hidden_layers: 1,
      position_buckets: 8,
      max_position_embeddings: 512,
      id2label: { ...labels },
      ...config,
    }),
    'tokenizer.json': JSON.stringify({
      pre_tokenizer: { type: 'Metaspace' },
      model: { type: 'Unigram', vocab: PIECES.map((piece) => [piece, -1]) },
    }),
    'model.safetensors': safetensors([
      ['deberta.embeddings.word_embeddings.weight', [PIECES.length, SIZE]],
      ['deberta.encoder.rel_embeddings.weight', [16, SIZE]],
      ...linears.flatMap((name) => [
        [`${name}.weight`, [SIZE, SIZE]],
        [`${name}.bias`, [SIZE]],
      ]),
      ...norms.flatMap((name) => ['weight', 'bias'].map((part) => [`${name}.LayerNorm.${part}`, [SIZE]])),
      ['classifier.weight', [3, SIZE]],
      ['classifier.bias', [3], logits],
    ]),
  }
}
