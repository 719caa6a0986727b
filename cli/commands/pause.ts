import type { Command } from 'commander';
import { homeFolder, type Pauses, readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { type Checkout, checkoutAt } from '../checkout/identity.js';
import { ownIdsOf } from '../checkout/known.js';
import { invocation, report } from '../output.js';

export function addPauseCommands(program: Command): void {
  program
    .command('pause')
    .description('stop the hooks from recording, or saying anything')
    .option('--here', 'opt this repository and its worktrees out; its agents get no MCP tools either')
    .action(({ here }: { here?: boolean }, command: Command) =>
      change(command, (pauses, { project }) =>
        here
          ? { ...pauses, projects: [...new Set([...pauses.projects, project])] }
          : { ...pauses, everywhere: true },
      ),
    );
  program
    .command('resume')
    .description('record again, here and wherever `pause --here` was not given')
    .action((_options, command: Command) =>
      change(command, ({ projects }, { root, project }) => {
        const ids = [project, ...ownIdsOf(homeFolder(), root)];
        return { everywhere: false, projects: projects.filter((id) => !ids.includes(id)) };
      }),
    );
}

function change(command: Command, how: (pauses: Pauses, here: Checkout) => Pauses): void {
  const home = homeFolder();
  const pauses = how(
    { everywhere: false, projects: [], ...readHomeFile(home, 'paused.json') },
    checkoutAt('.'),
  );
  writeHomeFile(home, 'paused.json', pauses);
  report(command, pauses, ({ everywhere, projects }) => {
    if (everywhere) return `Recording is paused, until \`${invocation()} resume\`.`;
    return projects.length > 0 ? `Recording is paused only in ${projects.join(', ')}.` : 'Recording is on.';
  });
}
