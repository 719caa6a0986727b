import type { Command } from 'commander';
import type { Session } from '../../api/mcp/session.js';
import { createClient } from '../../clients/typescript/index.js';
import { parseInput } from '../../domain/parse.js';
import { Name } from '../../domain/scopes.js';
import { SECOND } from '../../domain/time.js';
import { checkoutAt } from '../checkout/identity.js';
import { connectionFor } from '../connect.js';
import { warn } from '../output.js';

/** With its retry, shorter than the minute for which MCP clients wait, so that the agent hears the cause. */
const TIMEOUT = 20 * SECOND;

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the MCP tools on stdin and stdout')
    .option('-p, --project <id>', "the tools' default project (default: this checkout's)")
    .action(async (options: { project?: string }, command: Command) => {
      const [{ serveStdio }, { createMcpServer }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../../api/mcp/server.js'),
      ]);
      const session = sessionFor(command, options.project ?? checkoutAt(process.cwd()).project);
      serveStdio(() => createMcpServer(session), { onerror: (error) => warn(error.message) });
      // A call that still waits for the server must not keep us alive after the client has gone.
      process.stdin.on('close', () => process.exit());
    });
}

function sessionFor(command: Command, project: string): Session {
  const supervisedTask = process.env.LESSONLOOP_TASK_ID || undefined;
  return {
    // Looked up at each call: the server may start, or move, after the agent has.
    api: () =>
      createClient({ ...connectionFor(command, 'agent'), asAgent: true, retries: 1, timeoutMs: TIMEOUT }),
    project: parseInput(Name, project, ['project']),
    surroundingTask: async () => supervisedTask,
    supervised: supervisedTask !== undefined,
  };
}
