import type { Command } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import { FailureFilter, MOST_FAILURES } from '../../domain/contract/conversations.js';
import { type RecurringFailure, sortedBy } from '../../domain/learning/recurring.js';
import { parseInput } from '../../domain/parse.js';
import { Name } from '../../domain/scopes.js';
import type { Placement } from '../agents/transcripts/format.js';
import { wholeNumber } from '../arguments.js';
import { checkoutAt } from '../checkout/identity.js';
import { connect } from '../connect.js';
import { describeFailures, describeImport } from '../import/describe.js';
import { historyOf } from '../import/history.js';
import { importPaths } from '../import/run.js';
import { invocation, report } from '../output.js';

export function addImportCommand(program: Command): void {
  program
    .command('import [paths...]')
    .description(
      "import task records, transcripts and chat logs from files, folders or `-` (default: this checkout's transcripts)",
    )
    .option('-p, --project <id>', 'for conversations (default: the checkout that each ran in)')
    .option('-a, --agent-type <name>', 'for conversations (default: coding)')
    .action(async (given: string[], placement: Placement, command: Command) => {
      parseInput(Name.optional(), placement.project, ['--project']);
      parseInput(Name.optional(), placement.agentType, ['--agent-type']);
      const paths = given.length > 0 ? given : await historyOf(checkoutAt('.'));
      if (paths.length === 0)
        throw new Error('No agent has a transcript of this checkout. Name a file or folder.');
      const summary = await importPaths(connect(command, 'agent'), paths, placement);
      const news = summary.created + summary.extended > 0;
      const next = news ? `\n\n\`${invocation()} reflect\` draws their lessons now.` : '';
      report(command, summary, () => describeImport(summary) + next);
      if (summary.rejected > 0) process.exitCode = 1;
    });
  program
    .command('failures')
    .description('show the failures that recur most, what they cost and what fixed them')
    .option('-p, --project <id>', 'default: all')
    .option('--sort <by>', 'tasks (the default), or what was lost: actions, tokens or seconds')
    .option('--limit <count>', 'default: 10', wholeNumber)
    .action(async ({ limit = 10, ...options }: { limit?: number }, command: Command) => {
      const filter = parseInput(FailureFilter, options);
      const failures = await readFailures(connect(command, 'agent'), filter, limit);
      report(command, { failures }, () => describeFailures(failures) || 'No failure has been recorded.');
    });
}

async function readFailures(
  client: Client,
  filter: FailureFilter,
  count: number,
): Promise<RecurringFailure[]> {
  const failures: RecurringFailure[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listFailures({
      ...filter,
      cursor,
      limit: Math.min(count - failures.length, MOST_FAILURES),
    });
    failures.push(...page.failures);
    cursor = page.nextCursor ?? undefined;
  } while (cursor && failures.length < count);
  return sortedBy(filter.sort, failures);
}
