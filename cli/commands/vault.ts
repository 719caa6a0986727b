import type { Command } from 'commander';
import { plural } from '../../domain/text/clip.js';
import type { DeletionDecision, VaultStatus } from '../../domain/vault/status.js';
import { wholeNumber } from '../arguments.js';
import { type Authority, connect } from '../connect.js';
import { columns, invocation, report } from '../output.js';

const SHOWN_PATHS = 10;

export function addVaultCommands(program: Command): void {
  const vault = program.command('vault').description('see the state of the Markdown vault');
  vault
    .command('status', { isDefault: true })
    .description('show its files by scope, and those that need a person')
    .action(async (_options, command: Command) => {
      report(command, await connect(command, 'operator').getVault(), ({ vault }) => describe(vault));
    });
  vault
    .command('confirm')
    .description('forget the memories whose files vanished together')
    .option('--count <number>', 'only if this many files vanished', wholeNumber)
    .action(({ count }: { count?: number }, command: Command) =>
      decide(command, 'person', { decision: 'forget', ifCount: count }),
    );
  vault
    .command('restore')
    .description('write the files that vanished together again')
    .action((_options, command: Command) => decide(command, 'operator', { decision: 'restore' }));
}

async function decide(command: Command, authority: Authority, decision: DeletionDecision): Promise<void> {
  report(command, await connect(command, authority).decideDeletions(decision), ({ count }) => {
    if (count === 0) return 'No vanished files wait for a decision.';
    const files = plural(count, 'file');
    return decision.decision === 'forget' ? `Forgetting what ${files} held.` : `Writing ${files} again.`;
  });
}

function describe({ files, pending, errors, conflicts, vanished }: VaultStatus): string {
  const list = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join('\n')] : [];
  const unshown = vanished.count - SHOWN_PATHS;
  return [
    files.length > 0
      ? columns([['Scope', 'Files'], ...files.map(({ scope, count }) => [scope, count.toLocaleString('en')])])
      : 'The vault has no files.',
    ...(pending > 0 ? [`Waiting to be written: ${plural(pending, 'change')}.`] : []),
    ...list(
      'Left untouched:',
      errors.map(({ path, line, message }) => `${path}${line ? `:${line}` : ''}: ${message}`),
    ),
    ...list('Edited on both sides, and showing both:', conflicts),
    ...list(`${plural(vanished.count, 'file')} vanished, and nothing is forgotten yet:`, [
      ...vanished.paths.slice(0, SHOWN_PATHS),
      ...(unshown > 0 ? [`and ${unshown.toLocaleString('en')} more`] : []),
    ]),
    ...(vanished.count > 0
      ? [
          `To forget them: ${invocation()} vault confirm --count ${vanished.count}\nTo get them back: ${invocation()} vault restore`,
        ]
      : []),
  ].join('\n\n');
}
