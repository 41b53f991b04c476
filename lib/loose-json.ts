/** A string, which stays; then what JSON forbids and people write: Python's `NaN` and `Infinity`, and a last comma. */
const LAPSES = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|-?\b(?:NaN|Infinity)\b|,(?=\s*[}\]])/g

/** `JSON.parse`, but it takes a last comma, and reads `NaN` and `Infinity` as `null`. */
export function parseLooseJson(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return JSON.parse(json.replace(LAPSES, (found) => (found[0] === '"' ? found : found[0] === ',' ? '' : 'null')))
  }
}
