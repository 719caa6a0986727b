import type { Command } from 'commander';
import { unique } from '../domain/tally.js';

/** The headings of `lessonloop --help`, in order, each with its commands. */
const GROUPS = {
  'Start here:': 'init up demo open status',
  'Set up your agents:': 'doctor model pause resume uninstall install-global',
  'Learn from your work:': 'import reflect scan loop task failures projects',
  'Ask memory:': 'search recall context hot advice',
  'Change memory:': 'remember forget memory cite verify checks share vault agent-type',
  'Review rules:': 'review rules learnings procedures',
  'See how it goes:': 'impact health logs',
  'Run the server:': 'down service playbooks retry backup restore erase',
  'Run it for a team:': 'token login logout api worker migrate',
  'Started by agents:': 'hook mcp',
};

/** Puts the program's commands under their headings. Commander would list them in the order in which they were added. */
export function groupCommands(program: Command): void {
  const listed = Object.entries(GROUPS).flatMap(([heading, names]) =>
    names.split(' ').flatMap((name) => {
      const command = program.commands.find((each) => each.name() === name);
      return command?.helpGroup(heading) ?? [];
    }),
  );
  Object.assign(program, { commands: unique([...listed, ...program.commands]) });
  program.commandsGroup('More:').helpCommand(true);
}
