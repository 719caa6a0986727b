import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Agent, AgentEvent } from './agent.js';
import { actionEvent, COMMON_EVENTS, commonAnswer, commonEvent } from './common-hooks.js';
import { type Fields, fieldsOf, stringOf } from './json.js';
import { latestResults, projectOfRollout } from './rollout-results.js';
import { readResult, type ToolResult } from './tool-result.js';

const EVENTS = { ...COMMON_EVENTS, PostCompact: null };

const folder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');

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
    format: async () => (await import('../import/codex-rollout.js')).codexRollout,
  },
};

function read(payload: Fields): AgentEvent | undefined {
  if (payload.hook_event_name === 'PostToolUse') return actionEvent(payload, resultOf(payload));
  const event = commonEvent(payload);
  const rollout = stringOf(payload.transcript_path);
  const ends = event?.type === 'turn-end' || event?.type === 'end';
  return ends && rollout ? { ...event, results: latestResults(rollout) } : event;
}

/** Hooks often get no exit code. The rollout has it. */
function resultOf(payload: Fields): ToolResult {
  const result = readResult(payload.tool_response, null);
  const [id, rollout] = [stringOf(payload.tool_use_id), stringOf(payload.transcript_path)];
  if (result.ok !== null || !id || !rollout) return result;
  const written = latestResults(rollout, id).get(id);
  return written && written.ok !== null ? { ...written, output: written.output || result.output } : result;
}
