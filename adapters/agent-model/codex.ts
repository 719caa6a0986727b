import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { z } from 'zod';
import { ModelFailure } from '../chat-model.js';
import { decodeText } from '../decode-text.js';
import { lastEvent, type Problem, type Program } from './program.js';

/** `exec` and `apply_patch` cannot be taken away, so Codex also runs read-only, in an empty folder. */
const FEATURES_OFF = [
  'hooks',
  'plugins',
  'apps',
  'shell_tool',
  'shell_snapshot',
  'multi_agent',
  'view_image',
  'image_generation',
  'sleep_tool',
  'goals',
  'unbounded_connection_retries',
];

const SETTINGS = {
  model_instructions_file: 'instructions.md',
  approval_policy: 'never',
  web_search: 'disabled',
  'agents.enabled': false,
  'skills.include_instructions': false,
  include_permissions_instructions: false,
  include_environment_context: false,
};

/** Codex reports an error only as a sentence. */
const PROBLEMS: [RegExp, Problem][] = [
  [/usage limit|quota exceeded|out of credits|status:? 429/i, 'limit'],
  [/status:? 401|(?:sign|log) in again|^missing environment variable/i, 'login'],
  [/error sending request/i, 'unreachable'],
  [/model.not.found|model\b.*\b(?:not supported|does not exist)/i, 'model'],
];

const Completed = z.object({
  type: z.literal('turn.completed'),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
});
const Failed = z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) });
const Message = z.object({ item: z.object({ type: z.literal('agent_message'), text: z.string() }) });

export const codex: Program = {
  title: 'Codex',
  command: 'codex',
  loginCommand: 'codex login',
  overheadTokens: 5_000,

  invocation({ instructions, prompt, schema, model, effort }, env) {
    const connection = connectionOf(userConfig(env));
    const settings = {
      ...connection.settings,
      ...SETTINGS,
      ...(model && { model }),
      ...(effort && { model_reasoning_effort: effort }),
    };
    return {
      args: [
        ...['exec', '--json', '--ephemeral', '--skip-git-repo-check'],
        // The user's configuration names MCP servers and programs to notify.
        ...['--ignore-user-config', '--ignore-rules'],
        ...['--sandbox', 'read-only'],
        ...FEATURES_OFF.flatMap((feature) => ['--disable', feature]),
        ...Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${inlineToml(value)}`]),
        ...['--output-schema', 'schema.json'],
        '-',
      ],
      env: connection.env,
      files: { 'instructions.md': instructions, 'schema.json': schema },
      // `$name` would send the user's skill of that name. Prompts are JSON, in which the escape means the same.
      stdin: prompt.replace(/\$(?=[a-z])/g, '\\u0024'),
    };
  },

  outcome(stdout) {
    const usage = lastEvent(stdout, Completed)?.usage;
    if (usage) {
      const answer = lastEvent(stdout, Message)?.item.text ?? '';
      return { answer, tokens: usage.input_tokens + usage.output_tokens };
    }
    const message = lastEvent(stdout, Failed)?.error.message ?? '';
    return { problem: PROBLEMS.find(([pattern]) => pattern.test(message))?.[1] };
  },
};

const Headers = z.record(z.string(), z.string()).optional();
const Provider = z.looseObject({
  experimental_bearer_token: z.string().optional(),
  http_headers: Headers,
  env_http_headers: Headers,
});

/** The part of `config.toml` that says where prompts go, and under which login. */
const UserConfig = z
  .object({
    model: z.string(),
    model_provider: z.string(),
    model_providers: z.record(z.string(), Provider),
    openai_base_url: z.string(),
    chatgpt_base_url: z.string(),
    cli_auth_credentials_store: z.string(),
  })
  .partial();
type UserConfig = z.infer<typeof UserConfig>;

function userConfig(env: NodeJS.ProcessEnv): UserConfig {
  const file = join(env.CODEX_HOME || join(env.HOME || homedir(), '.codex'), 'config.toml');
  try {
    return existsSync(file) ? UserConfig.parse(parse(decodeText(readFileSync(file)))) : {};
  } catch {
    throw new ModelFailure("Codex's config.toml cannot be read. Run `codex` to see why.", {
      retryable: false,
      tokens: 0,
    });
  }
}

/** Prompts go where the user's own do. A provider's token and headers are passed in variables. */
function connectionOf({ model_providers: providers, ...settings }: UserConfig): {
  settings: object;
  env: NodeJS.ProcessEnv;
} {
  const env: NodeJS.ProcessEnv = {};
  const id = settings.model_provider ?? 'openai';
  if (!providers?.[id]) return { settings, env };

  const variableFor = (secret: string): string => {
    const name = `LESSONLOOP_PROVIDER_SECRET_${Object.keys(env).length}`;
    env[name] = secret;
    return name;
  };
  const { experimental_bearer_token: token, http_headers: headers, ...provider } = providers[id];
  if (token) provider.env_key ??= variableFor(token);
  for (const [name, value] of Object.entries(headers ?? {}))
    provider.env_http_headers = { [name]: variableFor(value), ...provider.env_http_headers };
  return { settings: { ...settings, model_providers: { [id]: provider } }, env };
}

/** A value on one line, as `-c` takes it. TOML libraries write tables only as sections. */
function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inlineToml(inner)}`);
  return `{${entries.join(',')}}`;
}
