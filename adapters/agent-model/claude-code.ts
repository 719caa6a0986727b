import { z } from 'zod';
import { SECOND } from '../../domain/time.js';
import { lastEvent, type Problem, type Program } from './program.js';

/** The work is reading and rewording, which the smallest model does for the least of a subscription's allowance. */
const DEFAULT_MODEL = 'haiku';
/** The answer, and two reminders to give it in the form asked for. */
const MOST_TURNS = 3;

const PROBLEMS: Record<string, Problem | undefined> = {
  authentication_failed: 'login',
  rate_limit: 'limit',
  billing_error: 'limit',
  model_not_found: 'model',
};

const Count = z.number().default(0);
const Result = z.object({
  type: z.literal('result'),
  is_error: z.boolean(),
  result: z.string().optional(),
  structured_output: z.unknown().optional(),
  usage: z
    .object({
      input_tokens: Count,
      cache_creation_input_tokens: Count,
      cache_read_input_tokens: Count,
      output_tokens: Count,
    })
    .optional(),
});
const ApiError = z.object({ type: z.literal('assistant'), error: z.string() });
const Limit = z.object({
  rate_limit_info: z.object({ status: z.literal('rejected'), resetsAt: z.number() }),
});

export const claudeCode: Program = {
  title: 'Claude Code',
  command: 'claude',
  loginCommand: 'claude auth login',
  overheadTokens: 1_000,

  invocation: ({ instructions, prompt, schema, replyTokens, model = DEFAULT_MODEL, effort }) => ({
    args: [
      '--print',
      // Leaves out hooks, plugins and CLAUDE.md. Unlike `--bare`, it keeps a subscription's login.
      '--safe-mode',
      ...['--tools', ''],
      '--strict-mcp-config',
      '--no-session-persistence',
      ...['--system-prompt-file', 'instructions.md'],
      ...['--json-schema', schema],
      ...['--max-turns', String(MOST_TURNS)],
      // Only the stream says what kind of error ended a run, and when a limit ends.
      ...['--output-format', 'stream-json', '--verbose'],
      `--model=${model}`,
      ...(effort ? ['--effort', effort === 'none' || effort === 'minimal' ? 'low' : effort] : []),
    ],
    env: {
      // Otherwise `@path` in a prompt sends that file of this machine, even with tools off.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(replyTokens),
      // Temporal retries, and the program's retries would multiply them.
      CLAUDE_CODE_MAX_RETRIES: '0',
      // Set where the server was started from a conversation, of which this run is no part.
      CLAUDECODE: undefined,
    },
    files: { 'instructions.md': instructions },
    // What starts with a slash would be run as a command.
    stdin: prompt.replace(/^\s*\//, 'Text: $&'),
  }),

  outcome(stdout) {
    const result = lastEvent(stdout, Result);
    if (!result) return {};
    const tokens = result.usage && Object.values(result.usage).reduce((sum, count) => sum + count);
    if (!result.is_error)
      return { answer: JSON.stringify(result.structured_output) ?? result.result, tokens };
    const resetsAt = lastEvent(stdout, Limit)?.rate_limit_info.resetsAt;
    return {
      problem: PROBLEMS[lastEvent(stdout, ApiError)?.error ?? ''],
      resetsAt: resetsAt ? new Date(resetsAt * SECOND) : undefined,
      tokens,
    };
  },
};
