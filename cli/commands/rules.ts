import type { Command } from 'commander';
import type { OneRule } from '../../domain/contract/rules.js';
import { GLOBAL_STEP } from '../../domain/rules/proposal.js';
import type { RuleFilter } from '../../domain/rules/search.js';
import type { Step } from '../../domain/rules/step.js';
import { oneLine } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { connect } from '../connect.js';
import { columns, report, warn } from '../output.js';
import { describePair, describeProposal, describeRule, explainClash, warningsOf } from '../rules/describe.js';
import { addRulesImport } from '../rules/import.js';
import {
  fieldsFrom,
  type RuleOptions,
  type SettlementOptions,
  settlementFrom,
  withRuleOptions,
  withSettlementOptions,
} from '../rules/options.js';

export function addRuleCommands(program: Command): void {
  const rules = program.command('rules').description('list, write, propose and import rules');
  addReading(rules);
  addWriting(rules);
  addProposing(rules);
  addRulesImport(rules);
}

function warnOf(...steps: Step[]): void {
  for (const warning of steps.flatMap(warningsOf)) warn(warning);
}

function stepTable(steps: Step[]): string {
  const rows = steps.map(({ name, ruleCount, pendingProposals, characters, budget, agentTypes }) => [
    name,
    ruleCount,
    pendingProposals,
    `${Math.round((100 * characters) / budget)}%`,
    name === GLOBAL_STEP ? 'all' : agentTypes.join(', ') || 'none (only tasks that name it)',
  ]);
  return columns([['STEP', 'RULES', 'PROPOSALS', 'BUDGET', 'AGENT TYPES'], ...rows]);
}

function addReading(rules: Command): void {
  rules
    .command('list [step]', { isDefault: true })
    .description("list the steps, or one step's rules")
    .option('--removed', "the step's removed rules")
    .option('--text <words>', "those of the step's rules that contain these words")
    .option('-p, --project <id>', "leave out other projects' rules")
    .action(
      async (
        step: string | undefined,
        { removed, ...filter }: RuleFilter & { removed?: boolean },
        command: Command,
      ) => {
        const client = connect(command, 'whoever');
        if (!step) {
          const reply = await client.listSteps();
          report(command, reply, ({ steps }) => stepTable(steps));
          return warnOf(...reply.steps);
        }
        const reply = await client.listRules({ ...filter, step, removed: removed ? 'true' : undefined });
        report(
          command,
          reply,
          ({ rules }) => rules.map(describeRule).join('\n\n') || `No such rules in ${step}.`,
        );
        warnOf(reply.step);
      },
    );
  rules
    .command('show <id>')
    .description('show a rule with its source and revisions')
    .action(async (id: string, _options, command: Command) => {
      report(command, await connect(command, 'whoever').getRule({ id }), ({ rule }) => {
        const revisions = rule.revisions.map(
          ({ number, createdAt, actor, reason, text }) =>
            `${number}  ${createdAt}  ${actor}  ${oneLine(reason)}\n   ${oneLine(text)}`,
        );
        return `${describeRule(rule)}\n\nRevisions\n${revisions.join('\n')}`;
      });
    });
}

async function reportChange(command: Command, done: string, change: Promise<OneRule>): Promise<void> {
  const reply = await change.catch(explainClash);
  report(command, reply, ({ rule }) => `${done}\n${describeRule(rule)}`);
  warnOf(reply.step);
}

function addWriting(rules: Command): void {
  withRuleOptions(rules.command('add <step> <text>'))
    .description('add a rule to a step')
    .option('--from <id>', 'the lesson that it is made of')
    .action((step: string, text: string, options: RuleOptions & { from?: string }, command: Command) =>
      reportChange(
        command,
        'Added.',
        connect(command, 'person').addRule({ step, text, memoryId: options.from, ...fieldsFrom(options) }),
      ),
    );
  withRuleOptions(rules.command('edit <id> [text]'))
    .description('reword a rule, or change its limits')
    .option('--reason <text>')
    .action(
      (
        id: string,
        text: string | undefined,
        options: RuleOptions & { reason?: string },
        command: Command,
      ) => {
        const edit = { id, text, reason: options.reason, ...fieldsFrom(options) };
        return reportChange(command, 'Edited.', connect(command, 'person').editRule(edit));
      },
    );
  withSettlementOptions(rules.command('revert <id>'))
    .description('undo the removal or the latest rewording of a rule')
    .option('--to <revision>', 'take the words of this revision', wholeNumber)
    .action((id: string, options: SettlementOptions & { to?: number }, command: Command) => {
      const reversion = { id, revision: options.to, ...settlementFrom(options) };
      return reportChange(command, 'Reverted.', connect(command, 'person').revertRule(reversion));
    });
  rules
    .command('remove <id>')
    .description('remove a rule from its step')
    .option('--reason <text>')
    .action((id: string, { reason }: { reason?: string }, command: Command) => {
      const done = `Removed. \`rules revert ${id}\` brings it back.`;
      return reportChange(command, done, connect(command, 'person').removeRule({ id, reason }));
    });
  rules
    .command('bind <step> [agent-types...]')
    .description('set the agent types whose tasks get a step; with none, only tasks that name it do')
    .action(async (step: string, agentTypes: string[], _options, command: Command) => {
      const reply = await connect(command, 'person').bindStep({ step, agentTypes });
      report(command, reply, () => stepTable([reply.step]));
      warnOf(reply.step);
      for (const pair of reply.clashes) warn(describePair(pair));
    });
}

function addProposing(rules: Command): void {
  rules
    .command('propose <step> <text>')
    .description('ask a reviewer for a rule')
    .option('--task <id>', 'the task that shows the need')
    .option('-p, --project <id>', 'limit it to one project')
    .option('--path <glob>', 'limit it to these files; may be repeated', repeated)
    .action(
      async (step: string, text: string, options: RuleOptions & { task?: string }, command: Command) => {
        const { task: taskId, project, path: paths } = options;
        const reply = await connect(command, 'whoever').propose({ step, text, taskId, project, paths });
        report(command, reply, ({ proposal }) => describeProposal(proposal));
      },
    );
}
