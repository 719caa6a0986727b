import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import type { Session } from '../../api/mcp/session.js';
import { type Client, createClient, LessonloopError } from '../../clients/typescript/index.js';
import { parseInput } from '../../domain/parse.js';
import { Name } from '../../domain/scopes.js';
import { SECOND } from '../../domain/time.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';
import { instructionsOf } from '../checkout/instructions.js';
import { noteCheckout } from '../checkout/known.js';
import { connectionFor } from '../connect.js';
import { conversationTask } from '../hook/active.js';
import { userInstallServes } from '../hook/installs.js';
import { isOptedOut } from '../hook/pause.js';
import { warn } from '../output.js';

/** With its retry, shorter than the minute for which MCP clients wait, so that the agent hears the cause. */
const TIMEOUT = 20 * SECOND;

interface Options {
  project?: string;
  folder?: string;
  user?: string;
}

export function addMcpCommand(program: Command): void {
  program
    .command('mcp')
    .description('serve the MCP tools on stdin and stdout')
    .option('-p, --project <id>', "the tools' default project (default: this checkout's)")
    .option('--folder <path>', 'the checkout (default: the current folder)')
    .option('--user <agent>', 'for a server that was installed for the user of this agent')
    .action(async (options: Options, command: Command) => {
      const [{ serveStdio }, { createMcpServer, createEmptyMcpServer }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../../api/mcp/server.js'),
      ]);
      const checkout = checkoutAt(options.folder ?? process.cwd());
      const session = sessionFor(command, checkout, options.project);
      const create = isWanted(checkout, options) ? createMcpServer : createEmptyMcpServer;
      serveStdio(() => create(session), { onerror: (error) => warn(error.message) });
      // A call that still waits for the server must not keep us alive after the client has gone.
      process.stdin.on('close', () => process.exit());
    });
}

/** A plugin starts the server in every folder, also in one that was opted out or never opted in. */
function isWanted(checkout: Checkout, { project, user }: Options): boolean {
  if (user && !userInstallServes(homeFolder(), user, checkout.root)) return false;
  noteCheckout(homeFolder(), checkout.root, process.env); // So that a pause has followed a new id.
  return project !== undefined || !isOptedOut(homeFolder(), checkout);
}

function sessionFor(command: Command, checkout: Checkout, chosenProject: string | undefined): Session {
  const project = parseInput(Name, chosenProject ?? checkout.project, ['project']);
  const supervisedTask = process.env.LESSONLOOP_TASK_ID || undefined;
  // Looked up at each call: the server may start, or move, after the agent has.
  const api = (): Client =>
    createClient({ ...connectionFor(command, 'agent'), asAgent: true, retries: 1, timeoutMs: TIMEOUT });

  /** The server may not know it yet, while its events wait in the hooks' spool. */
  async function conversation(): Promise<string | undefined> {
    const id = conversationTask(homeFolder(), checkout.root);
    if (!id) return undefined;
    try {
      return (await api().getTask({ id })).task.project === project ? id : undefined;
    } catch (error) {
      if (error instanceof LessonloopError && error.code === 'NOT_FOUND') return undefined;
      throw error;
    }
  }
  return {
    api,
    project,
    instructions: () => instructionsOf(checkout.root),
    surroundingTask: async () => supervisedTask ?? conversation(),
    supervised: supervisedTask !== undefined,
  };
}
