function linesOf(value: unknown): string[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  const lines = Array.isArray(value)
    ? value.flatMap((item) => (linesOf(item) ?? [JSON.stringify(item)]).map((line, at) => (at ? '  ' : '- ') + line))
    : Object.entries(value).flatMap(([key, member]) => {
        if (member === undefined) return []
        const label = `${/^[a-z]\w*$/i.test(key) ? key : JSON.stringify(key)}:`
        const nested = linesOf(member)
        return nested ? [label, ...nested.map((line) => `  ${line}`)] : [`${label} ${JSON.stringify(member)}`]
      })
  return lines.length > 0 ? lines : undefined
}

/** JSON data as block YAML. Every string is quoted, so none can become a tag, which DSH would run as code. */
export function toYaml(value: object): string {
  return `${(linesOf(value) ?? [JSON.stringify(value)]).join('\n')}\n`
}
