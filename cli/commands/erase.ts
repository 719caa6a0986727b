import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { Erased } from '../../domain/contract/access.js';
import { atTerminal, connect } from '../connect.js';
import { columns, report } from '../output.js';

export function addEraseCommands(program: Command): void {
  const erase = program.command('erase').description("erase a task's or a user's data for good");
  erase
    .command('task <id>')
    .description('erase a task, and the memories that rest on it alone')
    .option('-y, --yes', 'do not ask first')
    .action((id: string, _options, command: Command) =>
      eraseIfSure(command, `the task ${id}`, (client) => client.eraseTask({ id })),
    );
  erase
    .command('user <name>')
    .description("erase a user's tokens, tasks, personal memory and name")
    .option('-y, --yes', 'do not ask first')
    .action((name: string, _options, command: Command) =>
      eraseIfSure(command, `the user ${name}`, (client) => client.eraseUser({ name })),
    );
}

async function eraseIfSure(
  command: Command,
  what: string,
  erase: (client: Client) => Promise<{ erased: Erased }>,
): Promise<void> {
  const client = connect(command, 'person');
  if (!command.opts().yes && !(await confirmed(what)))
    throw new Error('Nothing was erased. It cannot be undone, so confirm it, or add --yes.');
  report(command, await erase(client), ({ erased }) => `Erased ${what}.\n${columns(Object.entries(erased))}`);
}

async function confirmed(what: string): Promise<boolean> {
  if (!atTerminal()) return false;
  const { confirm } = await import('@clack/prompts');
  return (
    (await confirm({ message: `Erase ${what} for good?`, initialValue: false, output: process.stderr })) ===
    true
  );
}
