import { type Command, Option } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { ProposalResults } from '../../domain/contract/rules.js';
import { Origin, type Proposal, type Review } from '../../domain/rules/proposal.js';
import { batches } from '../../domain/tally.js';
import { atTerminal, connect } from '../connect.js';
import { report, warn } from '../output.js';
import { describeCase, describeProposal, describeResult, explainClash } from '../rules/describe.js';
import { fieldsFrom, type RuleOptions, withRuleOptions } from '../rules/options.js';
import { fetchQueue, type QueueChoice } from '../rules/queue.js';

interface DecisionOptions extends RuleOptions {
  all?: boolean;
  text?: string;
  into?: string;
  reason?: string;
}

/** Each request is one transaction, and waits only so long for its decisions to be applied. */
const BATCH = 50;

export function addReviewCommands(program: Command): void {
  const review = program
    .command('review')
    .description('decide proposed rules, one by one with their evidence')
    .option('--step <name>', 'only those for this step')
    .addOption(new Option('--origin <origin>', 'only those from here').choices(Origin.options))
    .option('--held', 'also those that the weekly cap holds back')
    .action(async (choice: QueueChoice, command: Command) => {
      if (!atTerminal() || command.optsWithGlobals().json) return list(command);
      const { reviewInteractively } = await import('../rules/interactive-review.js');
      await reviewInteractively(connect(command, 'person'), choice);
    });
  review
    .command('list')
    .description('print the queue, best evidence first')
    .action((_options, command: Command) => list(command));
  withRuleOptions(review.command('approve [ids...]'))
    .description('approve proposals')
    .option('--all', 'the whole queue, or what --step and --origin choose of it')
    .option('--text <text>', 'approve it in these words')
    .option('--into <step>', 'approve it into another step')
    .action((ids: string[], options: DecisionOptions, command: Command) => {
      const { text, into: step } = options;
      return decide(command, ids, { decision: 'approve', text, step, ...fieldsFrom(options) });
    });
  review
    .command('reject [ids...]')
    .description('reject proposals, which then do not come back')
    .requiredOption('--reason <text>')
    .option('--all', 'the whole queue, or what --step and --origin choose of it')
    .action((ids: string[], { reason }: DecisionOptions, command: Command) =>
      decide(command, ids, { decision: 'reject', reason }),
    );
}

async function list(command: Command): Promise<void> {
  const choice = command.optsWithGlobals<QueueChoice>();
  report(command, await fetchQueue(connect(command, 'whoever'), choice), ({ proposals, held }) => {
    const blocks = proposals.map(
      (proposal) => `${describeProposal(proposal)}\n${describeCase(proposal).replace(/^(?=.)/gm, '  ')}`,
    );
    const more =
      held > 0 && !choice.held ? [`The weekly cap holds back ${held} more; --held shows them.`] : [];
    return [...(blocks.length > 0 ? blocks : ['Nothing waits for review.']), ...more].join('\n\n');
  });
}

async function decide(command: Command, given: string[], review: Review): Promise<void> {
  const { all = false, ...choice } = command.optsWithGlobals<QueueChoice & DecisionOptions>();
  if (all === given.length > 0) throw new Error('Give either the ids of proposals or --all.');
  if (!all && choice.step)
    throw new Error('--step chooses among --all. To approve into another step, use --into.');
  if (given.length !== 1 && (review.text || review.replaces))
    throw new Error('--text and --replace are for one proposal.');
  const client = connect(command, 'person');
  const [only] = given;
  if (only && given.length === 1) {
    const reply = await client.review({ id: only, ...review }).catch(explainClash);
    report(command, reply, ({ proposal }) => describeResult(proposal));
    return warnOfBudget(client, [reply.proposal], review);
  }

  const ids = all ? (await fetchQueue(client, choice)).proposals.map(({ id }) => id) : given;
  const results = await decideEach(client, ids, review);
  if (results.some((result) => 'error' in result)) process.exitCode = 1;
  const lines = results.map((result, i) =>
    'error' in result ? `${ids[i]}: ${result.error.message}` : describeResult(result.proposal),
  );
  report(command, { results }, () => lines.join('\n') || 'Nothing waits for review.');
  const decided = results.flatMap((result) => ('proposal' in result ? result.proposal : []));
  await warnOfBudget(client, decided, review);
}

async function warnOfBudget(client: Client, decided: Proposal[], review: Review): Promise<void> {
  const grown = decided.filter(({ status }) => status === 'approved').map(({ step }) => review.step ?? step);
  if (grown.length === 0) return;
  for (const { name, warning } of (await client.listSteps()).steps)
    if (warning && grown.includes(name)) warn(warning);
}

async function decideEach(
  client: Client,
  ids: string[],
  review: Review,
): Promise<ProposalResults['results']> {
  const results: ProposalResults['results'] = [];
  for (const batch of batches(ids, BATCH)) {
    const reviews = batch.map((id) => ({ id, ...review }));
    results.push(...(await client.reviewMany({ reviews })).results);
  }
  return results;
}
