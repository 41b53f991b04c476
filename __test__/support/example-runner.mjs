// Runs the manual's examples in one process. Usage: node example-runner.mjs PLAN.json RESULT.json
import { readFileSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { main } from '../../dist/cli/main.js'
import { requestOf } from '../../dist/fetch/request.js'
import { loadConfig } from '../../dist/index.js'
import { callNative } from '../../dist/native.js'

const { jobs, network } = JSON.parse(readFileSync(process.argv[2], 'utf8'))

// An example need not read the configuration. Every request starts here, and is sent to the proxy on loopback.
const { httpProxy, httpsProxy, noProxy, systemProxy, hosts, extraRoots } = await requestOf('', network)
const route = { httpProxy, httpsProxy, noProxy, systemProxy, hosts, extraRoots, retries: 0, intervalMs: 0 }
const { prototype } = callNative((addon) => addon.Fetch)
const { start } = prototype
prototype.start = function (request) {
  return start.call(this, { ...request, ...route })
}
globalThis.fetch = () => Promise.reject(new Error('An example may not call fetch'))

let output = ''
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text, ...rest) => {
    output += text
    rest.findLast((each) => typeof each === 'function')?.()
    return true
  }
}

const inherited = process.env
const results = []
let digest = ''
for (const { cwd, env, file, args } of jobs) {
  process.chdir(cwd)
  process.env = { ...inherited, ...env }
  output = ''
  let status = 0
  try {
    if (file) await import(pathToFileURL(file))
    else if (args) status = await main(args.map((arg) => (arg === 'DIGEST' ? digest : arg)))
    else await loadConfig()
  } catch (error) {
    ;[status, output] = [2, error.stack]
  }
  digest = /\b[\da-f]{64}\b/.exec(output)?.[0] ?? digest
  results.push({ status, output })
}
writeFileSync(process.argv[3], JSON.stringify(results))
