import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * An OpenAI-compatible server on loopback. `reply(request)` gives the message's content, or
 * `{content, refusal, finishReason, tokens}`, or `{status, error, headers}`. `usage` and `body` replace ours.
 */
export async function startScriptedModel() {
  const model = { requests: [], reply: () => '{"lesson": null, "sameAs": [], "retire": []}' };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    model.requests.push(body);
    const reply = await model.reply(body);
    const {
      content,
      refusal,
      finishReason = 'stop',
      tokens = 100,
      usage = { total_tokens: tokens },
      body: given,
      status = 200,
      error,
      headers,
    } = typeof reply === 'string' ? { content: reply } : reply;
    const choices = [
      { index: 0, finish_reason: finishReason, message: { role: 'assistant', content, refusal } },
    ];
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify(given ?? (status === 200 ? { choices, usage } : { error })));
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
