import { DeepResearchError } from '../errors.js'
import { clip } from '../render/text.js'
import { invalid, requireArray, requireBoolean, requireObject, requireString } from '../validate.js'

/** The JSON Schema of an object that has no other members than those named. */
export interface ObjectSchema {
  type: 'object'
  properties: Record<string, Schema>
  required: string[]
  additionalProperties: false
}

type TypedSchema =
  | { type: 'string'; enum?: readonly string[] }
  | { type: 'boolean' }
  | { type: 'integer' }
  | { type: 'array'; items: Schema }
  | ObjectSchema

/** The part of JSON Schema that every host accepts. The choices of a `oneOf` differ in their `type`. */
export type Schema = (TypedSchema | { oneOf: TypedSchema[] }) & { description?: string }

function parseObject(name: string, schema: ObjectSchema, value: unknown): Record<string, unknown> {
  const given = requireObject(name || 'The arguments', value) as Record<string, unknown>
  const known = Object.keys(schema.properties)
  const prefix = name && `${name}.`
  const stray = Object.keys(given).find((key) => !known.includes(key))
  if (stray !== undefined) {
    const message = `${JSON.stringify(prefix + clip(stray, 60))} is not a parameter; there are ${known.join(', ')}`
    throw new DeepResearchError('INVALID_ARGUMENT', message)
  }
  // Models write `null` for what they mean to leave out.
  const wanted = Object.entries(schema.properties).filter(
    ([key]) => given[key] != null || schema.required.includes(key),
  )
  return Object.fromEntries(wanted.map(([key, member]) => [key, parseValue(prefix + key, member, given[key])]))
}

/** A copy of `value` that fits `schema`. Throws `INVALID_ARGUMENT`, with the path of the fault, if there is none. */
export function parseValue(name: string, schema: Schema, value: unknown): unknown {
  if ('oneOf' in schema) {
    const type = Array.isArray(value) ? 'array' : typeof value
    const choice = schema.oneOf.find((each) => each.type === type)
    if (!choice) throw invalid(name, `of type ${schema.oneOf.map((each) => each.type).join(' or ')}`, value)
    return parseValue(name, choice, value)
  }
  switch (schema.type) {
    case 'string':
      if (schema.enum?.includes(value as string) === false)
        throw invalid(name, `one of ${schema.enum.join(', ')}`, value)
      return requireString(name, value)
    case 'boolean':
      return requireBoolean(name, value)
    case 'integer':
      if (!Number.isSafeInteger(value)) throw invalid(name, 'a whole number', value)
      return value
    case 'array':
      return requireArray(name, value as unknown[], (itemName, item) => parseValue(itemName, schema.items, item))
    case 'object':
      return parseObject(name, schema, value)
  }
}
