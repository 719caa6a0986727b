// A support agent on the OpenAI Agents SDK that learns how its tool wants to be called.
import { Agent, run, setOpenAIAPI, setTracingDisabled, tool } from '@openai/agents';
import { Lessonloop } from 'lessonloop';
import { z } from 'zod';

setTracingDisabled(true);
setOpenAIAPI('chat_completions'); // Local model servers speak this one too.

const ORDERS = new Map([
  ['#W1001', 'shipped on Monday'],
  ['#W1002', 'waiting for payment'],
]);

function lookUp(order: string): { ok: boolean; output: string } {
  if (!order.startsWith('#')) return { ok: false, output: 'Error: an order id must start with #' };
  return { ok: ORDERS.has(order), output: ORDERS.get(order) ?? 'Error: no such order' };
}

const question = process.argv.slice(2).join(' ') || 'Where is order W1001?';

await new Lessonloop().task({ project: 'shop', agentType: 'support', title: question }, async (task) => {
  let found = false;
  const findOrder = tool({
    name: 'find_order',
    description: 'Gives the status of the order with this id.',
    parameters: z.object({ order: z.string() }),
    async execute(input) {
      const { ok, output } = lookUp(input.order);
      found = ok;
      await task.record({ tool: 'find_order', input, ok, output });
      return output;
    },
  });
  const agent = new Agent({
    name: 'Support',
    model: process.env.MODEL,
    // The SDK calls this each turn, so a new rule or lesson applies at once.
    instructions: async () => `You answer questions about orders.\n\n${await task.instructions()}`,
    tools: [findOrder],
  });
  const { finalOutput } = await run(agent, question);
  await task.finish({ outcome: found ? 'succeeded' : 'unknown' });
  console.log(finalOutput);
});
