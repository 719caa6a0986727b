import type { Command } from 'commander';
import { Role } from '../../domain/access.js';
import { NewToken } from '../../domain/contract/operations.js';
import { parseInput } from '../../domain/parse.js';
import { connect } from '../connect.js';
import { report, warn } from '../output.js';

export function addTokenCommands(program: Command): void {
  program
    .command('token')
    .description('manage tokens')
    .command('create', { isDefault: true })
    .description('create a token and print it, once')
    .option('--role <role>', Role.options.join(', '), 'agent')
    .option('--user <name>', 'whose it is (default: yours)')
    .option('--org <name>', 'its organisation (default: yours)')
    .action(async (options: object, command: Command) => {
      const request = parseInput(NewToken, options);
      // With a reviewer's token an agent could approve its own rules.
      const issued = await connect(command, request.role === 'agent' ? 'operator' : 'person').createToken(
        request,
      );
      warn(
        `A token with the ${issued.role} role, for ${issued.user} in ${issued.org}. It is not shown again.`,
      );
      report(command, issued, ({ token }) => token);
    });
}
