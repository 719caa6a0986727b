import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { APIS, type Reply } from './apis.js';

export interface ModelRequest {
  body: unknown;
  /** Every string in the body, a line apart. */
  text: string;
  /** The names of the tools on offer. A request for a title or a summary has none. */
  tools: string[];
}

/** An API's own error, such as a usage limit. */
export interface Refusal {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

export interface Model {
  url: string;
  requests: ModelRequest[];
  stop(): Promise<void>;
}

/** A model on loopback that answers in the API in which it is asked. */
export async function startModel(script: (request: ModelRequest) => Reply | Refusal): Promise<Model> {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { pathname } = new URL(incoming.url ?? '', 'http://model');
    const api = incoming.method === 'POST' && APIS.find(({ path }) => path.test(pathname));
    if (!api) return void response.writeHead(404).end();
    const body = await json(incoming);
    const request = { body, text: stringsIn(body).join('\n'), tools: toolsIn(body) };
    requests.push(request);

    const reply = script(request);
    const asJson = { 'content-type': 'application/json' };
    if ('status' in reply)
      return void response
        .writeHead(reply.status, { ...asJson, ...reply.headers })
        .end(JSON.stringify(reply.body));
    const events = api.events({ say: '', calls: [], inputTokens: 1_000, ...reply });
    if (pathname.endsWith(':generateContent'))
      return void response.writeHead(200, asJson).end(JSON.stringify(events[0]));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events)
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : entriesOf(value).flatMap(([, inner]) => stringsIn(inner));

/** Each API nests its lists of tools in its own way. */
const toolsIn = (value: unknown): string[] =>
  entriesOf(value).flatMap(([key, inner]) => [
    ...((key === 'tools' || key === 'functionDeclarations') && Array.isArray(inner)
      ? inner.flatMap((tool) => tool.name ?? [])
      : []),
    ...toolsIn(inner),
  ]);
