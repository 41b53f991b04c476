// A log may hold any JSON where DSH would write an object, so everything in it is read through these.

/** The members of an object. */
export type Fields = Record<string, unknown>

/** The members of `value`, or of what lies at a path of names inside it. Anything but an object has none. */
export function fields(value: unknown, ...path: string[]): Fields {
  const own = typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {}
  return path.reduce((outer, name) => fields(outer[name]), own)
}

/** The items of an array; none for anything else. */
export function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}

/** `value` if it is a string. */
export function stringOr(value: unknown): string | null {
  return typeof value === 'string' ? value : null
}

/** `value` if it is a number. */
export function numberOr(value: unknown): number | null {
  return typeof value === 'number' ? value : null
}

/** The text blocks of some content, one to a line. */
export function textOf(content: unknown): string {
  return items(content)
    .flatMap((block) => (fields(block).type === 'text' ? (stringOr(fields(block).text) ?? []) : []))
    .join('\n')
}

/** Adds to the list that a map holds under `key`. */
export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  map.get(key)?.push(value) ?? map.set(key, [value])
}
