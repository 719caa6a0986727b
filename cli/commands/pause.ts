import type { Command } from 'commander';
import { checkoutAt, mainCheckoutOf } from '../checkout/identity.js';
import { homeFolder, type Pauses, readHomeFile, writeHomeFile } from '../home.js';
import { invocation, report } from '../output.js';

export function addPauseCommands(program: Command): void {
  program
    .command('pause')
    .description('stop the hooks from recording, or saying anything')
    .option('--here', 'opt this repository and its worktrees out; its agents get no MCP tools either')
    .action(({ here }: { here?: boolean }, command: Command) =>
      change(command, (pauses, project, main) =>
        here
          ? {
              ...pauses,
              projects: [...new Set([...pauses.projects, project])],
              checkouts: { ...pauses.checkouts, [main]: project },
            }
          : { ...pauses, everywhere: true },
      ),
    );
  program
    .command('resume')
    .description('record again, here and wherever `pause --here` was not given')
    .action((_options, command: Command) =>
      change(command, ({ projects, checkouts = {} }, project, main) => {
        const ids = [project, checkouts[main]];
        const others = Object.entries(checkouts).filter(([, id]) => !ids.includes(id));
        return {
          everywhere: false,
          projects: projects.filter((id) => !ids.includes(id)),
          checkouts: others.length > 0 ? Object.fromEntries(others) : undefined,
        };
      }),
    );
}

function change(command: Command, how: (pauses: Pauses, project: string, main: string) => Pauses): void {
  const home = homeFolder();
  const { root, project } = checkoutAt('.');
  const pauses = how(
    { everywhere: false, projects: [], ...readHomeFile(home, 'paused.json') },
    project,
    mainCheckoutOf(root),
  );
  writeHomeFile(home, 'paused.json', pauses);
  report(command, pauses, ({ everywhere, projects }) => {
    if (everywhere) return `Recording is paused, until \`${invocation()} resume\`.`;
    return projects.length > 0 ? `Recording is paused only in ${projects.join(', ')}.` : 'Recording is on.';
  });
}
