// One line for each agent. Everything that is exported here is in `AGENTS`.

export { claudeCode } from './claude-code.js';
export { codex } from './codex.js';
export { cursor } from './cursor.js';
export { geminiCli } from './gemini-cli.js';
export { opencode } from './opencode.js';
