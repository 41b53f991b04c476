// The build replaces this module with a bundle of the SDK, so that the package needs no dependency.
export { McpServer } from '@modelcontextprotocol/server'
export { serveStdio } from '@modelcontextprotocol/server/stdio'
