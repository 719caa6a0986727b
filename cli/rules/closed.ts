import { type Command, Option } from 'commander';
import { type Proposal, ProposalStatus } from '../../domain/rules/proposal.js';
import { oneLine } from '../../domain/text/clip.js';
import { wholeNumber } from '../arguments.js';
import { connect } from '../connect.js';
import { report } from '../output.js';
import { describeProposal } from './describe.js';
import type { QueueChoice } from './queue.js';

interface ClosedOptions extends QueueChoice {
  status?: ProposalStatus;
  cursor?: string;
  limit: number;
}

export function addClosedCommands(review: Command): void {
  review
    .command('closed')
    .description('print what was decided or has expired, the latest first')
    .addOption(new Option('--status <status>').choices(ProposalStatus.exclude(['pending']).options))
    .option('--cursor <cursor>', 'where the last page ended')
    .option('--limit <count>', 'how many', wholeNumber, 20)
    .action(async (_options, command: Command) => {
      const { step, origin, status, cursor, limit } = command.optsWithGlobals<ClosedOptions>();
      const filter = { closed: 'true', step, origin, status, cursor, limit };
      report(
        command,
        await connect(command, 'whoever').listProposals(filter),
        ({ proposals, nextCursor }) => {
          const more = nextCursor ? [`There are more: add --cursor ${nextCursor}`] : [];
          return [...proposals.map(describeClosed), ...more].join('\n\n') || 'No such proposal has closed.';
        },
      );
    });
  review
    .command('reopen <ids...>')
    .alias('undo')
    .description('put proposals back in the queue; for an approved one, this removes its rule')
    .action(async (ids: string[], _options, command: Command) => {
      const reply = await connect(command, 'person').reopenMany({ ids });
      if (reply.results.some((result) => 'error' in result)) process.exitCode = 1;
      const lines = reply.results.map((result, i) =>
        'error' in result ? `${ids[i]}: ${result.error.message}` : `${ids[i]} is back in the queue.`,
      );
      report(command, reply, () => lines.join('\n'));
    });
}

function describeClosed(proposal: Proposal): string {
  const { decidedAt, decidedBy, ruleId, reason } = proposal;
  const closing = [decidedAt, decidedBy && `by ${decidedBy}`, ruleId, reason && oneLine(reason)];
  return `${describeProposal(proposal)}\n  ${closing.filter(Boolean).join('  ')}`;
}
