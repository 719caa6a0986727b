import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutAt } from '../../cli/checkout/identity.js';
import { respond } from '../../cli/hook/respond.js';
import { scratchFolder } from './scratch.js';

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const contentsOf = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true }).map((path) => [
      path,
      statSync(join(root, path)).isFile() ? readFileSync(join(root, path), 'utf8') : null,
    ]),
  );

/** A machine of its own, so that no test meets a developer's agents or services. */
export const machine = (files = {}) => ({
  HOME: writeFiles(scratchFolder(), files),
  PATH: scratchFolder(),
  CLAUDE_CONFIG_DIR: '',
  CODEX_HOME: '',
  GEMINI_CLI_HOME: '',
  XDG_CONFIG_HOME: '',
});

export const newCheckout = (files = {}) =>
  checkoutAt(writeFiles(scratchFolder(), { '.git/HEAD': 'ref: refs/heads/main\n', ...files }), {});

/** The events of each agent, as its documentation shapes them. */
export const DIALECTS = {
  'claude-code': {
    common: (id, root) => ({ session_id: id, cwd: root }),
    start: ['SessionStart', { source: 'startup' }],
    compact: ['SessionStart', { source: 'compact' }],
    names: { prompt: 'UserPromptSubmit', before: 'PreToolUse', stop: 'Stop', end: 'SessionEnd' },
    shell: 'Bash',
    result: (code, output) =>
      code === 0
        ? ['PostToolUse', { tool_response: { stdout: output, stderr: '', interrupted: false } }]
        : ['PostToolUseFailure', { error: `Exit code ${code}\n${output}` }],
  },
  codex: {
    common: (id, root) => ({ session_id: id, cwd: root, turn_id: 'turn' }),
    start: ['SessionStart', { source: 'startup' }],
    compact: ['PostCompact', {}],
    names: { prompt: 'UserPromptSubmit', before: 'PreToolUse', stop: 'Stop', end: 'SessionEnd' },
    shell: 'Bash',
    result: (code, output) => [
      'PostToolUse',
      { tool_response: `Exit code: ${code}\nWall time: 1 seconds\nOutput:\n${output}` },
    ],
  },
  cursor: {
    common: (id, root) => ({ conversation_id: id, workspace_roots: [root], cursor_version: '3.0.0' }),
    start: ['sessionStart', {}],
    compact: ['preCompact', {}],
    names: { prompt: 'beforeSubmitPrompt', before: 'preToolUse', stop: 'stop', end: 'sessionEnd' },
    shell: 'Shell',
    result: (exitCode, stdout) => ['postToolUse', { tool_output: JSON.stringify({ exitCode, stdout }) }],
  },
};

/** A conversation whose events go through the hook. Each gives what the model and the person were told. */
export function conversationOf(
  agent,
  { root },
  env,
  { id = randomUUID(), home = scratchFolder(), hook, parent } = {},
) {
  const { common, start, compact, names, shell, result } = DIALECTS[agent];
  const inProcess = (input) =>
    respond(agent, input, { home, env, timeLeft: () => 60_000, parent: parent?.() });
  async function send(hook_event_name, fields = {}) {
    const printed = await (hook ?? inProcess)(
      JSON.stringify({ ...common(id, root), hook_event_name, ...fields }),
    );
    const output = printed ? JSON.parse(printed) : {};
    const context = output.hookSpecificOutput?.additionalContext ?? output.additional_context ?? '';
    return { output, context, notice: output.systemMessage ?? output.user_message ?? '' };
  }
  const call = (tool_name, tool_input, [event, fields], more) =>
    send(event, { tool_name, tool_input, tool_use_id: randomUUID(), ...fields, ...more });
  return {
    id,
    home,
    send,
    start: () => send(...start),
    compact: () => send(...compact),
    say: (prompt) => send(names.prompt, { prompt }),
    before: (command) => call(shell, { command }, [names.before, {}]),
    run: (command, code = 0, output = '', more = {}) => call(shell, { command }, result(code, output), more),
    touch: (tool, path) => call(tool, { file_path: join(root, path) }, result(0, '')),
    stop: (fields) => send(names.stop, fields),
    end: () => send(names.end),
  };
}

export const envFor = (system, { token }) => ({ LESSONLOOP_URL: system.url, LESSONLOOP_TOKEN: token });
