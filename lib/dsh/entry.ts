// DSH finds a web client only through a row that names the package itself, so the library's entry is a plugin too.

/** For DSH's loader: the services that the plugin waits for. */
export const inject: string[] = ['tools']

/** For DSH's loader: loads `dsh-deep-research/dsh` and applies it. Programs have no use for it. */
export async function apply(host: object, config?: unknown): Promise<void> {
  const plugin = await import('./index.js')
  plugin.apply(host as Parameters<typeof plugin.apply>[0], config)
}
