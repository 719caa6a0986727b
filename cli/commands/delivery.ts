import type { Command } from 'commander';
import { HOT_INDEX_TOKENS, type HotIndex } from '../../domain/context/hot-index.js';
import type { AgentType } from '../../domain/context/reader.js';
import { projectOption } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, report } from '../output.js';

/** The commands by which reviewers steer what tasks are given. */
export function addDeliveryCommands(program: Command): void {
  addHotIndex(program.command('hot').description("show a project's hot index, and pin memories in it"));
  addAgentTypes(
    program
      .command('agent-type')
      .description('limit an agent type to proven memory, or exempt it from the holdout'),
  );
}

function addHotIndex(hot: Command): void {
  hot
    .command('show', { isDefault: true })
    .description('show the hot index, and what curation last changed')
    .addOption(projectOption())
    .action(async ({ project }: { project: string }, command: Command) => {
      report(command, await connect(command, 'whoever').getHotIndex({ id: project }), describe);
    });
  const actions = [
    ['pin', 'keep a memory in the hot index, and so in every context'],
    ['unpin', 'leave its place to curation'],
  ] as const;
  for (const [action, description] of actions)
    hot
      .command(`${action} <id>`)
      .description(description)
      .addOption(projectOption())
      .action(async (memoryId: string, { project }: { project: string }, command: Command) => {
        report(command, await connect(command, 'person')[action]({ id: project, memoryId }), describe);
      });
}

function describe({ hotIndex: { text, tokens, entries, changes } }: { hotIndex: HotIndex }): string {
  if (entries.length === 0) return 'The hot index is empty. Reflection fills it from what recent tasks used.';
  const reasons = entries.map(({ memory, why, pinnedBy }) => [
    `  ${memory.id}`,
    pinnedBy ? `Pinned by ${pinnedBy}` : why,
  ]);
  const changed = changes.map(({ memoryId, change, why }) => [`  ${memoryId}`, change, why]);
  return [
    `${text}${tokens} of ${HOT_INDEX_TOKENS} tokens`,
    `Why\n${columns(reasons)}`,
    ...(changed.length > 0 ? [`Last changes\n${columns(changed)}`] : []),
  ].join('\n\n');
}

function addAgentTypes(types: Command): void {
  const row = ({ name, provenOnly, holdoutExempt }: AgentType): string[] => [
    name,
    provenOnly ? 'proven memory only' : 'all memory',
    holdoutExempt ? 'never held out' : '',
  ];
  types
    .command('list', { isDefault: true })
    .description('list the agent types that have settings')
    .action(async (_options, command: Command) => {
      report(command, await connect(command, 'whoever').listAgentTypes(), ({ agentTypes }) =>
        agentTypes.length > 0 ? columns(agentTypes.map(row)) : 'Every agent type gets all memory.',
      );
    });
  const actions = [
    ['limit', { provenOnly: true }, 'give it only proven memory, as suits an agent that talks to customers'],
    ['unlimit', { provenOnly: false }, 'give it lessons on trial too'],
    ['exempt', { holdoutExempt: true }, 'never withhold lessons from its tasks'],
    ['unexempt', { holdoutExempt: false }, 'let the holdout draw its tasks'],
  ] as const;
  for (const [action, change, description] of actions)
    types
      .command(`${action} <name>`)
      .description(description)
      .action(async (name: string, _options, command: Command) => {
        const reply = await connect(command, 'person').setAgentType({ name, ...change });
        report(command, reply, ({ agentType }) => columns([row(agentType)]));
      });
}
