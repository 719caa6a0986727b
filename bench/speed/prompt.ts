import { join } from 'node:path';
import { z } from 'zod';
import { HOOK_WAIT_MS } from '../../cli/hook/wait.js';
import { readLines } from '../../cli/lines.js';
import { warn } from '../../cli/output.js';
import { median, quantile } from '../../domain/logs/statistics.js';
import { projectScope, userScope } from '../../domain/scopes.js';
import { SECOND } from '../../domain/time.js';
import type { Undo } from '../../server/lifetime.js';
import { dataFolder } from '../data.js';
import { timeHook } from '../timed-node.js';
import { withUndo } from '../undo.js';
import type { Figure } from './figure.js';
import { importAndReflect } from './load.js';
import type { Options } from './options.js';
import { type Server, startEmbedded } from './servers.js';
import { writeTasks } from './tasks.js';
import { byTheClock } from './timing.js';

/** Real conversations of Claude Code, in one project. The longest has 680 actions. */
const HISTORY = 'entire-cli.jsonl.gz';
const PROMPT_EVERY = SECOND / 2;
const IDLE_PROMPTS = 10;
/** Every context holds the preference. Only a search finds the fact, which every other prompt asks for. */
const PREFERENCE = 'Write commit messages in British English.';
const FACT = 'The nightly release of the zebrafish exporter is signed on the build machine in Tromsø.';
const QUESTION = 'Where is the nightly release of the zebrafish exporter signed?';

const Past = z.object({ project: z.string(), title: z.string() });
type Past = z.infer<typeof Past>;

/** A prompt's hook while a history is imported and reflected on, on new servers until there are prompts enough. */
export async function timePrompts(options: Options, undo: Undo): Promise<Figure[]> {
  const { data, prompts } = options;
  const file = data ? join(dataFolder(data, 'tasks'), HISTORY) : await writeTasks(options, 1, undo);
  const past: Past[] = [];
  for await (const { text } of readLines(file)) past.push(Past.parse(JSON.parse(text)));

  const rounds: Round[] = [];
  while (rounds.flatMap(({ busy }) => busy).length < prompts) {
    warn('Prompting during an import and a reflection…');
    rounds.push(await withUndo(async (stop) => round(await startEmbedded({}, stop), file, past)));
  }
  const [idle, busy] = [rounds.flatMap((one) => one.idle), rounds.flatMap((one) => one.busy)];
  const times = busy.map(({ ms }) => ms);
  const answered = busy.filter(({ hasContext }) => hasContext).length;
  return [
    { name: "A first prompt's hook, idle, median", value: median(idle.map(({ ms }) => ms)), unit: 'ms' },
    { name: `  ${busy.length} during an import and a reflection, median`, value: median(times), unit: 'ms' },
    {
      name: '  99th percentile',
      value: quantile(times, 0.99),
      unit: 'ms',
      target: { most: HOOK_WAIT_MS / 2 },
    },
    { name: '  longest', value: Math.max(...times), unit: 'ms' },
    {
      name: '  given their context',
      value: (100 * answered) / busy.length,
      unit: '%',
      target: { least: 100 },
    },
    {
      name: '  the import and the reflection took',
      value: median(rounds.map((one) => one.seconds)),
      unit: 's',
    },
  ];
}

interface Prompt {
  ms: number;
  hasContext: boolean;
}

interface Round {
  idle: Prompt[];
  busy: Prompt[];
  seconds: number;
}

/** Each prompt opens a conversation, which is the dearest kind: it makes a task, and is owed the lessons for its request. */
async function round(server: Server & { home: string }, file: string, past: Past[]): Promise<Round> {
  const { client, home } = server;
  const { project } = Past.parse(past[0]);
  await client.remember({ scope: projectScope(project), text: FACT });
  const { user } = (await client.getIdentity()).identity;
  await client.remember({ scope: userScope(user), kind: 'preference', text: PREFERENCE });
  let turn = 0;
  const prompt = async (): Promise<Prompt> => {
    const asksForFact = ++turn % 2 === 0;
    const event = {
      hook_event_name: 'UserPromptSubmit',
      session_id: `conversation-${turn}`,
      cwd: home,
      prompt: asksForFact ? QUESTION : past[turn % past.length]?.title,
    };
    const { ms, output } = await timeHook(home, event, { LESSONLOOP_PROJECT: project });
    return { ms, hasContext: output.includes(PREFERENCE) && (!asksForFact || output.includes(FACT)) };
  };

  const idle = await byTheClock(PROMPT_EVERY, () => turn < IDLE_PROMPTS, prompt);
  if (!idle.some(({ hasContext }) => hasContext))
    throw new Error('No prompt was given its context, even by an idle server.');
  const { results: busy, seconds } = await importAndReflect(server, file, PROMPT_EVERY, prompt);
  // A context falls back on keywords without a word, which would make it look quicker.
  const { embeddings, failure } = (await client.getHealth()).health.search;
  if (failure || !embeddings) throw new Error(`The local embedder is not loaded. ${failure ?? ''}`);
  return { idle, busy, seconds };
}
