import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { importPaths } from '../cli/import/run.js';
import { columns, report } from '../cli/output.js';
import { runToEnd } from '../cli/run-playbook.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import type { Client } from '../clients/typescript/index.js';
import type { Counts, PlaybookName } from '../domain/playbooks.js';
import { toName } from '../domain/scopes.js';
import { addCounts } from '../domain/tally.js';
import { dataFolder } from './data.js';

const READMES = 6;

/** Model-written, since the public tasks come with no feedback. The last two ask for no rule. */
const FEEDBACK = [
  ['rejected', 'It offered a refund without asking for the booking code.'],
  ['rejected', 'Never change a cabin class before the customer confirms the price.'],
  ['rejected', 'You should have checked the baggage allowance first.'],
  ['rejected', 'The reply was far too long and full of jargon.'],
  ['rejected', 'Do not send certificates to customers who did not complain.'],
  ['rejected', 'It forgot to mention the cancellation fee.'],
  ['approved', 'Great work, thanks for the quick rebooking!'],
  ['approved', 'Is the Denver flight usually this full?'],
] as const;

/** Each text that the playbooks left, by what it is about. */
type Texts = Map<string, string>;

interface Figures {
  counts: Counts;
  errors: string[];
  texts: number;
  changes: { subject: string; plain?: string; worded?: string }[];
}

export function addModel(program: Command): void {
  program
    .command('model')
    .description('what the model at OPENAI_BASE_URL, named by LESSONLOOP_MODEL, changes in what is learned')
    .requiredOption('--data <folder>', 'holds tasks/*.jsonl and markdown/readmes/*.md')
    .action(async ({ data }: { data: string }, command: Command) => {
      const settings = Object.fromEntries(
        Object.entries(process.env).filter(([name]) => /^(?:LESSONLOOP_MODEL|OPENAI)(?:_|$)/.test(name)),
      );
      if (!settings.LESSONLOOP_MODEL)
        throw new Error('Set LESSONLOOP_MODEL, and OPENAI_BASE_URL or OPENAI_API_KEY.');
      const learnWith = (env: NodeJS.ProcessEnv): ReturnType<typeof learn> =>
        withTemporaryServer((client) => learn(client, data), { LESSONLOOP_EMBEDDINGS: 'off', ...env });
      const plain = await learnWith({});
      const { texts, ...ran } = await learnWith(settings);
      const changes = [...new Set([...plain.texts.keys(), ...texts.keys()])]
        .map((subject) => ({ subject, plain: plain.texts.get(subject), worded: texts.get(subject) }))
        .filter(({ plain, worded }) => plain !== worded);
      report(command, { ...ran, texts: plain.texts.size, changes }, describe);
    });
}

async function learn(
  client: Client,
  data: string,
): Promise<{ texts: Texts; counts: Counts; errors: string[] }> {
  const playbooks: PlaybookName[] = ['reflection', 'log-analysis', 'project-summaries'];
  for (const name of playbooks) await client.schedulePlaybook({ name, paused: true });
  await importPaths(client, [dataFolder(data, 'tasks')], {});
  const folder = dataFolder(data, 'markdown/readmes');
  const readmes = (await readdir(folder)).filter((name) => name.endsWith('.md') && name !== 'SOURCE.md');
  for (const name of readmes.sort().slice(0, READMES))
    await client.putReadme({ id: toName(name, 'readme'), text: await readFile(join(folder, name), 'utf8') });
  for (const [i, [verdict, text]] of FEEDBACK.entries()) {
    const id = `feedback-${i}`;
    await client.startTask({ id, project: 'desk', agentType: 'support', title: 'Help with a booking' });
    await client.giveFeedback({ id, verdict, text });
  }

  let counts: Counts = {};
  const errors: string[] = [];
  for (const name of playbooks) {
    const run = await runToEnd(client, name);
    counts = addCounts(counts, run.counts);
    if (run.error) errors.push(run.error);
  }
  return { texts: await textsOf(client), counts, errors };
}

async function textsOf(client: Client): Promise<Texts> {
  const { memories } = await client.listMemories({ limit: 1_000 });
  const { proposals } = await client.listProposals({ limit: 1_000 });
  return new Map([
    ...memories.map(({ scope, signature, key, title, text }): [string, string] => [
      `${scope} ${signature ?? key ?? title}`,
      text,
    ]),
    ...proposals.map(({ taskIds, text }): [string, string] => [`proposal ${taskIds.toSorted()}`, text]),
  ]);
}

function describe({ counts, errors, texts, changes }: Figures): string {
  const totals = [
    ...Object.entries(counts),
    ['texts with no model', texts],
    ['changed by it', changes.length],
  ];
  const pairs = changes.map(
    ({ subject, plain = '(none)', worded = '(none)' }) =>
      `${subject}\n  without: ${plain}\n  with:    ${worded}`,
  );
  return [...pairs, columns(totals), ...errors].join('\n\n');
}
