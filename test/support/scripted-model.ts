import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * An OpenAI-compatible server on loopback. `reply(request)` gives the message's content, or
 * `{content, finishReason, tokens}`, or `{status, error, headers}`.
 */
export async function startScriptedModel() {
  const model = { requests: [], reply: () => '{"lessons": []}' };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    model.requests.push(body);
    const reply = await model.reply(body);
    const {
      content,
      finishReason = 'stop',
      tokens = 100,
      status = 200,
      error,
      headers,
    } = typeof reply === 'string' ? { content: reply } : reply;
    const choices = [{ index: 0, finish_reason: finishReason, message: { role: 'assistant', content } }];
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(status === 200 ? { choices, usage: { total_tokens: tokens } } : { error }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  });
}
