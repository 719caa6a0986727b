import { createRequire } from 'node:module';
import { McpServer } from '@modelcontextprotocol/server';
import { memoryTools } from './memory-tools.js';
import { recallTools } from './recall-tools.js';
import { addResources } from './resources.js';
import type { Session } from './session.js';
import { adviceTools, lifecycleTools } from './task-tools.js';

const { version } = createRequire(import.meta.url)('lessonloop/package.json');

const INSTRUCTIONS = `Lessonloop remembers what earlier tasks learned in this project.
If you were given no <lessonloop-context>, call task_start before a piece of work and task_finish after it.
On an unfamiliar error, call memory_search. When a fix takes several tries, call attempt_check before each and attempt_record after it.
Save what a later task should know with memory_save. The current request, code and test results outrank all memory.`;

/** The same tools and resources for both transports. None of them approves anything. */
export function createMcpServer(session: Session): McpServer {
  const server = new McpServer(
    { name: 'lessonloop', version },
    {
      instructions: session.supervised ? undefined : INSTRUCTIONS,
      capabilities: { tools: { listChanged: false }, resources: { listChanged: false } },
    },
  );
  const tools = [
    ...memoryTools,
    ...recallTools,
    ...adviceTools,
    ...(session.supervised ? [] : lifecycleTools),
  ];
  for (const add of tools) add(server, session);
  addResources(server, session);
  return server;
}

/** For a folder in which Lessonloop is off. An agent would report a server that left as broken. */
export const createEmptyMcpServer = (): McpServer => new McpServer({ name: 'lessonloop', version });
