import { type Command, Option } from 'commander';
import type { Client } from '../../clients/typescript/index.js';
import type { ProposalResults } from '../../domain/contract/rules.js';
import { REVIEW_BATCH } from '../../domain/limits.js';
import { Origin, type Proposal, type Review } from '../../domain/rules/proposal.js';
import { batches } from '../../domain/tally.js';
import { atTerminal, connect } from '../connect.js';
import { report, warn } from '../output.js';
import { addClosedCommands } from '../rules/closed.js';
import {
  describeCase,
  describeProposal,
  describeResult,
  explainClash,
  warningsOf,
} from '../rules/describe.js';
import { fieldsFrom, type RuleOptions, withRuleOptions } from '../rules/options.js';
import { fetchQueue, heldBack, type QueueChoice } from '../rules/queue.js';

interface DecisionOptions extends RuleOptions {
  all?: boolean;
  text?: string;
  into?: string;
  reason?: string;
}

const NOTHING_WAITS = 'Nothing waits for review.';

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
  addClosedCommands(review);
}

async function list(command: Command): Promise<void> {
  const choice = command.optsWithGlobals<QueueChoice>();
  report(command, await fetchQueue(connect(command, 'whoever'), choice), ({ proposals, held }) => {
    const blocks = proposals.map(
      (proposal) => `${describeProposal(proposal)}\n${describeCase(proposal).replace(/^(?=.)/gm, '  ')}`,
    );
    return [...blocks, heldBack(held, choice)].filter(Boolean).join('\n\n') || NOTHING_WAITS;
  });
}

async function decide(command: Command, given: string[], review: Review): Promise<void> {
  const { all = false, ...choice } = command.optsWithGlobals<QueueChoice & DecisionOptions>();
  if (all === given.length > 0) throw new Error('Give either the ids of proposals or --all.');
  if (!all && choice.step)
    throw new Error('--step chooses among --all. To approve into another step, use --into.');
  if (given.length !== 1 && (review.text || review.replaces || review.replacesAll))
    throw new Error('--text and --replace are for one proposal.');
  const client = connect(command, 'person');
  const [only] = given;
  if (only && given.length === 1) {
    const reply = await client.review({ id: only, ...review }).catch(explainClash);
    report(command, reply, ({ proposal }) => describeResult(proposal));
    return warnOfRules(client, [reply.proposal], review);
  }

  const queue = all ? await fetchQueue(client, choice) : undefined;
  const ids = queue?.proposals.map(({ id }) => id) ?? given;
  const results = await decideEach(client, ids, review);
  if (results.some((result) => 'error' in result)) process.exitCode = 1;
  const lines = results.map((result, i) =>
    'error' in result ? `${ids[i]}: ${result.error.message}` : describeResult(result.proposal),
  );
  report(
    command,
    { results },
    () => [...lines, heldBack(queue?.held ?? 0, choice)].filter(Boolean).join('\n') || NOTHING_WAITS,
  );
  const decided = results.flatMap((result) => ('proposal' in result ? result.proposal : []));
  await warnOfRules(client, decided, review);
}

async function warnOfRules(client: Client, decided: Proposal[], review: Review): Promise<void> {
  const approved = decided.filter(({ status }) => status === 'approved');
  if (approved.length === 0) return;
  for (const { ruleId, notice } of approved) {
    const told = review.text && ruleId ? (await client.getRule({ id: ruleId })).rule.notice : notice;
    if (told) warn(`${ruleId}: ${told}`);
  }
  const grown = approved.map(({ step }) => review.step ?? step);
  const { steps } = await client.listSteps();
  for (const warning of steps.filter(({ name }) => grown.includes(name)).flatMap(warningsOf)) warn(warning);
}

async function decideEach(
  client: Client,
  ids: string[],
  review: Review,
): Promise<ProposalResults['results']> {
  const results: ProposalResults['results'] = [];
  for (const batch of batches(ids, REVIEW_BATCH)) {
    const reviews = batch.map((id) => ({ id, ...review }));
    results.push(...(await client.reviewMany({ reviews })).results);
  }
  return results;
}
