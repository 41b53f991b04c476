import type { FetchRequest } from '../binding.js'
import { configOf } from '../config/fields.js'
import { throwIfAborted } from '../errors.js'
import { runUnpooled } from '../native.js'
import { optionalSignal, requireObject, requireString } from '../validate.js'
import { stoppable } from './abort.js'
import { requestOf } from './request.js'
import type { FetchFailureCode, FetchOptions, FetchResult, Validators } from './types.js'

/** Runs a request in the addon. */
export async function send(request: FetchRequest, signal: AbortSignal | undefined): Promise<FetchResult> {
  throwIfAborted(signal)
  const { url, redirects, status, headers, body, code, reason } = await runUnpooled(undefined, (addon) => {
    const fetch = new addon.Fetch()
    return stoppable(fetch.start(request), signal, () => fetch.abort())
  }).finally(() => throwIfAborted(signal))
  const trail = { url, redirects, headers, fetchedAt: new Date().toISOString() }
  if (code || !status) {
    const failure = { code: code as FetchFailureCode, reason }
    return { ok: false, ...trail, status: status ?? null, failure, errorBody: body }
  }
  const notModified = status === 304
  const earlier = notModified ? request : undefined
  const etag = headers.etag ?? earlier?.etag ?? null
  const lastModified = headers['last-modified'] ?? earlier?.lastModified ?? null
  return { ok: true, ...trail, status, bytes: body, notModified, validators: { etag, lastModified, url } }
}

function conditionsOf(validators: Partial<Validators> = {}): Partial<FetchRequest> {
  const read = (key: keyof Validators): string | undefined => {
    const value = requireObject('options.validators', validators)[key] ?? undefined
    return value === undefined ? undefined : requireString(`options.validators.${key}`, value)
  }
  return { etag: read('etag'), lastModified: read('lastModified'), validatorsUrl: read('url') }
}

/**
 * Fetches a public http or https URL. Whatever the URL or its server does wrong is a result whose `ok` is false.
 * @throws `ABORTED`, `INVALID_ARGUMENT`, or `INVALID_CONFIG` for a `caFile` that cannot be used
 */
export async function fetchUrl(url: string, options: FetchOptions = {}): Promise<FetchResult> {
  const config = configOf(options)
  const signal = optionalSignal('options.signal', options.signal)
  const conditions = conditionsOf(options.validators)
  return send({ ...(await requestOf(requireString('url', url), config)), ...conditions }, signal)
}
