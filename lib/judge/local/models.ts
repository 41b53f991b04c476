/** A file of a model, as the hub serves it. */
export interface ModelFile {
  name: string
  size: number
  sha256: string
}

/** A model that may be downloaded. */
export interface HubModel {
  /** Its name on the hub. */
  name: string
  files: readonly ModelFile[]
}

type Pin = [size: number, sha256: string]

function model(name: string, config: Pin, tokenizer: Pin, weights: Pin): [string, HubModel] {
  const pins = Object.entries({ 'config.json': config, 'tokenizer.json': tokenizer, 'model.safetensors': weights })
  return [name, { name, files: pins.map(([name, [size, sha256]]) => ({ name, size, sha256 })) }]
}

/** The default for English text. */
export const ENGLISH_MODEL = 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli'
/** The default for all other text. */
export const MULTILINGUAL_MODEL = 'MoritzLaurer/mDeBERTa-v3-base-mnli-xnli'

/** The known models, by name. */
export const MODELS: ReadonlyMap<string, HubModel> = new Map([
  model(
    ENGLISH_MODEL,
    [1_090, 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57'],
    [8_656_646, '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202'],
    [368_877_646, '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707'],
  ),
  model(
    MULTILINGUAL_MODEL,
    [1_066, '4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca'],
    [16_331_396, '3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810'],
    [557_652_046, '65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e'],
  ),
  model(
    'cross-encoder/nli-deberta-v3-xsmall',
    [1_053, '8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342'],
    [8_656_624, '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964'],
    [283_353_172, '4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9'],
  ),
])
