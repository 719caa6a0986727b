import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../adapters/package-path.js';
import { projectOfPast } from '../checkout/past.js';
import type { Agent, AgentEvent, Obstacle } from './agent.js';
import { type Fields, fieldsOf, stringOf, textOf } from './json.js';
import { asTyped, resultOf } from './opencode-session.js';
import type { FileKinds, SettingsFile } from './settings-files.js';

const folder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');

/** The plugin also brings the MCP server, so no file of the person's own is edited. */
const filesIn = (place: string, files: FileKinds, mcpOptions: string[]): SettingsFile[] => [
  files.whole(`${place}plugins/lessonloop.js`, 'hooks', ({ hook, mcp }) =>
    [
      '// Written by `lessonloop init`, which replaces any change.',
      `const START = ${JSON.stringify({ hook, mcp: { ...mcp, args: [...mcp.args, ...mcpOptions] } })};`,
      readFileSync(packagePath('dist/cli/agents/opencode-plugin.js'), 'utf8'),
    ].join('\n'),
  ),
  files.learnLoop(`${place}commands/learn-loop.md`, 'command'),
];

export const opencode: Agent = {
  id: 'opencode',
  name: 'OpenCode',
  programs: ['opencode'],
  folder,
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc'],

  install: {
    repository: (files) => filesIn('.opencode/', files, []),
    worktreesNeedUser: true,
    user: (files) => filesIn('', files, ['--user', 'opencode']),
    approval: { repository: 'quit and start it again', user: 'quit and start it again' },
  },

  // OpenCode has no hooks that run a command. These payloads are those of opencode-plugin.ts.
  hooks: {
    origin: (payload) => ({
      conversation: stringOf(payload.conversation),
      folder: stringOf(payload.directory),
    }),
    read,
    answer: (_payload, told) => ({ ...told }),
  },

  transcripts: {
    async folders(root) {
      const data = join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'opencode');
      if (!existsSync(join(data, 'opencode.db'))) return [];
      return (await import('./transcripts/opencode-database.js')).exportSessions(root);
    },
    projectOf: ({ info }) => projectOfPast({ cwd: textOf(fieldsOf(info).directory) }),
    format: async () => (await import('./transcripts/opencode-export.js')).opencodeExport,
  },

  obstacles: async (): Promise<Obstacle[]> =>
    /^(?:1|true)$/i.test(process.env.OPENCODE_PURE ?? '')
      ? [{ message: 'loads no plugin while OPENCODE_PURE is set', mend: 'Unset it.' }]
      : [],
};

function read(payload: Fields): AgentEvent | undefined {
  const inSubagent = payload.sessionID !== payload.conversation;
  const state = fieldsOf(payload.state);
  const call = {
    id: stringOf(payload.callID),
    tool: stringOf(payload.tool),
    input: payload.args ?? state.input,
    cwd: stringOf(payload.directory),
  };
  switch (payload.event) {
    case 'prompt':
      return inSubagent
        ? { type: 'subagent', hears: true }
        : { type: 'prompt', hears: true, text: asTyped(textOf(payload.prompt)) };
    case 'call':
      return { type: 'before-action', hears: true, call };
    case 'result': {
      const said = (): string | undefined => stringOf(payload.said);
      return { type: 'action', hears: payload.hears === true, call, result: resultOf(state), said };
    }
    case 'session.compacted':
      return inSubagent ? undefined : { type: 'blank', hears: false };
    case 'session.idle':
      return inSubagent ? undefined : { type: 'turn-end' };
    case 'end':
      return { type: 'end' };
    default:
      return undefined;
  }
}
