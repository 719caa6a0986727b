import type { Command } from 'commander';
import type { Context } from '../../domain/context/context.js';
import { inert } from '../../domain/context/quote.js';
import { LAYER_NAMES, type RecalledPart } from '../../domain/context/recall.js';
import type { Provider } from '../../domain/providers.js';
import type { ScoredTask } from '../../domain/search/search.js';
import { clip } from '../../domain/text/clip.js';
import { repeated, wholeNumber } from '../arguments.js';
import { checkoutAt } from '../checkout/identity.js';
import { instructionsOf } from '../checkout/instructions.js';
import { projectOption } from '../checkout/project-option.js';
import { connect } from '../connect.js';
import { columns, report, warn } from '../output.js';
import { brief } from './memory.js';

export function addRecallCommands(program: Command): void {
  addContext(program);
  addSearch(program);
  addRecall(program);
}

interface SituationOptions {
  project: string;
  agentType: string;
  step?: string[];
  path?: string[];
  operation?: string;
  stage?: string;
}

function withSituation(command: Command): Command {
  return command
    .addOption(projectOption())
    .option('-a, --agent-type <name>', 'the kind of agent', 'coding')
    .option('--step <name>', 'a step whose rules apply; may be repeated', repeated)
    .option('--path <path>', 'a file that the task concerns; may be repeated', repeated)
    .option('--operation <name>', 'what the task does, such as edit or deploy')
    .option('--stage <name>', 'how far the task is, such as plan or review');
}

function addContext(program: Command): void {
  type Options = SituationOptions & { budget?: number; explain?: boolean; whyNot?: string[] };
  withSituation(program.command('context [title]'))
    .description('print the context that a task would get')
    .option('--budget <characters>', 'default: 6000', wholeNumber)
    .option('--explain', 'also say why each memory was given or left out')
    .option('--why-not <id>', 'explain the absence of this memory; may be repeated', repeated)
    .action(async (title: string | undefined, options: Options, command: Command) => {
      const { step: steps, path: paths, whyNot, explain, ...rest } = options;
      const { project, root } = checkoutAt(process.cwd());
      const reply = await connect(command, 'agent').getContext({
        instructions: project === options.project ? instructionsOf(root) : undefined,
        title: title ?? '(untitled)',
        steps,
        paths,
        explain: whyNot ?? explain,
        ...rest,
      });
      if (reply.context.text === '')
        warn(
          reply.context.omitted > 0 ? 'Nothing fits that budget.' : 'Nothing is known for such a task yet.',
        );
      report(command, reply, ({ context }) => explained(context));
    });
}

function explained({ text, items, leftOut }: Context): string {
  if (!leftOut) return text;
  const row = (id: string, title: string, why: string): string[] => [
    `  ${id}`,
    clip(inert(title), 40),
    inert(why),
  ];
  const sections = {
    Given: items.map(({ id, title, whyApplied }) => row(id, title, whyApplied)),
    'Left out': leftOut.map(({ id, title, why }) => row(id, title, why)),
  };
  const reasons = Object.entries(sections).map(
    ([heading, rows]) => `${heading}\n${rows.length > 0 ? columns(rows) : '  nothing'}`,
  );
  return [text, ...reasons].join('\n\n').trimStart();
}

function addSearch(program: Command): void {
  program
    .command('search <query...>')
    .description('search memory, or past tasks')
    .option('-p, --project <id>')
    .option('-a, --agent-type <name>')
    .option('--scope <scope>', 'may be repeated', repeated)
    .option('--tasks', 'search past tasks and their journals')
    .option('--limit <count>', 'default: 10', wholeNumber)
    .action(async (words: string[], options: { scope?: string[]; tasks?: boolean }, command: Command) => {
      const { scope: scopes, tasks, ...rest } = options;
      const [client, request] = [connect(command, 'whoever'), { query: words.join(' '), ...rest }];
      if (tasks)
        return report(command, await client.searchTasks(request), ({ results }) =>
          listed(results.map(journal)),
        );
      const reply = await client.search({ ...request, scopes });
      warnOf(reply.unavailable);
      report(command, reply, ({ results }) => listed(results.map(brief)));
    });
}

function addRecall(program: Command): void {
  withSituation(program.command('recall <request...>'))
    .description('answer each part of a request from the cheapest layer that can')
    .action(
      async (words: string[], { step: steps, path: paths, ...rest }: SituationOptions, command: Command) => {
        const reply = await connect(command, 'whoever').recall({
          query: words.join(' '),
          steps,
          paths,
          ...rest,
        });
        warnOf(reply.unavailable);
        report(command, reply, ({ parts }) => parts.map(answered).join('\n\n'));
      },
    );
}

function answered({ query, layer, memories, tasks }: RecalledPart): string {
  const from = layer ? `${layer}, ${LAYER_NAMES[layer]}` : 'no layer answers it';
  const answers = [...memories.map(brief), ...tasks.map(journal)];
  return [`${query} (${from})`, ...answers.map((answer) => answer.replace(/^/gm, '  '))].join('\n');
}

function journal({ task, attempts }: ScoredTask): string {
  const lines = [
    task.title,
    ...attempts.map(({ number, tried, result, lesson }) => `${number}. ${tried}: ${result}. ${lesson}`),
    ...(task.summary ? [task.summary] : []),
  ];
  const heading = `${task.id}  ${task.project}  ${task.outcome ?? task.status}  ${task.startedAt.slice(0, 10)}`;
  return [heading, ...lines.map((line) => `  ${clip(inert(line), 300)}`)].join('\n');
}

const listed = (results: string[]): string => results.join('\n\n') || 'Nothing matches.';

function warnOf(unavailable: Provider[] = []): void {
  for (const provider of unavailable) warn(`The ${provider.replace('-', ' ')} could not be read.`);
}
