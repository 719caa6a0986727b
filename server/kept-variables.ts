import { resolve } from 'node:path';
import { readHomeFile } from '../adapters/home.js';
import { PROXY_VARIABLES } from '../adapters/proxy.js';
import { agentModelOf, type ModelAgent, NO_MODEL } from '../domain/model/agents.js';

/** Variables that name one file or folder. */
const PATHS = [
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'CURL_CA_BUNDLE', 'GIT_SSL_CAINFO', 'GIT_CONFIG_GLOBAL'],
  ...['SSH_AUTH_SOCK', 'XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME'],
  ...['LESSONLOOP_MODELS_DIR', 'TEMPORAL_CONFIG_FILE'],
];
const TEMPORAL_PATH = /^TEMPORAL_\w+_PATH$/;

/** What the server, its libraries and the programs that it starts need to reach the same things as the shell does. */
const OF_THE_MACHINE = [
  ...PATHS,
  ...PROXY_VARIABLES,
  ...['PATH', 'HF_ENDPOINT', 'SSL_CERT_DIR', 'NODE_USE_SYSTEM_CA', 'GIT_SSH', 'GIT_SSH_COMMAND'],
];
const SETTING = /^(?:TEMPORAL_|LESSONLOOP_(?!(?:TOKEN|URL|PROJECT|TASK_ID)$))/;
const OF_POSTGRES = /^PG(?:HOST|PORT|USER|PASSWORD|PASSFILE|DATABASE|SSLMODE|OPTIONS)$/;

/** What an agent may need to reach its model, where it is ours too. */
const LOGIN_VARIABLES: Record<ModelAgent, RegExp> = {
  'claude-code': /^(?:ANTHROPIC_|CLAUDE_CODE_(?:OAUTH_TOKEN$|USE_)|AWS_(?:PROFILE|REGION)$|CLOUD_ML_REGION$)/,
  codex: /^CODEX_API_KEY$/,
};

/** For a server that starts in another folder than the shell's. */
export function withAbsolutePaths(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isPath = (name: string, value: string): boolean =>
    PATHS.includes(name) ||
    TEMPORAL_PATH.test(name) ||
    (name === 'LESSONLOOP_TEMPORAL_BIN' && /[\\/]/.test(value));
  return Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value && isPath(name, value) ? resolve(value) : value]),
  );
}

/** A service has no shell, so it keeps the settings of the one that installed it. A key is kept only if it is used. */
export function settingsIn(env: NodeJS.ProcessEnv, home: string): [string, string][] {
  const model = env.LESSONLOOP_MODEL || String(readHomeFile(home, 'model.json').model ?? NO_MODEL);
  const agent = agentModelOf(model)?.agent;
  const usesOpenAi = (!agent && model !== NO_MODEL) || env.LESSONLOOP_EMBEDDINGS?.startsWith('openai');
  const wanted = (name: string, value: string): boolean => {
    // launchd makes a new socket at each login, and hands it to its services itself.
    if (name === 'SSH_AUTH_SOCK') return !value.includes('/com.apple.launchd.');
    if (name.startsWith('OPENAI_')) return usesOpenAi === true;
    if (agent && LOGIN_VARIABLES[agent].test(name)) return true;
    if (OF_POSTGRES.test(name)) return Boolean(env.LESSONLOOP_DATABASE_URL);
    return SETTING.test(name) || OF_THE_MACHINE.includes(name);
  };
  const given = Object.entries({ ...withAbsolutePaths(env), LESSONLOOP_HOME: home });
  return given.filter(([name, value]) => value && wanted(name, value));
}
