import type { Command } from 'commander';
import { homeFolder } from '../../adapters/home.js';
import { createClient } from '../../clients/typescript/index.js';
import { mergeAdvice } from '../../domain/projects/project.js';
import { connectionFor } from '../connect.js';
import { warn } from '../output.js';
import { checkoutAt } from './identity.js';
import { noteCheckout, relatedProjects } from './known.js';

/** Has each command note the checkout that it runs in, and say so if that one's memory lies under another id. */
export function watchCheckout(program: Command): void {
  const note = (command: Command): void => {
    if (!command.opts().dryRun) noteCheckout(homeFolder(), '.', process.env);
  };
  // Before, so that a pause has followed a new id. After too, since a command may make the home folder.
  program.hook('preAction', (_program, command) => note(command));
  program.hook('postAction', async (_program, command) => {
    note(command);
    await advise(command).catch(() => {}); // With no server to ask, the command's own result stands.
  });
}

async function advise(command: Command): Promise<void> {
  const related = relatedProjects(homeFolder(), '.', process.env);
  if (related.length === 0) return;
  const { project: id } = checkoutAt('.');
  const client = createClient({ ...connectionFor(command, 'agent'), retries: 0 });
  const { projects } = await client.findProjectsApart({ id, relatedProjects: related });
  for (const other of projects) warn(mergeAdvice(other, id));
}
