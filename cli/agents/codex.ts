import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agent, AgentEvent } from './agent.js';
import { isTrustIn, untrustedHooks } from './codex-trust.js';
import { actionEvent, COMMON_EVENTS, commonAnswer, commonEvent } from './common-hooks.js';
import { type Fields, fieldsOf, stringOf } from './json.js';
import { latestResults, projectOfRollout, writtenCall } from './rollout-results.js';
import { readResult } from './tool-result.js';

const EVENTS = { ...COMMON_EVENTS, PostCompact: null };

const folder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');

const PLUGIN = 'lessonloop@lessonloop';
const MARKETPLACE = {
  name: 'lessonloop',
  plugins: [{ name: 'lessonloop', source: { source: 'local', path: './lessonloop' } }],
};
/** `init` may have installed the server for some repositories only. */
const MCP_OPTIONS = ['--user', 'codex'];

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  programs: ['codex'],
  folder,
  signs: ['.codex'],

  install: {
    // Codex has no commands for one repository, so learn-loop is a skill.
    repository: (files) => [
      files.hooks('.codex/hooks.json', EVENTS),
      files.mcpToml('.codex/config.toml'),
      files.learnLoop('.agents/skills/learn-loop/SKILL.md', 'skill'),
    ],
    beside: (files, main) => [files.tomlTraces('config.toml', isTrustIn(join(main, '.codex', 'hooks.json')))],
    // Codex reads a repository's hooks only in a worktree that has a `.codex` folder of its own.
    worktreesNeedUser: true,
    user: (files) => [
      files.tomlTraces(
        'config.toml',
        (heading) => heading.includes(`"${PLUGIN}`) || heading === 'marketplaces.lessonloop',
      ),
      files.tomlTraces('config.toml', isTrustIn(join(folder(), 'hooks.json'))),
    ],
    plugin: {
      files: (files) => [
        files.whole('.agents/plugins/marketplace.json', 'plugin', () => MARKETPLACE),
        files.manifest('lessonloop/.codex-plugin/plugin.json'),
        files.hooks('lessonloop/hooks/hooks.json', EVENTS),
        files.pluginMcp('lessonloop/.mcp.json', MCP_OPTIONS),
        files.learnLoop('lessonloop/skills/learn-loop/SKILL.md', 'skill'),
      ],
      add: (at) => [
        ['plugin', 'marketplace', 'add', at],
        ['plugin', 'add', PLUGIN],
      ],
      remove: () => [
        ['plugin', 'remove', PLUGIN],
        ['plugin', 'marketplace', 'remove', 'lessonloop'],
      ],
      withoutProgram: (files) => [
        files.hooks('hooks.json', EVENTS),
        files.mcpToml('config.toml', MCP_OPTIONS),
        files.learnLoop('skills/learn-loop/SKILL.md', 'skill'),
      ],
    },
    leftFolders: ['plugins/cache/lessonloop', 'plugins/data/lessonloop-lessonloop'],
    approval: {
      repository: 'trust this folder, then trust the hooks with /hooks',
      user: 'trust the hooks with /hooks',
    },
  },

  hooks: {
    origin: (payload) => ({ conversation: stringOf(payload.session_id), folder: stringOf(payload.cwd) }),
    read,
    answer: commonAnswer,
  },

  transcripts: {
    folders: () => [join(folder(), 'sessions')],
    projectOf: ({ type, payload }) =>
      type === 'session_meta' ? projectOfRollout(fieldsOf(payload)) : undefined,
    format: async () => (await import('./transcripts/codex-rollout.js')).codexRollout,
  },

  obstacles: ({ root }) => untrustedHooks(root),
};

function read(payload: Fields): AgentEvent | undefined {
  if (payload.hook_event_name === 'PostToolUse') return readAction(payload);
  const event = commonEvent(payload);
  const rollout = stringOf(payload.transcript_path);
  const ends = event?.type === 'turn-end' || event?.type === 'end';
  return ends && rollout ? { ...event, results: latestResults(rollout) } : event;
}

/** A hook gets neither a command's exit code nor the folder that it ran in. The rollout has both. */
function readAction(payload: Fields): AgentEvent {
  const given = readResult(payload.tool_response, null);
  const [id, rollout] = [stringOf(payload.tool_use_id), stringOf(payload.transcript_path)];
  const { result, cwd = payload.cwd } = id && rollout ? writtenCall(rollout, id) : {};
  const known = result && result.ok !== null ? { ...result, output: result.output || given.output } : given;
  return actionEvent({ ...payload, cwd }, known);
}
