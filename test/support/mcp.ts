import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { CLI, cleanEnv } from './cli.js';

async function open(transport, options) {
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    pid: transport.pid,
    /** A tool's result. */
    async call(name, input = {}) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      expect(isError, content[0].text).toBeFalsy();
      return JSON.parse(content[0].text);
    },
    /** Why a tool refused. */
    async refusal(name, input = {}) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      expect(isError, content[0].text).toBe(true);
      return content[0].text;
    },
  };
}

export function overStdio(env, { args = [], cwd, ...options } = {}) {
  const parameters = { command: process.execPath, args: [CLI, 'mcp', ...args], env: cleanEnv(env), cwd };
  return open(new StdioClientTransport(parameters), options);
}

export function overHttp(url, token, options) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return open(new StreamableHTTPClientTransport(new URL(url), { requestInit }), options);
}
