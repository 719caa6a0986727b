import type { Command } from 'commander';
import { repeated, wholeNumber } from '../arguments.js';
import { projectOption } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { report, warn } from '../output.js';
import { brief } from './memory.js';

interface ContextOptions {
  project: string;
  agentType: string;
  step?: string[];
  path?: string[];
  budget?: number;
}

export function addRecallCommands(program: Command): void {
  program
    .command('context [title]')
    .description('print the context that a task would get')
    .addOption(projectOption())
    .option('-a, --agent-type <name>', 'the kind of agent', 'coding')
    .option('--step <name>', 'a step whose rules apply; may be repeated', repeated)
    .option('--path <path>', 'a file that the task concerns; may be repeated', repeated)
    .option('--budget <characters>', 'default: 6000', wholeNumber)
    .action(
      async (
        title: string | undefined,
        { step: steps, path: paths, ...options }: ContextOptions,
        command: Command,
      ) => {
        const reply = await connect(command, 'agent').getContext({
          title: title ?? '(untitled)',
          steps,
          paths,
          ...options,
        });
        if (reply.context.text === '')
          warn(
            reply.context.omitted > 0 ? 'Nothing fits that budget.' : 'Nothing is known for such a task yet.',
          );
        report(command, reply, ({ context }) => context.text);
      },
    );
  program
    .command('search <query...>')
    .description('search memory')
    .option('-p, --project <id>')
    .option('-a, --agent-type <name>')
    .option('--scope <scope>', 'may be repeated', repeated)
    .option('--limit <count>', 'default: 10', wholeNumber)
    .action(
      async (words: string[], { scope: scopes, ...options }: { scope?: string[] }, command: Command) => {
        const reply = await connect(command, 'whoever').search({
          query: words.join(' '),
          scopes,
          ...options,
        });
        report(command, reply, ({ results }) => results.map(brief).join('\n\n') || 'Nothing matches.');
      },
    );
}
