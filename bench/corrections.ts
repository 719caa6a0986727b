import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { readLines } from '../cli/lines.js';
import { columns, report } from '../cli/output.js';
import { withTemporaryServer } from '../cli/service/temporary-server.js';
import type { Client } from '../clients/typescript/index.js';
import { readPrompt } from '../domain/conversations/prompt.js';
import { SAVE_REQUEST } from '../domain/conversations/wording.js';
import { parsed } from '../domain/text/parsed.js';
import { dataFolder, mean, percent } from './data.js';

const Prompt = z.object({ text: z.string(), lasting: z.boolean() });
type Prompt = z.infer<typeof Prompt> & { file: string };
type Judged = Prompt & { fate: 'kept' | 'asked' | 'passed' };

/** Its author wants it in that file, from which every agent will read it. */
const FOR_A_FILE = /\b(?:agents|claude)\.md\b/i;

interface Figures {
  file: string;
  lasting: number;
  ordinary: number;
  /** Of the lasting: kept at once, or put to the agent. */
  caught: number;
  ordinaryKept: number;
  ordinaryAsked: number;
}

interface Options {
  data: string;
  embeddings: boolean;
  mistakes?: boolean;
}

export function addCorrections(program: Command): void {
  program
    .command('corrections')
    .description('which prompts are kept as instructions, and which are put to the agent')
    .requiredOption('--data <folder>', 'holds labelled prompts (*.jsonl), each line {text, lasting}')
    .option('--no-embeddings', 'turn the embedder off')
    .option('--mistakes', 'list the lasting prompts that were missed, and the ordinary ones that were kept')
    .action(async ({ data, embeddings, mistakes }: Options, command: Command) => {
      const all = await readPrompts(dataFolder(data, 'prompts'));
      const prompts = all.filter(({ text, lasting }) => !(lasting && FOR_A_FILE.test(text)));
      const judged = await withTemporaryServer(
        (client) => judge(client, prompts),
        embeddings ? {} : { LESSONLOOP_EMBEDDINGS: 'off' },
      );
      const files = [...new Set(prompts.map(({ file }) => file))].map((name) =>
        figuresOf(
          name,
          judged.filter(({ file }) => file === name),
        ),
      );
      const wrong = judged.filter(({ lasting, fate }) => mistakes && fate === (lasting ? 'passed' : 'kept'));
      const result = { total: figuresOf('All', judged), files, leftOut: all.length - prompts.length, wrong };
      report(command, result, () =>
        [
          describe([...files, result.total]),
          `Left out, as they ask for a line in AGENTS.md or CLAUDE.md: ${result.leftOut}.`,
          ...wrong.map(({ lasting, text }) => `${lasting ? 'Missed' : 'Kept'}: ${JSON.stringify(text)}`),
        ].join('\n'),
      );
    });
}

async function readPrompts(folder: string): Promise<Prompt[]> {
  const prompts: Prompt[] = [];
  for (const file of (await readdir(folder)).filter((name) => name.endsWith('.jsonl')).sort()) {
    for await (const { text, number } of readLines(join(folder, file))) {
      if (text.trim() === '') continue;
      const { data } = Prompt.safeParse(parsed(text));
      if (!data) throw new Error(`${file}, line ${number}: must be JSON with "text" and "lasting".`);
      prompts.push({ ...data, file });
    }
  }
  if (prompts.length === 0) throw new Error(`${folder} holds no *.jsonl file of labelled prompts.`);
  return prompts;
}

/** Sends the prompts as the hooks of one conversation would, and reads the answer. */
async function judge(client: Client, prompts: Prompt[]): Promise<Judged[]> {
  await client.search({ query: 'This waits until the embedder has loaded' });
  const judged: Judged[] = [];
  const start = Date.now();
  for (const [i, prompt] of prompts.entries()) {
    const place = {
      conversation: 'bench',
      project: 'bench',
      root: '/',
      at: new Date(start + i).toISOString(),
    };
    const { answer } = await client.sendEvents({
      event: { ...place, type: 'prompt', hears: true, ...readPrompt(prompt.text) },
    });
    const unkept = answer.context.includes(SAVE_REQUEST) ? 'asked' : 'passed';
    judged.push({ ...prompt, fate: answer.notice.includes('will remember') ? 'kept' : unkept });
  }
  return judged;
}

function figuresOf(file: string, judged: Judged[]): Figures {
  const [lasting, ordinary] = [judged.filter((one) => one.lasting), judged.filter((one) => !one.lasting)];
  return {
    file,
    lasting: lasting.length,
    ordinary: ordinary.length,
    caught: mean(lasting.map(({ fate }) => Number(fate !== 'passed'))),
    ordinaryKept: mean(ordinary.map(({ fate }) => Number(fate === 'kept'))),
    ordinaryAsked: mean(ordinary.map(({ fate }) => Number(fate === 'asked'))),
  };
}

function describe(rows: Figures[]): string {
  return columns([
    ['', 'Lasting', 'Kept or put to the agent', 'Ordinary', 'Kept', 'Put to the agent'],
    ...rows.map(({ file, lasting, ordinary, caught, ordinaryKept, ordinaryAsked }) => [
      file,
      lasting,
      lasting > 0 ? percent(caught) : '',
      ordinary,
      percent(ordinaryKept),
      percent(ordinaryAsked),
    ]),
    ['Target', '', 'at least 75%', '', 'at most 0.5%', 'at most 20%'],
  ]);
}
