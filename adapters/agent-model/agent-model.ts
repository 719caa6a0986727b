import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { AgentModelName, ModelAgent } from '../../domain/model/agents.js';
import { DEFAULT_CONTEXT, promptCharacters, replyTokens } from '../../domain/model/size.js';
import { MINUTE } from '../../domain/time.js';
import {
  type ChatModel,
  type ChatSettings,
  jsonIn,
  jsonSchemaOf,
  ModelFailure,
  promptTokens,
  type Question,
} from '../chat-model.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import type { Invocation, Outcome, Problem, Program } from './program.js';
import { takeTurns } from './turns.js';

export const PROGRAMS: Record<ModelAgent, Program> = { 'claude-code': claudeCode, codex };

/** Calls wait for each other within the time that `withModel` in workflows/proxies.ts allows. */
const TIMEOUT = 10 * MINUTE;

interface AgentSettings extends AgentModelName, Pick<ChatSettings, 'name' | 'context' | 'effort'> {
  /** Where the program finds itself and its login. */
  env?: NodeJS.ProcessEnv;
  now?: () => number;
}

/** The user's own agent as the model: each question is one run of its program. */
export function openAgentModel(settings: AgentSettings): ChatModel {
  const { name, model, effort, context = DEFAULT_CONTEXT, env = process.env, now = Date.now } = settings;
  const program = PROGRAMS[settings.agent];
  const turns = takeTurns(program.title, now);
  const asked = (question: Question<unknown>): number => promptTokens(question) + program.overheadTokens;

  async function run(question: Question<unknown>, allowed: number): Promise<Outcome & Ended> {
    const { instructions, prompt, signal: cancelled } = question;
    if (cancelled?.aborted) throw new ModelFailure('The call was cancelled.', { retryable: true, tokens: 0 });
    const { most } = replyTokens(allowed - asked(question), effort);
    const request = {
      instructions,
      prompt,
      schema: jsonSchemaOf(question),
      replyTokens: most,
      model,
      effort,
    };
    const deadline = AbortSignal.timeout(TIMEOUT);
    const signal = AbortSignal.any(cancelled ? [deadline, cancelled] : [deadline]);
    const ended = await runProgram(program.command, program.invocation(request, env), env, signal);
    if (deadline.aborted) throw new ModelFailure(`${program.title} timed out.`, { retryable: true });
    if (signal.aborted) throw new ModelFailure('The call was cancelled.', { retryable: true });
    return { ...ended, ...program.outcome(ended.stdout) };
  }

  return {
    name,
    promptCharacters: promptCharacters(context, effort),
    inTurn: turns.take,
    cost(question) {
      const { least, most } = replyTokens(Number.POSITIVE_INFINITY, effort);
      return { least: asked(question) + least, most: asked(question) + most };
    },
    async ask(question, allowed = Number.POSITIVE_INFINITY) {
      const { answer, problem, resetsAt, tokens, ...ended } = await run(question, allowed);
      if (problem === 'limit') throw turns.pause(resetsAt);
      if (problem) throw refusal(program, problem);
      if (answer === undefined) throw breakdown(program, ended, tokens);
      const parsed = question.schema.safeParse(jsonIn(answer));
      // A provider that counts nothing is charged what was booked.
      const spent = tokens || undefined;
      if (parsed.success) return { answer: parsed.data, tokens: spent };
      const message = `${program.title} did not answer with the JSON that it was asked for.`;
      throw new ModelFailure(message, { retryable: true, tokens: spent });
    },
  };
}

function refusal({ title, loginCommand }: Program, problem: Exclude<Problem, 'limit'>): ModelFailure {
  const messages = {
    login: `${title}'s login has expired, or it has none. Run \`${loginCommand}\`.`,
    model: `${title} does not offer this model. Name another after the colon in LESSONLOOP_MODEL.`,
    unreachable: `${title} cannot reach its server.`,
  };
  return new ModelFailure(messages[problem], { retryable: problem === 'unreachable', tokens: 0 });
}

function breakdown(
  { title, command }: Program,
  { code, stdout, stderr }: Ended,
  tokens?: number,
): ModelFailure {
  const neverRan = { retryable: false, tokens: 0 };
  if (code === 'ENOENT' || code === 'EACCES')
    return new ModelFailure(
      `${title} cannot be started: \`${command}\` is not on the server's PATH.`,
      neverRan,
    );
  if (/unknown (?:option|feature|configuration)|unexpected argument/i.test(stderr) && !stdout)
    return new ModelFailure(
      `This version of ${title} does not take Lessonloop's options. Update both.`,
      neverRan,
    );
  const message = `${title} ended with no answer (exit ${code}). Check that \`${command}\` works in a terminal.`;
  // Both programs print an event before they send anything.
  return new ModelFailure(message, { retryable: true, tokens: stdout ? tokens : 0 });
}

interface Ended {
  stdout: string;
  stderr: string;
  /** The exit code, the signal that ended it, or why it did not start, such as `ENOENT`. */
  code: number | string;
}

const MOST_OUTPUT_BYTES = 16 * 2 ** 20;

/** Runs a program in a new, empty folder. `signal` ends it. */
async function runProgram(
  command: string,
  { args, env, files, stdin }: Invocation,
  serverEnv: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<Ended> {
  const cwd = await mkdtemp(join(tmpdir(), 'lessonloop-model-'));
  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
    const options = { cwd, env: { ...inherited(serverEnv), ...env }, signal, maxBuffer: MOST_OUTPUT_BYTES };
    return await new Promise((resolve) => {
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({ stdout, stderr, code: error?.code ?? error?.signal ?? 0 }),
      );
      // A program that refuses its arguments ends without reading.
      child.stdin?.on('error', () => {}).end(stdin);
    });
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** The server's own settings hold secrets. A program from npm needs Node, which a service's `PATH` may lack. */
function inherited(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !/^(?:LESSONLOOP|TEMPORAL)_/.test(name));
  const PATH = [env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  return { ...Object.fromEntries(kept), PATH };
}
