import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { join } from 'node:path'
import { createSecureContext } from 'node:tls'
import { newAuthority } from './certificate.mjs'
import { folder } from './process.mjs'

/** Listens on a free port of 127.0.0.1 until the test ends, and gives the port. */
export async function listen(t, server) {
  const sockets = new Set()
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

/** A page that redirects. */
export const redirect = (location, status = 302) => ({ status, headers: { location } })

/** A page of JSON. */
export const json = (value, status = 200) => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
})

/** A page that never answers. */
export const silent = () => {}

/** A page that sends a byte every 20 ms, without end. */
export function drip(_request, response) {
  const timer = setInterval(() => response.write('.'), 20)
  response.writeHead(200, { 'content-type': 'text/html' }).on('close', () => clearInterval(timer))
}

/** A page that promises all of `body` and sends half. */
export const cutOff = (body) => (_request, response) => {
  const bytes = Buffer.from(body)
  response.writeHead(200, { 'content-type': 'text/html', 'content-length': bytes.length })
  response.write(bytes.subarray(0, bytes.length >> 1), () => response.destroy())
}

function handlerOf(pages, requests) {
  return async (request, response) => {
    const url = new URL(request.url, `http${request.socket.encrypted ? 's' : ''}://${request.headers.host}`)
    requests.push({ url: url.href, headers: request.headers })
    const key = [url.href, url.origin + url.pathname, url.pathname, '*'].find((name) => name in pages)
    let page = key ? pages[key] : { status: 404, body: 'Not found' }
    if (typeof page === 'function') page = await page(request, response, url)
    if (page === undefined) return
    const { status = 200, headers, body } = typeof page === 'string' || Buffer.isBuffer(page) ? { body: page } : page
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body)
  }
}

/**
 * A site on loopback. `pages` maps a path, or `*`, to a body, to `{ status, headers, body }`, or to a function of
 * `(request, response, url)` that gives one of those or answers by itself. It may be changed while the site runs.
 * `options` let the fetcher reach this site alone: no name resolves.
 */
export async function startSite(t, pages) {
  const requests = []
  const port = await listen(t, createServer(handlerOf(pages, requests)))
  const host = `127.0.0.1:${port}`
  const options = { allowHosts: [host], proxy: false, hosts: { '*': [] } }
  return { host, port, pages, requests, options, url: (path = '') => `http://${host}${path}` }
}

/**
 * A whole web on loopback, behind a proxy that forwards nothing. `pages` is as for {@link startSite}, keyed by whole
 * http or https URLs of any name. Under `options` every fetch ends here; they can be saved as a configuration file.
 * `securePort` serves the https pages without the proxy, and `tunnels` lists the CONNECT requests.
 */
export async function startWeb(t, pages) {
  const [requests, tunnels] = [[], []]
  const authority = newAuthority()
  const SNICallback = (name, done) => done(null, createSecureContext(authority.issue(name)))
  const secure = createSecureServer({ SNICallback }, handlerOf(pages, requests))
  const proxy = createServer(handlerOf(pages, requests)).on('connect', ({ url, headers }, socket) => {
    tunnels.push({ url, headers })
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    secure.emit('connection', socket)
  })
  const caFile = join(folder({ 'ca.pem': authority.pem }), 'ca.pem')
  const options = { proxy: `http://127.0.0.1:${await listen(t, proxy)}`, noProxy: [], hosts: { '*': [] }, caFile }
  return { pages, requests, tunnels, options, authority, securePort: await listen(t, secure) }
}
