import { confirm, isCancel } from '@clack/prompts';
import type { Command } from 'commander';
import which from 'which';
import { PROGRAMS } from '../../adapters/agent-model/agent-model.js';
import { homeFolder, readHomeFile, writeHomeFile } from '../../adapters/home.js';
import { MODEL_AGENTS, type ModelAgent, NO_MODEL } from '../../domain/model/agents.js';
import { chosenModel } from '../../server/model.js';
import { readSettings } from '../../server/settings.js';
import type { Agent } from '../agents/agent.js';
import { atTerminal } from '../connect.js';
import { invocation, print, warn } from '../output.js';

/** Rounded from docs/benchmarks.md. */
const TOKENS_PER_100_TASKS = 50_000;

/** With one of these set, a program bills that key in place of a subscription. */
const KEYS: Record<ModelAgent, string> = { 'claude-code': 'ANTHROPIC_API_KEY', codex: 'CODEX_API_KEY' };

export const isInstalled = (agent: ModelAgent): boolean =>
  which.sync(PROGRAMS[agent].command, { nothrow: true }) !== null;

/** What a person should know before their agent becomes the model. */
export function describeModelUse(agent: ModelAgent): string {
  const { title, overheadTokens } = PROGRAMS[agent];
  const count = (tokens: number): string => tokens.toLocaleString('en');
  const budget = count(readSettings(process.env).LESSONLOOP_MODEL_DAILY_TOKENS);
  const payer = process.env[KEYS[agent]] ? `billed to ${KEYS[agent]}` : "from your own plan's allowance";
  return [
    `Lessonloop can run ${title} in the background, with its tools off, to find more lessons and word them.`,
    "  Sent: excerpts of failures and their fixes (commands, errors, edited lines), tasks' titles, lessons,",
    "        corrections, feedback, findings in logs, projects' READMEs, and imported prompts that may hold an",
    '        instruction. Secrets are redacted first.',
    `  Cost: roughly ${count(TOKENS_PER_100_TASKS)} tokens for 100 tasks, plus reasoning and up to ${count(overheadTokens)} that ${title} adds to a call,`,
    `        ${payer}. It stops at ${budget} tokens a day.`,
  ].join('\n');
}

/** Offers one of the agents as the model, once. Only a person's own answer turns it on, so `--yes` does not. */
export async function offerModel(
  command: Command,
  agents: Agent[],
  yes: boolean,
  ask = askAtTerminal,
): Promise<void> {
  const { json, url } = command.optsWithGlobals();
  const { LESSONLOOP_MODEL, LESSONLOOP_URL } = process.env;
  const home = homeFolder();
  const isOthersServer = url || LESSONLOOP_URL || readHomeFile(home, 'server.json').joined;
  if (isOthersServer || LESSONLOOP_MODEL || chosenModel(home)) return;
  const agent = MODEL_AGENTS.find((one) => agents.some(({ id }) => id === one) && isInstalled(one));
  if (!agent) return;

  const say = json ? warn : print;
  say(`\n${describeModelUse(agent)}`);
  const answer = yes || json ? undefined : await ask(`Use ${PROGRAMS[agent].title} as the model?`);
  if (answer === undefined) return say(`It is off. \`${invocation()} model ${agent}\` turns it on.`);
  writeHomeFile(home, 'model.json', { model: answer ? agent : NO_MODEL });
  say(`Your answer is remembered. \`${invocation()} model ${answer ? NO_MODEL : agent}\` changes it.`);
}

/** Undefined if there is no one to ask, or they cancel. */
async function askAtTerminal(message: string): Promise<boolean | undefined> {
  const answer = atTerminal() ? await confirm({ message, initialValue: false }) : undefined;
  return isCancel(answer) ? undefined : answer;
}
