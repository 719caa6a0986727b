import type { Command } from 'commander';
import { Role } from '../../domain/access.js';
import type { TokenRecord } from '../../domain/contract/access.js';
import { type IssuedToken, NewToken } from '../../domain/contract/operations.js';
import { parseInput } from '../../domain/parse.js';
import { Name } from '../../domain/scopes.js';
import { readSettings } from '../../server/settings.js';
import { connect } from '../connect.js';
import { columns, report, warn } from '../output.js';

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('manage tokens');
  token
    .command('create', { isDefault: true })
    .description('create a token and print it, once')
    .option('--role <role>', Role.options.join(', '), 'agent')
    .option('--user <name>', 'whose it is (default: yours)')
    .option('--org <name>', 'its organisation (default: yours)')
    .action(async (options: object, command: Command) => {
      const request = parseInput(NewToken, options);
      // With a reviewer's token an agent could approve its own rules.
      const client = connect(command, request.role === 'agent' ? 'operator' : 'person');
      showIssued(command, await client.createToken(request));
    });
  token
    .command('list')
    .description('list tokens, without their secrets')
    .option('--user <name>', "only this user's")
    .option('--org <name>', 'of this organisation (default: yours)')
    .action(async (filter: { user?: string; org?: string }, command: Command) => {
      const client = connect(command, 'operator');
      const tokens: TokenRecord[] = [];
      let cursor: string | undefined;
      do {
        const page = await client.listTokens({ ...filter, cursor });
        tokens.push(...page.tokens);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      report(command, { tokens }, () => (tokens.length > 0 ? table(tokens) : 'No tokens.'));
    });
  token
    .command('revoke <id>')
    .description('revoke a token, with its dashboard sessions and the agent tokens made from it')
    .action(async (id: string, _options, command: Command) => {
      const reply = await connect(command, 'person').revokeToken({ id });
      report(command, reply, ({ token: { role, user } }) => `Revoked ${id}, a token of ${user} (${role}).`);
    });
  token
    .command('first-admin')
    .description('create a token for the first admin, directly in the database at LESSONLOOP_DATABASE_URL')
    .requiredOption('--user <name>', 'whose it is')
    .action(async ({ user }: { user: string }, command: Command) => {
      showIssued(command, await firstAdmin(parseInput(Name, user, ['user'])));
    });
}

async function firstAdmin(user: string): Promise<IssuedToken> {
  const settings = readSettings(process.env);
  if (!settings.LESSONLOOP_DATABASE_URL)
    throw new Error(
      "Set LESSONLOOP_DATABASE_URL. An embedded server keeps its first admin's token in admin.json.",
    );
  const { openLog, STDERR } = await import('../../adapters/log.js');
  const { migratedDatabase } = await import('../../server/database.js');
  const { issueFirstAdmin } = await import('../../services/access/tokens.js');
  const db = await migratedDatabase(settings, openLog(STDERR, 'warn'));
  return issueFirstAdmin(db, user, new Date()).finally(db.close);
}

function showIssued(command: Command, issued: IssuedToken): void {
  const { id, role, user, org } = issued;
  warn(`A token with the ${role} role, for ${user} in ${org} (${id}). It is not shown again.`);
  report(command, issued, ({ token }) => token);
}

function table(tokens: TokenRecord[]): string {
  const note = ({ revokedAt, parentId, firstAdmin }: TokenRecord): string => {
    if (revokedAt) return `revoked ${revokedAt.slice(0, 10)}`;
    if (parentId) return `made from ${parentId}`;
    return firstAdmin ? 'first admin' : '';
  };
  return columns([
    ['Id', 'User', 'Role', 'Created', ''],
    ...tokens.map((each) => [each.id, each.user, each.role, each.createdAt.slice(0, 10), note(each)]),
  ]);
}
